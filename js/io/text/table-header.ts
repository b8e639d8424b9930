// Tells a header from a first row of data, by how it differs from the rows further down.
import { range } from './cells';
import type { Sample } from './delimiter';
import { BOOL, DATE, MISSING, NUMBER } from './traits';

export type Verdict = 'header' | 'data' | 'doubt';

/** Numbers that may be names are compared with this many rows below them. */
const COMPARED_ROWS = 20;
/** A number with a bound, a currency or a unit, such as <0.1, $5 or 12 kg. */
const QUANTITY = /^[<>\u2264\u2265~$\u20ac\u00a3]?=? ?[-+]?\.?\d/;
const BOUND = /^[<>\u2264\u2265]=? ?[-.,\d]+$/;

interface NumberColumn {
  /** The cell that may be its name. */
  text: string;
  top: number;
  below: number[];
}

const numberOf = (text: string): number => Number(text.replace(',', '.'));
const stepsOf = (values: number[]): number[] => values.slice(1).map((value, i) => value - values[i]);
const isSorted = (values: number[]): boolean =>
  [1, -1].some((sign) => stepsOf(values).every((step) => step * sign > 0));

const isYear = ({ text, below }: NumberColumn): boolean =>
  /^(19|20)\d\d$/.test(text) && below.filter((value) => value > 1500 && value < 2500).length < below.length / 2;
const isFarAbove = ({ top, below }: NumberColumn): boolean =>
  top >= 100 && below.every((value) => 10 * Math.abs(value) < top);
const isAboveFractions = ({ text, below }: NumberColumn): boolean =>
  /^-?\d+$/.test(text) && below.filter((value) => value % 1).length >= below.length / 2;
/** Whether the values go on from the top one, as those of a simulation do from a round start. */
const goesOn = ({ top, below: [first, second = first] }: NumberColumn): boolean =>
  Math.abs(top - first) <= 2 * Math.abs(first - second) + Math.abs(top) / 2;

/** Numbers that are names, such as years, wavelengths or the 0, 1, 2 of pandas, are in order and unlike the values. */
function judgeNumbers(columns: NumberColumn[], startsWithNumber: boolean): Verdict {
  const unlike = columns.filter((column) => isYear(column) || isFarAbove(column) || isAboveFractions(column));
  if (unlike.length < (columns.length > 2 ? columns.length / 2 : columns.length || 1)) return 'data';
  if (columns.every(isYear)) return columns.length > 1 ? 'header' : startsWithNumber ? 'data' : 'doubt';
  if (columns.length === 1) return 'data';
  const [first] = columns;
  const isSeries = startsWithNumber && first.below.length > 1 && goesOn(first) && isSorted([first.top, ...first.below]);
  const [allUnlike, allGoOn] = [unlike.length === columns.length, columns.every(goesOn)];
  if (isSeries) return allUnlike && !allGoOn && columns.length > 2 ? 'doubt' : 'data';
  if (allGoOn && !allUnlike) return 'data';
  const isCount = columns.every(({ text }, i) => text === String(i));
  if (columns.length > 2) return allUnlike && (isCount || !allGoOn) ? 'header' : 'doubt';
  if (columns.every((column) => isFarAbove(column) && isAboveFractions(column))) return 'header';
  // Any two numbers are in order, so they need more to speak for them.
  return isCount || (!startsWithNumber && !allGoOn) ? 'doubt' : 'data';
}

/** Compares single rows of a sample with the kind of value that each column has in its lower half. */
export class RowJudge {
  readonly hasTypedColumns: boolean;
  /** 0 for text. */
  private readonly columnKinds: number[];

