import { native } from '../../core/native';
import type { Reduction, WhereOptions } from '../../core/types';
import type { Running } from './cumulative';
import type { InitialOptions, PlainReduction, SpreadOptions } from './reductions';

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
 * `cumprod`, with NaN counted as 1.
 * @example nd.nancumprod([2, NaN, 3]) // [2, 2, 6]
 */
export const nancumprod = native<Running>('nancumprod');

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
export const nanmax = native<PlainReduction<'same', InitialOptions & WhereOptions>>('nanmax');

/**
 * The smallest element that is not NaN, or NaN if all are.
 * @example nd.nanmin([1, NaN, 5]) // 1
 */
export const nanmin = native<PlainReduction<'same', InitialOptions & WhereOptions>>('nanmin');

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
