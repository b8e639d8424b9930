// Forms of `asarray` that ask more of the result.
import { native } from '../../core/native';
import type { Conversion, OrderOptions } from './creation';

/**
 * Like `asarray`, with the elements next to each other by columns.
 * @example nd.asfortranarray(nd.zeros([2, 3])).strides // [8, 16]
 */
export const asfortranarray = native<Conversion>('asfortranarray');

/**
 * Like `asarray`, but an infinity or a NaN is a `ValueError`.
 * @example nd.asarrayChkfinite([1, NaN]) // throws ValueError
 */
export const asarrayChkfinite = native<Conversion<OrderOptions>>('asarrayChkfinite');
