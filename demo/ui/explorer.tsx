// Chooses a slice of the selection, and shows it as a plot and as a grid.
import { useState } from 'preact/hooks';
import { sizeOf } from '../../js/inspect/blocks';
import { kindOf } from '../../js/inspect/dtypes';
import { defaultAxes, type Mode, modesOf } from '../layout';
import { PALETTES } from '../palettes';
import type { PaletteName, Selection } from '../protocol';
import { Select, Slider } from './controls';
import { Grid } from './grid';
import { Heatmap } from './heatmap';
import { LinePlot } from './line-plot';

const AXIS_ROLES: Record<Mode, string[]> = { line: ['Along'], heatmap: ['Rows', 'Columns'], image: [], table: [] };

export function Explorer({ selection }: { selection: Selection }) {
  const { id, dtype, shape } = selection;
  const modes = modesOf(selection);
  const layoutFor = (mode: Mode) => ({ mode, axes: defaultAxes(mode, selection) });
  const [{ mode, axes }, setLayout] = useState(layoutFor(modes[0]));
  const [position, setPosition] = useState(shape.map(() => 0));
  const [palette, setPalette] = useState<PaletteName>('viridis');
  if (sizeOf(shape) === 0) return <p class="note">There are no elements to show.</p>;

  const slice = { id, axes, position };
  const longAxes = [...shape.keys()].filter((axis) => shape[axis] > 1);
  // An axis that is in use already changes places with the one that it replaces.
  const assign = (role: number, chosen: number): void =>
    setLayout({ mode, axes: axes.map((axis, i) => (i === role ? chosen : axis === chosen ? axes[role] : axis)) });

  return (
    <>
      {modes.length > 1 && (
        <div class="bar">
          <div class="modes" role="group" aria-label="Kind of plot">
            {modes.map((option) => (
              <button name={option} aria-pressed={option === mode} onClick={() => setLayout(layoutFor(option))}>
                {option}
              </button>
            ))}
          </div>
          {AXIS_ROLES[mode].map((label, role) => (
            <Select
              label={label}
              value={axes[role]}
              options={longAxes}
              describe={(axis) => `axis ${axis}`}
              onChange={(axis) => assign(role, axis)}
            />
          ))}
          {mode === 'heatmap' && (
            <Select
              label="Colours"
              value={palette}
              options={Object.keys(PALETTES) as PaletteName[]}
              onChange={setPalette}
            />
          )}
        </div>
      )}
      {longAxes
        .filter((axis) => !axes.includes(axis))
        .map((axis) => (
          <Slider
            key={axis}
            label={`Axis ${axis}`}
            value={position[axis]}
            count={shape[axis]}
            onChange={(place) => setPosition(position.with(axis, place))}
          />
        ))}
      <div key={`${mode} ${axes.join()}`}>
        {mode === 'line' && <LinePlot slice={slice} length={shape[axes[0]]} isComplex={kindOf(dtype) === 'complex'} />}
        {(mode === 'heatmap' || mode === 'image') && <Heatmap slice={slice} selection={selection} palette={palette} />}
        <Grid slice={slice} selection={selection} isAlone={mode === 'table'} />
      </div>
    </>
  );
}
