// Cutting a signal into windowed segments and transforming them, which every spectrum here starts with.
import * as nd from 'ndwasm';
import { fail } from '../../internals';
import { axisOf, choiceOf, flagOf, integerOf, positiveOf } from '../shared/checks';
import type { Arguments } from '../shared/define';
import { inDouble, isComplex, numericOf, realOf, sliceAlong, vectorOf } from '../shared/tensors';
import { type Trend, withoutTrend } from './detrend';
import { isWindow, type Window, windowOf } from './windows';

export interface WindowedOptions {
  /** The sampling rate. By default, 1. */
  fs?: number;
  /** A window as `getWindow` takes it, or its values. */
  window?: Window | nd.TensorLike;
  /** The length of each transform, if segments are to be padded with zeros. */
  nfft?: number | null;
}

export interface SegmentOptions {
  /** The length of a segment. */
  nperseg?: number | null;
  /** How many samples two segments share. By default, half a segment, and an eighth in `spectrogram`. */
  noverlap?: number | null;
}

export interface TransformOptions extends WindowedOptions {
  /** The trend to remove from each segment. By default, `'constant'`, and none in `stft`. */
  detrend?: Trend | false;
  /** Whether to leave out the negative frequencies of a real signal, as by default. */
  returnOnesided?: boolean;
  /** By default, the last. The frequencies take its place in the result. */
  axis?: number;
}

/** The precision of a spectrum: single wherever that holds the signal's dtype. */
export type PowerDType<D> = D extends `${'u' | ''}int${32 | 64}` | 'float64' | 'complex128' ? 'float64' : 'float32';
export type AmplitudeDType<D> = D extends unknown
  ? PowerDType<D> extends 'float32'
    ? 'complex64'
    : 'complex128'
  : never;

/** The values of a window for segments of `size` samples. A window that is given by its values has its own size. */
export function taperOf(window: unknown, size: number | null, available = Infinity): nd.Tensor {
  if (isWindow(window)) return windowOf(window, Math.min(size ?? 256, available), true);
  const values = inDouble(vectorOf('window', realOf('window', window)));
  if (values.size > available)
    fail(nd.ValueError, `the window has ${values.size} values, and the signal only ${available}`);
  if (values.size !== (size ?? values.size))
    fail(nd.ValueError, `the window has ${values.size} values, and a segment ${size}`);
  return values;
}

/** The samples from the start of one segment to the next. */
export function hopOf(noverlap: unknown, size: number, usualShare = 1 / 2): number {
  const overlap = integerOf('noverlap', noverlap ?? Math.floor(size * usualShare));
  if (overlap >= size)
    fail(nd.ValueError, `noverlap must be less than the ${size} samples of a segment, got ${overlap}`);
  return size - overlap;
}

/** What to divide a transform by, so that its square is a power for each unit of frequency or else for each bin. */
export function gainOf(taper: nd.Tensor, fs: number, isDensity: boolean): number {
  const sum = (isDensity ? nd.square(taper) : taper).sum().item() as number;
  return isDensity ? Math.sqrt(fs * sum) : Math.abs(sum);
}

/** Doubles, in place, the bins of a one-sided spectrum that also stand for a negative frequency. */
export function doubleMirroredBins(spectrum: nd.Tensor, axis: number, points: number): void {
  const bins = sliceAlong(spectrum, axis, 1, Math.ceil(points / 2));
  nd.multiply(bins, 2, { out: bins });
}

export const powerOf = (spectra: nd.Tensor): nd.Tensor => nd.square(nd.real(spectra)).add(nd.square(nd.imag(spectra)));

/** Segments are transformed in blocks of about this many samples, so that the steps meet in the CPU's cache. */
const BLOCK_SAMPLES = 2 ** 16;

