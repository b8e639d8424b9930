import type { ComplexDType, DType, IntegerDType, TimeDType } from '../../core/dtypes';
import type { Float } from '../../core/float';
import { native } from '../../core/native';
import type { Presumed } from '../../core/promotion';
import type { Tensor } from '../../core/tensor';
import type {
  Axes,
  CommonDType,
  DTypeLike,
  DTypeOf,
  DTypeOptions,
  Given,
  Op,
  OutOptions,
  Params,
  Promoted,
  ReductionOptions,
  Result,
  Rules,
  TensorLike,
} from '../../core/types';
import type { PlainReduction } from '../reduction/reductions';

export interface MedianOptions {
  /** Accepted as in NumPy, but the input never changes. */
  overwriteInput?: boolean;
}

/** The methods that choose one of the elements. */
export type ChoosingMethod = 'inverted_cdf' | 'closest_observation' | 'lower' | 'higher' | 'nearest';
/** The methods that may give a value between two elements. */
export type InterpolatingMethod =
  | 'linear'
  | 'midpoint'
  | 'averaged_inverted_cdf'
  | 'interpolated_inverted_cdf'
  | 'hazen'
  | 'weibull'
  | 'median_unbiased'
  | 'normal_unbiased';

export interface QuantileOptions<M = ChoosingMethod | InterpolatingMethod, C extends DTypeLike = DTypeLike>
  extends ReductionOptions, OutOptions<C>, MedianOptions {
  /** What to give for a quantile that falls between two elements. By default `'linear'`. */
  method?: M;
  /** How much each element counts, for `'inverted_cdf'` only. Shaped like the tensor, or like the reduced axes. */
  weights?: TensorLike | null;
}

/** The axes of `q` come first in the result. */
type Between<D extends DType> = D extends TimeDType ? D : D extends ComplexDType ? never : Rules<D>['mean'];
type Interpolated<T, Q> = Between<
  Presumed<Q extends number | bigint | Float ? DTypeOf<T> : CommonDType<DTypeOf<T>, Rules<DTypeOf<Q>>['mean']>>
>;

/** A `q` of 0 or 1 as an integer picks an element. Picking is the method that does so, if the function has one. */
type QuantileDType<T, Q, M, Picking> = M extends ChoosingMethod
  ? DTypeOf<T>
  : M extends Picking
    ? ByKindOfQ<Promoted<Tensor<'bool'>, Q>, DTypeOf<T>, Interpolated<T, Q>>
    : Interpolated<T, Q>;
type ByKindOfQ<D, IfInteger, Otherwise> = D extends IntegerDType | 'bool' ? IfInteger : Otherwise;

export type Quantile<Picking = 'linear'> = <
  T extends TensorLike,
  Q extends TensorLike,
  M extends ChoosingMethod | InterpolatingMethod = 'linear',
  C extends DTypeLike = never,
>(
  a: T,
  q: Q,
  ...rest: Params<[axis: Axes], QuantileOptions<M, C>>
) => Result<'same', QuantileDType<T, Q, Given<M>, Picking>, C>;

/**
 * The middle element over some axes, or the mean of the two in the middle.
 * @example nd.median([[1, 9, 2], [4, 6, 5]], 1) // [2, 5]
 */
export const median = native<PlainReduction<'mean', MedianOptions>>('median');

/**
 * The value below which a share `q` of the elements lies, over some axes. `q` is from 0 to 1.
 * @example nd.quantile([1, 2, 3, 5], [0.5, 1]) // [2.5, 5]
 */
export const quantile = native<Quantile>('quantile');

/**
 * `quantile`, with `q` from 0 to 100.
 * @example nd.percentile([1, 2, 3, 5], 50, { method: 'lower' }) // 2
 */
export const percentile = native<Quantile<never>>('percentile');

/**
 * The largest element less the smallest, over some axes.
 * @example nd.ptp([4, 9, 2]) // 7
 */
export const ptp = native<PlainReduction<'difference'>>('ptp');

export interface AverageOptions<W = TensorLike | null, R = boolean> extends ReductionOptions {
  /** How much each element counts. Shaped like the tensor, or like the reduced axes. */
  weights?: W;
  /** Whether to give the sum of the weights too, as the second of a pair. */
  returned?: R;
}

