import type { Complex } from '../../core/dtypes';
import type { Tensor } from '../../core/tensor';
import type { DTypeLike } from '../../core/types';
import type { LoadOptions } from '../types';

/** One value in a text file. */
export type CellValue = number | bigint | boolean | string | Complex | Date;

/** Makes a value of a cell's text. */
export type Converter = (text: string) => CellValue;

/** Keyed by a column's place in the file, from 0, or by its name. */
export type ByColumn<T> = Readonly<Record<number | string, T>>;

/**
 * The fields of a record, in any of NumPy's spellings: `'i4,f8'`, `['i4', 'f8']`, `[['id', 'i4'], ['xy', 'f8', 2]]`,
 * `{ names, formats }`, or a tensor that has them.
 */
export type FieldList =
  | `${string},${string}`
  | readonly DTypeLike[]
  | readonly (readonly [name: string, dtype: DTypeLike, shape?: number | readonly number[]])[]
  | { names: readonly string[]; formats: readonly DTypeLike[] }
  | Tensor<'record'>;

export interface TextOptions extends LoadOptions {
  /** A label that `TextDecoder` knows, such as `'windows-1252'` or `'utf-16'`. UTF-8 by default. */
  encoding?: string | null;
}

export interface NumpyTextOptions extends TextOptions {
  /** Gives the transpose, or a list of the fields of a record. */
  unpack?: boolean | null;
  /** The fewest axes of the result. Beyond that, axes of length 1 are dropped. */
  ndmin?: 0 | 1 | 2;
  /** The most rows to read. Empty lines and comments do not count. */
  maxRows?: number | null;
}

export interface LoadtxtOptions extends NumpyTextOptions {
  /** float64 by default. */
  dtype?: DTypeLike | FieldList | null;
  /** What starts a comment. `'#'` by default. */
  comments?: string | readonly string[] | null;
  /** `null` means white space. By default that is tried first, and then a comma, semicolon or tab is looked for. */
  delimiter?: string | null;
  converters?: Converter | Readonly<Record<number, Converter>> | null;
  /** The number of lines to skip at the start. */
  skiprows?: number;
  usecols?: number | readonly number[] | null;
  /** None by default. */
  quotechar?: string | null;
}

export interface GenfromtxtOptions extends NumpyTextOptions {
  /** float64 by default. `null` finds one for each column. */
  dtype?: DTypeLike | FieldList | null;
  /** What starts a comment. `'#'` by default. */
  comments?: string | null;
  /** As for `loadtxt`, or the width of every column, or a list of their widths. */
  delimiter?: string | number | readonly number[] | null;
  /** The number of lines to skip at the start. */
  skipHeader?: number;
  /** The number of rows to drop at the end. */
  skipFooter?: number;
  converters?: ByColumn<Converter> | null;
  /** Spellings of a missing value: for all columns (separated by commas), one for each column, or by column. */
  missingValues?:
    string | number | readonly (string | number)[] | ByColumn<string | number | readonly (string | number)[]> | null;
  /** What stands for a missing value: in all columns, one for each column, or by column. */
  fillingValues?: CellValue | readonly CellValue[] | ByColumn<CellValue> | null;
  usecols?: number | string | readonly (number | string)[] | null;
  /** The names of the fields, or `true` to read them from the first line. */
  names?: boolean | string | readonly string[] | null;
  /** Names that get an underscore at the end, besides `return`, `file` and `print`. */
  excludelist?: readonly string[] | null;
  /** The characters to drop from names. Most punctuation by default. */
  deletechars?: string | null;
  /** What replaces a space in a name. `'_'` by default. */
  replaceSpace?: string | null;
  /** Whether cells lose the white space round them. */
  autostrip?: boolean;
  /** `false` means `'upper'`. */
  caseSensitive?: boolean | 'upper' | 'lower';
  /** The pattern for names that are not given. `'f%i'` by default. */
  defaultfmt?: string;
  /** Whether a cell that cannot be read counts as missing. It does by default. */
  loose?: boolean;
  /** Whether a row with another number of cells is an error, as by default, or is dropped. */
  invalidRaise?: boolean;
}

/** Each option overrides what `loadTable` would find out itself. */
export interface TableOptions extends TextOptions {
  /** `' '` means any run of white space, and `'\n'` that there is one column. */
  delimiter?: string;
  /** `'"'` by default. */
  quotechar?: string | null;
  /** What starts a comment, anywhere in the file. */
  comments?: string | readonly string[] | null;
  /** The number of lines above the table, or a list of the lines to leave out, counted from 0. */
  skiprows?: number | readonly number[];
  /** The number of rows to drop at the end. */
  skipFooter?: number;
  /** The most rows of data to read. */
  maxRows?: number | null;
  /** Whether the table starts with a row of names. */
  header?: boolean;
  /** Names for all the columns, in place of those in the header. A first row of text alone then counts as data. */
  names?: readonly string[];
  /** The columns to read, by name or by place. */
  usecols?: number | string | readonly (number | string)[] | null;
  /** For all columns, or by column. `'str'` keeps the text. */
  dtype?: DTypeLike | ByColumn<DTypeLike> | null;
  /** The decimal mark. The other of the two may then stand between thousands. */
  decimal?: '.' | ',';
  /** Whether 01/02/2024 is in February. */
  dayfirst?: boolean;
  /** Whether 24-01-15 is in 2024. */
  yearfirst?: boolean;
  /** The spellings of a missing value besides an empty cell, in place of NA and the like. A number has any spelling. */
  missingValues?: string | number | readonly (string | number)[];
  /** Whether a row may end early, so that its last cells are missing. */
  padRows?: boolean;
}

export interface SavetxtOptions {
  /** A format as for Python's `%`, one for each column, or a pattern for the whole row. `'%.18e'` by default. */
  fmt?: string | readonly string[];
  /** A space by default. */
  delimiter?: string;
  newline?: string;
  header?: string;
  footer?: string;
  /** What starts each line of the header and footer. `'# '` by default. */
  comments?: string;
  /** The file is always in UTF-8. */
  encoding?: 'utf-8' | 'utf8' | null;
}
