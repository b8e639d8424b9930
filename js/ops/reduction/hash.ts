import { native } from '../../core/native';
import type { TensorLike } from '../../core/types';

/**
 * A signed 64-bit hash of the values in C order, whatever the shape, strides and thread count. Like Java's it collides
 * easily, so use `digest` for cache keys.
 * @example nd.hashCode(Int32Array.of(1, 2)) // 994n
 */
export const hashCode = native<(a: TensorLike) => bigint>('hashCode');
