// Decompositions of a matrix, or of each in a stack.
import { named, native } from '../../core/native';
import type { Tensor } from '../../core/tensor';
import type { Op, Params, TensorLike } from '../../core/types';
import type { Complexified, Inexact, Real } from './types';

export type QrResult<T> = [Inexact<T>, Inexact<T>] & { Q: Inexact<T>; R: Inexact<T> };
export type SvdResult<T> = [Inexact<T>, Real<T>, Inexact<T>] & { U: Inexact<T>; S: Real<T>; Vh: Inexact<T> };
export type EigResult<Values, Vectors> = [Values, Vectors] & { eigenvalues: Values; eigenvectors: Vectors };

/** Which triangle of a Hermitian matrix to read. By default, the lower. */
export type TriangleParams = Params<[UPLO: 'L' | 'U'], { UPLO?: 'L' | 'U' }>;

export interface SvdOptions {
  /** Whether U and Vh are square, which is the default, or have only as many vectors as there are values. */
  fullMatrices?: boolean;
  /** Whether the matrix is Hermitian, so that only its lower triangle is read. */
  hermitian?: boolean;
}

// The default form comes last, since a wrapper such as Comlink's sees only the last overload.
export interface Qr {
  <T extends TensorLike>(a: T, mode: 'r' | { mode: 'r' }): Inexact<T>;
  <T extends TensorLike>(a: T, mode: 'raw' | { mode: 'raw' }): [h: Inexact<T>, tau: Inexact<T>];
  <T extends TensorLike>(a: T, mode?: 'reduced' | 'complete' | { mode?: 'reduced' | 'complete' }): QrResult<T>;
}

export interface Svd {
  <T extends TensorLike>(a: T, options: SvdOptions & { computeUv: false }): Real<T>;
  <T extends TensorLike>(
    a: T,
    ...rest: Params<[fullMatrices: boolean], SvdOptions & { computeUv?: true }>
  ): SvdResult<T>;
}

/** An export whose result has names, unless it is a single tensor or `isPlain` says so of the arguments. */
function naming<F>(name: string, names: readonly string[], isPlain?: (args: unknown[]) => boolean): F {
  const call = native<(...args: unknown[]) => Tensor | Tensor[]>(name);
  return ((...args: unknown[]) => {
    const result = call(...args);
    return Array.isArray(result) && !isPlain?.(args) ? named(result, names) : result;
  }) as F;
}

const isRaw = (args: unknown[]): boolean =>
  args.some((arg) => arg === 'raw' || (arg as { mode?: unknown } | null)?.mode === 'raw');
const EIGEN_NAMES = ['eigenvalues', 'eigenvectors'];

/**
 * The lower triangle L for which L Lᴴ is the matrix, or with `upper` its adjoint. Only that triangle of the matrix is
 * read. A matrix that is not positive definite is a `LinAlgError`.
 * @example nd.linalg.cholesky([[4, 2], [2, 10]]) // [[2, 0], [1, 3]]
 */
export const cholesky = native<Op<'mean', [options?: { upper?: boolean }]>>('linalg.cholesky');

/**
 * Q, with orthonormal columns, and the upper triangle R whose product is the matrix. Q is square in mode `'complete'`.
 * Mode `'r'` gives R alone, and `'raw'` LAPACK's Householder form.
 * @example nd.linalg.qr([[3], [4]]).R // [[-5]]
 */
export const qr = naming<Qr>('linalg.qr', ['Q', 'R'], isRaw);

/**
 * The singular value decomposition: the matrix is U diag(S) Vh, and S descends. With `computeUv: false`, S alone.
 * @example nd.linalg.svd([[0, 2], [4, 0]]).S // [4, 2]
 */
export const svd = naming<Svd>('linalg.svd', ['U', 'S', 'Vh']);

/**
 * The singular values, the largest first.
 * @example nd.linalg.svdvals([[0, 2], [4, 0]]) // [4, 2]
 */
export const svdvals = native<Op<'spread'>>('linalg.svdvals');

/**
 * The eigenvalues of a symmetric or Hermitian matrix in ascending order, and its orthonormal eigenvectors as columns.
 * @example nd.linalg.eigh([[2, 1], [1, 2]]).eigenvalues.rint() // [1, 3]
 */
export const eigh = naming<<T extends TensorLike>(a: T, ...rest: TriangleParams) => EigResult<Real<T>, Inexact<T>>>(
  'linalg.eigh',
  EIGEN_NAMES,
);

/**
 * The eigenvalues of a symmetric or Hermitian matrix in ascending order.
 * @example nd.linalg.eigvalsh([[2, 1], [1, 2]]).rint() // [1, 3]
 */
export const eigvalsh = native<Op<'spread', TriangleParams>>('linalg.eigvalsh');

/**
 * The eigenvalues of a square matrix, in no set order, and its eigenvectors as columns of length 1. Both are complex.
 * @example nd.imag(nd.linalg.eig([[0, -1], [1, 0]]).eigenvalues) // [1, -1]
 */
export const eig = naming<<T extends TensorLike>(a: T) => EigResult<Complexified<T>, Complexified<T>>>(
  'linalg.eig',
  EIGEN_NAMES,
);

/**
 * The complex eigenvalues of a square matrix, in no set order.
 * @example nd.real(nd.linalg.eigvals([[2, 7], [0, 3]])) // [2, 3]
 */
export const eigvals = native<<T extends TensorLike>(a: T) => Complexified<T>>('linalg.eigvals');
