import { native } from '../../core/native';
import type { TensorLike } from '../../core/types';

/**
 * Whether two tensors have any byte in common.
 * @example nd.sharesMemory(nd.arange(4), nd.arange(4)) // false
 */
export const sharesMemory = native<(a: TensorLike, b: TensorLike) => boolean>('sharesMemory');

/**
 * Whether the ranges of memory that two tensors span intersect. They may still have no element in common.
 * @example nd.mayShareMemory(nd.arange(4), nd.arange(4)) // false
 */
export const mayShareMemory = native<(a: TensorLike, b: TensorLike) => boolean>('mayShareMemory');
