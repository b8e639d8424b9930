// The frequencies that a filter is designed with.
import * as nd from 'ndwasm';
import { fail } from '../../internals';
import { positiveOf } from '../shared/checks';
import { numbersIn, realOf, vectorOf } from '../shared/tensors';

export interface RateOptions {
  /** The sampling rate, in the unit of the frequencies. By default it is 2, so that the Nyquist frequency is 1. */
  fs?: number | null;
}

export const nyquistOf = (fs: unknown): number => positiveOf('fs', fs ?? 2) / 2;

/** One or more rising frequencies, between 0 and the Nyquist frequency. An analog filter has Infinity for that. */
export function edgesOf(name: string, value: unknown, nyquist: number): number[] {
  const edges = Array.from(numbersIn(vectorOf(name, realOf(name, value))));
  const range = nyquist < Infinity ? `between 0 and the Nyquist frequency, fs / 2 = ${nyquist}` : 'above 0';
  edges.forEach((edge, i) => {
    if (!(edge > 0 && edge < nyquist)) fail(nd.ValueError, `${name} must lie ${range}, got ${edge}`);
    if (edge <= edges[i - 1]) fail(nd.ValueError, `${name} must rise, got ${edges.join(', ')}`);
  });
  return edges;
}
