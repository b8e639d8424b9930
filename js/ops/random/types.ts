import type { DType, IntegerDType, TypedArray } from '../../core/dtypes';
import type { Tensor } from '../../core/tensor';
import type { DTypeLike, DTypeOf, Params, Result, ShapeLike, SpellingOf, TensorLike } from '../../core/types';

export interface SizeOptions {
  /** The shape of the samples. The parameters broadcast to it; without it, to each other. */
  size?: ShapeLike | null;
}

type Each<Names extends string[], T> = { [I in keyof Names]: T };
type Named<Names extends string[], T> = Partial<Record<Names[number], T>>;

/** A method with these parameters. Given plain numbers and no size, it returns a plain number. */
export interface Distribution<Names extends string[], D extends DType = 'float64'> {
  (...args: Params<Each<Names, number>, Named<Names, number> & { size?: null }>): number;
  (...args: Params<[...Each<Names, TensorLike>, ShapeLike | null], Named<Names, TensorLike> & SizeOptions>): Tensor<D>;
}

/** A method that takes the length of each axis as an argument. Given none, it returns a plain number. */
export interface ByLengths {
  (): number;
  (...lengths: number[]): Tensor<'float64'>;
}

type Float = SpellingOf<'float32' | 'float64'>;

export interface StandardOptions<D extends DTypeLike> extends SizeOptions {
  /** float32 and float64 use the generator's bits differently, and so give different samples. */
  dtype?: D;
  /** The tensor to fill, and to return. It must have that dtype. */
  out?: Tensor<Extract<D, DType>> | null;
}

interface OneStandardSample {
  dtype?: Float;
  size?: null;
  out?: null;
}

/** A method that has no parameters, and perhaps the further options O. */
export interface StandardDistribution<O = unknown> {
  (options?: OneStandardSample & O): number;
  <D extends Float = 'float64'>(
    ...args: Params<[size: ShapeLike | null, dtype: D], StandardOptions<D> & O>
  ): Result<'unknown', DType, D>;
}

export type StandardExponential = StandardDistribution<{
  /** The ziggurat, by default, or inversion. They give different samples. */
  method?: 'zig' | 'inv';
}>;

export interface StandardGamma {
  (shape: number, options?: OneStandardSample): number;
  <D extends Float = 'float64'>(
    shape: TensorLike,
    ...rest: Params<[size: ShapeLike | null, dtype: D], StandardOptions<D>>
  ): Result<'unknown', DType, D>;
}

export interface IntegersOptions<D> extends SizeOptions {
  high?: TensorLike | null;
  /** By default, int64. */
  dtype?: D;
  /** Whether `high` itself may come up. */
  endpoint?: boolean;
}

/** Without the options that are named in Lacking. */
export interface Integers<Lacking extends string = never> {
  (...args: OneInteger<number, Lacking>): number;
  (...args: OneInteger<number | bigint, Lacking>): number | bigint;
  (low: number, options: Omit<{ dtype: 'bool'; endpoint?: boolean }, Lacking> & { dtype: 'bool' }): boolean;
  <D extends SpellingOf<IntegerDType | 'bool'> = 'int64'>(
    low: TensorLike,
    ...rest: Params<[high: TensorLike | null, size: ShapeLike | null, dtype: D], Omit<IntegersOptions<D>, Lacking>>
  ): Result<'unknown', DType, D>;
}

type OneInteger<T, Lacking extends string> = [
  low: T,
  ...Params<[high: T], Omit<IntegersOptions<SpellingOf<IntegerDType>>, Lacking> & { high?: T; size?: null }>,
];

export interface LargeIntegers {
  (options?: { size?: null }): number | bigint;
  (...args: Params<[size: ShapeLike | null], SizeOptions>): Tensor<'int64'>;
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

type ChoiceParams<O> = Params<[size: ShapeLike | null, replace: boolean, p: TensorLike | null], O>;

export interface Choice<O = ChoiceOptions> {
  (n: number, options?: O & { size?: null }): number;
  (n: number | bigint, ...rest: ChoiceParams<O>): Tensor<'int32' | 'int64'>;
  <T extends TensorLike>(a: T, ...rest: ChoiceParams<O>): Tensor<DTypeOf<T>>;
}

export interface MultivariateOptions {
  /** The shape of the samples, without their last axis. */
  size?: ShapeLike | null;
  /** Unless this is `'ignore'`, a `cov` that is not symmetric and positive semidefinite is a ValueError. */
  checkValid?: 'raise' | 'warn' | 'ignore';
  /** The tolerance of that check. By default, 1e-8. */
  tol?: number;
  /** How to factor `cov`. By default, `'svd'`. Only `'cholesky'` gives NumPy's samples. */
  method?: 'svd' | 'eigh' | 'cholesky';
}

export type MultivariateNormal<O = MultivariateOptions> = (
  mean: TensorLike,
  cov: TensorLike,
  ...rest: Params<[size: ShapeLike | null], O>
) => Tensor<'float64'>;

export type Dirichlet = (
  alpha: TensorLike,
  ...rest: Params<[size: ShapeLike | null], SizeOptions>
) => Tensor<'float64'>;

export type Multinomial = (
  n: TensorLike,
  pvals: TensorLike,
  ...rest: Params<[size: ShapeLike | null], SizeOptions>
) => Tensor<'int64'>;

export type MultivariateHypergeometric = (
  colors: TensorLike,
  nsample: number | bigint,
  ...rest: Params<
    [size: ShapeLike | null, method: 'marginals' | 'count'],
    SizeOptions & { method?: 'marginals' | 'count' }
  >
) => Tensor<'int64'>;

export type AxisParam = number | { axis?: number };

export interface Permutation<Rest extends unknown[] = [axis?: AxisParam]> {
  (n: number): Tensor<'int32'>;
  <T extends TensorLike>(x: T, ...rest: Rest): Tensor<DTypeOf<T>>;
}

export interface PermutedOptions<D extends DType> {
  /** The axis along which each line is shuffled. By default, all elements are shuffled together. */
  axis?: number | null;
  /** The tensor to fill, and to return. It may be the input. */
  out?: Tensor<Extract<D, DType>> | null;
}

export type Permuted = <T extends TensorLike, D extends DType = DTypeOf<T>>(
  x: T,
  ...rest: Params<[axis: number | null], PermutedOptions<D>>
) => Result<'unknown', DType, D>;

/** What `shuffle` can change in place. */
export type Shuffled = Tensor | unknown[] | TypedArray;

/** NumPy's tuple for the state of a `RandomState`. The last two tell of a normal sample that is kept for the next draw. */
export type StateTuple<Key = Tensor<'uint32'>> = [
  kind: 'MT19937',
  key: Key,
  pos: number,
  hasGauss: number,
  gauss: number,
];

/** The same as NumPy's dictionary. */
export interface StateObject<Key = Tensor<'uint32'>> {
  bitGenerator: 'MT19937';
  state: { key: Key; pos: number };
  hasGauss: number;
  gauss: number;
}

type SavedKey = Tensor | ArrayLike<number | bigint>;

export type SavedState =
  Readonly<StateTuple<SavedKey>> | readonly [kind: 'MT19937', key: SavedKey, pos: number] | StateObject<SavedKey>;

export interface GetState {
  (legacy?: true | { legacy?: true }): StateTuple;
  (legacy: false | { legacy: false }): StateObject;
}