export class Segments {
  /** The signal, with its axis last. */
  lines: nd.Tensor;
  readonly fs: number;
  readonly size: number;
  readonly hop: number;
  private readonly axis: number;
  private readonly points: number;
  private readonly taper: nd.Tensor;
  private readonly trend: Trend | false;
  private readonly isOneSided: boolean;
  private readonly complexDType: nd.DType;

  constructor(args: Arguments, isDensity: boolean, usualOverlap?: number) {
    const x = numericOf('x', args.x);
    this.axis = axisOf(args.axis, x.ndim);
    if (x.shape[this.axis] === 0) fail(nd.ValueError, 'x has no samples');
    this.lines = nd.moveaxis(x, this.axis, -1);
    this.fs = positiveOf('fs', args.fs);
    const size = args.nperseg === null ? null : integerOf('nperseg', args.nperseg, 1);
    const taper = taperOf(args.window, size, x.shape[this.axis]);
    this.taper = taper.divide(gainOf(taper, this.fs, isDensity));
    this.size = taper.size;
    this.hop = hopOf(args.noverlap, this.size, usualOverlap);
    this.points = integerOf('nfft', args.nfft ?? this.size, this.size);
    this.trend = choiceOf('detrend', args.detrend ?? false, ['constant', 'linear', false]);
    this.isOneSided = flagOf('returnOnesided', args.returnOnesided) && !isComplex(x);
    this.complexDType = nd.promoteTypes(x.dtype, 'complex64');
  }

  get count(): number {
    return Math.floor((this.lines.shape[this.lines.ndim - 1] - this.size) / this.hop) + 1;
  }

  frequencies(): nd.Tensor {
    return (this.isOneSided ? nd.fft.rfftfreq : nd.fft.fftfreq)(this.points, 1 / this.fs);
  }

  /** The time of each segment, given that of the first in samples. */
  times(first: number): nd.Tensor {
    return nd.arange(this.count).multiply(this.hop).add(first).divide(this.fs);
  }

  /** Calls `use` with the transforms of each block of segments, as [..., segments, frequencies]. */
  forEachBlock(use: (spectra: nd.Tensor, first: number) => void): void {
    const frames = nd.slidingWindowView(this.lines, this.size, -1).get('...', `::${this.hop}`, ':');
    const perBlock = Math.ceil((BLOCK_SAMPLES * this.count * this.size) / (this.points * Math.max(frames.size, 1)));
    for (let first = 0; first < this.count; first += perBlock) {
      nd.scope(() => {
        const block = inDouble(frames.get('...', `${first}:${Math.min(first + perBlock, this.count)}`, ':'));
        const tapered = (this.trend ? withoutTrend(block, this.trend) : block).multiply(this.taper);
        use((this.isOneSided ? nd.fft.rfft : nd.fft.fft)(tapered, this.points), first);
      });
    }
  }

  /** A function of each segment's transform, as [..., segments, frequencies]. */
  map(convert: (spectra: nd.Tensor) => nd.Tensor, dtype: nd.DType): nd.Tensor {
    const bins = this.isOneSided ? Math.floor(this.points / 2) + 1 : this.points;
    const result = nd.empty([...this.lines.shape.slice(0, -1), this.count, bins], dtype);
    this.forEachBlock((spectra, first) =>
      result.set('...', `${first}:${first + spectra.shape[spectra.ndim - 2]}`, ':', convert(spectra)),
    );
    return result;
  }

  dtypeOf(kind: 'real' | 'complex'): nd.DType {
    return kind === 'complex' ? this.complexDType : this.complexDType === 'complex64' ? 'float32' : 'float64';
  }

  /** Adds the power of the negative frequencies, in place, where those are left out. They are along the last axis. */
  folded(power: nd.Tensor): nd.Tensor {
    if (this.isOneSided) doubleMirroredBins(power, power.ndim - 1, this.points);
    return power;
  }

  /** Moves the last axis, the frequencies, to where the signal had its samples. */
  arranged(result: nd.Tensor): nd.Tensor {
    return nd.moveaxis(result, -1, this.axis);
  }
}
