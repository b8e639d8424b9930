// Comparisons, logic and bits.
import { binary, unary } from './ufunc';

/**
 * `a == b`.
 * @example nd.equal([1, 2], 2) // [false, true]
 */
export const equal = binary<'bool'>('equal');

/**
 * `a != b`.
 * @example nd.notEqual([1, 2], 2) // [true, false]
 */
export const notEqual = binary<'bool'>('notEqual');

/**
 * `a < b`.
 * @example nd.less([1, 2], 2) // [true, false]
 */
export const less = binary<'bool'>('less');

/**
 * `a <= b`.
 * @example nd.lessEqual([2, 3], 2) // [true, false]
 */
export const lessEqual = binary<'bool'>('lessEqual');

/**
 * `a > b`.
 * @example nd.greater([2, 3], 2) // [false, true]
 */
export const greater = binary<'bool'>('greater');

/**
 * `a >= b`.
 * @example nd.greaterEqual([1, 2], 2) // [false, true]
 */
export const greaterEqual = binary<'bool'>('greaterEqual');

/**
 * Whether each element is zero.
 * @example nd.logicalNot([0, 2]) // [true, false]
 */
export const logicalNot = unary<'bool'>('logicalNot');

/**
 * Whether both of each pair are non-zero.
 * @example nd.logicalAnd([0, 2], 1) // [false, true]
 */
export const logicalAnd = binary<'bool'>('logicalAnd');

/**
 * Whether either of each pair is non-zero.
 * @example nd.logicalOr([0, 2], 0) // [false, true]
 */
export const logicalOr = binary<'bool'>('logicalOr');

/**
 * Whether exactly one of each pair is non-zero.
 * @example nd.logicalXor([0, 2], 1) // [true, false]
 */
export const logicalXor = binary<'bool'>('logicalXor');

/**
 * Each integer or bool with its bits flipped.
 * @example nd.invert(Uint8Array.of(1)) // [254]
 */
export const invert = unary<'same'>('invert');

/**
 * `a & b`.
 * @example nd.bitwiseAnd(Uint8Array.of(6), 3) // [2]
 */
export const bitwiseAnd = binary<'same'>('bitwiseAnd');

/**
 * `a | b`.
 * @example nd.bitwiseOr(Uint8Array.of(6), 3) // [7]
 */
export const bitwiseOr = binary<'same'>('bitwiseOr');

/**
 * `a ^ b`.
 * @example nd.bitwiseXor(Uint8Array.of(6), 3) // [5]
 */
export const bitwiseXor = binary<'same'>('bitwiseXor');

/**
 * `a << b`.
 * @example nd.leftShift(Int32Array.of(3), 2) // [12]
 */
export const leftShift = binary<'number'>('leftShift');

/**
 * `a >> b`, which keeps the sign.
 * @example nd.rightShift(Int32Array.of(-8), 2) // [-2]
 */
export const rightShift = binary<'number'>('rightShift');

/**
 * The number of 1 bits in the magnitude of each integer.
 * @example nd.bitwiseCount(Int8Array.of(7, -2)) // [3, 1]
 */
export const bitwiseCount = unary<'uint8'>('bitwiseCount');

export { invert as bitwiseInvert, leftShift as bitwiseLeftShift, rightShift as bitwiseRightShift };
