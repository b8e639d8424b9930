import { native } from '../../core/native';
import type { Tensor } from '../../core/tensor';
import type { Count } from '../../core/types';

type Taper = (m: Count) => Tensor<'float64'>;

/**
 * The Hann window of `m` points: a raised cosine that is zero at both ends.
 * @example nd.hanning(5) // [0, 0.5, 1, 0.5, 0]
 */
export const hanning = native<Taper>('hanning');

/**
 * The Hamming window of `m` points: a raised cosine that ends at 0.08.
 * @example nd.hamming(5).get('1:4') // [0.54, 1, 0.54]
 */
export const hamming = native<Taper>('hamming');

/**
 * The Blackman window of `m` points: a sum of three cosines, with low side lobes.
 * @example nd.rint(nd.blackman(5).multiply(100)).get('1:4') // [34, 100, 34]
 */
export const blackman = native<Taper>('blackman');

/**
 * The triangular window of `m` points.
 * @example nd.bartlett(5) // [0, 0.5, 1, 0.5, 0]
 */
export const bartlett = native<Taper>('bartlett');

/**
 * The Kaiser window of `m` points. It is flat for a `beta` of 0, and narrows as `beta` grows.
 * @example nd.rint(nd.kaiser(5, 5).multiply(100)) // [4, 55, 100, 55, 4]
 */
export const kaiser = native<(m: Count, beta: number) => Tensor<'float64'>>('kaiser');
