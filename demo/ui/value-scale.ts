import { ticks } from 'd3-array';
import { digitsFor, formatNumber } from '../../js/inspect/text';
import type { Span } from '../protocol';

/** Where `value` lies from the low end, at 0, to the high end, at 1. Halving keeps the distance finite. */
export const shareOf = (value: number, [low, high]: Span): number =>
  high / 2 > low / 2 ? (value / 2 - low / 2) / (high / 2 - low / 2) : 0.5;

/** About `count` round values along a scale, each with enough digits to tell it from its neighbours. */
export function marksOf(scale: Span, count: number): { share: number; label: string }[] {
  const round = ticks(...scale, count);
  const values = [...new Set(round.length > 1 ? round : scale)];
  const digits = digitsFor(Math.max(...scale.map(Math.abs)), values[1] - values[0], 4);
  return values.map((value) => ({ share: shareOf(value, scale), label: formatNumber(value, digits) }));
}
