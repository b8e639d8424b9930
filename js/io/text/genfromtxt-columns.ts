// How genfromtxt reads the values of a column: its missing values, its converter, and its dtype if none is given.
import { isOptions } from '../../core/binding';
import type { DType } from '../../core/dtypes';
import type { Tensor } from '../../core/tensor';
import { OverflowError, ValueError } from '../../runtime/errors';
import { type Cells, GENFROMTXT, type Rules } from './cells';
import { convertColumn } from './converters';
import { asList } from './options';
import type { CellValue, Converter, GenfromtxtOptions } from './types';

export interface Column {
  /** In the file. */
  place: number;
  name?: string;
  /** Undefined if it is to be found. */
  dtype?: DType;
  missing: string[];
  fill?: CellValue;
  convert?: Converter;
}

/** Whether an option differs from column to column. */
export const isByColumn = (option: unknown): boolean => Array.isArray(option) || isOptions(option);

/** The value of such an option for the column that is read `i`th. */
function valueFor<T>(option: unknown, i: number, place: number, name?: string): T | undefined {
  if (Array.isArray(option)) return option[i] as T;
  if (!isOptions(option)) return (option ?? undefined) as T;
  const key = [name, place].find((key) => key !== undefined && Object.hasOwn(option, key));
  return key === undefined ? undefined : (option[key] as T);
}

export function columnAt(
  i: number,
  place: number,
  name: string | undefined,
  dtype: DType | undefined,
  options: GenfromtxtOptions,
): Column {
  const { missingValues, fillingValues, converters } = options;
  const missing =
    typeof missingValues === 'string' ? missingValues.split(',') : asList(valueFor(missingValues, i, place, name));
  return {
    ...{ place, name, dtype },
    missing: ['', ...missing.map(String)],
    fill: valueFor(fillingValues, i, place, name),
    convert: valueFor(converters, i, place, name),
  };
}

/** Unsigned integers have none, since NumPy's -1 does not fit them. */
function usualFill(dtype: DType): CellValue | undefined {
  if (dtype === 'bool') return false;
  if (/^(int|timedelta)/.test(dtype)) return -1;
  return /^(b?float|complex|datetime)/.test(dtype) ? NaN : undefined;
}

export function rulesFor(dtype: DType, { missing, fill }: Column, loose: boolean): Rules {
  // Any text can be read as text. NumPy refuses a bad date even when it is loose.
  if (/^[US]/.test(dtype)) return { reader: GENFROMTXT };
  return { reader: GENFROMTXT, missing, fill: fill ?? usualFill(dtype), loose: loose && !dtype.startsWith('datetime') };
}

function attempt(cells: Cells, place: number, dtype: DType, rules: Rules): Tensor | undefined {
  try {
    return cells.read([place], dtype, rules);
  } catch (error) {
    if (error instanceof ValueError || error instanceof OverflowError) return undefined;
    throw error;
  }
}

function readGuessing(cells: Cells, column: Column): Tensor {
  for (const dtype of ['bool', 'int64', 'float64', 'complex128'] as const) {
    const values = attempt(cells, column.place, dtype, rulesFor(dtype, column, false));
    if (values) return values;
  }
  return cells.read([column.place], 'U0', { reader: GENFROMTXT });
}

function readConverting(cells: Cells, column: Column, loose: boolean): Tensor {
  const { place, convert, dtype, missing, fill } = column;
  const rescue = (error: unknown, text: string): CellValue | undefined =>
    error instanceof ValueError && (loose || missing.includes(text.trim()))
      ? (fill ?? usualFill(dtype ?? 'float64'))
      : undefined;
  const values = convertColumn(cells, place, convert!, rescue);
  // A JavaScript number may be meant as any kind of number. Other values keep their own dtype, as in NumPy.
  return dtype !== undefined && values.type.isNumeric ? values.astype(dtype) : values;
}

/** A matrix of one column. */
export function readColumn(cells: Cells, column: Column, loose: boolean): Tensor {
  const { place, dtype, convert } = column;
  if (convert) return readConverting(cells, column, loose);
  return dtype ? cells.read([place], dtype, rulesFor(dtype, column, loose)) : readGuessing(cells, column);
}

/** NumPy leaves a column of bools and gaps out when it decides whether the columns it has guessed are of one kind. */
export function hasSureKind(cells: Cells, { place, convert }: Column, values: Tensor): boolean {
  return (
    values.dtype !== 'bool' ||
    convert !== undefined ||
    attempt(cells, place, 'bool', { reader: GENFROMTXT }) !== undefined
  );
}
