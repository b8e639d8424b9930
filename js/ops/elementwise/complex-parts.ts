import { native } from '../../core/native';
import type { Op } from '../../core/types';

/**
 * The real parts, as a view.
 * @example nd.real([{ re: 1, im: 2 }]) // [1]
 */
export const real = native<Op<'real'>>('real');

/**
 * The imaginary parts: a view of a complex tensor, and zeros for any other.
 * @example nd.imag([{ re: 1, im: 2 }]) // [2]
 */
export const imag = native<Op<'real'>>('imag');
