import type { DType, IntegerDType } from '../../core/dtypes';
import type { Tensor } from '../../core/tensor';
import type { DTypeOf, Params, Shape, TensorLike } from '../../core/types';

export interface SizeOptions {
  /** The shape of the samples. The parameters broadcast to it; without it, to each other. */
  size?: Shape | null;
}

type Each<Names extends string[], T> = { [I in keyof Names]: T };
type Named<Names extends string[], T> = Partial<Record<Names[number], T>>;

/** A method with these parameters. Given plain numbers and no size, it returns a plain number. */
export interface Distribution<Names extends string[], D extends DType = 'float64'> {
  (...args: Params<Each<Names, number>, Named<Names, number> & { size?: null }>): number;
  (...args: Params<[...Each<Names, TensorLike>, Shape | null], Named<Names, TensorLike> & SizeOptions>): Tensor<D>;
}

export interface StandardOptions<D extends DType> extends SizeOptions {
  /** float32 and float64 use the generator's bits differently, and so give different samples. */
  dtype?: D;
  /** The tensor to fill, and to return. It must have that dtype. */
  out?: Tensor<D> | null;
}

/** A method that has no parameters. */
export interface StandardDistribution {
  (options?: { dtype?: 'float32' | 'float64'; size?: null; out?: null }): number;
  <D extends 'float32' | 'float64' = 'float64'>(
    ...args: Params<[size: Shape | null, dtype: D], StandardOptions<D>>
  ): Tensor<D>;
}

export interface IntegersOptions<D> extends SizeOptions {
  high?: TensorLike | null;
  /** By default, int64. */
  dtype?: D;
  /** Whether `high` itself may come up. */
  endpoint?: boolean;
}

type OneInteger<T> = [low: T, ...Params<[high: T], IntegersOptions<IntegerDType> & { high?: T; size?: null }>];

export interface Integers {
  (...args: OneInteger<number>): number;
  (...args: OneInteger<number | bigint>): number | bigint;
  (low: number, options: { dtype: 'bool'; endpoint?: boolean }): boolean;
  <D extends IntegerDType | 'bool' = 'int64'>(
    low: TensorLike,
    ...rest: Params<[high: TensorLike | null, size: Shape | null, dtype: D], IntegersOptions<D>>
  ): Tensor<D>;
}

export interface ChoiceOptions extends SizeOptions {
  /** Whether an item may come up more than once. By default, it may. */
  replace?: boolean;
  /** The probability of each item. By default, they are equal. */
  p?: TensorLike | null;
  /** The axis to choose along. By default, the first. */
  axis?: number;
  /** False is a little faster without `replace`, but not every order is then equally likely. */
  shuffle?: boolean;
}

type ChoiceParams = Params<[size: Shape | null, replace: boolean, p: TensorLike | null], ChoiceOptions>;

export interface Choice {
  (n: number, options?: ChoiceOptions & { size?: null }): number;
  (n: number | bigint, ...rest: ChoiceParams): Tensor<'int32' | 'int64'>;
  <T extends TensorLike>(a: T, ...rest: ChoiceParams): Tensor<DTypeOf<T>>;
}

export interface MultivariateOptions {
  /** The shape of the samples, without their last axis. */
  size?: Shape | null;
  /** Unless this is `'ignore'`, a `cov` that is not symmetric and positive semidefinite is a ValueError. */
  checkValid?: 'raise' | 'warn' | 'ignore';
  /** The tolerance of that check. By default, 1e-8. */
  tol?: number;
  /** How to factor `cov`. By default, `'svd'`. Only `'cholesky'` gives NumPy's samples. */
  method?: 'svd' | 'eigh' | 'cholesky';
}

export type MultivariateNormal = (
  mean: TensorLike,
  cov: TensorLike,
  ...rest: Params<[size: Shape | null], MultivariateOptions>
) => Tensor<'float64'>;

export type AxisParam = number | { axis?: number };

export interface Permutation {
  (n: number): Tensor<'int32'>;
  <T extends TensorLike>(x: T, axis?: AxisParam): Tensor<DTypeOf<T>>;
}
