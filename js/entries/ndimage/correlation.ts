import * as nd from 'ndwasm';
import { axisOf } from '../shared/checks';
import { type Arguments, define } from '../shared/define';
import { correlateWindows, extended } from '../shared/neighbourhoods';
import { inDouble, numericOf, vectorOf } from '../shared/tensors';
import { boundaryOf, deliver, marginsOf, outputDType, turned, type Window, windowOf } from './arguments';
import { correlateAlong } from './lines';
import type { BoundaryOptions, WeightedFilter, WindowOptions } from './types';

type Orientation = (window: Window) => Window;
const conjugated: Orientation = ({ shape, margins }) => ({ shape: nd.conj(shape), margins });

function inAllAxes(args: Arguments, orient: Orientation): nd.Tensor {
  const input = numericOf('input', args.input);
  const weights = inDouble(numericOf('weights', args.weights));
  const dtype = outputDType(args.output, input, weights);
  const { shape, margins } = orient(windowOf('weights', weights, input.ndim, args));
  const boundary = boundaryOf(args.mode, args.cval);
  const sums = input.size === 0 ? input : correlateWindows(extended(inDouble(input), margins, boundary), shape, true);
  return deliver(nd.asarray(sums, dtype), args);
}

function alongAxis(args: Arguments, orient: Orientation): nd.Tensor {
  const input = numericOf('input', args.input);
  const weights = inDouble(vectorOf('weights', numericOf('weights', args.weights)));
  const dtype = outputDType(args.output, input, weights);
  const { shape, margins } = orient({ shape: weights, margins: [marginsOf(weights.size, args.origin)] });
  const axis = axisOf(args.axis, input.ndim);
  const sums = correlateAlong(input, axis, shape, boundaryOf(args.mode, args.cval), margins[0]);
  return deliver(nd.asarray(sums, dtype), args);
}

type InAllAxes = WeightedFilter<[], WindowOptions>;
type AlongAxis = WeightedFilter<[axis: number], BoundaryOptions & { axis?: number; origin?: number }>;
const SHARED = 'output=null, mode="reflect", cval=0, origin=0';

/**
 * For each element, the sum of its neighbours times `weights`.
 * @example ndimage.correlate([[1, 2], [3, 4]], [[1, 10]], { mode: 'constant' }) // [[10, 21], [30, 43]]
 */
export const correlate = define<InAllAxes>(`correlate(input, weights, ${SHARED}, axes=null)`, (args) =>
  inAllAxes(args, conjugated),
);

/**
 * The same as `correlate`, with the weights reversed along every axis.
 * @example ndimage.convolve([0, 1, 0], [1, 2, 3]) // [1, 2, 3]
 */
export const convolve = define<InAllAxes>(`convolve(input, weights, ${SHARED}, axes=null)`, (args) =>
  inAllAxes(args, turned),
);

/**
 * `correlate` along one axis, by default the last.
 * @example ndimage.correlate1d([2, 8, 0], [1, 3]) // [8, 26, 8]
 */
export const correlate1d = define<AlongAxis>(`correlate1d(input, weights, axis=-1, ${SHARED})`, (args) =>
  alongAxis(args, conjugated),
);

/**
 * `convolve` along one axis, by default the last.
 * @example ndimage.convolve1d([2, 8, 0], [1, 3]) // [14, 24, 0]
 */
export const convolve1d = define<AlongAxis>(`convolve1d(input, weights, axis=-1, ${SHARED})`, (args) =>
  alongAxis(args, turned),
);
