// Shows the range of a picture's colours, and lets the user set it.
import { ticks } from 'd3-array';
import { kindOf } from '../../js/inspect/dtypes';
import { digitsFor, formatNumber } from '../../js/inspect/text';
import type { Layout } from '../layout';
import { type PaletteName, PALETTES } from '../palettes';
import { type ColourRange, RANGES, SCALES, type Span } from '../protocol';
import { changeLook } from './actions';
import { MARGIN } from './axes';
import { NumberBox, Select, Toggle } from './controls';
import { logMarksOf, marksOf } from './value-scale';

export const COLOUR_BAR_WIDTH = 72;
const OWN_LIMITS = 'as typed';

type Rule = keyof typeof RANGES;

export function ColourBar({ layout, range, height }: { layout: Layout; range: ColourRange; height: number }) {
  const { limits, isLog } = range;
  const stops = ticks(0, 1, 20).map(PALETTES[layout.colouring.palette]);
  return (
    <div
      class="colour-bar"
      role="img"
      aria-label={`Colours from ${formatNumber(limits[0])} to ${formatNumber(limits[1])}`}
      style={{
        height: `${height}px`,
        marginTop: `${MARGIN.top}px`,
        background: `linear-gradient(to top, ${stops.join()})`,
      }}
    >
      {(isLog ? logMarksOf : marksOf)(limits, Math.max(2, height / 70)).map(({ share, label }) => (
        <span style={{ bottom: `${100 * share}%` }}>{label}</span>
      ))}
      <b>{kindOf(layout.selection.dtype) === 'complex' && '|z|'}</b>
    </div>
  );
}

/** A limit that passes the other one pushes it along. */
function limitsWith([low, high]: Span, end: number, value: number, isSymmetric: boolean): Span {
  if (isSymmetric && value !== 0) return [-Math.abs(value), Math.abs(value)];
  const width = Math.max(high - low, Math.abs(value)) || 1;
  return end === 0 ? [value, value < high ? high : value + width] : [value > low ? low : value - width, value];
}

function Limits({ limits, isSymmetric }: { limits: Span; isSymmetric: boolean }) {
  const digits = digitsFor(Math.max(...limits.map(Math.abs)), limits[1] - limits[0], 5);
  const box = (name: string, end: number) => {
    const value = formatNumber(limits[end], digits);
    const onEnter = ([typed]: number[]): void => changeLook({ range: limitsWith(limits, end, typed, isSymmetric) });
    return <NumberBox size={Math.max(7, value.length)} {...{ name, value, onEnter }} />;
  };
  return (
    <div class="limits">
      {box('Lower limit', 0)} to {box('Upper limit', 1)}
    </div>
  );
}

export function ColourControls({ layout, range }: { layout: Layout; range?: ColourRange }) {
  const { mode, selection, axes, colouring } = layout;
  const rule = Array.isArray(colouring.range) ? OWN_LIMITS : colouring.range;
  return (
    <div class="bar colours">
      {mode === 'heatmap' && (
        <Select
          label="Colours"
          value={colouring.palette}
          options={Object.keys(PALETTES) as PaletteName[]}
          onChange={(palette) => changeLook({ palette })}
        />
      )}
      <Select label="Scale" value={colouring.scale} options={SCALES} onChange={(scale) => changeLook({ scale })} />
      <Select<Rule | typeof OWN_LIMITS>
        label="Range"
        value={rule}
        options={[...(Object.keys(RANGES) as Rule[]), OWN_LIMITS]}
        describe={(option) => (option === OWN_LIMITS ? option : RANGES[option])}
        onChange={(option) => changeLook({ range: option === OWN_LIMITS ? range?.limits : option })}
      />
      {range && <Limits limits={range.limits} isSymmetric={colouring.scale === 'symmetric'} />}
      {mode === 'image' && selection.shape[axes[2]] === 4 && (
        <Toggle
          label="Fourth channel is opacity"
          isOn={colouring.hasAlpha}
          onChange={(hasAlpha) => changeLook({ hasAlpha })}
        />
      )}
      {range?.missing !== undefined && (
        <p class="note">
          {formatNumber(range.missing)} is taken for missing data and left clear. The range “{RANGES.full}” includes it.
        </p>
      )}
      {range?.clipsOutliers && (
        <p class="note">
          A few values lie far outside these limits, and are clipped. The range “{RANGES.full}” includes them.
        </p>
      )}
      {range && colouring.scale === 'log' && !range.isLog && (
        <p class="note">No value in the range is positive, so the scale is linear.</p>
      )}
    </div>
  );
}
