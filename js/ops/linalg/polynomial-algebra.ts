// Functions that give a polynomial, as its coefficients with the highest power first.
import { native } from '../../core/native';
import type { Tensor } from '../../core/tensor';
import type { DTypeOf, Params, Result, TensorLike } from '../../core/types';
import type { Product } from '../products/products';
import type { Both } from './types';

/**
 * The polynomial that has these roots, or the characteristic polynomial of a square matrix. It is real if any complex
 * roots come in conjugate pairs.
 * @example nd.poly([1, 2]) // [1, -3, 2]
 */
export const poly =
  native<(seqOfZeros: TensorLike) => Tensor<'float32' | 'float64' | 'complex64' | 'complex128'>>('poly');

/**
 * The sum of two polynomials.
 * @example nd.polyadd([1, 2], [9, 5, 4]) // [9, 6, 6]
 */
export const polyadd = native<Product>('polyadd');

/**
 * The difference of two polynomials.
 * @example nd.polysub([1, 2], [9, 5, 4]) // [-9, -4, -2]
 */
export const polysub = native<Product>('polysub');

/**
 * The product of two polynomials.
 * @example nd.polymul([1, 1], [1, -1]) // [1, 0, -1]
 */
export const polymul = native<Product>('polymul');

/**
 * The quotient and the remainder of two polynomials.
 * @example nd.polydiv([1, 0, 3], [1, -1]) // [[1, 1], [4]]
 */
export const polydiv =
  native<<A extends TensorLike, B extends TensorLike>(u: A, v: B) => [quotient: Both<A, B>, remainder: Both<A, B>]>(
    'polydiv',
  );

/**
 * The derivative of order `m`, by default the first.
 * @example nd.polyder([1, 1, 1, 1]) // [3, 2, 1]
 */
export const polyder =
  native<
    <T extends TensorLike>(p: T, ...rest: Params<[m: number], { m?: number }>) => Result<'same' | 'wide', DTypeOf<T>>
  >('polyder');

type Reals = number | readonly number[] | null;

/**
 * The integral, taken `m` times. `k` is the constant of each integration, or one for all, and by default 0.
 * @example nd.polyint([3, 2, 1], { k: 5 }) // [1, 1, 1, 5]
 */
export const polyint = native<{
  <T extends TensorLike>(
    p: T,
    ...rest: Params<[m: number, k: Reals], { m?: number; k?: Reals }>
  ): Result<'same' | 'double', DTypeOf<T>>;
  <T extends TensorLike>(
    p: T,
    ...rest: Params<[m: number, k: TensorLike], { m?: number; k?: TensorLike }>
  ): Tensor<DTypeOf<T> | 'float64' | 'complex128'>;
}>('polyint');
