// Elementwise arithmetic.
import { binary, unary } from './ufunc';

/**
 * Each element with the opposite sign.
 * @example nd.negative([1, -2]) // [-1, 2]
 */
export const negative = unary<'same'>('negative');

/**
 * A copy of each number.
 * @example nd.positive([1, -2]) // [1, -2]
 */
export const positive = unary<'same'>('positive');

/**
 * The magnitude of each element.
 * @example nd.abs([-1.5, 2]) // [1.5, 2]
 */
export const abs = unary<'real'>('absolute', 'abs');

/**
 * -1, 0 or 1 for each real element, and `z / abs(z)` for a complex one.
 * @example nd.sign([-3, 0, 2]) // [-1, 0, 1]
 */
export const sign = unary<'sign'>('sign');

/**
 * Each element times itself.
 * @example nd.square([2, -3]) // [4, 9]
 */
export const square = unary<'number'>('square');

/**
 * 1 divided by each element. Integers stay integers.
 * @example nd.reciprocal([2, 4]) // [0.5, 0.25]
 */
export const reciprocal = unary<'number'>('reciprocal');

/**
 * The complex conjugate of each element.
 * @example nd.conj([{ re: 1, im: 2 }]) // [{ re: 1, im: -2 }]
 */
export const conj = unary<'number'>('conj');

/**
 * `a + b`.
 * @example nd.add([1, 2], 10) // [11, 12]
 */
export const add = binary<'same', 'sum'>('add');

/**
 * `a - b`.
 * @example nd.subtract([5, 7], [1, 2]) // [4, 5]
 */
export const subtract = binary<'difference'>('subtract');

/**
 * `a * b`.
 * @example nd.multiply([[1], [2]], [3, 4]) // [[3, 4], [6, 8]]
 */
export const multiply = binary<'same', 'sum'>('multiply');

/**
 * `a / b`. Integers give float64.
 * @example nd.divide([1, 3], 2) // [0.5, 1.5]
 */
export const divide = binary<'quotient'>('divide');

/**
 * `a / b`, rounded down. An integer divided by zero gives 0.
 * @example nd.floorDivide([7, -7], 2) // [3, -4]
 */
export const floorDivide = binary<'floorQuotient'>('floorDivide');

/**
 * What `floorDivide` leaves over. It has the sign of `b`, unlike JavaScript's `%`.
 * @example nd.remainder([7, -7], 3) // [1, 2]
 */
export const remainder = binary<'number'>('remainder');

/**
 * `a ** b`. A negative power of an integer is a ValueError.
 * @example nd.power([2, 3], 2) // [4, 9]
 */
export const power = binary<'number'>('power');

/**
 * The larger of each pair, or NaN if either is.
 * @example nd.maximum([1, 5], 3) // [3, 5]
 */
export const maximum = binary<'same'>('maximum');

/**
 * The smaller of each pair, or NaN if either is.
 * @example nd.minimum([1, 5], 3) // [1, 3]
 */
export const minimum = binary<'same'>('minimum');

/**
 * The remainder with the sign of `a`, like JavaScript's `%`.
 * @example nd.fmod([7, -7], 3) // [1, -1]
 */
export const fmod = binary<'number'>('fmod');

/**
 * The larger of each pair, ignoring NaN unless both are.
 * @example nd.fmax([1, NaN], 3) // [3, 3]
 */
export const fmax = binary<'same'>('fmax');

/**
 * The smaller of each pair, ignoring NaN unless both are.
 * @example nd.fmin([1, NaN], 3) // [1, 3]
 */
export const fmin = binary<'same'>('fmin');

/**
 * `a ** b` in float64 or complex128, whatever the operands.
 * @example nd.floatPower(Int8Array.of(2), -1) // [0.5]
 */
export const floatPower = binary<'double'>('floatPower');

/**
 * The greatest common divisor of each pair of integers.
 * @example nd.gcd(Int32Array.of(12, -9), 6) // [6, 3]
 */
export const gcd = binary<'same'>('gcd');

/**
 * The least common multiple of each pair of integers.
 * @example nd.lcm(Int32Array.of(4, -9), 6) // [12, 18]
 */
export const lcm = binary<'same'>('lcm');

export { abs as absolute, conj as conjugate, power as pow, remainder as mod };
