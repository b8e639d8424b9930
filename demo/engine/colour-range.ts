// Finds the values at the two ends of a picture's colours.
import * as nd from 'ndwasm';
import { blocksOf, WORK_LIMIT } from '../../js/inspect/blocks';
import { numberOf } from '../../js/inspect/dtypes';
import type { Colouring, ColourRange, Span } from '../protocol';
import { finiteValues, numbersOf } from './values';

/** What is known of some finite values. Percentiles are of an evenly spaced million, if there are more. */
interface Survey {
  full: Span;
  p1: Span;
  p5: Span;
  median: number;
  leastPositive: number;
  count: number;
}

export interface Profile {
  all: Survey;
  /** Of the values other than `missing`. */
  present: Survey;
  missing?: number;
}

/** The share by which an image may overshoot its usual scale, as one does after resizing. */
const OVERSHOOT = 0.1;
/** An image whose values stay under this share of its usual scale would look black on it. */
const DIMMEST = 1 / 4;
/** A night scene is dark on its usual scale by nature, so it keeps that scale down to this share. */
const DIMMEST_NIGHT = 1 / 32;

function survey(values: nd.Tensor, missing?: number): Survey | undefined {
  const step = Math.ceil(values.size / WORK_LIMIT);
  let [min, max, leastPositive, count] = [Infinity, -Infinity, Infinity, 0];
  const samples = [...blocksOf(values.shape, WORK_LIMIT)].flatMap((index) =>
    nd.scope(() => {
      const finite = finiteValues(values.get(...index), missing);
      if (finite.size === 0) return [];
      min = Math.min(min, numberOf(finite.min()));
      max = Math.max(max, numberOf(finite.max()));
      leastPositive = Math.min(leastPositive, numberOf(nd.where(finite.greater(0), finite, Infinity).min()));
      count += finite.size;
      return [finite.get(`::${step}`).copy()];
    }),
  );
  if (count === 0) return undefined;
  const levels = nd.percentile(nd.concatenate(samples), [1, 5, 50, 95, 99], { method: 'nearest' });
  const [p1, p5, median, p95, p99] = numbersOf(levels);
  return { full: [min, max], p1: [p1, p99], p5: [p5, p95], median, leastPositive, count };
}

/** The numbers that by custom stand for missing data. */
export const isFillValue = (value: number): boolean =>
  /^(-?9{3,}|-3276[78])$/.test(String(Math.trunc(value))) || Math.abs(value) >= 1e20;

/** A fill value counts as missing data if it is repeated, and farther from the other values than those are spread. */
export function profileOf(values: nd.Tensor): Profile | undefined {
  const all = survey(values);
  if (!all) return undefined;
  for (const missing of all.full.filter(isFillValue)) {
    const present = survey(values, missing);
    if (!present || all.count - present.count < 2) continue;
    const [low, high] = present.full;
    if (high > low && Math.max(low - missing, missing - high) > high - low) return { all, present, missing };
  }
  return { all, present: all };
}

/** The scale of 0 to 1 or 0 to 255, if the values suit one. */
function usualScale([low, high]: Span): Span | undefined {
  const suits = (top: number): boolean =>
    low >= -OVERSHOOT * top && high <= (1 + OVERSHOOT) * top && (high > DIMMEST * top || high === 0);
  const usual = [1, 255].find(suits);
  return usual ? [0, usual] : undefined;
}

export const imageLimits = (span: Span): Span => usualScale(span) ?? [Math.min(span[0], 0), span[1]];

/** The limits for the bulk of an image, if a few outliers would squeeze that into a sliver of the colours. */
function limitsWithoutOutliers({ full, p1 }: Survey): Span | undefined {
  const [whole, bulk] = [imageLimits(full), imageLimits(p1)];
  const share = (bulk[1] - bulk[0]) / (whole[1] - whole[0]);
  return p1[0] < p1[1] && share < (usualScale(full) ? DIMMEST_NIGHT : DIMMEST) ? bulk : undefined;
}

function limitsFor({ all, present }: Profile, range: Colouring['range'], isImage: boolean): Span {
  if (Array.isArray(range)) return range;
  if (range === 'full') return all.full;
  if (range === 'auto') return isImage ? imageLimits(present.full) : present.full;
  // In sparse data, both percentiles are the same value.
  return present[range][0] < present[range][1] ? present[range] : present.full;
}

export function colourRange(profile: Profile, { range, scale }: Colouring, isImage: boolean): ColourRange {
  // A log scale has room for outliers.
  const bulk = isImage && range === 'auto' && scale !== 'log' ? limitsWithoutOutliers(profile.present) : undefined;
  const [low, high] = bulk ?? limitsFor(profile, range, isImage);
  const { leastPositive } = profile.present;
  const isLog = scale === 'log' && (low > 0 || leastPositive <= high);
  const reach = Math.max(Math.abs(low), Math.abs(high));
  const limits: Span = scale === 'symmetric' ? [-reach, reach] : [isLog && low <= 0 ? leastPositive : low, high];
  const { missing = NaN } = profile;
  return {
    limits,
    isLog,
    clipsOutliers: bulk !== undefined,
    missing: missing < low || missing > high ? missing : undefined,
  };
}
