import { native } from '../../core/native';
import type { DTypeOf, Op, Params, Result, TensorLike } from '../../core/types';

/**
 * The real parts, as a view.
 * @example nd.real([{ re: 1, im: 2 }]) // [1]
 */
export const real = native<Op<'real'>>('real');

/**
 * The imaginary parts: a view of a complex tensor, and zeros for any other.
 * @example nd.imag([{ re: 1, im: 2 }]) // [2]
 */
export const imag = native<Op<'real'>>('imag');

/**
 * Which elements have an imaginary part that is not zero.
 * @example nd.iscomplex([{ re: 1, im: 2 }, 3]) // [true, false]
 */
export const iscomplex = native<Op<'bool'>>('iscomplex');

/**
 * Which elements have an imaginary part of zero.
 * @example nd.isreal([{ re: 1, im: 2 }, 3]) // [false, true]
 */
export const isreal = native<Op<'bool'>>('isreal');

/**
 * The real parts, if every imaginary part is below `tol`, and otherwise the tensor as it is. A `tol` above 1, such as
 * the default of 100, counts in epsilons of the dtype.
 * @example nd.realIfClose([{ re: 2, im: 1e-15 }]) // [2]
 */
export const realIfClose =
  native<
    <T extends TensorLike>(
      a: T,
      ...rest: Params<[tol: number], { tol?: number }>
    ) => Result<'same' | 'real', DTypeOf<T>>
  >('realIfClose');
