// Estimates of power by frequency.
import * as nd from 'ndwasm';
import { axisOf, choiceOf, integerOf } from '../shared/checks';
import { type Arguments, define } from '../shared/define';
import { numericOf, sliceAlong } from '../shared/tensors';
import {
  type AmplitudeDType,
  type PowerDType,
  powerOf,
  type SegmentOptions,
  Segments,
  type TransformOptions,
} from './segments';

export interface PeriodogramOptions extends TransformOptions {
  /** Whether the power is for each unit of frequency, as by default, or for each bin. */
  scaling?: 'density' | 'spectrum';
}

export interface WelchOptions extends PeriodogramOptions, SegmentOptions {
  /** By default, `'mean'`. The median ignores brief disturbances. */
  average?: 'mean' | 'median';
}

export type SpectrogramMode = 'psd' | 'complex' | 'magnitude' | 'angle' | 'phase';

export interface SpectrogramOptions<M extends SpectrogramMode = SpectrogramMode>
  extends PeriodogramOptions, SegmentOptions {
  /** By default, `'psd'`, the power. `'phase'` is the angle, unwrapped along the frequencies. */
  mode?: M;
}

type Axis = nd.Tensor<'float64'>;
type SpectrumParams<O> = nd.Params<[fs: number, window: TransformOptions['window'], nperseg: number | null], O>;
type Spectrum<T> = [f: Axis, Pxx: nd.Tensor<PowerDType<nd.DTypeOf<T>>>];

type SpectrogramDType<M, D> = M extends 'complex' ? AmplitudeDType<D> : PowerDType<D>;

const isDensity = ({ scaling }: Arguments) => choiceOf('scaling', scaling, ['density', 'spectrum']) === 'density';

function meanPower(segments: Segments): nd.Tensor {
  let total: nd.Tensor = nd.zeros([...segments.lines.shape.slice(0, -1), segments.frequencies().size]);
  segments.forEachBlock((spectra) => (total = nd.add(total, powerOf(spectra).sum({ axis: -2 }), { out: total })));
  return total.divide(segments.count);
}

/** The power of noise in a bin is exponentially distributed, so its median is below its mean by a known factor. */
function medianPower(segments: Segments): nd.Tensor {
  let bias = 1;
  for (let even = 2; even < segments.count; even += 2) bias += 1 / (even + 1) - 1 / even;
  return nd.median(segments.map(powerOf, 'float64'), { axis: -2 }).divide(bias);
}

function averagedPower(args: Arguments): nd.Tensor[] {
  const x = numericOf('x', args.x);
  if (x.size === 0) return [nd.zeros(x.shape), nd.real(nd.zeros(x.shape, nd.promoteTypes(x.dtype, 'complex64')))];
  const segments = new Segments({ ...args, x }, isDensity(args));
  const average = choiceOf('average', args.average, ['mean', 'median']) === 'mean' ? meanPower : medianPower;
  const power = segments.arranged(segments.folded(average(segments)));
  return [segments.frequencies(), nd.asarray(power, segments.dtypeOf('real'))];
}

/**
 * The frequencies and the power spectral density, from one transform of the whole signal. There is no window by default.
 * @example signal.periodogram([1, -1, 1, -1], { fs: 4 }) // [[0, 1, 2], [0, 0, 1]]
 */
export const periodogram = define<
  <T extends nd.TensorLike>(
    x: T,
    ...rest: nd.Params<[fs: number, window: TransformOptions['window']], PeriodogramOptions>
  ) => Spectrum<T>
>(
  'periodogram(x, fs=1, window="boxcar", nfft=null, detrend="constant", returnOnesided=true, scaling="density", axis=-1)',
  (args) => {
    const x = numericOf('x', args.x);
    const axis = axisOf(args.axis, x.ndim);
    const nperseg = Math.min(x.shape[axis], args.nfft === null ? Infinity : integerOf('nfft', args.nfft, 1));
    const window = args.window ?? 'boxcar';
    return averagedPower({
      ...args,
      x: sliceAlong(x, axis, 0, nperseg),
      window,
      nperseg,
      noverlap: 0,
      average: 'mean',
    });
  },
);

/**
 * The frequencies and the power spectral density, averaged over segments, which by default are Hann windows of 256
 * samples. Shorter segments give less noise and coarser frequencies.
 * @example signal.welch(nd.ones([1000]), { fs: 100, nperseg: 4 }) // [[0, 25, 50], [0, 0, 0]]
 */
export const welch = define<<T extends nd.TensorLike>(x: T, ...rest: SpectrumParams<WelchOptions>) => Spectrum<T>>(
  'welch(x, fs=1, window="hann", nperseg=null, noverlap=null, nfft=null, detrend="constant", returnOnesided=true, scaling="density", axis=-1, average="mean")',
  averagedPower,
);

const CONVERSIONS: Record<SpectrogramMode, (spectra: nd.Tensor) => nd.Tensor> = {
  psd: powerOf,
  complex: (spectra) => spectra,
  magnitude: (spectra) => nd.abs(spectra),
  angle: (spectra) => nd.angle(spectra),
  phase: (spectra) => nd.unwrap(nd.angle(spectra)),
};

/**
 * The frequencies, the times, and the spectrum of each segment, with time along the last axis. By default the segments
 * are Tukey windows of 256 samples.
 * @example signal.spectrogram(nd.ones([1000]), { nperseg: 100, noverlap: 50 })[2].shape // [51, 19]
 */
export const spectrogram = define<
  <T extends nd.TensorLike, M extends SpectrogramMode = 'psd'>(
    x: T,
    ...rest: SpectrumParams<SpectrogramOptions<M>>
  ) => [f: Axis, t: Axis, Sxx: nd.Tensor<SpectrogramDType<nd.Given<M>, nd.DTypeOf<T>>>]
>(
  'spectrogram(x, fs=1, window=["tukey",0.25], nperseg=null, noverlap=null, nfft=null, detrend="constant", returnOnesided=true, scaling="density", axis=-1, mode="psd")',
  (args) => {
    const mode = choiceOf('mode', args.mode, Object.keys(CONVERSIONS) as SpectrogramMode[]);
    const segments = new Segments(args, isDensity(args), 1 / 8);
    const values = segments.map(CONVERSIONS[mode], segments.dtypeOf(mode === 'complex' ? 'complex' : 'real'));
    const result = segments.arranged(mode === 'psd' ? segments.folded(values) : values);
    return [segments.frequencies(), segments.times(segments.size / 2), result];
  },
);
