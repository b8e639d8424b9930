import * as nd from 'ndwasm';
import { blocksOf, WORK_LIMIT } from './blocks';
import { countTrue, isInexact, type Kind, kindOf, numberOf } from './dtypes';
import { digitsFor, formatCount, formatNumber } from './text';

export interface Extreme {
  value: number;
  /** Exact, where `value` may be rounded. */
  text: string;
}

export interface Spread {
  min: Extreme;
  max: Extreme;
  mean: number;
  std: number;
}

/** The values themselves, or their magnitudes if they are complex. */
export const realValues = (values: nd.Tensor): nd.Tensor =>
  kindOf(values.dtype) === 'complex' ? nd.abs(values.astype('complex128')) : values;

/** Statistics of numeric data that arrives in parts. Complex numbers count by their magnitude. */
export class Statistics {
  nans = 0;
  infinities = 0;
  #count = 0;
  #min?: nd.Tensor;
  #max?: nd.Tensor;
  #mean = 0;
  #std = 0;

  /** Values that equal `missing` are left out. */
  constructor(private readonly missing?: number) {}

  add(tensor: nd.Tensor): this {
    for (const index of blocksOf(tensor.shape, WORK_LIMIT)) {
      const extremes = nd.scope(() => this.#addFinite(this.#present(this.#finiteValues(tensor.get(...index)))));
      if (extremes) [this.#min, this.#max] = extremes;
    }
    return this;
  }

  /** Of the finite values, if there are any. */
  get spread(): Spread | undefined {
    if (!this.#min || !this.#max) return undefined;
    const extreme = (tensor: nd.Tensor): Extreme => ({ value: numberOf(tensor), text: String(tensor) });
    return { min: extreme(this.#min), max: extreme(this.#max), mean: this.#mean, std: this.#std };
  }

  /** An integer that a JSON number would round is a string. */
  toJSON(): object {
    const { spread, nans, infinities } = this;
    const isWide = (value: number): boolean =>
      kindOf(this.#min?.dtype ?? '') === 'integer' && !Number.isSafeInteger(value);
    const exact = (extreme?: Extreme) => (extreme && isWide(extreme.value) ? extreme.text : (extreme?.value ?? null));
    return {
      min: exact(spread?.min),
      max: exact(spread?.max),
      mean: spread?.mean ?? null,
      std: spread?.std ?? null,
      nans,
      infinities,
    };
  }

  #finiteValues(block: nd.Tensor): nd.Tensor {
    if (!isInexact(block.dtype)) return block;
    const values = realValues(block);
    const isFinite = nd.isfinite(values);
    const others = block.size - countTrue(isFinite);
    if (others === 0) return values;
    const nans = countTrue(nd.isnan(block));
    this.nans += nans;
    this.infinities += others - nans;
    return values.get(isFinite);
  }

  #present(values: nd.Tensor): nd.Tensor {
    return this.missing === undefined ? values : values.get(values.astype('float64').notEqual(this.missing));
  }

  #addFinite(values: nd.Tensor): [nd.Tensor, nd.Tensor] | undefined {
    if (values.size === 0) return undefined;
    const [min, max] = [nd.min(values), nd.max(values)];
    // Dividing by a power of two is exact, and keeps sums and squares inside the range of a float.
    const largest = Math.max(-numberOf(min), numberOf(max));
    const scale = largest > 0 ? 2 ** Math.min(1023, Math.floor(Math.log2(largest))) : 1;
    const scaled = nd.divide(values.astype('float64'), scale);
    this.#merge(values.size, numberOf(nd.mean(scaled)) * scale, numberOf(nd.std(scaled)) * scale);
    return [nd.minimum(this.#min ?? min, min), nd.maximum(this.#max ?? max, max)];
  }

  // The variance of two groups is the mean of their variances plus the variance of their means.
  #merge(count: number, mean: number, std: number): void {
    this.#count += count;
    const share = count / this.#count;
    const halfGap = mean / 2 - this.#mean / 2;
    const between = 2 * Math.sqrt(share * (1 - share)) * halfGap;
    this.#std = Math.hypot(Math.sqrt(1 - share) * this.#std, Math.sqrt(share) * std, between);
    this.#mean = share === 1 ? mean : this.#mean + share * halfGap + share * halfGap;
  }
}

/** Names and values, for people to read. */
export function spreadRows(spread: Spread | undefined, kind: Kind): [string, string][] {
  if (!spread) return [];
  const of = (name: string): string => (kind === 'complex' ? `${name} |z|` : name);
  return [
    [of('min'), spread.min.text],
    [of('max'), spread.max.text],
    [of('mean'), formatNumber(spread.mean, digitsFor(spread.mean, spread.std, 6))],
    [of('std'), formatNumber(spread.std)],
  ];
}

/** The same, with the counts of the values that are not finite. */
export function statisticsRows({ spread, nans, infinities }: Statistics, kind: Kind): [string, string][] {
  const rows = spreadRows(spread, kind);
  if (kind === 'float' || kind === 'complex')
    rows.push(['NaN', formatCount(nans)], ['infinite', formatCount(infinities)]);
  return rows;
}
