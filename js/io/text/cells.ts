// Rows of cells, as cpp/io/text splits them from text.
import { native } from '../../core/native';
import { scope } from '../../core/scope';
import type { Tensor } from '../../core/tensor';
import type { DTypeLike } from '../../core/types';
import { concatenate } from '../../ops/shape';
import { hostGlobals } from '../../runtime/host';
import type { CellValue } from './types';

/** As TextReader in cpp/io/text/tokenizer.h. */
export const [LOADTXT, GENFROMTXT, TABLE] = [0, 1, 2];

/** As Dialect in cpp/io/text/tokenizer.h. */
export interface Dialect {
  reader: number;
  delimiter?: string;
  widths?: readonly number[];
  repeatsWidth?: boolean;
  comments?: readonly string[];
  quote?: string;
  strips?: boolean;
}

/** With this delimiter each line is one cell. */
export const WHOLE_LINES = '\n';

/** As CellRules in cpp/io/text/cell_values.h. */
export interface Rules {
  reader: number;
  missing?: readonly string[];
  fill?: CellValue;
  loose?: boolean;
  decimal?: string;
  /** As DateOrder in cpp/io/text/spellings.h. */
  dateOrder?: number;
}

type Parts = [text: Tensor, bounds: Tensor, rows: Int32Array];
type Split = [text: Tensor, bounds: Tensor, rows: Tensor<'int32'>, consumed: number, nextLine: number];

const splitRows =
  native<
    (bytes: Uint8Array, line: number, isLast: boolean, firstLine: number, maxRows: number, dialect: Dialect) => Split
  >('splitRows');
const readColumns = native<(cells: Parts, columns: number[], dtype: DTypeLike, rules: Rules) => Tensor>('readColumns');
const traitsOfColumns =
  native<(cells: Parts, columns: number[], missing: readonly string[]) => Tensor<'uint16'>>('traitsOfColumns');

/** The numbers for each row, as Row in cpp/io/text/tokenizer.h. */
const [COUNT, FILLED, LINE, ROW_SIZE] = [1, 2, 3, 4];
const LARGEST_INT32 = 2 ** 31 - 1;

export const range = (length: number): number[] => Array.from({ length }, (_, i) => i);

/** A selection of rows shares the tensors of all of them, so only one of the two is disposed. */
export class Cells {
  readonly length: number;

  constructor(
    private readonly text: Tensor,
    private readonly bounds: Tensor,
    private readonly rows: Int32Array,
  ) {
    this.length = rows.length / ROW_SIZE;
  }

  /** Splits up to `maxRows` whole rows off some text that starts with `line`. Those above `firstLine` are skipped. */
  static split(
    bytes: Uint8Array,
    dialect: Dialect,
    { line = 1, isLast = true, firstLine = 1, maxRows = Infinity } = {},
  ): [Cells, consumed: number, nextLine: number] {
    const [first, most] = [firstLine, maxRows].map((count) => Math.min(count, LARGEST_INT32));
    const [text, bounds, rows, ...place] = splitRows(bytes, line, isLast, first, most, dialect);
    const cells = new Cells(text, bounds, rows.toTypedArray());
    rows.dispose();
    return [cells, ...place];
  }

  /** The cells in one line of text. */
  static ofLine(line: string, dialect: Dialect): string[] {
    return scope(() => {
      const [cells] = Cells.split(new (hostGlobals().TextEncoder)().encode(line), dialect);
      return cells.length > 0 ? cells.texts(0) : [];
    });
  }

  static join(pieces: Cells[]): Cells {
    const rows = new Int32Array(pieces.reduce((total, piece) => total + piece.rows.length, 0));
    let [textSize, boundCount, end] = [0, 0, 0];
    for (const piece of pieces) {
      piece.bounds.add(textSize, { out: piece.bounds });
      rows.set(piece.rows, end);
      for (let row = 0; row < piece.length; row++, end += ROW_SIZE) rows[end] += boundCount;
      textSize += piece.text.size;
      boundCount += piece.bounds.size;
    }
    return new Cells(
      concatenate(pieces.map(({ text }) => text)),
      concatenate(pieces.map(({ bounds }) => bounds)),
      rows,
    );
  }

  /** The memory that the cells take, which is about the size of their part of the file. */
  get nbytes(): number {
    return this.text.nbytes + this.bounds.nbytes;
  }

  count(row: number): number {
    return this.rows[row * ROW_SIZE + COUNT];
  }

  /** The count without the empty cells at the end. */
  filled(row: number): number {
    return this.rows[row * ROW_SIZE + FILLED];
  }

  line(row: number): number {
    return this.rows[row * ROW_SIZE + LINE];
  }

  slice(start: number, end = this.length): Cells {
    return new Cells(this.text, this.bounds, this.rows.subarray(start * ROW_SIZE, Math.max(end, 0) * ROW_SIZE));
  }

  filter(keeps: (row: number) => boolean): Cells {
    const rows = new Int32Array(this.rows.length);
    let end = 0;
    for (let row = 0; row < this.length; row++) {
      if (!keeps(row)) continue;
      for (let i = 0; i < ROW_SIZE; i++) rows[end++] = this.rows[row * ROW_SIZE + i];
    }
    return new Cells(this.text, this.bounds, rows.subarray(0, end));
  }

  /** Some columns, as a matrix. */
  read(columns: number[], dtype: DTypeLike, rules: Rules): Tensor {
    return readColumns([this.text, this.bounds, this.rows], columns, dtype, rules);
  }

  /** A matrix with what each cell of some columns can be read as; see traits.ts. */
  traits(columns: number[], missing: readonly string[]): Tensor<'uint16'> {
    return traitsOfColumns([this.text, this.bounds, this.rows], columns, missing);
  }

  /** The cells of a row, as they are written. */
  texts(row: number, columns = range(this.count(row))): string[] {
    // One at a time, since a matrix would give each the room of the longest.
    const cells = this.slice(row, row + 1);
    return columns.map((column) => scope(() => cells.read([column], 'U0', { reader: LOADTXT }).item() as string));
  }

  dispose(): void {
    this.text.dispose();
    this.bounds.dispose();
  }
}
