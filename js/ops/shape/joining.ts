import { native } from '../../core/native';
import type { Tensor } from '../../core/tensor';
import type { Casting, DTypeLike, DTypeOf, ElementwiseOptions, Params, Result, TensorLike } from '../../core/types';

export type Joining<A> = <T extends readonly TensorLike[] | Tensor, C extends DTypeLike = never>(
  tensors: T,
  ...rest: Params<[axis: A], ElementwiseOptions<C> & { axis?: A; casting?: Casting }>
) => Result<'same', DTypeOf<T>, C>;

/**
 * Joins tensors along an axis that they have, by default the first. With null they are flattened.
 * @example nd.concatenate([[1, 2], [3]]) // [1, 2, 3]
 */
export const concatenate = native<Joining<number | null>>('concatenate');
export { concatenate as concat };

/**
 * Joins tensors of one shape along a new axis, by default the first.
 * @example nd.stack([[1, 2], [3, 4]], 1) // [[1, 3], [2, 4]]
 */
export const stack = native<Joining<number>>('stack');
