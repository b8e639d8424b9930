// Chooses a slice of the selection, and shows it as a plot and as a grid.
import { sizeOf } from '../../js/inspect/blocks';
import { channelAxes, imageAxes, type Layout, longAxes, modesOf } from '../layout';
import { fileAxisOf, positionOf, positionOn, trackOf } from '../positions';
import { changeLook, goTo } from './actions';
import { Guarded, Select, Slider } from './controls';
import { Grid } from './grid';
import { Heatmap } from './heatmap';
import { LinePlot } from './line-plot';
import { WholeValue } from './whole-value';

function AxisChoices({ layout: { selection, mode, axes } }: { layout: Layout }) {
  const choice = (label: string, role: number, options: number[], axesWith: (chosen: number) => number[]) => (
    <Select
      label={label}
      value={axes[role]}
      options={options}
      describe={(axis) => `axis ${fileAxisOf(selection.tracks, axis)}`}
      onChange={(chosen) => changeLook({ mode, axes: axesWith(chosen), zoom: undefined })}
    />
  );
  if (mode === 'image') {
    return choice(
      'Channels',
      2,
      channelAxes(selection).sort((a, b) => a - b),
      (chosen) => imageAxes(selection.shape, chosen),
    );
  }
  // An axis that is in use already changes places with the one that it replaces.
  const swapping = (role: number) => (chosen: number) =>
    axes.map((axis, i) => (i === role ? chosen : axis === chosen ? axes[role] : axis));
  const labels = mode === 'line' ? ['Along'] : ['Rows', 'Columns'];
  return (
    <div class="bar">{labels.map((label, role) => choice(label, role, longAxes(selection.shape), swapping(role)))}</div>
  );
}

function AxisSlider({ layout: { selection, place }, axis }: { layout: Layout; axis: number }) {
  const { tracks, shape } = selection;
  const [fileAxis, track] = [fileAxisOf(tracks, axis), trackOf(tracks, axis)];
  return (
    <Slider
      label={`Axis ${fileAxis}`}
      value={place[axis]}
      count={shape[axis]}
      numberOf={(offset) => positionOn(track, offset)}
      last={track.length - 1}
      onChange={(offset) => changeLook({ place: place.with(axis, offset) })}
      onType={(position) => goTo(positionOf(tracks, place).with(fileAxis, position), false)}
    />
  );
}

export function Explorer({ layout }: { layout: Layout }) {
  const { selection, mode, axes } = layout;
  if (sizeOf(selection.shape) === 0) return <p class="note">There are no elements to show.</p>;
  const modes = modesOf(selection);
  return (
    <>
      {modes.length > 1 && (
        <div class="bar">
          <div class="modes" role="group" aria-label="Kind of plot">
            {modes.map((option) => (
              <button
                name={option}
                aria-pressed={option === mode}
                onClick={() => changeLook({ mode: option, axes: undefined, zoom: undefined })}
              >
                {option}
              </button>
            ))}
          </div>
          <AxisChoices layout={layout} />
        </div>
      )}
      {longAxes(selection.shape)
        .filter((axis) => !axes.includes(axis))
        .map((axis) => (
          <AxisSlider key={axis} layout={layout} axis={axis} />
        ))}
      <div key={`${mode} ${axes.join()}`}>
        <Guarded>
          {mode === 'line' && <LinePlot layout={layout} />}
          {(mode === 'heatmap' || mode === 'image') && <Heatmap layout={layout} />}
        </Guarded>
        <Grid layout={layout} />
        {mode === 'table' && <WholeValue layout={layout} />}
      </div>
    </>
  );
}
