import { native } from '../../core/native';
import type {
  Axes,
  Count,
  DTypeLike,
  DTypeName,
  DTypeOf,
  Op,
  OutOptions,
  Params,
  Result,
  ShapeLike,
  TensorLike,
} from '../../core/types';

/** The direction that is divided by the number of points. `'ortho'` divides both by its square root. */
export type Norm = 'backward' | 'ortho' | 'forward';

export interface TransformOptions<C extends DTypeLike = DTypeLike> extends OutOptions<C> {
  /** The number of points. The input is cut, or padded with zeros, to suit it. */
  n?: Count | null;
  /** By default, the last. */
  axis?: number;
  /** By default, `'backward'`. */
  norm?: Norm | null;
}

export interface MultiAxisOptions<C extends DTypeLike = DTypeLike> extends OutOptions<C> {
  /** The number of points along each of `axes`, or -1 for that axis's own length. */
  s?: ShapeLike | null;
  axes?: Axes;
  /** By default, `'backward'`. */
  norm?: Norm | null;
}

interface TransformParams<C extends DTypeLike = DTypeLike> {
  alongAxis: Params<[n: Count | null, axis: number, norm: Norm | null], TransformOptions<C>>;
  overAxes: Params<[s: ShapeLike | null, axes: Axes, norm: Norm | null], MultiAxisOptions<C>>;
}

/** The dtype of the spectrum of samples of dtype D. */
export type SpectrumDType<D> = D extends 'complex32' | 'complex64'
  ? D
  : D extends 'float32' | `${'b' | ''}float16` | `float8${string}`
    ? 'complex64'
    : 'complex128';

type ToComplex<P extends keyof TransformParams> = <T extends TensorLike, C extends DTypeLike = never>(
  a: T,
  ...rest: TransformParams<C>[P]
) => Result<'same', SpectrumDType<DTypeOf<T>>, C>;
type ToReal<P extends keyof TransformParams> = <T extends TensorLike, C extends DTypeLike = never>(
  a: T,
  ...rest: TransformParams<C>[P]
) => Result<'spread', DTypeOf<T>, C>;
type Frequencies = <C extends DTypeLike = never>(
  n: Count,
  ...rest: Params<[d: number, dtype: DTypeName<C>], { d?: number; dtype?: C }>
) => Result<'float64', never, C>;
type Shift = Op<'same', Params<[axes: Axes], { axes?: Axes }>>;

/**
 * The discrete Fourier transform along an axis, in O(n log n) for any length.
 * @example nd.imag(nd.fft.fft([0, 1, 0, 0])) // [0, -1, 0, 1]
 */
export const fft = native<ToComplex<'alongAxis'>>('fft.fft');

/**
 * The inverse of `fft`.
 * @example nd.real(nd.fft.ifft([8, 0, 0, 0])) // [2, 2, 2, 2]
 */
export const ifft = native<ToComplex<'alongAxis'>>('fft.ifft');

/**
 * The transform of real samples, without its redundant half: `floor(n / 2) + 1` items.
 * @example nd.real(nd.fft.rfft([1, 2, 3, 4])) // [10, -2, -2]
 */
export const rfft = native<ToComplex<'alongAxis'>>('fft.rfft');

/**
 * The inverse of `rfft`. Without `n`, the result has an even length.
 * @example nd.fft.irfft(nd.fft.rfft([1, 2, 3, 4])) // [1, 2, 3, 4]
 */
export const irfft = native<ToReal<'alongAxis'>>('fft.irfft');

/**
 * The real spectrum of a signal with conjugate symmetry, from its first half.
 * @example nd.fft.hfft([1, 2, 3]) // [8, -2, 0, -2]
 */
export const hfft = native<ToReal<'alongAxis'>>('fft.hfft');

/**
 * The inverse of `hfft`.
 * @example nd.real(nd.fft.ihfft([8, -2, 0, -2])) // [1, 2, 3]
 */
export const ihfft = native<ToComplex<'alongAxis'>>('fft.ihfft');

/**
 * `fft` over two axes: by default, the last two.
 * @example nd.real(nd.fft.fft2([[1, 2], [3, 4]])) // [[10, -2], [-4, 0]]
 */
export const fft2 = native<ToComplex<'overAxes'>>('fft.fft2');

/**
 * The inverse of `fft2`.
 * @example nd.real(nd.fft.ifft2([[10, -2], [-4, 0]])) // [[1, 2], [3, 4]]
 */
export const ifft2 = native<ToComplex<'overAxes'>>('fft.ifft2');

/**
 * `fft2` of real samples, with the last of its axes halved as in `rfft`.
 * @example nd.fft.rfft2(nd.zeros([6, 8])).shape // [6, 5]
 */
export const rfft2 = native<ToComplex<'overAxes'>>('fft.rfft2');

/**
 * The inverse of `rfft2`.
 * @example nd.fft.irfft2([[10, -2], [-4, 0]]) // [[1, 2], [3, 4]]
 */
export const irfft2 = native<ToReal<'overAxes'>>('fft.irfft2');

/**
 * `fft` over several axes: by default, all.
 * @example nd.real(nd.fft.fftn([[1, 2], [3, 4]], { axes: [0] })) // [[4, 6], [-2, -2]]
 */
export const fftn = native<ToComplex<'overAxes'>>('fft.fftn');

/**
 * The inverse of `fftn`.
 * @example nd.real(nd.fft.ifftn([[4, 0], [0, 0]])) // [[1, 1], [1, 1]]
 */
export const ifftn = native<ToComplex<'overAxes'>>('fft.ifftn');

/**
 * `fftn` of real samples, with the last of its axes halved as in `rfft`.
 * @example nd.fft.rfftn(nd.zeros([2, 3, 8])).shape // [2, 3, 5]
 */
export const rfftn = native<ToComplex<'overAxes'>>('fft.rfftn');

/**
 * The inverse of `rfftn`.
 * @example nd.fft.irfftn(nd.zeros([2, 3, 5]), { s: [2, 3, 9] }).shape // [2, 3, 9]
 */
export const irfftn = native<ToReal<'overAxes'>>('fft.irfftn');

/**
 * The frequency of each item of `fft`, for `n` samples that are `d` apart.
 * @example nd.fft.fftfreq(4, 0.5) // [0, 0.5, -1, -0.5]
 */
export const fftfreq = native<Frequencies>('fft.fftfreq');

/**
 * The frequency of each item of `rfft`, for `n` samples that are `d` apart.
 * @example nd.fft.rfftfreq(4, 0.5) // [0, 0.5, 1]
 */
export const rfftfreq = native<Frequencies>('fft.rfftfreq');

/**
 * Moves the zero frequency to the middle of some axes: by default, all.
 * @example nd.fft.fftshift([0, 1, 2, -2, -1]) // [-2, -1, 0, 1, 2]
 */
export const fftshift = native<Shift>('fft.fftshift');

/**
 * The inverse of `fftshift`.
 * @example nd.fft.ifftshift([-2, -1, 0, 1, 2]) // [0, 1, 2, -2, -1]
 */
export const ifftshift = native<Shift>('fft.ifftshift');
