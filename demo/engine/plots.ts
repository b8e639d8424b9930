// Reduces the part of a slice that is in sight to about as many points as the screen has.
import * as nd from 'ndwasm';
import { WORK_LIMIT } from '../../js/inspect/blocks';
import { kindOf } from '../../js/inspect/dtypes';
import { Statistics } from '../../js/inspect/statistics';
import { countFrom } from '../layout';
import { channelsOf, PALETTES } from '../palettes';
import type { Line, PaletteName, Picture, Slice, Span } from '../protocol';
import { tensorOf } from './session';
import { levelsOf } from './summary';

const LEVELS = 256;

const numbersOf = (values: nd.Tensor): number[] => values.astype('float64').tolist() as number[];

/** The least and the greatest finite value of each `step` values in turn, so that no spike is lost. */
function envelope(values: nd.Tensor, step: number): number[] {
  const perBlock = step * Math.max(1, Math.floor(WORK_LIMIT / step));
  const whole = values.size - (values.size % step);
  const cuts = [...countFrom([0, Math.ceil(whole / perBlock)]).map((i) => i * perBlock), whole];
  if (whole < values.size) cuts.push(values.size);
  return cuts.slice(1).flatMap((end, i) =>
    nd.scope(() => {
      const groups = values
        .get(`${cuts[i]}:${end}`)
        .astype('float64')
        .reshape([-1, Math.min(step, end - cuts[i])]);
      const isFinite = nd.isfinite(groups);
      const least = nd.where(isFinite, groups, Infinity).min({ axis: 1 });
      const greatest = nd.where(isFinite, groups, -Infinity).max({ axis: 1 });
      return numbersOf(nd.stack([least, greatest], { axis: 1 }).ravel());
    }),
  );
}

export function line(slice: Slice, [first, end]: Span, pixels: number): Line {
  const values = tensorOf(slice).get(`${first}:${end}`);
  const parts = kindOf(values.dtype) === 'complex' ? [nd.real(values), nd.imag(values)] : [values];
  const step = Math.ceil(values.size / pixels);
  const isDense = step > 2;
  const series = parts.map((part) => (isDense ? envelope(part, step) : numbersOf(part)));
  return {
    x: series[0].map((_, i) => first + (isDense ? (i * step) / 2 : i)),
    series: series.map((points) => points.map((value) => (Number.isFinite(value) ? value : null))),
  };
}

let lastExtremes: { key: string; span?: Span } | undefined;

/** The least and greatest finite values of the whole slice, so that zooming does not change the colours. */
function extremesOf(slice: Slice): Span | undefined {
  const key = JSON.stringify(slice);
  if (lastExtremes?.key !== key) {
    const { spread } = new Statistics().add(tensorOf(slice));
    lastExtremes = { key, span: spread && [spread.min.value, spread.max.value] };
  }
  return lastExtremes.span;
}

/** Images keep their usual scale where their values fit it. */
function imageScale(dtype: string, [low, high]: Span): Span {
  const usual = (kindOf(dtype) === 'integer' ? [255] : [1, 255]).find((limit) => low >= 0 && high <= limit);
  return usual ? [0, usual] : [low, high];
}

function heatmapScale(palette: PaletteName, [low, high]: Span): Span {
  const reach = Math.max(-low, high);
  return palette === 'diverging' ? [-reach, reach] : [low, high];
}

/** RGBA pixels. Values that are not finite stay transparent. */
function colour(values: nd.Tensor, scale: Span, palette: PaletteName): nd.Tensor {
  const colours = countFrom([0, LEVELS]).map((level) => [...channelsOf(PALETTES[palette](level / (LEVELS - 1))), 255]);
  const levels = nd.rint(levelsOf(values, scale).multiply(LEVELS - 1));
  const places = nd.where(nd.isfinite(levels), levels, LEVELS).astype('int32');
  return nd.array([...colours, [0, 0, 0, 0]], 'uint8').get(places);
}

export function picture(
  slice: Slice,
  sight: { rows: Span; columns: Span; pixels: number; palette: PaletteName },
): Picture {
  const whole = tensorOf(slice);
  // Starting on a multiple of the step keeps the same elements in sight while the user pans.
  const [rows, columns] = [sight.rows, sight.columns].map(([first, end]) => {
    const step = Math.ceil((end - first) / sight.pixels);
    const start = first - (first % step);
    const span: Span = [start, start + step * Math.ceil((end - start) / step)];
    return { span, index: `${start}:${end}:${step}` };
  });
  const values = whole.get(rows.index, columns.index);
  const extremes = extremesOf(slice);
  const isImage = whole.ndim === 3;
  const scale = extremes && (isImage ? imageScale(whole.dtype, extremes) : heatmapScale(sight.palette, extremes));
  const pixels = isImage ? levelsOf(values, scale ?? [0, 1]) : colour(values, scale ?? [0, 1], sight.palette);
  return { pixels: nd.toImageData(pixels), rows: rows.span, columns: columns.span, scale };
}
