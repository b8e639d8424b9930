import { native } from '../../core/native';
import type { Binary } from '../../core/types';

/**
 * The matrix product, Python's `a @ b`. Leading axes are stacks and broadcast, and a vector counts as a row or a column.
 * @example nd.matmul([[1, 2], [3, 4]], [1, 1]) // [3, 7]
 */
export const matmul = native<Binary<'same', unknown>>('matmul');
