import * as nd from 'ndwasm';
import { blocksOf, positionAt, WORK_LIMIT } from '../../js/inspect/blocks';
import { isInexact, isNumeric, kindOf, numberOf } from '../../js/inspect/dtypes';
import { realValues, type Spread, spreadRows, Statistics, statisticsRows } from '../../js/inspect/statistics';
import { digitsFor, formatCount, formatNumber } from '../../js/inspect/text';
import { countFrom } from '../numbers';
import type { Extreme, Histogram, Row, Span, Summary } from '../protocol';
import { isFillValue, profileOf } from './colour-range';
import { finiteOr, levelsOf } from './values';

const BINS = 48;

/** Integers get bins that each hold equally many of them. */
function binsFor(dtype: string, { min, max }: Spread): { bins: number; span: Span; width?: number } {
  const isSmall = Math.max(-min.value, max.value) < 2 ** 50;
  if (isInexact(dtype) || !isSmall) return { bins: min.value < max.value ? BINS : 1, span: [min.value, max.value] };
  const count = max.value - min.value + 1;
  const width = Math.ceil(count / 64);
  const bins = Math.ceil(count / width);
  return { bins, span: [min.value - 0.5, min.value - 0.5 + bins * width], width };
}

function histogramOf(tensor: nd.Tensor, spread: Spread): Histogram {
  const { bins, span, width } = binsFor(tensor.dtype, spread);
  const counts = nd.zeros([bins]);
  for (const index of blocksOf(tensor.shape, WORK_LIMIT)) {
    nd.scope(() => {
      const [found] = nd.histogram(levelsOf(tensor.get(...index), span), { bins, range: [0, 1] });
      nd.add(counts, found, { out: counts });
    });
  }
  const digits = digitsFor(Math.max(...span.map(Math.abs)), (span[1] - span[0]) / bins, 4);
  const edge = (i: number): string => formatNumber(span[0] * (1 - i / bins) + span[1] * (i / bins), digits);
  const limits = (i: number): [string, string] => {
    if (!width) return [edge(i), edge(i + 1)];
    const first = spread.min.value + i * width;
    return [String(first), String(Math.min(first + width - 1, spread.max.value))];
  };
  return { counts: counts.tolist() as number[], bins: countFrom([0, bins]).map(limits) };
}

function limitsOf(tensor: nd.Tensor): Summary['limits'] {
  if (!isInexact(tensor.dtype)) {
    const { bits, min, max } = nd.iinfo(tensor);
    return {
      title: 'iinfo',
      rows: Object.entries({ bits, min, max }).map(([name, value]): Row => [name, String(value)]),
    };
  }
  const { bits, eps, max, tiny, resolution } = nd.finfo(tensor);
  const limits = Object.entries({ bits, eps, max, tiny, resolution });
  return { title: 'finfo', rows: limits.map(([name, value]): Row => [name, formatNumber(value)]) };
}

/** The statistics of the other values, if a fill value is taken for missing data. */
function withoutFill(
  tensor: nd.Tensor,
  { min, max }: Spread,
): { facts: Summary['withoutFill']; spread?: Spread } | undefined {
  // A profile takes several passes, which most arrays can be spared.
  const profile = isFillValue(min.value) || isFillValue(max.value) ? profileOf(tensor) : undefined;
  if (profile?.missing === undefined) return undefined;
  const { all, present, missing } = profile;
  const statistics = new Statistics(missing).add(tensor);
  const rows: Row[] = [
    ['left out', formatCount(all.count - present.count)],
    ...spreadRows(statistics.spread, kindOf(tensor.dtype)),
  ];
  return { facts: { missing, rows }, spread: statistics.spread };
}

export function summarize(tensor: nd.Tensor): Summary {
  const common = { hash: String(nd.hashCode(tensor)), threads: nd.runtime().threads };
  if (!isNumeric(tensor.dtype)) return { ...common, statistics: [] };
  const statistics = new Statistics().add(tensor);
  const present = statistics.spread && withoutFill(tensor, statistics.spread);
  const { spread } = present ?? statistics;
  return {
    ...common,
    statistics: statisticsRows(statistics, kindOf(tensor.dtype)),
    withoutFill: present?.facts,
    limits: limitsOf(tensor),
    histogram: spread && histogramOf(tensor, spread),
  };
}

/** Where the first of the least or of the greatest finite values is. Large integers are compared exactly. */
export function placeOfExtreme(tensor: nd.Tensor, extreme: Extreme, missing?: number): number[] {
  const isMin = extreme === 'min';
  let best: { value: number | bigint; offset: number } | undefined;
  let start = 0;
  for (const index of blocksOf(tensor.shape, WORK_LIMIT)) {
    nd.scope(() => {
      const block = realValues(tensor.get(...index)).ravel();
      const values =
        isInexact(block.dtype) || missing !== undefined
          ? finiteOr(block, isMin ? Infinity : -Infinity, missing)
          : block;
      const offset = numberOf(isMin ? nd.argmin(values) : nd.argmax(values));
      const value = values.item(offset) as number | bigint;
      if (!best || (isMin ? value < best.value : value > best.value)) best = { value, offset: start + offset };
      start += block.size;
    });
  }
  return positionAt(best?.offset ?? 0, tensor.shape);
}
