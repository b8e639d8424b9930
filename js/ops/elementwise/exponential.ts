// Roots, exponentials and logarithms.
import { binary, unary } from './ufunc';

/**
 * The non-negative square root of each element.
 * @example nd.sqrt([1, 4]) // [1, 2]
 */
export const sqrt = unary<'float'>('sqrt');

/**
 * e to the power of each element.
 * @example nd.exp([0, -Infinity]) // [1, 0]
 */
export const exp = unary<'float'>('exp');

/**
 * `exp(x) - 1`, accurate near zero.
 * @example nd.expm1([1e-20]) // [1e-20]
 */
export const expm1 = unary<'float'>('expm1');

/**
 * The natural logarithm of each element.
 * @example nd.log([1, 0]) // [0, -Infinity]
 */
export const log = unary<'float'>('log');

/**
 * `log(1 + x)`, accurate near zero.
 * @example nd.log1p([1e-20]) // [1e-20]
 */
export const log1p = unary<'float'>('log1p');

/**
 * The base-2 logarithm of each element.
 * @example nd.log2([1, 8]) // [0, 3]
 */
export const log2 = unary<'float'>('log2');

/**
 * The base-10 logarithm of each element.
 * @example nd.log10([1, 100]) // [0, 2]
 */
export const log10 = unary<'float'>('log10');

/**
 * `log(exp(a) + exp(b))`, without overflow.
 * @example nd.logaddexp([1000], 0) // [1000]
 */
export const logaddexp = binary<'float'>('logaddexp');

/**
 * `sqrt(a * a + b * b)`, without overflow.
 * @example nd.hypot([3, 5], [4, 12]) // [5, 13]
 */
export const hypot = binary<'float'>('hypot');

/**
 * 2 to the power of each element.
 * @example nd.exp2([3, -1]) // [8, 0.5]
 */
export const exp2 = unary<'float'>('exp2');

/**
 * The cube root of each element.
 * @example nd.cbrt([27, -8]) // [3, -2]
 */
export const cbrt = unary<'float'>('cbrt');

/**
 * `log2(2 ** a + 2 ** b)`, without overflow.
 * @example nd.logaddexp2([2000], 2000) // [2001]
 */
export const logaddexp2 = binary<'float'>('logaddexp2');

/**
 * The modified Bessel function of the first kind and of order 0, for real elements.
 * @example nd.i0([0, 2]).round(4) // [1, 2.2796]
 */
export const i0 = unary<'mean'>('i0');
