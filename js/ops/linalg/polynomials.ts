// Polynomials as their coefficients, the highest power first.
import type { FloatDType } from '../../core/dtypes';
import { native } from '../../core/native';
import type { Tensor } from '../../core/tensor';
import type { CommonDType, Count, DTypeOf, Result, TensorLike } from '../../core/types';
import type { Product } from '../products/products';
import type { Complexified, Inexact } from './types';

export interface PolyfitOptions {
  /** Singular values up to this fraction of the largest count as zero. By default, the number of points times epsilon. */
  rcond?: number | null;
  /** A weight for each point's residual, before it is squared. */
  w?: TensorLike | null;
}

/** A fit is made in double precision. */
export type Fitted<X, Y = X> = Result<'double', CommonDType<DTypeOf<X>, DTypeOf<Y>>>;

export interface Polyfit {
  <X extends TensorLike, Y extends TensorLike>(
    x: X,
    y: Y,
    deg: Count,
    options?: PolyfitOptions & { full?: false; cov?: false },
  ): Fitted<X, Y>;
  <X extends TensorLike, Y extends TensorLike>(
    x: X,
    y: Y,
    deg: Count,
    options: PolyfitOptions & { full: true },
  ): [
    coefficients: Fitted<X, Y>,
    residuals: Tensor<'float64'>,
    rank: Tensor<'int32'>,
    singularValues: Tensor<'float64'>,
    rcond: Tensor<FloatDType>,
  ];
  <X extends TensorLike, Y extends TensorLike>(
    x: X,
    y: Y,
    deg: Count,
    options: PolyfitOptions & { full?: false; cov: true | 'unscaled' },
  ): [coefficients: Fitted<X, Y>, covariance: Fitted<X, Y>];
}

/**
 * The polynomial of degree `deg` that fits the points with the least squared error; one for each column of a 2-D `y`.
 * `full` also gives the rank, which is below `deg + 1` for a poorly conditioned fit, and `cov` the covariance.
 * @example nd.polyfit([0, 1, 2, 3], [3, 6, 11, 18], 2).rint() // [1, 2, 3]
 */
export const polyfit = native<Polyfit>('polyfit');

/**
 * The value of the polynomial `p` at each element of `x`.
 * @example nd.polyval([1, 2, 3], [0, 1, 10]) // [3, 6, 123]
 */
export const polyval = native<Product>('polyval');

/**
 * The roots of a polynomial, in no set order. They are real if the coefficients and all roots are.
 * @example nd.sort(nd.roots([1, -3, 2])).rint() // [1, 2]
 */
export const roots =
  native<<T extends TensorLike>(p: T) => Tensor<Inexact<T>['dtype'] | Complexified<T>['dtype']>>('roots');
