import * as nd from 'ndwasm';
import { flagOf, integerOf, positiveOf } from '../shared/checks';
import { define } from '../shared/define';
import { inDouble, numericOf, realOf, vectorOf } from '../shared/tensors';

export interface FreqzOptions {
  /** The denominator. By default, 1. */
  a?: nd.TensorLike;
  /** How many evenly spaced frequencies to take, 512 by default, or an array of frequencies. */
  worN?: nd.TensorLike | null;
  /** Whether evenly spaced frequencies go up to `fs`, and not only to half of it. */
  whole?: boolean;
  /** The sampling rate. By default it is 2π, so that frequencies are in radians a sample. */
  fs?: number;
  /** Whether evenly spaced frequencies end at `fs / 2`, and not one step before. */
  includeNyquist?: boolean;
}

/** The sum of coefficients[k] * exp(-i k w), for each angle w. */
function valuesAt(coefficients: nd.Tensor, angles: nd.Tensor): nd.Tensor {
  return nd.polyval(nd.flip(coefficients), nd.exp(angles.multiply({ re: 0, im: -1 })));
}

/**
 * The frequency response of a digital filter, as the frequencies and the complex gain at each.
 * @example nd.abs(signal.freqz([0.5, 0.5], 1, [0])[1]) // [1]
 */
export const freqz = define<
  (
    b: nd.TensorLike,
    ...rest: nd.Params<[a: nd.TensorLike, worN: nd.TensorLike | null, whole: boolean], FreqzOptions>
  ) => [w: nd.Tensor<'float64'>, h: nd.Tensor<'complex128'>]
>(`freqz(b, a=1, worN=null, whole=false, !plot, fs=${2 * Math.PI}, includeNyquist=false)`, (args) => {
  const [b, a] = ['b', 'a'].map((name) => inDouble(vectorOf(name, numericOf(name, args[name]))));
  const fs = positiveOf('fs', args.fs);
  const worN = args.worN ?? 512;
  const responseAt = (frequencies: nd.Tensor) => {
    const angles = frequencies.multiply((2 * Math.PI) / fs);
    return [frequencies, valuesAt(b, angles).divide(valuesAt(a, angles))];
  };
  if (!Number.isInteger(worN) && typeof worN !== 'bigint') {
    return responseAt(nd.atleast1d(realOf('worN', worN).astype('float64')));
  }

  const [count, whole] = [integerOf('worN', worN, 0), flagOf('whole', args.whole)];
  const endpoint = flagOf('includeNyquist', args.includeNyquist) && !whole;
  const frequencies = nd.linspace(0, whole ? fs : fs / 2, count, { endpoint });
  // For an FIR filter, these are bins of a Fourier transform, which is much faster when there are many taps.
  const bins = whole ? count : 2 * (endpoint ? count - 1 : count);
  if (a.size > 1 || bins < b.size) return responseAt(frequencies);
  return [frequencies, nd.fft.fft(b, bins).get(`:${count}`).divide(a)];
});
