// Chooses how each column of a table is read, from the traits of all its cells.
import type { DType } from '../../core/dtypes';
import { scope } from '../../core/scope';
import type { Tensor } from '../../core/tensor';
import { bitwiseAnd, bitwiseOr, where } from '../../ops/elementwise';
import { ValueError } from '../../runtime/errors';
import { fail } from '../../runtime/failure';
import { excerpt } from '../task';
import { type Cells, type Rules, TABLE } from './cells';
import { asList } from './options';
import * as can from './traits';
import type { TableOptions } from './types';

export interface Column {
  place: number;
  name: string;
  /** Undefined if it is to be found. */
  dtype?: DType;
}

interface Surveyed extends Column {
  dtype: DType;
  /** The traits that all its cells have. */
  all: number;
  /** Those that some cell has. */
  some: number;
}

/** Something that can be written in two ways, of which a file uses one. */
interface Convention {
  /** The trait of each way. */
  ways: [number, number];
  /** The trait of a cell whose value depends on the way. */
  doubt: number;
  /** The way that the options ask for. */
  given?: number;
  /** The way to take if nothing in the file decides. Without one, an ambiguous cell is an error. */
  usual?: number;
  question: string;
}

const isDate = (dtype: DType): boolean => dtype.startsWith('datetime');
const isText = (dtype: DType): boolean => /^[US]/.test(dtype);

function guessDType(all: number, some: number, { yearfirst }: TableOptions): DType {
  const hasGaps = some & can.MISSING;
  if (all & can.MISSING) return 'float64';
  if (all & can.BOOL) return hasGaps ? 'float64' : 'bool';
  if (all & can.YEAR_LAST || (all & can.YEAR_FIRST && (yearfirst || some & can.SHORT_YEAR_FIRST))) return 'datetime64';
  if (!(all & can.NUMBER) || all & can.DOUBTFUL || some & can.LEADING_ZERO) return 'U0';
  if (!(all & can.WHOLE && some & can.BEYOND_FLOAT64)) return 'float64';
  // Such numbers are usually identifiers, which rounding would spoil.
  return hasGaps || some & can.BEYOND_INT64 ? 'U0' : 'int64';
}

function conventionsOf({ decimal, dayfirst, yearfirst }: TableOptions): Convention[] {
  const numbers: Convention = {
    ways: [can.POINT_NUMBER, can.COMMA_NUMBER],
    doubt: can.AMBIGUOUS,
    given: decimal == null ? undefined : decimal === '.' ? can.POINT_NUMBER : can.COMMA_NUMBER,
    question: "could have a decimal mark or one between thousands: set decimal to '.' or ','",
  };
  const days: Convention = {
    ways: [can.DAY_FIRST, can.MONTH_FIRST],
    doubt: can.AMBIGUOUS,
    given: dayfirst == null ? undefined : dayfirst ? can.DAY_FIRST : can.MONTH_FIRST,
    question: 'could start with the day or with the month: set dayfirst to true or false',
  };
  const years: Convention = {
    ways: [can.YEAR_LAST, can.YEAR_FIRST],
    doubt: can.SHORT_YEAR_FIRST,
    given: yearfirst ? can.YEAR_FIRST : (yearfirst ?? dayfirst) == null ? undefined : can.YEAR_LAST,
    question: 'could end with the year or start with it: set dayfirst to true or false, or yearfirst to true',
  };
  return [numbers, days, years];
}

const isAmbiguous = ({ dtype, all, some }: Surveyed, { ways, doubt }: Convention): boolean =>
  !isText(dtype) && (some & doubt) !== 0 && ways.every((way) => all & way);

/** For each way, the columns that can be read in no other. */
const witnesses = ({ ways }: Convention, columns: Surveyed[]): Surveyed[][] =>
  ways.map((way, i) => columns.filter(({ dtype, all }) => !isText(dtype) && all & way && !(all & ways[1 - i])));

/** Columns that can be read in only one way decide for the others, if they agree. */
function learn(convention: Convention, columns: Surveyed[]): void {
  const found = witnesses(convention, columns);
  const shown = convention.ways.filter((_, i) => found[i].length > 0);
  if (shown.length > 0) convention.usual = shown.length === 1 ? shown[0] : undefined;
}

export class TableReader {
  private readonly columns: Surveyed[];
  private readonly numbers: Convention;
  private readonly days: Convention;
  private readonly years: Convention;