type Averaged<T, W> = Result<'mean', W extends null ? DTypeOf<T> : AverageDType<DTypeOf<T>, DTypeOf<W>>>;
/** Integers are averaged in float64, whatever the weights. */
type AverageDType<D extends DType, W extends DType> = CommonDType<Rules<D>['mean'], W>;
type AverageResult<T, W, R> = R extends true ? [average: Averaged<T, W>, sumOfWeights: Averaged<T, W>] : Averaged<T, W>;

interface Average {
  <T extends TensorLike, W extends TensorLike | null, R extends boolean = false>(
    a: T,
    axis: Axes,
    weights: W,
    options?: AverageOptions<never, R>,
  ): AverageResult<T, W, Given<R>>;
  <T extends TensorLike, W extends TensorLike | null = null, R extends boolean = false>(
    a: T,
    ...rest: Params<[axis: Axes], AverageOptions<W, R>>
  ): AverageResult<T, Given<W>, Given<R>>;
}

/**
 * The weighted mean over some axes.
 * @example nd.average([1, 5], { weights: [3, 1] }) // 2
 */
export const average = native<Average>('average');

export interface CorrelationOptions {
  /** Further variables, laid out like the first. */
  y?: TensorLike | null;
  /** Whether each row is a variable, as it is by default, or each column. */
  rowvar?: boolean;
}

export interface CovarianceOptions extends CorrelationOptions {
  /** Whether to divide by the number of observations, and not by one less. */
  bias?: boolean;
  /** The divisor is the number of observations less this. It overrides `bias`. */
  ddof?: number | null;
  /** How many times each observation was made. */
  fweights?: TensorLike | null;
  /** How much each observation is to be trusted. */
  aweights?: TensorLike | null;
}

/** The result is float64 or complex128, unless `dtype` says otherwise. */
type Compared<T, Y, C> = Result<'double', Y extends null ? DTypeOf<T> : CommonDType<DTypeOf<T>, DTypeOf<Y>>, C>;

export interface Pairwise<O> {
  <T extends TensorLike, Y extends TensorLike | null, C extends DTypeLike = never>(
    m: T,
    y: Y,
    options?: O & DTypeOptions<C>,
  ): Compared<T, Y, C>;
  <T extends TensorLike, Y extends TensorLike | null = null, C extends DTypeLike = never>(
    m: T,
    options?: O & { y?: Y } & DTypeOptions<C>,
  ): Compared<T, Given<Y>, C>;
}

/**
 * The covariance of each pair of variables.
 * @example nd.cov([[0, 1, 2], [4, 2, 0]]) // [[1, -2], [-2, 4]]
 */
export const cov = native<Pairwise<CovarianceOptions>>('cov');

/**
 * Pearson's correlation coefficient of each pair of variables.
 * @example nd.corrcoef([0, 1, 2], [4, 2, 0]) // [[1, -1], [-1, 1]]
 */
export const corrcoef = native<Pairwise<CorrelationOptions>>('corrcoef');

/**
 * `exp(a) / sum(exp(a))` over some axes, without overflow. As in SciPy the default is all axes: pass `-1` for rows.
 * @example nd.softmax([[1000, 1000], [0, -Infinity]], -1) // [[0.5, 0.5], [1, 0]]
 */
export const softmax = native<Op<'mean', Params<[axis: Axes], Pick<ReductionOptions, 'axis'>>>>('softmax');

/**
 * `log(sum(exp(a)))` over some axes, without overflow.
 * @example nd.logsumexp([1000, -Infinity]) // 1000
 */
export const logsumexp = native<Op<'mean', Params<[axis: Axes], ReductionOptions>>>('logsumexp');

/**
 * The median of the elements that are not NaN.
 * @example nd.nanmedian([1, NaN, 2, 9]) // 2
 */
export const nanmedian = native<PlainReduction<'mean', MedianOptions>>('nanmedian');

/**
 * `quantile` of the elements that are not NaN.
 * @example nd.nanquantile([1, NaN, 5], 0.25) // 2
 */
export const nanquantile = native<Quantile>('nanquantile');

/**
 * `percentile` of the elements that are not NaN.
 * @example nd.nanpercentile([1, NaN, 5], [25, 75]) // [2, 4]
 */
export const nanpercentile = native<Quantile<never>>('nanpercentile');
