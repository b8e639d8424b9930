import * as nd from 'ndwasm';
import { fail } from '../../internals';
import { choiceOf, flagOf, integerOf, numberOf } from '../shared/checks';
import { define } from '../shared/define';
import { edgesOf, nyquistOf, type RateOptions } from './frequencies';
import { type Window, windowOf } from './windows';

export interface FirwinOptions extends RateOptions {
  /** The width of each transition. It chooses a Kaiser window, in place of `window`. */
  width?: number | null;
  /** By default, `'hamming'`. */
  window?: Window;
  /** Whether frequency 0 passes, as it does by default, or the kind of filter. */
  passZero?: boolean | 'lowpass' | 'highpass' | 'bandpass' | 'bandstop';
  /** Whether the gain is made exactly 1 in the first pass band, as it is by default. */
  scale?: boolean;
}

/** Kaiser's empirical formulas, for a transition whose width is a fraction of the Nyquist frequency. */
function kaiserBeta(taps: number, width: number): number {
  const decibels = 2.285 * (taps - 1) * Math.PI * width + 7.95;
  if (decibels > 50) return 0.1102 * (decibels - 8.7);
  return decibels > 21 ? 0.5842 * nd.power(decibels - 21, 0.4).item() + 0.07886 * (decibels - 21) : 0;
}

function passesZero(passZero: unknown, edgeCount: number): boolean {
  const kind = choiceOf('passZero', passZero, [true, false, 'lowpass', 'highpass', 'bandpass', 'bandstop']);
  if (typeof kind === 'boolean') return kind;
  if (kind.startsWith('band') !== edgeCount > 1) {
    fail(
      nd.ValueError,
      `cutoff must be ${edgeCount > 1 ? 'one frequency' : 'two or more frequencies'} for a ${kind} filter`,
    );
  }
  return kind === 'lowpass' || kind === 'bandstop';
}

/** The taps that pass from each even edge to the next, where 1 is the Nyquist frequency. */
export function windowedSinc(taps: number, edges: number[], window: unknown, isScaled = true): nd.Tensor {
  const lags = nd.arange(taps).subtract((taps - 1) / 2);
  const lowPasses = nd.sinc(nd.outer(edges, lags));
  const signedEdges = edges.map((edge, i) => (i % 2 === 0 ? -edge : edge));
  const response = nd.matmul(signedEdges, lowPasses).multiply(windowOf(window, taps, false));
  if (!isScaled) return response;
  const [low, high] = edges;
  const unitGainAt = low === 0 ? 0 : high === 1 ? 1 : (low + high) / 2;
  return response.divide(response.multiply(nd.cos(lags.multiply(Math.PI * unitGainAt))).sum());
}

/**
 * The taps of a linear-phase FIR filter, by the window method. The bands between the cutoffs pass and stop in turn.
 * @example signal.firwin(1, 0.3) // [1]
 */
export const firwin = define<(numtaps: number, cutoff: nd.TensorLike, options?: FirwinOptions) => nd.Tensor<'float64'>>(
  'firwin(numtaps, cutoff, width=null, window="hamming", passZero=true, scale=true, fs=null)',
  ({ numtaps, cutoff, width, window, passZero, scale, fs }) => {
    const [taps, nyquist] = [integerOf('numtaps', numtaps, 1), nyquistOf(fs)];
    const edges = edgesOf('cutoff', cutoff, nyquist).map((edge) => edge / nyquist);
    if (passesZero(passZero, edges.length)) edges.unshift(0);
    if (edges.length % 2 === 1) {
      if (taps % 2 === 0) fail(nd.ValueError, `numtaps must be odd to pass the Nyquist frequency, got ${taps}`);
      edges.push(1);
    }
    const taper = width === null ? window : kaiserBeta(taps, numberOf('width', width) / nyquist);
    return windowedSinc(taps, edges, taper, flagOf('scale', scale));
  },
);
