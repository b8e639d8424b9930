// Finds the element that a user means, where the pointer covers several.
import * as nd from 'ndwasm';
import { positionAt } from '../../js/inspect/blocks';
import { numberOf } from '../../js/inspect/dtypes';
import type { Slice } from '../protocol';
import { tensorOf } from './session';
import { finiteOr } from './values';

/** How many times the usual distance from the median makes a value stand out. A slope reaches 2. */
const STANDING_OUT = 4;

/** A spike, or a value among NaNs, within `reaches` of the element under the pointer. Otherwise that element. */
export function pointedAt(slice: Slice, under: number[], reaches: number[]): number[] {
  const starts = under.map((offset, i) => Math.max(0, offset - reaches[i]));
  const near = finiteOr(tensorOf(slice).get(...starts.map((start, i) => `${start}:${under[i] + reaches[i] + 1}`)), NaN);
  const gaps = numberOf(nd.isnan(near).sum());
  if (gaps === near.size) return under;
  const distances = nd.abs(near.subtract(nd.nanmedian(near)));
  const own = numberOf(distances.get(...under.map((offset, i) => offset - starts[i])));
  const farthest = numberOf(nd.nanmax(distances));
  const isBetter = Number.isNaN(own)
    ? gaps >= (near.size - 1) / 2
    : farthest > Math.max(own, STANDING_OUT * numberOf(nd.nanmedian(distances)));
  if (!isBetter) return under;
  return positionAt(numberOf(nd.nanargmax(distances)), near.shape).map((offset, i) => starts[i] + offset);
}