  constructor(
    private readonly cells: Cells,
    columns: Column[],
    private readonly missing: readonly string[],
    private readonly options: TableOptions,
    delimiter?: string,
  ) {
    const [all, some] = scope(() => {
      const traits = cells.traits(
        columns.map(({ place }) => place),
        missing,
      );
      return [bitwiseAnd, bitwiseOr].map((operation) => operation.reduce(traits, { axis: 0 }).tolist() as number[]);
    });
    this.columns = columns.map((column, i) => ({
      ...column,
      all: all[i],
      some: some[i],
      dtype: column.dtype ?? guessDType(all[i], some[i], options),
    }));
    [this.numbers, this.days, this.years] = conventionsOf(options);
    this.requireOneDecimalMark(this.columns.filter((_, i) => !columns[i].dtype));
    if (!this.suggestsDecimalCommas(delimiter)) this.numbers.usual = can.POINT_NUMBER;
    learn(this.numbers, this.columns);
    // Until it is known where the year is, such dates say nothing about the others.
    const plain = this.columns.filter((column) => !isAmbiguous(column, this.years));
    for (const convention of [this.days, this.years]) learn(convention, plain);
  }

  /** A matrix for each column. */
  read(): Tensor[] {
    return this.columns.map((column) => {
      const values = this.cells.read([column.place], column.dtype, this.rulesFor(column));
      // A column with no date in it has no unit yet.
      if (values.dtype === 'datetime64') return values.astype('datetime64[D]');
      // -999 is also written -999.0 or -9.99e2.
      const gaps = values.dtype.includes('float') ? asList(this.options.missingValues) : [];
      return gaps.reduce<Tensor>(
        (own, gap) => (typeof gap === 'number' ? where(own.equal(gap), NaN, own) : own),
        values,
      );
    });
  }

  /** If columns differ in their mark, those with the wrong one hold something else, such as lists or versions. */
  private requireOneDecimalMark(guessed: Surveyed[]): void {
    const [points, commas] = witnesses(this.numbers, guessed);
    if (points.length === 0 || commas.length === 0) return;
    if (!this.numbers.given) {
      fail(
        ValueError,
        `column ${excerpt(points[0].name)} seems to have decimal points, but ${excerpt(commas[0].name)} decimal commas: set decimal to '.' or ',' to keep the other as text, or dtype to read both`,
      );
    }
    for (const column of this.numbers.given === can.POINT_NUMBER ? commas : points) column.dtype = 'U0';
  }

  /** Semicolons between cells do, as does a number such as 1,234, or between tabs a date such as 31.01.2024. */
  private suggestsDecimalCommas(delimiter?: string): boolean {
    const hasSign = (column: Surveyed): boolean =>
      isDate(column.dtype)
        ? delimiter === '\t' && /^\d+\.\d+\./.test(this.firstWith(column, can.YEAR_LAST).text)
        : isAmbiguous(column, this.numbers) && this.firstWith(column, can.AMBIGUOUS).text.includes(',');
    return delimiter === ';' || this.columns.some(hasSign);
  }

  /** The first cell that has a trait and is not missing. */
  private firstWith({ place }: Column, trait: number): { line: number; text: string } {
    const row = scope(() =>
      this.cells
        .traits([place], this.missing)
        .toTypedArray()
        .findIndex((traits) => (traits & trait) !== 0 && !(traits & can.MISSING)),
    );
    return { line: this.cells.line(row), text: row < 0 ? '' : this.cells.texts(row, [place])[0] };
  }

  private wayFor(column: Surveyed, convention: Convention): number {
    const { ways, doubt, given, usual, question } = convention;
    if (given) return given;
    if (!isAmbiguous(column, convention)) return ways.find((way) => column.all & way) ?? usual ?? ways[0];
    if (usual) return usual;
    const { line, text } = this.firstWith(column, doubt);
    return fail(
      ValueError,
      `line ${line}, column ${column.place + 1} (${excerpt(column.name)}): ${excerpt(text)} ${question}`,
    );
  }

  private dateOrderOf(column: Surveyed): number {
    const isYearFirst = column.all & can.YEAR_FIRST && this.wayFor(column, this.years) === can.YEAR_FIRST;
    const way = isYearFirst ? can.YEAR_FIRST : this.wayFor(column, this.days);
    return [can.DAY_FIRST, can.MONTH_FIRST, can.YEAR_FIRST].indexOf(way);
  }

  private rulesFor(column: Surveyed): Rules {
    const { dtype } = column;
    // In text, "NA" may well be a code and "None" a category.
    if (isText(dtype)) return { reader: TABLE, missing: asList(this.options.missingValues).map(String), fill: '' };
    const rules = { reader: TABLE, missing: this.missing, fill: /^(bool|u?int)/.test(dtype) ? undefined : NaN };
    if (isDate(dtype)) return { ...rules, dateOrder: this.dateOrderOf(column) };
    return { ...rules, decimal: this.wayFor(column, this.numbers) === can.POINT_NUMBER ? '.' : ',' };
  }
}
