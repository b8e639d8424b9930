// Colours the part of a heatmap or an image that is in sight, in about as many pixels as the screen has.
import * as nd from 'ndwasm';
import { countFrom } from '../numbers';
import { channelsOf, type PaletteName, PALETTES } from '../palettes';
import type { Colouring, ColourRange, Picture, Slice, Span } from '../protocol';
import { colourRange, imageLimits, type Profile, profileOf } from './colour-range';
import { tensorOf } from './session';
import { finiteOr, levelsOf, tileExtremes } from './values';

const LEVELS = 256;
/** Along each axis. A lone value among zeros needs more than one pixel to be noticed. */
const MOST_SPARSE_TILES = 160;
const RGB = ['...', ':3'];
const ALPHA = ['...', '3:'];

let profiled: { slice: string; profiles: Map<string, Profile | undefined> } | undefined;

/** Of a whole slice, or of some of its channels, so that zooming does not change the colours. */
function profileFor(slice: Slice, channels = ['...']): Profile | undefined {
  if (profiled?.slice !== JSON.stringify(slice)) profiled = { slice: JSON.stringify(slice), profiles: new Map() };
  const [{ profiles }, key] = [profiled, channels.join()];
  if (!profiles.has(key)) profiles.set(key, profileOf(tensorOf(slice).get(...channels)));
  return profiles.get(key);
}

/** From 0 to 1, and NaN for values that are left clear. */
function levelsIn(values: nd.Tensor, range?: ColourRange): nd.Tensor {
  const { limits = [0, 1], isLog, missing } = range ?? {};
  const inside = finiteOr(values, NaN, missing).clip(...limits);
  return isLog ? levelsOf(nd.log(inside), [Math.log(limits[0]), Math.log(limits[1])]) : levelsOf(inside, limits);
}

function colour(levels: nd.Tensor, palette: PaletteName): nd.Tensor {
  const colours = countFrom([0, LEVELS]).map((level) => [...channelsOf(PALETTES[palette](level / (LEVELS - 1))), 255]);
  const rows = finiteOr(nd.rint(levels.multiply(LEVELS - 1)), LEVELS).astype('int32');
  return nd.array([...colours, [0, 0, 0, 0]], 'uint8').get(rows);
}

/** For each tile, the value that is farthest from the median, so that a lone one still shows. */
function mostStriking(values: nd.Tensor, steps: number[], median = 0, missing?: number): nd.Tensor {
  if (steps.every((step) => step === 1)) return values;
  const [least, greatest] = tileExtremes(values, steps, missing);
  // A last tile that overhangs the array can be too thin to see, so the one before it takes its values in.
  steps.forEach((step, axis) => {
    if (values.shape[axis] < step || values.shape[axis] % step === 0) return;
    const at = (tiles: nd.Tensor, offset: number): nd.Tensor =>
      axis === 0 ? tiles.get(offset) : tiles.get(':', offset);
    nd.fmin(at(least, -2), at(least, -1), { out: at(least, -2) });
    nd.fmax(at(greatest, -2), at(greatest, -1), { out: at(greatest, -2) });
  });
  return nd.where(greatest.subtract(median).greaterEqual(nd.subtract(median, least)), greatest, least);
}

/** Whether nearly all of `size` elements are one value, or are left clear. */
const hasLoneValues = (size: number, profile?: Profile): boolean =>
  !profile || profile.present.p1[0] === profile.present.p1[1] || profile.present.count < size / 100;

function imageOf(slice: Slice, values: nd.Tensor, hasAlpha: boolean, range?: ColourRange): nd.Tensor {
  const levels = levelsIn(values.get(...RGB), range);
  const opacity = hasAlpha && values.shape[2] === 4 ? profileFor(slice, ALPHA) : undefined;
  const alpha = opacity ? levelsOf(values.get(...ALPHA), imageLimits(opacity.all.full)) : 1;
  const isClear = nd.isnan(levels).all({ axis: 2, keepdims: true });
  return nd.concatenate([levels, nd.where(isClear, 0, alpha).astype('float64')], { axis: 2 });
}

/** `spans` and `pixels` are for the rows and for the columns. */
export function picture(slice: Slice, spans: Span[], pixels: number[], colouring: Colouring): Picture {
  const isImage = slice.axes.length === 3;
  const profile = profileFor(slice, isImage ? RGB : undefined);
  const isSparse = !isImage && hasLoneValues(tensorOf(slice).size, profile);
  const steps = spans.map(([first, end], i) => {
    const tiles = isSparse && end - first > pixels[i] ? Math.min(pixels[i], MOST_SPARSE_TILES) : pixels[i];
    return Math.ceil((end - first) / tiles);
  });
  // Starting on a multiple of the step keeps the same tiles while the user pans.
  const [rows, columns] = spans.map(([first, end], i): Span => {
    return [first - (first % steps[i]), steps[i] * Math.ceil(end / steps[i])];
  });
  const values = tensorOf(slice).get(rows.join(':'), columns.join(':'));
  const range = profile && colourRange(profile, colouring, isImage);
  const rgba = isImage
    ? imageOf(slice, values.get(...steps.map((step) => `::${step}`)), colouring.hasAlpha, range)
    : colour(levelsIn(mostStriking(values, steps, profile?.present.median, range?.missing), range), colouring.palette);
  return { pixels: nd.toImageData(rgba), rows, columns, tileSize: steps[0] * steps[1], range };
}
