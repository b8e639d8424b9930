// Interpolation by B-splines: from samples to coefficients, and from those to values.
import * as nd from 'ndwasm';
import { fail, splineValues } from '../../internals';
import { flagOf, integerOf, numberOf } from '../shared/checks';
import type { Arguments } from '../shared/define';
import { type BoundaryMode, extended, type Margins } from '../shared/neighbourhoods';
import { inDouble } from '../shared/tensors';
import { byParts, modeOf, outputDType } from './arguments';
import { correlateAlong } from './lines';
import { roundedTo } from './rounding';
import type { Mode } from './types';

/** The values of the B-spline of each order at the whole numbers, up to a factor. */
const AT_KNOTS = [[1], [1], [1, 6, 1], [1, 4, 1], [1, 76, 230, 76, 1], [1, 26, 66, 26, 1]];
/** Beyond these distances, the weights that undo that smoothing are below 1e-17. */
const RADII = [0, 0, 23, 31, 40, 48];

/** The filter that turns samples into coefficients. It is the inverse of the spline's own, so it comes from an FFT. */
function inverseWeights(order: number): nd.Tensor {
  const spectrum = nd.abs(nd.fft.rfft(AT_KNOTS[order], 128));
  const half = nd.fft.irfft(spectrum.get(0).divide(spectrum)).get(`:${RADII[order] + 1}`);
  return nd.concatenate([half.get(':0:-1'), half]);
}

/** How the coefficients go on beyond the grid. The modes that fit none of these first get a margin of samples. */
const SYMMETRIES: Partial<Record<Mode, BoundaryMode>> = { reflect: 'reflect', nearest: 'reflect', 'grid-wrap': 'wrap' };
const MARGIN = 12;

export function orderOf({ order }: Arguments): number {
  const degree = integerOf('order', order, 0);
  return degree < RADII.length
    ? degree
    : fail(nd.ValueError, `order must be at most ${RADII.length - 1}, got ${degree}`);
}

/** The values of a stack of grids, [count, ...grid], at `coordinates`, [axes, ...shape], as [count, ...shape]. */
export function interpolate(grids: nd.Tensor, coordinates: nd.Tensor, args: Arguments): nd.Tensor {
  const dtype = outputDType(args.output, grids);
  const order = orderOf(args);
  const mode = modeOf(args.mode) === 'grid-mirror' ? 'reflect' : modeOf(args.mode);
  const cval = numberOf('cval', args.cval);
  const filters = flagOf('prefilter', args.prefilter) && order > 1 && grids.size > 0;
  const margin = filters && (mode === 'nearest' || mode === 'grid-constant') ? MARGIN : 0;

  const margins = grids.shape.map((_, axis): Margins => (axis === 0 ? [0, 0] : [margin, margin]));
  let coefficients = extended(inDouble(grids), margins, { mode: mode === 'nearest' ? mode : 'constant', cval });
  for (let axis = 1; filters && axis < grids.ndim; axis++) {
    const boundary = { mode: SYMMETRIES[mode] ?? 'mirror' };
    coefficients = nd.scope(() => correlateAlong(coefficients, axis, inverseWeights(order), boundary));
  }

  const [axes, ...shape] = coordinates.shape;
  const places = (margin === 0 ? coordinates : inDouble(coordinates).add(margin)).reshape([
    axes,
    coordinates.size / axes,
  ]);
  const values = byParts(coefficients, (part, isImaginary) =>
    splineValues(part, places, order, mode, isImaginary ? 0 : cval),
  );
  return roundedTo(values, dtype).reshape([grids.shape[0], ...shape]);
}
