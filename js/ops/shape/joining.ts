import { native } from '../../core/native';
import type { Tensor } from '../../core/tensor';
import type { Casting, DTypeLike, ElementwiseOptions, JoinedDType, Params, Result, Several } from '../../core/types';

export type Joining<A> = <T extends Several | Tensor, C extends DTypeLike = never>(
  tensors: T,
  ...rest: Params<[axis: A], ElementwiseOptions<C> & { axis?: A; casting?: Casting }>
) => Result<'same', JoinedDType<T>, C>;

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
