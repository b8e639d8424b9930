// Whether tensors are the same, or nearly.
import { native } from '../../core/native';
import type { Op, Params, TensorLike } from '../../core/types';

export interface EqualityOptions {
  /** Whether NaN equals NaN. */
  equalNan?: boolean;
}

export interface ToleranceOptions extends EqualityOptions {
  /** The error allowed as a share of `abs(b)`. 1e-5 by default. */
  rtol?: number;
  /** The error allowed on top of that. 1e-8 by default. */
  atol?: number;
}

/**
 * Whether two tensors have the same shape and elements.
 * @example nd.arrayEqual([1, 2], [1, 2]) // true
 */
export const arrayEqual = native<(a: TensorLike, b: TensorLike, options?: EqualityOptions) => boolean>('arrayEqual');

/**
 * Whether two tensors broadcast together, and then have the same elements.
 * @example nd.arrayEquiv([1, 2], [[1, 2], [1, 2]]) // true
 */
export const arrayEquiv = native<(a1: TensorLike, a2: TensorLike) => boolean>('arrayEquiv');

/**
 * Whether `abs(a - b) <= atol + rtol * abs(b)` everywhere.
 * @example nd.allclose([0.1 + 0.2], [0.3]) // true
 */
export const allclose =
  native<(a: TensorLike, b: TensorLike, ...rest: Params<[rtol: number, atol: number], ToleranceOptions>) => boolean>(
    'allclose',
  );

/**
 * Where `abs(a - b) <= atol + rtol * abs(b)`, or both are the same infinity.
 * @example nd.isclose([0.1 + 0.2, 1], 0.3) // [true, false]
 */
export const isclose =
  native<Op<'bool', [b: TensorLike, ...Params<[rtol: number, atol: number], ToleranceOptions>]>>('isclose');
