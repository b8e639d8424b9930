import * as nd from 'ndwasm';
import { blocksOf, positionAt, WORK_LIMIT } from '../../js/inspect/blocks';
import { isInexact, isNumeric, kindOf, numberOf } from '../../js/inspect/dtypes';
import { realValues, type Spread, Statistics, statisticsRows } from '../../js/inspect/statistics';
import { digitsFor, formatNumber } from '../../js/inspect/text';
import { countFrom } from '../numbers';
import type { Extreme, Histogram, Row, Span, Summary } from '../protocol';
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

export function summarize(tensor: nd.Tensor): Summary {
  const common = { hash: String(nd.hashCode(tensor)), threads: nd.runtime().threads };
  if (!isNumeric(tensor.dtype)) return { ...common, statistics: [] };
  const statistics = new Statistics().add(tensor);
  const { spread } = statistics;
  return {
    ...common,
    statistics: statisticsRows(statistics, kindOf(tensor.dtype)),
    limits: limitsOf(tensor),
    histogram: spread && histogramOf(tensor, spread),
  };
}

/** Where the first of the least or of the greatest finite values is. Large integers are compared exactly. */
export function placeOfExtreme(tensor: nd.Tensor, extreme: Extreme): number[] {
  const isMin = extreme === 'min';
  let best: { value: number | bigint; offset: number } | undefined;
  let start = 0;
  for (const index of blocksOf(tensor.shape, WORK_LIMIT)) {
    nd.scope(() => {
      const block = realValues(tensor.get(...index)).ravel();
      const values = isInexact(block.dtype) ? finiteOr(block, isMin ? Infinity : -Infinity) : block;
      const offset = numberOf(isMin ? nd.argmin(values) : nd.argmax(values));
      const value = values.item(offset) as number | bigint;
      if (!best || (isMin ? value < best.value : value > best.value)) best = { value, offset: start + offset };
      start += block.size;
    });
  }
  return positionAt(best?.offset ?? 0, tensor.shape);
}
