import { ticks } from 'd3-array';
import { digitsFor, formatNumber } from '../../js/inspect/text';
import type { Span } from '../protocol';

/** On a scale much shorter than this, d3 throws, because the reciprocal of its step overflows. */
const SHORTEST_WITH_TICKS = 1e-300;

export interface Mark {
  share: number;
  label: string;
}

/** Where `value` lies from the low end, at 0, to the high end, at 1. Halving keeps the distance finite. */
export const shareOf = (value: number, [low, high]: Span): number =>
  high / 2 > low / 2 ? (value / 2 - low / 2) / (high / 2 - low / 2) : 0.5;

/** About `count` round values along a scale, each with enough digits to tell it from its neighbours. */
export function marksOf(scale: Span, count: number): Mark[] {
  const round = scale[1] - scale[0] < SHORTEST_WITH_TICKS ? [] : ticks(...scale, count);
  const values = [...new Set(round.length > 1 ? round : scale)];
  const digits = digitsFor(Math.max(...scale.map(Math.abs)), values[1] - values[0], 4);
  return values.map((value) => ({ share: shareOf(value, scale), label: formatNumber(value, digits) }));
}

/** The same for a log scale: powers of ten, or the two ends if it spans fewer than two of them. */
export function logMarksOf([low, high]: Span, count: number): Mark[] {
  const scale: Span = [Math.log10(low), Math.log10(high)];
  const powers = ticks(...scale, count).filter(Number.isInteger);
  const values = powers.length > 1 ? powers.map((power) => 10 ** power) : [...new Set([low, high])];
  return values.map((value) => ({ share: shareOf(Math.log10(value), scale), label: formatNumber(value, 4) }));
}
