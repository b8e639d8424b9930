// The short-time Fourier transform and its inverse.
import * as nd from 'ndwasm';
import { fail } from '../../internals';
import { axisOf, choiceOf, flagOf, integerOf, positiveOf } from '../shared/checks';
import { define } from '../shared/define';
import { type Computed, computedDType, inDouble, numericOf, perAxis } from '../shared/tensors';
import { extendedAlong } from './extension';
import {
  type AmplitudeDType,
  gainOf,
  hopOf,
  type PowerDType,
  type SegmentOptions,
  Segments,
  taperOf,
  type TransformOptions,
  type WindowedOptions,
} from './segments';

export interface ShortTimeOptions extends WindowedOptions, SegmentOptions {
  /** Whether a modulus is the amplitude in a bin, as by default, or the root of a power spectral density. */
  scaling?: 'spectrum' | 'psd';
}

export interface StftOptions extends ShortTimeOptions, TransformOptions {
  /** How the signal is extended, so that the first segment is centred on its first sample. By default, `'zeros'`. */
  boundary?: 'zeros' | 'even' | 'odd' | 'constant' | null;
  /** Whether zeros complete the last segment, as they do by default. */
  padded?: boolean;
}

export interface IstftOptions<O extends boolean = boolean> extends ShortTimeOptions {
  /** Whether the negative frequencies are left out, as by default. The signal is then real. */
  inputOnesided?: O;
  /** Whether `stft` extended the signal, as it does by default. */
  boundary?: boolean | null;
  /** By default, the last. */
  timeAxis?: number;
  /** By default, the last but one. */
  freqAxis?: number;
}

type Axis = nd.Tensor<'float64'>;
type ShortTimeParams<O> = nd.Params<[fs: number, window: WindowedOptions['window'], nperseg: number | null], O>;

type RecoveredDType<OneSided, D> = OneSided extends true ? PowerDType<D> : AmplitudeDType<D>;

const isDensity = (scaling: unknown) => choiceOf('scaling', scaling, ['spectrum', 'psd']) === 'psd';

/**
 * The frequencies, the times, and the Fourier transform of each segment, with time along the last axis. By default the
 * segments are Hann windows of 256 samples.
 * @example signal.stft(nd.ones([1000]), { nperseg: 100 })[2].shape // [51, 21]
 */
export const stft = define<
  <T extends nd.TensorLike>(
    x: T,
    ...rest: ShortTimeParams<StftOptions>
  ) => [f: Axis, t: Axis, Zxx: nd.Tensor<AmplitudeDType<nd.DTypeOf<T>>>]
>(
  'stft(x, fs=1, window="hann", nperseg=256, noverlap=null, nfft=null, detrend=false, returnOnesided=true, boundary="zeros", padded=true, axis=-1, scaling="spectrum")',
  (args) => {
    const boundary = choiceOf('boundary', args.boundary, ['zeros', 'even', 'odd', 'constant', null]);
    const segments = new Segments(args, isDensity(args.scaling));
    const { size, hop } = segments;
    let lines = nd.asarray(segments.lines, computedDType(segments.lines)) as nd.Tensor;
    const last = lines.ndim - 1;
    if (boundary !== null) lines = extendedAlong(lines, last, Math.floor(size / 2), boundary);
    const missing = ((hop - ((lines.shape[last] - size) % hop)) % hop) % size;
    if (flagOf('padded', args.padded) && missing > 0) lines = nd.pad(lines, perAxis(lines, last, [0, missing], [0, 0]));
    segments.lines = lines;
    const spectra = segments.map((block) => block, segments.dtypeOf('complex'));
    return [segments.frequencies(), segments.times(boundary === null ? size / 2 : 0), segments.arranged(spectra)];
  },
);

