// Diagonal, triangular and Vandermonde matrices. `k` counts diagonals upwards from the main one.
import { nativeIndices } from '../../core/index-tuples';
import { native } from '../../core/native';
import type { Tensor } from '../../core/tensor';
import type { Count, DTypeLike, Op, Params, Result } from '../../core/types';
import type { DTypeParams, MatrixMaker } from './creation';

export type DiagonalOp = Op<'same', Params<[k: number], { k?: number }>>;
export type TriangleIndices = (
  n: Count,
  ...rest: Params<[k: number, m: Count | null], { k?: number; m?: Count | null }>
) => [rows: Tensor<'int32'>, columns: Tensor<'int32'>];

/**
 * A square matrix with ones on the diagonal.
 * @example nd.identity(2) // [[1, 0], [0, 1]]
 */
export const identity =
  native<<C extends DTypeLike = never>(n: Count, ...rest: DTypeParams<C>) => Result<'float64', never, C>>('identity');

/**
 * A matrix with a vector on diagonal `k`, or that diagonal of a matrix as a read-only view.
 * @example nd.diag([1, 2]) // [[1, 0], [0, 2]]
 */
export const diag = native<DiagonalOp>('diag');

/**
 * A matrix with the flattened elements on diagonal `k`.
 * @example nd.diagflat([[1], [2]]) // [[1, 0], [0, 2]]
 */
export const diagflat = native<DiagonalOp>('diagflat');

/**
 * An `n` by `m` matrix with ones at and below diagonal `k`.
 * @example nd.tri(2, 3) // [[1, 0, 0], [1, 1, 0]]
 */
export const tri = native<MatrixMaker>('tri');

/**
 * A copy with zeros above diagonal `k` of the last two axes.
 * @example nd.tril([[1, 2], [3, 4]]) // [[1, 0], [3, 4]]
 */
export const tril = native<DiagonalOp>('tril');

/**
 * A copy with zeros below diagonal `k` of the last two axes.
 * @example nd.triu([[1, 2], [3, 4]], 1) // [[0, 2], [0, 0]]
 */
export const triu = native<DiagonalOp>('triu');

/**
 * The positions at and below diagonal `k` of an `n` by `m` matrix.
 * @example nd.trilIndices(2) // [[0, 1, 1], [0, 0, 1]]
 */
export const trilIndices = nativeIndices<TriangleIndices>('trilIndices');

/**
 * The positions at and above diagonal `k` of an `n` by `m` matrix.
 * @example nd.triuIndices(3, 1) // [[0, 0, 1], [1, 2, 2]]
 */
export const triuIndices = nativeIndices<TriangleIndices>('triuIndices');

/**
 * The positions of the main diagonal of a tensor with `ndim` axes, by default 2, of length `n`.
 * @example nd.diagIndices(2) // [[0, 1], [0, 1]]
 */
export const diagIndices =
  nativeIndices<(n: Count, ...rest: Params<[ndim: number], { ndim?: number }>) => Tensor<'int32'>[]>('diagIndices');

/**
 * A matrix whose `n` columns are the powers of a vector, falling to 0 unless `increasing`.
 * @example nd.vander([2, 3], 3) // [[4, 2, 1], [9, 3, 1]]
 */
export const vander =
  native<Op<'wide', Params<[n: Count | null, increasing: boolean], { n?: Count | null; increasing?: boolean }>>>(
    'vander',
  );
