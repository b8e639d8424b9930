// Rounding, and questions about how a float is stored.
import { binary, unary } from './elementwise';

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