/** The sum of frames, given as [..., frames, samples], each `hop` samples after the one before. */
function overlapAdded(frames: nd.Tensor, hop: number): nd.Tensor {
  const [count, size] = frames.shape.slice(-2);
  const outer = frames.shape.slice(0, -2);
  // With the result cut into rows of one hop, part k of every frame goes k rows down, in one addition.
  const parts = Math.ceil(size / hop);
  const rows = nd.zeros([...outer, count + parts - 1, hop], frames.dtype);
  for (let k = 0; k < parts; k++) {
    const part = frames.get('...', `${k * hop}:${(k + 1) * hop}`);
    const target = rows.get('...', `${k}:${k + count}`, `:${part.shape.at(-1)}`);
    nd.add(target, part, { out: target });
  }
  return rows.reshape([...outer, (count + parts - 1) * hop]).get('...', `:${size + (count - 1) * hop}`);
}

/** Where the squared windows add up to less than this, the signal cannot be recovered, and is left as it is. */
const LEAST_COVERAGE = 1e-10;

/**
 * The times and the signal whose `stft` is nearest to `Zxx`. It takes the options that `stft` was given.
 * @example nd.rint(signal.istft(signal.stft([1, 2, 3, 4], { nperseg: 4 })[2])[1]) // [1, 2, 3, 4]
 */
export const istft = define<
  <T extends nd.TensorLike, O extends boolean = true>(
    Zxx: T,
    ...rest: ShortTimeParams<IstftOptions<O>>
  ) => [t: Axis, x: nd.Tensor<RecoveredDType<nd.Given<O>, Computed<nd.DTypeOf<T>>>>]
>(
  'istft(Zxx, fs=1, window="hann", nperseg=null, noverlap=null, nfft=null, inputOnesided=true, boundary=true, timeAxis=-1, freqAxis=-2, scaling="spectrum")',
  (args) => {
    const given = numericOf('Zxx', args.Zxx);
    if (given.ndim < 2)
      fail(nd.ValueError, `Zxx must have axes of frequency and time, got shape [${given.shape.join(', ')}]`);
    const [timeAxis, freqAxis] = [axisOf(args.timeAxis, given.ndim), axisOf(args.freqAxis, given.ndim)];
    if (timeAxis === freqAxis) fail(nd.ValueError, 'timeAxis and freqAxis must differ');
    if (given.shape[timeAxis] === 0) fail(nd.ValueError, 'Zxx has no segments');
    const [fs, isOneSided] = [positiveOf('fs', args.fs), flagOf('inputOnesided', args.inputOnesided)];

    // The bins of a one-sided spectrum fit an even length and the odd one after it.
    const usualPoints = isOneSided ? 2 * (given.shape[freqAxis] - 1) : given.shape[freqAxis];
    const size = integerOf('nperseg', args.nperseg ?? usualPoints, 1);
    const points = integerOf('nfft', args.nfft ?? (isOneSided && size === usualPoints + 1 ? size : usualPoints), size);
    const [taper, hop] = [taperOf(args.window, size), hopOf(args.noverlap, size)];

    const spectra = nd.moveaxis(inDouble(given), [timeAxis, freqAxis], [-2, -1]);
    const frames = (isOneSided ? nd.fft.irfft(spectra, points) : nd.fft.ifft(spectra, points)).get('...', `:${size}`);
    const sums = overlapAdded(frames.multiply(taper.multiply(gainOf(taper, fs, isDensity(args.scaling)))), hop);
    const coverage = overlapAdded(nd.broadcastTo(nd.square(taper), frames.shape.slice(-2)), hop);
    const whole = sums.divide(nd.where(coverage.greater(LEAST_COVERAGE), coverage, 1));

    const margin = flagOf('boundary', args.boundary ?? false) ? Math.floor(size / 2) : 0;
    const length = coverage.size - 2 * margin;
    const x = nd.moveaxis(
      whole.get('...', `${margin}:${margin + length}`),
      -1,
      timeAxis - (freqAxis < timeAxis ? 1 : 0),
    );
    const isSingle = ['float32', 'complex64'].includes(computedDType(given));
    return [nd.arange(length).divide(fs), isSingle ? x.astype(isOneSided ? 'float32' : 'complex64') : x];
  },
);
