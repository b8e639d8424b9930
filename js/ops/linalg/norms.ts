// Norms and condition numbers.
import { native } from '../../core/native';
import type { Axes, Op, Params, ReductionOptions } from '../../core/types';

/**
 * For vectors, any power: 0 counts what is not zero, and `Infinity` takes the largest size. For matrices `'fro'`,
 * `'nuc'`, 1 (column sums), `Infinity` (row sums) or 2 (singular values), whose negatives take the smallest.
 */
export type NormOrder = number | 'fro' | 'nuc' | null;

/**
 * A vector norm over one axis or a matrix norm over two. By default, the root of the sum of all squares.
 * @example nd.linalg.norm([[3, 4], [6, 8]], { axis: 1 }) // [5, 10]
 */
export const norm =
  native<Op<'spread', Params<[ord: NormOrder, axis: Axes], ReductionOptions & { ord?: NormOrder }>>>('linalg.norm');

/**
 * A vector norm, by default of order 2, over any axes.
 * @example nd.linalg.vectorNorm([[1, -2], [3, 4]], { ord: 1 }) // 10
 */
export const vectorNorm = native<Op<'spread', [options?: ReductionOptions & { ord?: number }]>>('linalg.vectorNorm');

/**
 * A matrix norm, by default Frobenius's, over the last two axes.
 * @example nd.linalg.matrixNorm([[1, -2], [3, 4]], { ord: 1 }) // 6
 */
export const matrixNorm =
  native<Op<'spread', [options?: { ord?: NormOrder; keepdims?: boolean }]>>('linalg.matrixNorm');

/**
 * The norm of each matrix times that of its inverse, by default of order 2. It is infinite for a singular matrix.
 * @example nd.linalg.cond([[8, 0], [0, 2]]) // 4
 */
export const cond = native<Op<'spread', Params<[p: NormOrder], { p?: NormOrder }>>>('linalg.cond');
