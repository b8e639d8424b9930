// Rounding, and questions about how a float is stored.
import { native } from '../../core/native';
import type { OutOp } from '../../core/types';
import { binary, unary } from './ufunc';

/**
 * Each element rounded down.
 * @example nd.floor([1.7, -1.2]) // [1, -2]
 */
export const floor = unary<'same'>('floor');

/**
 * Each element rounded up.
 * @example nd.ceil([1.2, -1.7]) // [2, -1]
 */
export const ceil = unary<'same'>('ceil');

/**
 * Each element rounded towards zero.
 * @example nd.trunc([1.7, -1.7]) // [1, -1]
 */
export const trunc = unary<'same'>('trunc');

/**
 * Each element rounded to the nearest whole number, with ties to even.
 * @example nd.rint([0.5, 1.5, 2.5]) // [0, 2, 2]
 */
export const rint = unary<'float'>('rint');

/**
 * Whether each element is NaN.
 * @example nd.isnan([1, NaN]) // [false, true]
 */
export const isnan = unary<'bool'>('isnan');

/**
 * Whether each element is infinite.
 * @example nd.isinf([NaN, -Infinity]) // [false, true]
 */
export const isinf = unary<'bool'>('isinf');

/**
 * Whether each element is neither NaN nor infinite.
 * @example nd.isfinite([1, NaN]) // [true, false]
 */
export const isfinite = unary<'bool'>('isfinite');

/**
 * Whether the sign bit of each element is set.
 * @example nd.signbit([0, -0]) // [false, true]
 */
export const signbit = unary<'bool'>('signbit');

/**
 * The magnitude of `a` with the sign of `b`.
 * @example nd.copysign([1, -2], [-1, 1]) // [-1, 2]
 */
export const copysign = binary<'float'>('copysign');

/**
 * The dtype's next value after `a`, in the direction of `b`.
 * @example nd.nextafter([0], 1) // [5e-324]
 */
export const nextafter = binary<'float'>('nextafter');

/**
 * Each element rounded to some decimals, by default none. A tie goes to the even neighbour.
 * @example nd.round([0.125, 2.5], 2) // [0.12, 2.5]
 */
export const round = native<OutOp<'rounded', [decimals: number], { decimals?: number }>>('round');

/**
 * Which elements are `Infinity`.
 * @example nd.isposinf([Infinity, -Infinity]) // [true, false]
 */
export const isposinf = unary<'bool'>('isposinf');

/**
 * Which elements are `-Infinity`.
 * @example nd.isneginf([Infinity, -Infinity]) // [false, true]
 */
export const isneginf = unary<'bool'>('isneginf');

/**
 * 0 where `a` is negative, 1 where it is positive, and `b` where it is zero.
 * @example nd.heaviside([-2, 0, 2], 0.5) // [0, 0.5, 1]
 */
export const heaviside = binary<'float'>('heaviside');

/**
 * The distance from each element to the next number of its dtype.
 * @example nd.spacing([2 ** 53]) // [2]
 */
export const spacing = unary<'float'>('spacing');

/**
 * `a * 2 ** b` for integers `b`. The dtype follows `a` alone.
 * @example nd.ldexp([3, 3], [2, -1]) // [12, 1.5]
 */
export const ldexp = binary<'scaled'>('ldexp');

/**
 * The absolute value of each real element, as a float.
 * @example nd.fabs(Int32Array.of(-2, 3)).dtype // 'float64'
 */
export const fabs = unary<'float'>('fabs');
