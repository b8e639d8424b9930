// Designs of recursive filters. Functions such as tan come from ndwasm, since those of Math differ between engines.
import * as nd from 'ndwasm';
import { fail } from '../../internals';
import { choiceOf, flagOf, integerOf, numberOf, positiveOf } from '../shared/checks';
import { type Arguments, define } from '../shared/define';
import { isFinite, numbersIn } from '../shared/tensors';
import { edgesOf, nyquistOf, type RateOptions } from './frequencies';
import { centred, digitized, inverted, type Roots, stretched, toPolynomials, toSections } from './zeros-and-poles';

const BANDS = {
  lowpass: ['lowpass', 'low', 'lp', 'l'],
  highpass: ['highpass', 'high', 'hp', 'h'],
  bandpass: ['bandpass', 'band', 'pass', 'bp'],
  bandstop: ['bandstop', 'stop', 'bands', 'bs'],
} as const;

export type BandType = (typeof BANDS)[keyof typeof BANDS][number];

/** A designed filter, by the value of `output`. */
export interface FilterForms {
  ba: [b: nd.Tensor<'float64'>, a: nd.Tensor<'float64'>];
  zpk: [z: nd.Tensor<'float64' | 'complex128'>, p: nd.Tensor<'complex128'>, k: number];
  sos: nd.Tensor<'float64'>;
}

export interface IirOptions<F extends keyof FilterForms = keyof FilterForms> extends RateOptions {
  /** By default, `'lowpass'`. A band takes two frequencies, and doubles the order. */
  btype?: BandType;
  /** Whether to design an analog filter, whose frequencies are in radians a second. It has no `'sos'` form. */
  analog?: boolean;
  /** By default, `'ba'`. Prefer `'sos'` above order 4 or for a narrow band, where `'ba'` loses its accuracy. */
  output?: F;
}

type Design<P extends unknown[]> = <F extends keyof FilterForms = 'ba'>(
  ...args: [...P, ...nd.Params<[btype: BandType, analog: boolean], IirOptions<F>>]
) => FilterForms[nd.Given<F>];

function movedToBand(prototype: Roots, btype: unknown, edges: number[]): Roots {
  const name = choiceOf('btype', btype, Object.values(BANDS).flat());
  const is = (band: keyof typeof BANDS) => (BANDS[band] as readonly string[]).includes(name);
  const isBand = is('bandpass') || is('bandstop');
  if (edges.length !== (isBand ? 2 : 1)) {
    fail(
      nd.ValueError,
      `Wn must be ${isBand ? 'two frequencies' : 'one frequency'} for btype "${name}", got ${edges.length}`,
    );
  }
  const [low, high] = edges;
  const moved = (is('lowpass') || is('bandpass') ? stretched : inverted)(prototype, isBand ? high - low : low);
  return isBand ? centred(moved, low, high) : moved;
}

/** Makes the filter that is asked for from an analog low-pass filter with no zeros and its edge at 1. */
function designed(poles: nd.Tensor, gain: nd.Tensor, { Wn, btype, analog, output, fs }: Arguments): unknown {
  const form = choiceOf('output', output, ['ba', 'zpk', 'sos']);
  const prototype = { zeros: nd.zeros([0]), poles, gain };
  let filter: Roots;
  if (flagOf('analog', analog)) {
    if (fs !== null) fail(nd.ValueError, 'an analog filter takes no fs');
    if (form === 'sos') fail(nd.ValueError, 'the output "sos" is not supported for an analog filter');
    filter = movedToBand(prototype, btype, edgesOf('Wn', Wn, Infinity));
  } else {
    // The bilinear transform takes the analog frequency tan(w / 2) to the digital frequency w.
    const nyquist = nyquistOf(fs);
    const warped = nd.tan(nd.divide(edgesOf('Wn', Wn, nyquist), nyquist).multiply(Math.PI / 2));
    filter = digitized(movedToBand(prototype, btype, Array.from(numbersIn(warped))));
  }
  if (!isFinite(filter.gain) || filter.gain.item() === 0) {
    fail(nd.OverflowError, `the gain of this filter is beyond float64 at order ${poles.size}`);
  }
  if (form === 'zpk') return [filter.zeros, filter.poles, filter.gain.item()];
  return form === 'ba' ? toPolynomials(filter) : toSections(filter);
}

/** i times the angles that spread the poles evenly over half a turn. */
function poleAngles(order: number): nd.Tensor {
  const angles = nd.arange(1 - order, order, 2).multiply(Math.PI / (2 * order));
  return angles.multiply({ re: 0, im: 1 });
}

/**
 * A Butterworth filter of order `N`, which is as flat as possible in its pass band and is 3 dB down at `Wn`.
 * @example signal.butter(4, [5, 15], 'bandpass', { fs: 360, output: 'sos' }).shape // [4, 6]
 */
export const butter = define<Design<[N: number, Wn: nd.TensorLike]>>(
  'butter(N, Wn, btype="low", analog=false, output="ba", fs=null)',
  (args) => designed(nd.exp(poleAngles(integerOf('N', args.N, 0))).negative(), nd.array(1), args),
);

/**
 * A Chebyshev filter of type I and order `N`. It falls more steeply than Butterworth's, for a ripple of `rp` decibels in
 * the pass band, which ends at `Wn`.
 * @example signal.cheby1(3, 1, 0.2).map((coefficients) => coefficients.size) // [4, 4]
 */
export const cheby1 = define<Design<[N: number, rp: number, Wn: nd.TensorLike]>>(
  'cheby1(N, rp, Wn, btype="low", analog=false, output="ba", fs=null)',
  (args) => {
    const order = integerOf('N', args.N, 0);
    const rippleSquared = nd.expm1((positiveOf('rp', args.rp) * Math.LN10) / 10);
    const spread = nd.arcsinh(nd.reciprocal(nd.sqrt(rippleSquared))).divide(order);
    const poles = nd.sinh(poleAngles(order).add(spread)).negative();
    // At frequency 0, an even order is at the bottom of its ripple.
    const gain = nd.real(poles.negative().prod()).divide(order % 2 === 0 ? nd.sqrt(rippleSquared.add(1)) : 1);
    return designed(poles, gain, args);
  },
);

/**
 * A filter of order 2 that removes the frequency `w0`, such as mains hum. The notch is `w0 / Q` wide at -3 dB.
 * @example signal.iirnotch(50, 30, { fs: 500 })[1].item(0) // 1
 */
export const iirnotch = define<
  (w0: number, Q: number, ...rest: nd.Params<[fs: number], RateOptions>) => FilterForms['ba']
>('iirnotch(w0, Q, fs=2, !xp, !device)', ({ w0, Q, fs }) => {
  const [frequency, nyquist] = [numberOf('w0', w0), nyquistOf(fs)];
  if (!(frequency >= 0 && frequency <= nyquist)) {
    fail(nd.ValueError, `w0 must lie between 0 and the Nyquist frequency, fs / 2 = ${nyquist}, got ${frequency}`);
  }
  const angle = (Math.PI * frequency) / nyquist;
  const gain = 1 / (1 + nd.tan(angle / positiveOf('Q', Q) / 2).item());
  const middle = -2 * gain * nd.cos(angle).item();
  return [nd.array([gain, middle, gain]), nd.array([1, middle, 2 * gain - 1])];
});
