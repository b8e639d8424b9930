// Chooses how each column of a table is read, from the traits of all its cells.
import type { DType } from '../../core/dtypes';
import { scope } from '../../core/scope';
import type { Tensor } from '../../core/tensor';
import { bitwiseAnd, bitwiseOr } from '../../ops/elementwise';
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
  /** The way that the options ask for. */
  given?: number;
  /** The way to take if nothing in the file decides. Without one, an ambiguous cell is an error. */
  usual?: number;
  question: string;
}

const isDate = (dtype: DType): boolean => dtype.startsWith('datetime');
const isText = (dtype: DType): boolean => /^[US]/.test(dtype);

function guessDType(all: number, some: number): DType {
  const hasGaps = some & can.MISSING;
  if (all & can.MISSING) return 'float64';
  if (all & can.BOOL) return hasGaps ? 'float64' : 'bool';
  if (all & can.DATE) return 'datetime64';
  if (!(all & can.NUMBER) || all & can.DOUBTFUL || some & can.LEADING_ZERO) return 'U0';
  if (!(all & can.WHOLE && some & can.BEYOND_FLOAT64)) return 'float64';
  // Such numbers are usually identifiers, which rounding would spoil.
  return hasGaps || some & can.BEYOND_INT64 ? 'U0' : 'int64';
}

function conventionsOf({ decimal, dayfirst }: TableOptions, delimiter?: string): [Convention, Convention] {
  const numbers: Convention = {
    ways: [can.POINT_NUMBER, can.COMMA_NUMBER],
    given: decimal == null ? undefined : decimal === '.' ? can.POINT_NUMBER : can.COMMA_NUMBER,
    // Spreadsheets that write decimal commas separate cells by semicolons or tabs.
    usual: delimiter === ';' || delimiter === '\t' ? undefined : can.POINT_NUMBER,
    question: "could have a decimal mark or one between thousands: set decimal to '.' or ','",
  };
  const dates: Convention = {
    ways: [can.DAY_FIRST, can.MONTH_FIRST],
    given: dayfirst == null ? undefined : dayfirst ? can.DAY_FIRST : can.MONTH_FIRST,
    question: 'could start with the day or with the month: set dayfirst to true or false',
  };
  return [numbers, dates];
}

export class TableReader {
  private readonly columns: Surveyed[];
  private readonly numbers: Convention;
  private readonly dates: Convention;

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
      dtype: column.dtype ?? guessDType(all[i], some[i]),
    }));
    [this.numbers, this.dates] = conventionsOf(options, delimiter);
    for (const convention of [this.numbers, this.dates]) this.learn(convention);
  }

  /** A matrix for each column. */
  read(): Tensor[] {
    return this.columns.map((column) => {
      const values = this.cells.read([column.place], column.dtype, this.rulesFor(column));
      // A column with no date in it has no unit yet.
      return values.dtype === 'datetime64' ? values.astype('datetime64[D]') : values;
    });
  }

  /** Columns that can be read in only one way decide for the others, if they agree. */
  private learn(convention: Convention): void {
    const [first, second] = convention.ways;
    const shown = new Set(this.columns.flatMap(({ dtype, all }) => (isText(dtype) ? [] : all & (first | second))));
    if (shown.has(first) || shown.has(second)) {
      convention.usual = shown.has(first) && shown.has(second) ? undefined : shown.has(first) ? first : second;
    } else if (convention === this.numbers && this.columns.some((column) => this.hasAmbiguousComma(column))) {
      convention.usual = undefined;
    }
  }

  private isAmbiguous({ dtype, all, some }: Surveyed, { ways }: Convention): boolean {
    return !isText(dtype) && (some & can.AMBIGUOUS) !== 0 && ways.every((way) => all & way);
  }

  private hasAmbiguousComma(column: Surveyed): boolean {
    return this.isAmbiguous(column, this.numbers) && this.firstAmbiguous(column).text.includes(',');
  }

  private firstAmbiguous({ place }: Column): { line: number; text: string } {
    const row = scope(() =>
      this.cells
        .traits([place], this.missing)
        .toTypedArray()
        .findIndex((traits) => (traits & can.AMBIGUOUS) !== 0),
    );
    return { line: this.cells.line(row), text: this.cells.texts(row, [place])[0] };
  }

  private wayFor(column: Surveyed, convention: Convention): number {
    const { ways, given, usual, question } = convention;
    if (given) return given;
    if (!this.isAmbiguous(column, convention)) return ways.find((way) => column.all & way) ?? usual ?? ways[0];
    if (usual) return usual;
    const { line, text } = this.firstAmbiguous(column);
    return fail(
      ValueError,
      `line ${line}, column ${column.place + 1} (${excerpt(column.name)}): ${excerpt(text)} ${question}`,
    );
  }

  private rulesFor(column: Surveyed): Rules {
    const { dtype } = column;
    // In text, "NA" may well be a code and "None" a category.
    if (isText(dtype)) return { reader: TABLE, missing: asList(this.options.missingValues), fill: '' };
    const rules = { reader: TABLE, missing: this.missing, fill: /^(bool|u?int)/.test(dtype) ? undefined : NaN };
    if (isDate(dtype)) return { ...rules, dayfirst: this.wayFor(column, this.dates) === can.DAY_FIRST };
    return { ...rules, decimal: this.wayFor(column, this.numbers) === can.POINT_NUMBER ? '.' : ',' };
  }
}
