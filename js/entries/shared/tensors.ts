// Checks and small operations on the tensors that the functions of an entry get.
import * as nd from 'ndwasm';
import { fail } from '../../internals';

/** The dtypes that SciPy computes in. */
export type ComputedDType = 'float32' | 'float64' | 'complex64' | 'complex128';

/** What `computedDType` gives for one dtype. */
export type Computed<D> = D extends 'float64' | 'complex128'
  ? D
  : D extends nd.ComplexDType
    ? 'complex64'
    : D extends nd.FloatDType
      ? 'float32'
      : 'float64';

export const isComplex = (a: nd.Tensor): boolean => a.dtype.startsWith('complex');

export function numericOf(name: string, value: unknown): nd.Tensor {
  if (value === undefined || value === null) fail(TypeError, `${name} must hold numbers, got ${value}`);
  const a = nd.asarray(value as nd.TensorLike);
  if (!nd.isdtype(a.dtype, ['bool', 'numeric'])) fail(TypeError, `${name} must hold numbers, got ${a.dtype}`);
  return a;
}

export function realOf(name: string, value: unknown): nd.Tensor {
  const a = numericOf(name, value);
  if (isComplex(a)) fail(TypeError, `${name} must be real, got ${a.dtype}`);
  return a;
}

/** A number counts as a vector of one. */
export function vectorOf(name: string, a: nd.Tensor): nd.Tensor {
  if (a.ndim > 1 || a.size === 0) {
    fail(nd.ValueError, `${name} must be a vector that is not empty, got shape [${a.shape.join(', ')}]`);
  }
  return a.reshape([a.size]);
}

export const isFinite = (a: nd.Tensor): boolean => nd.isfinite(a).all().item();

export function requireFinite(name: string, a: nd.Tensor): void {
  if (!isFinite(a)) fail(nd.ValueError, `${name} must not hold NaN or infinity`);
}

/** The common dtype of some tensors, with float64 for integers, and 32 bits for narrower floats. */
export function computedDType(...tensors: nd.Tensor[]): ComputedDType {
  const common = tensors.map(({ dtype }) => dtype).reduce((a, b) => nd.promoteTypes(a, b));
  return (/float|complex/.test(common) ? nd.promoteTypes(common, 'float32') : 'float64') as ComputedDType;
}

/** The tensor in float64 or complex128. It is copied only if it must be. */
export const inDouble = (a: nd.Tensor): nd.Tensor => nd.asarray(a, isComplex(a) ? 'complex128' : 'float64');

/** The elements in C order, as numbers. */
export const numbersIn = (a: nd.Tensor): Float64Array => nd.asarray(a, 'float64').toTypedArray();

/** A view of the positions from `start` up to `stop` along an axis, which is counted from 0. */
export function sliceAlong(a: nd.Tensor, axis: number, start: number, stop = a.shape[axis]): nd.Tensor {
  return a.get(...new Array<string>(axis).fill(':'), `${start}:${stop}`);
}

/** A list with an item for each axis of a tensor: `own` for one axis, and `others` for the rest. */
export function perAxis<T>(a: nd.Tensor, axis: number, own: T, others: T): T[] {
  return a.shape.map((_, i) => (i === axis ? own : others));
}
