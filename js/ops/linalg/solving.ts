// Linear systems, inverses and determinants.
import { named, native } from '../../core/native';
import type { Tensor } from '../../core/tensor';
import type { Op, Params, TensorLike } from '../../core/types';
import type { Both, Inexact, Real } from './types';

export type SlogdetResult<T> = [Inexact<T>, Real<T>] & { sign: Inexact<T>; logabsdet: Real<T> };

export interface PinvOptions {
  /** Singular values up to this fraction of the largest count as zero. By default, 1e-15. */
  rcond?: TensorLike | null;
  /** The Array API's name for `rcond`. With null it is the longer side times epsilon. */
  rtol?: TensorLike | null;
  /** Whether the matrix is Hermitian, so that only its lower triangle is read. */
  hermitian?: boolean;
}

export interface MatrixRankOptions {
  /** Singular values up to this count as zero. */
  tol?: TensorLike | null;
  /** The same, as a fraction of the largest. By default, the longer side times epsilon. */
  rtol?: TensorLike | null;
  /** Whether the matrix is Hermitian, so that only its lower triangle is read. */
  hermitian?: boolean;
}

/**
 * The x for which `matmul(a, x)` is `b`: a vector if `b` has one axis, and otherwise a matrix or a stack of them.
 * A singular matrix is a `LinAlgError`.
 * @example nd.linalg.solve([[2, 1], [1, 1]], [4, 3]) // [1, 2]
 */
export const solve = native<<A extends TensorLike, B extends TensorLike>(a: A, b: B) => Both<A, B>>('linalg.solve');

/**
 * The inverse of each matrix. A singular one is a `LinAlgError`.
 * @example nd.linalg.inv([[2, 1], [1, 1]]) // [[1, -1], [-1, 2]]
 */
export const inv = native<Op<'mean'>>('linalg.inv');

/**
 * The determinant of each matrix.
 * @example nd.linalg.det([[4, 1], [2, 3]]) // 10
 */
export const det = native<Op<'mean'>>('linalg.det');

const signAndLogarithm = native<(...args: unknown[]) => Tensor[]>('linalg.slogdet');

/**
 * The sign of each determinant and the logarithm of its absolute value, which stay in range where `det` would not.
 * @example nd.linalg.slogdet([[0, 1], [1, 0]]).sign // -1
 */
export const slogdet: <T extends TensorLike>(a: T) => SlogdetResult<T> = (...args) =>
  named(signAndLogarithm(...args), ['sign', 'logabsdet']);

/**
 * The inverse under `tensordot` over `ind` axes, by default 2.
 * @example nd.linalg.tensorinv(nd.eye(4).reshape([2, 2, 4])).shape // [4, 2, 2]
 */
export const tensorinv = native<Op<'mean', Params<[ind: number], { ind?: number }>>>('linalg.tensorinv');

/**
 * The x for which `tensordot(a, x, x.ndim)` is `b`, after any `axes` of `a` have been moved to its end.
 * @example nd.linalg.tensorsolve(nd.eye(4).reshape([4, 2, 2]), [1, 2, 3, 4]) // [[1, 2], [3, 4]]
 */
export const tensorsolve =
  native<
    <A extends TensorLike, B extends TensorLike>(
      a: A,
      b: B,
      ...rest: Params<[axes: readonly number[] | null], { axes?: readonly number[] | null }>
    ) => Both<A, B>
  >('linalg.tensorsolve');

/**
 * The shortest x that brings `matmul(a, x)` nearest to `b`. The residuals are sums of squares, and are empty unless `a`
 * is tall and of full rank. Singular values up to `rcond` times the largest count as zero.
 * @example nd.linalg.lstsq([[1, 1], [2, 1], [3, 1]], [3, 5, 7])[0].rint() // [2, 1]
 */
export const lstsq =
  native<
    <A extends TensorLike, B extends TensorLike>(
      a: A,
      b: B,
      ...rest: Params<[rcond: number | null], { rcond?: number | null }>
    ) => [x: Both<A, B>, residuals: Real<Both<A, B>>, rank: Tensor<'int32'>, singularValues: Real<Both<A, B>>]
  >('linalg.lstsq');

/**
 * The Moore-Penrose pseudo-inverse of each matrix.
 * @example nd.linalg.pinv([[2, 0], [0, 0]]).get(0, 0) // 0.5
 */
export const pinv = native<Op<'mean', Params<[rcond: TensorLike | null], PinvOptions>>>('linalg.pinv');

/**
 * The number of singular values of each matrix that exceed a tolerance.
 * @example nd.linalg.matrixRank([[1, 2], [2, 4]]) // 1
 */
export const matrixRank = native<Op<'index', Params<[tol: TensorLike | null], MatrixRankOptions>>>('linalg.matrixRank');
