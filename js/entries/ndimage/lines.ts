// Filters along one axis, and those that are made of one such filter after another.
import * as nd from 'ndwasm';
import { correlateMirrored } from '../../internals';
import { type Boundary, correlateWindows, extended, type Margins, marginsAround } from '../shared/neighbourhoods';
import { inDouble, isComplex, numbersIn, perAxis } from '../shared/tensors';
import { byParts } from './arguments';

/** 1 if the weights are symmetric about a middle one, -1 if they are antisymmetric, and otherwise undefined. */
function symmetryOf(weights: nd.Tensor): number | undefined {
  if (weights.size % 2 === 0 || isComplex(weights)) return undefined;
  const all = numbersIn(weights);
  const half = all.subarray(0, all.length >> 1);
  return [1, -1].find((sign) => half.every((weight, i) => weight === sign * all[all.length - 1 - i]));
}

/** Correlates along an axis, in double precision. */
export function correlateAlong(
  a: nd.Tensor,
  axis: number,
  weights: nd.Tensor,
  boundary: Boundary,
  margins = marginsAround(weights.size),
): nd.Tensor {
  if (a.size === 0) return inDouble(a);
  // The constant need not fit in the dtype of the input.
  const padded = extended(boundary.cval ? inDouble(a) : a, perAxis<Margins>(a, axis, margins, [0, 0]), boundary);
  const sign = symmetryOf(weights);
  if (sign === undefined) {
    return correlateWindows(inDouble(padded), inDouble(weights).reshape(perAxis(a, axis, -1, 1)), false);
  }
  const half = weights.get(`:${(weights.size + 1) / 2}`);
  return byParts(padded, (part) => correlateMirrored(part, half, sign, axis));
}

/** Filters with each pass in turn. As in SciPy, what each one gives is cast to the dtype of the result. */
export function inPasses(input: nd.Tensor, dtype: nd.DType, passes: ((a: nd.Tensor) => nd.Tensor)[]): nd.Tensor {
  if (passes.length === 0 || input.size === 0) return input.astype(dtype);
  return passes.reduce((a, pass) => nd.scope(() => nd.asarray(pass(a), dtype)), input);
}
