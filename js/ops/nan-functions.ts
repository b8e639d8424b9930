import { native } from '../core/native';
import type { Op, Reduction, TensorLike } from '../core/types';
import type { Running } from './cumulative';
import type { InitialOptions, PlainReduction, SpreadOptions } from './reductions';
import type { MedianOptions, Quantile } from './statistics';

/**
 * `sum`, with NaN counted as 0.
 * @example nd.nansum([1, NaN, 2]) // 3
 */
export const nansum = native<Reduction<'sum', InitialOptions>>('nansum');

/**
 * `prod`, with NaN counted as 1.
 * @example nd.nanprod([3, NaN, 2]) // 6
 */
export const nanprod = native<Reduction<'sum', InitialOptions>>('nanprod');

/**
 * `cumsum`, with NaN counted as 0.
 * @example nd.nancumsum([1, NaN, 2]) // [1, 1, 3]
 */
export const nancumsum = native<Running>('nancumsum');

/**
 * The mean of the elements that are not NaN.
 * @example nd.nanmean([1, NaN, 2]) // 1.5
 */
export const nanmean = native<Reduction<'mean'>>('nanmean');

/**
 * The variance of the elements that are not NaN.
 * @example nd.nanvar([1, NaN, 5]) // 4
 */
export const nanvar = native<Reduction<'spread', SpreadOptions>>('nanvar');

/**
 * The standard deviation of the elements that are not NaN.
 * @example nd.nanstd([1, NaN, 5]) // 2
 */
export const nanstd = native<Reduction<'spread', SpreadOptions>>('nanstd');

/**
 * The largest element that is not NaN, or NaN if all are.
 * @example nd.nanmax([1, NaN, 5]) // 5
 */
export const nanmax = native<PlainReduction<'same', InitialOptions>>('nanmax');

/**
 * The smallest element that is not NaN, or NaN if all are.
 * @example nd.nanmin([1, NaN, 5]) // 1
 */
export const nanmin = native<PlainReduction<'same', InitialOptions>>('nanmin');

/**
 * `argmax`, with NaN counted as -Infinity. A slice of nothing but NaN is a `ValueError`.
 * @example nd.nanargmax([1, NaN, 5]) // 2
 */
export const nanargmax = native<PlainReduction<'index', unknown, number | null>>('nanargmax');

/**
 * `argmin`, with NaN counted as Infinity. A slice of nothing but NaN is a `ValueError`.
 * @example nd.nanargmin([NaN, 1, 5]) // 1
 */
export const nanargmin = native<PlainReduction<'index', unknown, number | null>>('nanargmin');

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
export const nanpercentile = native<Quantile>('nanpercentile');

export interface NanToNumOptions {
  /** False changes the tensor itself. */
  copy?: boolean;
  /** What NaN becomes. By default 0. */
  nan?: TensorLike;
  /** What Infinity becomes. By default the dtype's largest finite value. */
  posinf?: TensorLike | null;
  /** What -Infinity becomes. By default the dtype's lowest finite value. */
  neginf?: TensorLike | null;
}

/**
 * The tensor with finite numbers in place of NaN and the infinities.
 * @example nd.nanToNum([NaN, Infinity, 1], { posinf: 9 }) // [0, 9, 1]
 */
export const nanToNum = native<Op<'same', [options?: NanToNumOptions]>>('nanToNum');
