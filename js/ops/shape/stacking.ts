// Joining tensors along a fixed axis, and cutting them into views.
import { native } from '../../core/native';
import type { Tensor } from '../../core/tensor';
import type {
  Casting,
  DTypeLike,
  DTypeOf,
  DTypeOptions,
  JoinedDType,
  Params,
  Result,
  Several,
  TensorLike,
} from '../../core/types';

export type Stacking = <T extends Several | Tensor>(tensors: T) => Tensor<JoinedDType<T>>;
export type TypedStacking = <T extends Several | Tensor, C extends DTypeLike = never>(
  tensors: T,
  options?: DTypeOptions<C> & { casting?: Casting },
) => Result<'same', JoinedDType<T>, C>;
export type Splitting<P extends unknown[] = []> = <T extends TensorLike>(
  a: T,
  indicesOrSections: TensorLike,
  ...rest: P
) => Tensor<DTypeOf<T>>[];
type AxisParams = Params<[axis: number], { axis?: number }>;

/**
 * Joins tensors along the first axis. Vectors count as rows.
 * @example nd.vstack([[1, 2], [3, 4]]) // [[1, 2], [3, 4]]
 */
export const vstack = native<TypedStacking>('vstack');

/**
 * Joins tensors along the second axis, or vectors end to end.
 * @example nd.hstack([[1, 2], [3]]) // [1, 2, 3]
 */
export const hstack = native<TypedStacking>('hstack');

/**
 * Joins tensors along the third axis, as channels of an image.
 * @example nd.dstack([[1, 2], [3, 4]]) // [[[1, 3], [2, 4]]]
 */
export const dstack = native<Stacking>('dstack');

/**
 * Joins tensors along the second axis. Vectors count as columns.
 * @example nd.columnStack([[1, 2], [3, 4]]) // [[1, 3], [2, 4]]
 */
export const columnStack = native<Stacking>('columnStack');

/**
 * Joins nested arrays of blocks: the innermost along the last axis, the next along the one before, and so on.
 * @example nd.block([[nd.eye(1), 2], [3, 4]]) // [[1, 2], [3, 4]]
 */
export const block = native<<T extends TensorLike>(blocks: T) => Tensor<DTypeOf<T>>>('block');

/**
 * A view of each position along an axis, by default the first.
 * @example nd.unstack([[1, 2], [3, 4]], { axis: 1 }) // [[1, 3], [2, 4]]
 */
export const unstack = native<<T extends TensorLike>(x: T, ...rest: AxisParams) => Tensor<DTypeOf<T>>[]>('unstack');

/**
 * Views of a number of equal sections, or of those between some positions, by default along the first axis.
 * @example nd.split([1, 2, 3, 4], 2) // [[1, 2], [3, 4]]
 */
export const split = native<Splitting<AxisParams>>('split');

/**
 * Like `split`, but the sections need not be equal: the first ones are longer.
 * @example nd.arraySplit([1, 2, 3], 2) // [[1, 2], [3]]
 */
export const arraySplit = native<Splitting<AxisParams>>('arraySplit');

/**
 * `split` along the first of at least two axes.
 * @example nd.vsplit([[1], [2]], 2) // [[[1]], [[2]]]
 */
export const vsplit = native<Splitting>('vsplit');

/**
 * `split` along the second axis, or along a vector.
 * @example nd.hsplit([[1, 2, 3]], [1]) // [[[1]], [[2, 3]]]
 */
export const hsplit = native<Splitting>('hsplit');

/**
 * `split` along the third axis.
 * @example nd.dsplit([[[1, 2]]], 2) // [[[[1]]], [[[2]]]]
 */
export const dsplit = native<Splitting>('dsplit');
