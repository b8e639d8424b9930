// SciPy's functions for triangular factors.
import { native } from '../../core/native';
import type { Tensor } from '../../core/tensor';
import type { Params, TensorLike } from '../../core/types';
import type { Both, Inexact, Real } from './types';

export interface LuOptions {
  /** It is ignored: the matrix never changes. */
  overwriteA?: boolean;
  /** Whether an infinity or a NaN is a `ValueError`, as it is by default. */
  checkFinite?: boolean;
}

export interface Lu {
  <T extends TensorLike>(
    a: T,
    options?: LuOptions & { permuteL?: false; pIndices?: false },
  ): [p: Real<T>, l: Inexact<T>, u: Inexact<T>];
  <T extends TensorLike>(
    a: T,
    options: LuOptions & { permuteL?: false; pIndices: true },
  ): [p: Tensor<'int32'>, l: Inexact<T>, u: Inexact<T>];
  <T extends TensorLike>(
    a: T,
    options: true | (LuOptions & { permuteL: true; pIndices?: boolean }),
  ): [pl: Inexact<T>, u: Inexact<T>];
}

/**
 * A permutation, a lower triangle with ones on its diagonal, and an upper triangle, whose product is the matrix. It need
 * not be square or regular. `pIndices` gives the permutation as the order of L's rows, and `permuteL` applies it to L.
 * @example nd.linalg.lu([[1, 3], [2, 4]]) // [[[0, 1], [1, 0]], [[1, 0], [0.5, 1]], [[2, 4], [0, 1]]]
 */
export const lu = native<Lu>('linalg.lu');

/** Which system to solve: with the matrix (0, `'N'`), its transpose (1, `'T'`) or its conjugate transpose (2, `'C'`). */
export type Transposition = 0 | 1 | 2 | 'N' | 'T' | 'C';

export interface SolveTriangularOptions {
  trans?: Transposition;
  /** Whether to read the lower triangle. By default, the upper. */
  lower?: boolean;
  /** Whether the diagonal counts as ones, whatever it holds. */
  unitDiagonal?: boolean;
  /** It is ignored: `b` never changes. */
  overwriteB?: boolean;
  /** Whether an infinity or a NaN is a `ValueError`, as it is by default. */
  checkFinite?: boolean;
}

/**
 * `solve` for a triangular matrix, in quadratic time. A zero on the diagonal is a `LinAlgError`.
 * @example nd.linalg.solveTriangular([[2, 0], [1, 1]], [4, 3], { lower: true }) // [2, 1]
 */
export const solveTriangular =
  native<
    <A extends TensorLike, B extends TensorLike>(
      a: A,
      b: B,
      ...rest: Params<[trans: Transposition, lower: boolean, unitDiagonal: boolean], SolveTriangularOptions>
    ) => Both<A, B>
  >('linalg.solveTriangular');
