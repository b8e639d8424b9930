import * as nd from 'ndwasm';
import { fail } from '../../internals';
import { choiceOf, flagOf, integerOf, numberOf, positiveOf } from '../shared/checks';
import { define } from '../shared/define';

export interface MelOptions<D extends 'float32' | 'float64' = 'float64'> {
  /** The number of bands. By default, 128. */
  nMels?: number;
  /** Where the first band starts, in hertz. By default, 0. */
  fmin?: number;
  /** Where the last band ends. By default, `sr / 2`. */
  fmax?: number | null;
  /** Whether to use HTK's mel scale. By default it is Slaney's, which is linear below 1 kHz. */
  htk?: boolean;
  /** By default, `'slaney'`, which gives each triangle an area of 1. With null, each has a peak of 1. */
  norm?: 'slaney' | null;
  /** By default, float64. */
  dtype?: D;
}

/** A mel scale in any unit, since only even steps along it matter. */
interface Scale {
  toMels(hertz: nd.Tensor): nd.Tensor;
  toHertz(mels: nd.Tensor): nd.Tensor;
}

const HTK: Scale = {
  toMels: (hertz) => nd.log1p(hertz.divide(700)),
  toHertz: (mels) => nd.expm1(mels).multiply(700),
};

/** 15 mels reach 1 kHz in even steps. From there, 27 mels multiply the frequency by 6.4. */
const SLANEY: Scale = {
  toMels: (hertz) =>
    nd.where(
      hertz.less(1000),
      hertz.multiply(15 / 1000),
      nd.log(hertz.divide(1000)).divide(nd.log(6.4)).multiply(27).add(15),
    ),
  toHertz: (mels) =>
    nd.where(mels.less(15), mels.multiply(1000 / 15), nd.power(6.4, mels.subtract(15).divide(27)).multiply(1000)),
};

/**
 * The matrix of `[nMels, nFft / 2 + 1]` triangles that turns a power spectrum into mel bands, for the sampling rate `sr`.
 * The parameters are those of librosa's `filters.mel`.
 * @example signal.melFilters(16000, 400, { nMels: 80 }).shape // [80, 201]
 */
export const melFilters = define<
  <D extends 'float32' | 'float64' = 'float64'>(
    ...args:
      | [sr: number, nFft: number, ...nd.Params<[nMels: number], MelOptions<D>>]
      | [options: MelOptions<D> & { sr: number; nFft: number }]
  ) => nd.Tensor<nd.Given<D>>
>('melFilters(sr, nFft, nMels=128, fmin=0, fmax=null, htk=false, norm="slaney", dtype="float64")', (args) => {
  const rate = positiveOf('sr', args.sr);
  const [low, high] = [numberOf('fmin', args.fmin), positiveOf('fmax', args.fmax ?? rate / 2)];
  if (!(low >= 0 && low < high)) fail(nd.ValueError, `fmin must be from 0 up to fmax, which is ${high}, got ${low}`);
  const { toMels, toHertz } = flagOf('htk', args.htk) ? HTK : SLANEY;
  const [first, last] = toMels(nd.array([low, high]));
  const corners = toHertz(nd.linspace(first, last, integerOf('nMels', args.nMels, 1) + 2)).get(':', null);
  const [starts, peaks, ends] = [':-2', '1:-1', '2:'].map((part) => corners.get(part));

  const bins = nd.fft.rfftfreq(integerOf('nFft', args.nFft, 1), 1 / rate);
  const rising = bins.subtract(starts).divide(peaks.subtract(starts));
  const falling = ends.subtract(bins).divide(ends.subtract(peaks));
  const triangles = nd.maximum(nd.minimum(rising, falling), 0);
  const heights = choiceOf('norm', args.norm, ['slaney', null]) ? nd.divide(2, ends.subtract(starts)) : 1;
  return nd.asarray(triangles.multiply(heights), choiceOf('dtype', args.dtype, ['float32', 'float64']));
});
