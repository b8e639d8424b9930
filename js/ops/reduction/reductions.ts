import { native } from '../../core/native';
import type { Axes, OutOp, Reduction, ReductionOptions, Rule, TensorLike, WhereOptions } from '../../core/types';

export interface InitialOptions {
  /** The value to start from, which is also the result for no elements. */
  initial?: TensorLike;
}

export interface SpreadOptions {
  /** The divisor is the number of elements less this. */
  ddof?: number;
  /** The Array API's name for `ddof`. */
  correction?: number;
}

/** A reduction that takes `out` and the further options O, but no `dtype`. */
export type PlainReduction<R extends Rule, O = unknown, A = Axes> = OutOp<R, [axis: A], ReductionOptions<A> & O>;

/**
 * The sum over some axes. Floats are added pairwise, and narrow integers as 64 bits.
 * @example nd.sum([[1, 2], [3, 4]], { axis: 0 }) // [4, 6]
 */
export const sum = native<Reduction<'sum', InitialOptions>>('sum');

/**
 * The product over some axes.
 * @example nd.prod([2, 3, 4]) // 24
 */
export const prod = native<Reduction<'sum', InitialOptions>>('prod');

/**
 * The arithmetic mean over some axes.
 * @example nd.mean([[1, 2], [3, 4]], 1) // [1.5, 3.5]
 */
export const mean = native<Reduction<'mean'>>('mean');

/**
 * The mean squared distance from the mean, over some axes.
 * @example nd.var([1, 3], { ddof: 1 }) // 2
 */
const variance = native<Reduction<'spread', SpreadOptions>>('var');
export { variance as var };

/**
 * The standard deviation over some axes: the square root of `var`.
 * @example nd.std([1, 3]) // 1
 */
export const std = native<Reduction<'spread', SpreadOptions>>('std');

/**
 * The largest element over some axes, or NaN if there is one.
 * @example nd.max([[1, 5], [3, 2]], { axis: 1, keepdims: true }) // [[5], [3]]
 */
export const max = native<PlainReduction<'same', InitialOptions & WhereOptions>>('max');

/**
 * The smallest element over some axes, or NaN if there is one.
 * @example nd.min([3, 1, 2]) // 1
 */
export const min = native<PlainReduction<'same', InitialOptions & WhereOptions>>('min');

/**
 * The position of the first largest element, along an axis or in the flattened tensor.
 * @example nd.argmax([1, 9, 9]) // 1
 */
export const argmax = native<PlainReduction<'index', unknown, number | null>>('argmax');

/**
 * The position of the first smallest element, along an axis or in the flattened tensor.
 * @example nd.argmin([[4, 2], [0, 7]], 1) // [1, 0]
 */
export const argmin = native<PlainReduction<'index', unknown, number | null>>('argmin');

/**
 * Whether any element is non-zero, over some axes.
 * @example nd.any([0, 2]) // true
 */
export const any = native<PlainReduction<'bool', WhereOptions>>('any');

/**
 * Whether every element is non-zero, over some axes.
 * @example nd.all([0, 2]) // false
 */
export const all = native<PlainReduction<'bool', WhereOptions>>('all');