  constructor(readonly sample: Sample) {
    const rows = sample.kinds.filter((_, row) => sample.counts[row] === sample.width);
    const lower = rows.slice(Math.floor(rows.length / 2));
    this.columnKinds = range(rows[0]?.length ?? 0).map((column) => {
      const present = lower.map((row) => row[column]).filter((kind) => kind !== MISSING);
      return (
        [NUMBER, DATE, BOOL].find((kind) => present.filter((own) => own === kind).length > present.length / 2) ?? 0
      );
    });
    this.hasTypedColumns = this.columnKinds.some((kind) => kind !== 0);
  }

  /** The typed columns in which a row has a value of the column's kind, and those in which it has something else. */
  compare(row: number): { values: number[]; labels: number[] } {
    const kinds = this.sample.kinds[row];
    const typed = range(this.columnKinds.length).filter((i) => this.columnKinds[i] !== 0 && kinds[i] !== MISSING);
    const isValue = (i: number): boolean => kinds[i] === this.columnKinds[i];
    return { values: typed.filter(isValue), labels: typed.filter((i) => !isValue(i)) };
  }

  /** Whether the row has labels in the typed columns, and nothing else. */
  isLabels(row: number, fewest = 1): boolean {
    const { values, labels } = this.compare(row);
    return values.length === 0 && labels.length >= fewest;
  }

  areQuantities(row: number, columns?: number[]): boolean {
    const { cells, kinds } = this.sample;
    return cells
      .texts(row, columns ?? range(Math.min(cells.count(row), kinds[row].length)))
      .every((text) => QUANTITY.test(text));
  }

  /** Whether a row names the columns below it. Above columns of text alone, a row of words is taken to. */
  judge(row: number): Verdict {
    const { cells, kinds } = this.sample;
    if (!this.hasTypedColumns) {
      const isLikeNext = row + 1 < cells.length && this.areQuantities(row) && this.areQuantities(row + 1);
      return kinds[row].includes(0) && !isLikeNext ? 'header' : 'data';
    }
    const { values, labels } = this.compare(row);
    const byNumbers = this.judgeAsNumbers(row, values, labels.length > 0);
    if (labels.length === 0 || byNumbers === 'header') return byNumbers;
    if (values.length === 0) return cells.texts(row, labels).every((text) => BOUND.test(text)) ? 'doubt' : 'header';
    const areFlawedValues = labels.every((i) => kinds[row][i] === 0) && this.areQuantities(row, labels);
    if (areFlawedValues) return labels.length > values.length ? 'doubt' : byNumbers;
    // Words tip the balance for numbers that may be names.
    return labels.length > values.length || byNumbers === 'doubt' ? 'header' : 'doubt';
  }

  private judgeAsNumbers(row: number, places: number[], hasLabels: boolean): Verdict {
    const { cells, kinds, counts, width } = this.sample;
    if (places.some((place) => kinds[row][place] !== NUMBER)) return 'data';
    const rows = range(cells.length).filter((own) => own > row && counts[own] === width);
    const texts = cells.texts(row, places);
    if (counts[row] !== width || rows.length === 0 || !isSorted(texts.map(numberOf))) return 'data';
    // pandas numbers its columns, after an index without a name. People do so after a first name, from 0 or 1.
    const countsFrom = (start: number): boolean => texts.every((text, i) => text === String(start + i));
    const hasEmptyCorner = kinds[row][0] === MISSING;
    if (hasEmptyCorner && texts.length > 1 && countsFrom(0)) return 'header';
    if (hasLabels && ((texts.length > 1 && countsFrom(0)) || (texts.length > 2 && countsFrom(1)))) return 'doubt';
    const lower = rows.slice(0, COMPARED_ROWS).map((own) => cells.texts(own, places));
    const columns = texts.map((text, i) => ({
      text,
      top: numberOf(text),
      below: lower.map((own) => numberOf(own[i] || 'NaN')).filter((value) => !Number.isNaN(value)),
    }));
    const verdict = judgeNumbers(
      columns.filter(({ below }) => below.length > 0),
      places[0] === 0,
    );
    return verdict === 'doubt' && hasEmptyCorner ? 'header' : verdict;
  }
}
