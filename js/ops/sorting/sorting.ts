import { named, native } from '../../core/native';
import type { ComplexDType, DType } from '../../core/dtypes';
import type { Tensor } from '../../core/tensor';
import type { Count, DTypeOf, Op, Params, TensorLike } from '../../core/types';

export interface AxisOptions<A = number | null> {
  /** The axis to work along, by default the last. Null flattens the tensor first. */
  axis?: A;
}

export interface FieldOrderOptions {
  /** For records: the fields to compare first. The others then break ties, in their own order. */
  order?: string | readonly string[] | null;
}

export interface SortOptions<A = number | null> extends AxisOptions<A>, FieldOrderOptions {
  /** Whether the largest come first. NaN still comes last. */
  descending?: boolean | null;
  /** Accepted as in NumPy, but every sort is stable. */
  stable?: boolean | null;
  /** Accepted as in NumPy, in place of `stable` and `descending`. All give the same sort. */
  kind?: 'quicksort' | 'mergesort' | 'heapsort' | 'stable' | null;
}

export interface PartitionOptions<A = number | null> extends AxisOptions<A>, FieldOrderOptions {
  /** Accepted as in NumPy. */
  kind?: 'introselect';
}

export type SortParams<A = number | null> = Params<[axis: A], SortOptions<A>>;
export type PartitionParams<A = number | null> = [
  kth: Count | readonly Count[],
  ...rest: Params<[axis: A], PartitionOptions<A>>,
];

/**
 * A sorted copy, with NaN and NaT last. The method `t.sort()` sorts in place instead.
 * @example nd.sort([[3, 1, 2], [9, 7, 8]]) // [[1, 2, 3], [7, 8, 9]]
 */
export const sort = native<Op<'same', SortParams>>('sort');

/**
 * The positions that sort a tensor. Equal elements keep their order.
 * @example nd.argsort([30, 10, 30], { descending: true }) // [0, 2, 1]
 */
export const argsort = native<Op<'index', SortParams>>('argsort');

/**
 * A copy that has, at each place in `kth`, the element that a sort would put there, with none greater before it and
 * none less after it. The method `t.partition(kth)` works in place instead.
 * @example nd.partition([7, 1, 5, 3], 1).get(1) // 3
 */
export const partition = native<Op<'same', PartitionParams>>('partition');

/**
 * The positions that partition a tensor.
 * @example nd.argpartition([7, 1, 5, 3], 1).get(1) // 3
 */
export const argpartition = native<Op<'index', PartitionParams>>('argpartition');

/**
 * The positions that sort by several keys of one shape. The last key decides first.
 * @example nd.lexsort([[2, 1, 0], [5, 5, 9]]) // [1, 0, 2]
 */
export const lexsort =
  native<(keys: TensorLike, ...rest: Params<[axis: number], AxisOptions<number>>) => Tensor<'int32'>>('lexsort');

export interface TopkOptions extends AxisOptions {
  /** False gives the smallest instead. */
  largest?: boolean;
}

/** A pair whose parts also have names. */
export type TopkResult<D extends DType = DType> = [values: Tensor<D>, indices: Tensor<'int32'>] & {
  readonly values: Tensor<D>;
  readonly indices: Tensor<'int32'>;
};

const leading = native<(...args: unknown[]) => Tensor[]>('topk');

/**
 * The `k` largest elements along an axis, largest first, and their positions. Of equal elements the earlier comes
 * first, and NaN only when nothing else is left.
 * @example nd.topk([5, 9, 1, 7], 2).indices // [1, 3]
 */
export function topk<T extends TensorLike>(
  a: T,
  k: Count,
  ...rest: Params<[axis: number | null], TopkOptions>
): TopkResult<DTypeOf<T>> {
  return named(leading(a, k, ...rest), ['values', 'indices']);
}

export interface SearchOptions {
  /** Whether a value goes before the elements equal to it, as it does by default, or after them. */
  side?: 'left' | 'right';
  /** The positions that sort `a`, if it is not sorted itself. */
  sorter?: TensorLike | null;
}

/**
 * For each value, the place in a sorted vector at which inserting it keeps the order.
 * @example nd.searchsorted([1, 3, 3, 8], [3, 9], { side: 'right' }) // [3, 4]
 */
export const searchsorted =
  native<Op<'index', [v: TensorLike, ...rest: Params<[side: 'left' | 'right'], SearchOptions>]>>('searchsorted');

/**
 * For each value, the number of its bin: `i` where `bins[i - 1] <= x < bins[i]`. With `right`, each bin has its right
 * edge instead of its left. The edges may also decrease.
 * @example nd.digitize([0.2, 1, 6.4], [0, 1, 4]) // [1, 2, 3]
 */
export const digitize =
  native<Op<'index', [bins: TensorLike, ...rest: Params<[right: boolean], { right?: boolean }>]>>('digitize');

/**
 * A sorted copy as complex numbers, by real part and then by imaginary part, along the last axis.
 * @example nd.sortComplex([2, 1]) // [{ re: 1, im: 0 }, { re: 2, im: 0 }]
 */
export const sortComplex = native<(a: TensorLike) => Tensor<ComplexDType>>('sortComplex');
