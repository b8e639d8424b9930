import type { FloatDType, IntegerDType } from '../../core/dtypes';
import type { Float } from '../../core/float';
import { native } from '../../core/native';
import type { Tensor } from '../../core/tensor';
import type { AsDType, Count, DTypeOf, Given, Params, Rules, Scalar, TensorLike } from '../../core/types';
import { calling } from '../../runtime/failure';
import { transpose } from '../shape/views';

export type BinRule = 'auto' | 'doane' | 'fd' | 'rice' | 'scott' | 'sqrt' | 'stone' | 'sturges';
/** A number of bins of equal width, a rule that chooses that number, or the edges themselves. */
export type Bins = BinRule | Exclude<TensorLike, string>;
/** The lowest and the highest edge. Null means the least and the greatest value. */
export type BinRange = readonly (number | bigint | Tensor)[] | Tensor | null;
type Weights = TensorLike | null;

type Binned<W> = Tensor<W extends null ? 'int32' : 'float64'>;

export interface BincountOptions<W = Weights> {
  /** What each element adds to its total, instead of 1. */
  weights?: W;
  /** The least length of the result. */
  minlength?: Count;
}

/**
 * How often each of 0, 1, 2, … occurs in a vector.
 * @example nd.bincount([0, 3, 1, 3]) // [1, 1, 0, 2]
 */
export const bincount = native<{
  <W extends Weights>(x: TensorLike, weights: W, options?: BincountOptions<never>): Binned<W>;
  <W extends Weights = null>(x: TensorLike, options?: BincountOptions<W>): Binned<Given<W>>;
}>('bincount');

export interface BinOptions<B = Bins, R = BinRange, W = Weights> {
  /** By default 10. */
  bins?: B;
  /** What bins of equal width cover. Values outside it, and NaN, are not counted. */
  range?: R;
  /** What each value adds to its bin, instead of 1. */
  weights?: W;
}

export interface DensityOptions<Flag = boolean> {
  /** Whether to scale the totals so that their integral over the bins is 1. */
  density?: Flag;
}

type Totals<W, Density> = Density extends true ? 'float64' : W extends null ? 'int32' : DTypeOf<W>;
/** Bins of equal width have float edges. A tensor of integers may be edges, or hold the number of bins. */
type EdgeDType<T, B> = B extends Scalar | Float | BinRule
  ? Rules<DTypeOf<T>>['mean']
  : | DTypeOf<B>
    | (B extends Tensor
        ? [Extract<DTypeOf<B>, IntegerDType>] extends [never]
          ? never
          : Rules<DTypeOf<T>>['mean']
        : never);
/** Tensors in the range may widen the edges. */
type Edges<T, B, R> = Tensor<AsDType<EdgeDType<T, B> | (R extends PlainRange ? never : FloatDType)>>;
type PlainRange = readonly number[] | null;

type Histogram<T, B, R, W, Density> = [
  totals: Tensor<AsDType<Totals<Given<W>, Given<Density>>>>,
  edges: Edges<T, Given<B>, Given<R>>,
];

/**
 * How many values fall in each bin, and the edges of the bins. A bin includes its lower edge, and the last one both.
 * @example nd.histogram([1, 2, 2, 4], { bins: 2, range: [0, 4] })[0] // [1, 3]
 */
export const histogram = native<{
  <T extends TensorLike, B extends Bins, R extends BinRange, W extends Weights = null, Density extends boolean = false>(
    a: T,
    bins: B,
    range: R,
    options?: BinOptions<never, never, W> & DensityOptions<Density>,
  ): Histogram<T, B, R, W, Density>;
  <
    T extends TensorLike,
    B extends Bins,
    R extends BinRange = null,
    W extends Weights = null,
    Density extends boolean = false,
  >(
    a: T,
    bins: B,
    options?: BinOptions<never, R, W> & DensityOptions<Density>,
  ): Histogram<T, B, R, W, Density>;
  <
    T extends TensorLike,
    B extends Bins = number,
    R extends BinRange = null,
    W extends Weights = null,
    Density extends boolean = false,
  >(
    a: T,
    options?: BinOptions<B, R, W> & DensityOptions<Density>,
  ): Histogram<T, B, R, W, Density>;
}>('histogram');

/**
 * The edges that `histogram` would use.
 * @example nd.histogramBinEdges([0, 1, 2, 6], 'sqrt') // [0, 3, 6]
 */
export const histogramBinEdges = native<{
  <T extends TensorLike, B extends Bins, R extends BinRange>(
    a: T,
    bins: B,
    range: R,
    options?: BinOptions<never, never>,
  ): Edges<T, B, R>;
  <T extends TensorLike, B extends Bins, R extends BinRange = null>(
    a: T,
    bins: B,
    options?: BinOptions<never, R>,
  ): Edges<T, B, Given<R>>;
  <T extends TensorLike, B extends Bins = number, R extends BinRange = null>(
    a: T,
    options?: BinOptions<B, R>,
  ): Edges<T, Given<B>, Given<R>>;
}>('histogramBinEdges');

type PlaneBins = Exclude<TensorLike, string>;
type PlaneRange = readonly BinRange[] | null;

/**
 * How many points fall in each cell of a grid, and the edges along x and along y. `bins` is a number or edges for both
 * axes, or a pair with one for each; `range` is a pair of ranges.
 * @example nd.histogram2d([0, 0, 1], [0, 1, 1], 2)[0] // [[1, 1], [0, 1]]
 */
export const histogram2d =
  native<
    (
      x: TensorLike,
      y: TensorLike,
      ...rest: Params<[bins: PlaneBins, range: PlaneRange], BinOptions<PlaneBins, PlaneRange> & DensityOptions>
    ) => [totals: Tensor<'float64'>, xEdges: Tensor, yEdges: Tensor]
  >('histogram2d');

type Histogramdd = (
  sample: TensorLike,
  ...rest: Params<[bins: PlaneBins, range: PlaneRange], BinOptions<PlaneBins, PlaneRange> & DensityOptions>
) => [totals: Tensor<'float64'>, edges: Tensor[]];

const countRows = native<Histogramdd>('histogramdd');

/**
 * How many points fall in each cell of a grid of any rank, and the edges along each axis. As in NumPy, a tensor has a
 * row for each point, but an array has an item for each coordinate: `[x, y, z]`. `bins` is a number for all axes, or
 * an array with a number or edges for each.
 * @example nd.histogramdd(nd.array([[0, 0], [0, 1], [1, 1]]), 2)[0] // [[1, 1], [0, 1]]
 */
export const histogramdd: Histogramdd = (sample, ...rest) =>
  calling('histogramdd', () => countRows(Array.isArray(sample) ? transpose(sample as TensorLike) : sample, ...rest));
