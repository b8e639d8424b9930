// Trigonometric and hyperbolic functions. Angles are in radians.
import { native } from '../../core/native';
import type { Op, Params } from '../../core/types';
import { binary, unary } from './ufunc';

/**
 * The sine of each angle.
 * @example nd.sin([0, Math.PI / 2]) // [0, 1]
 */
export const sin = unary<'float'>('sin');

/**
 * The cosine of each angle.
 * @example nd.cos([0, Math.PI]) // [1, -1]
 */
export const cos = unary<'float'>('cos');

/**
 * The tangent of each angle.
 * @example nd.tan([0]) // [0]
 */
export const tan = unary<'float'>('tan');

/**
 * The inverse sine, from -π/2 to π/2.
 * @example nd.arcsin([0, 2]) // [0, NaN]
 */
export const arcsin = unary<'float'>('arcsin');

/**
 * The inverse cosine, from 0 to π.
 * @example nd.arccos([1]) // [0]
 */
export const arccos = unary<'float'>('arccos');

/**
 * The inverse tangent, from -π/2 to π/2.
 * @example nd.arctan([0]) // [0]
 */
export const arctan = unary<'float'>('arctan');

/**
 * The angle of each point whose y is in `a` and whose x is in `b`, from -π to π.
 * @example nd.arctan2([0], [-1]) // [3.141592653589793]
 */
export const arctan2 = binary<'float'>('arctan2');

/**
 * The hyperbolic sine of each element.
 * @example nd.sinh([0]) // [0]
 */
export const sinh = unary<'float'>('sinh');

/**
 * The hyperbolic cosine of each element.
 * @example nd.cosh([0]) // [1]
 */
export const cosh = unary<'float'>('cosh');

/**
 * The hyperbolic tangent of each element.
 * @example nd.tanh([0, 100]) // [0, 1]
 */
export const tanh = unary<'float'>('tanh');

/**
 * The inverse hyperbolic sine of each element.
 * @example nd.arcsinh([0]) // [0]
 */
export const arcsinh = unary<'float'>('arcsinh');

/**
 * The inverse hyperbolic cosine of each element.
 * @example nd.arccosh([1]) // [0]
 */
export const arccosh = unary<'float'>('arccosh');

/**
 * The inverse hyperbolic tangent of each element.
 * @example nd.arctanh([0, 1]) // [0, Infinity]
 */
export const arctanh = unary<'float'>('arctanh');

/**
 * Degrees as radians.
 * @example nd.deg2rad([180]) // [3.141592653589793]
 */
export const deg2rad = unary<'float'>('deg2rad');

/**
 * Radians as degrees.
 * @example nd.rad2deg([Math.PI]) // [180]
 */
export const rad2deg = unary<'float'>('rad2deg');

/**
 * `sin(πx) / (πx)`, and 1 at 0.
 * @example nd.sinc([0]) // [1]
 */
export const sinc = native<Op<'mean'>>('sinc');

/**
 * The angle of each complex number from the positive real axis, in radians or with `deg` in degrees.
 * @example nd.angle([{ re: 0, im: 2 }], { deg: true }) // [90]
 */
export const angle = native<Op<'angle', Params<[deg: boolean], { deg?: boolean }>>>('angle');

export {
  arcsin as asin,
  arccos as acos,
  arctan as atan,
  arctan2 as atan2,
  arcsinh as asinh,
  arccosh as acosh,
  arctanh as atanh,
};
