import type { DType } from '../../core/dtypes';
import { scope } from '../../core/scope';
import type { Tensor } from '../../core/tensor';
import type { DTypeLike, Result } from '../../core/types';
import { concatenate } from '../../ops/shape';
import { ValueError } from '../../runtime/errors';
import { fail } from '../../runtime/failure';
import { excerpt } from '../task';
import type { Source } from '../types';
import { Cells, type Dialect, GENFROMTXT, LOADTXT, range, WHOLE_LINES } from './cells';
import { findUsualDelimiter, unlessRefused } from './delimiter';
import { arranged, checkFieldCount, columnDTypes, type Field, packRecords, parseDType } from './fields';
import { columnAt, hasSureKind, isByColumn, readColumn, rulesFor } from './genfromtxt-columns';
import { readText, type TextInput } from './input';
import { numpyNames } from './names';
import * as is from './options';
import type { FieldList, GenfromtxtOptions } from './types';

const WIDTH: is.Check = ['a width', (value) => is.COUNT[1](value) && value !== 0];
const CHECKS = {
  dtype: is.ANYTHING,
  comments: is.MARK,
  delimiter: is.either(is.MARK, is.oneOrMore(WIDTH)),
  skipHeader: is.COUNT,
  skipFooter: is.COUNT,
  converters: is.byColumn(is.FUNCTION),
  missingValues: is.ANYTHING,
  fillingValues: is.ANYTHING,
  usecols: is.oneOrMore(is.either(is.INTEGER, is.STRING)),
  names: is.either(is.BOOLEAN, is.oneOrMore(is.STRING)),
  excludelist: is.listOf(is.STRING),
  deletechars: is.STRING,
  replaceSpace: is.STRING,
  autostrip: is.BOOLEAN,
  caseSensitive: is.oneOf(true, false, 'upper', 'lower'),
  defaultfmt: is.STRING,
  unpack: is.BOOLEAN,
  loose: is.BOOLEAN,
  invalidRaise: is.BOOLEAN,
  maxRows: is.COUNT,
  ndmin: is.oneOf(0, 1, 2),
};

/** Undefined if each column's is to be found. */
type Wanted = DType | Field[] | undefined;

const listIn = <T>(option: string | T | readonly T[] | null | undefined): (T | string)[] =>
  typeof option === 'string' ? option.split(',').map((entry) => entry.trim()) : is.asList(option);

function dialectOf({ comments = '#', delimiter, autostrip }: GenfromtxtOptions): Dialect {
  const splitting =
    typeof delimiter === 'string'
      ? { delimiter }
      : { widths: is.asList(delimiter), repeatsWidth: typeof delimiter === 'number' };
  return { reader: GENFROMTXT, comments: is.asList(comments), strips: autostrip ?? false, ...splitting };
}

/** The delimiter, if splitting at white space would fail or leave numbers unread. */
function neededDelimiter(
  text: TextInput,
  dialect: Dialect,
  dtype: Wanted,
  options: GenfromtxtOptions,
): string | undefined {
  const sample = text.peek(dialect);
  const places = listIn<number | string>(options.usecols).filter((column) => typeof column === 'number');
  const lower = sample.slice(Math.floor(sample.length / 2));
  if (places.length > 0 && unlessRefused(() => lower.read(places, 'float64', { reader: GENFROMTXT }))) return undefined;
  const found = findUsualDelimiter(text, dialect);
  if (found === undefined || range(sample.length).some((row) => sample.count(row) !== sample.count(0))) return found;
  if (places.some((place) => place >= sample.count(0))) return found;
  if (typeof dtype === 'object' && sample.count(0) < dtype.length) return found;
  // A comma or semicolon inside a cell is in no number. A tab is white space already.
  return typeof dtype === 'string' && !/^[US]/.test(dtype) && found !== '\t' ? found : undefined;
}

/** Takes the first line that has names. They may be in a comment. */
async function readHeader(text: TextInput, dialect: Dialect): Promise<string[]> {
  const [mark] = dialect.comments!;
  for (;;) {
    const cells = await text.readAll({ reader: LOADTXT, delimiter: WHOLE_LINES }, 1);
    const [line] = cells.length > 0 ? cells.texts(0) : [];
    cells.dispose();
    if (line === undefined) return [];
    const names = Cells.ofLine(mark && line.includes(mark) ? line.split(mark).slice(1).join('') : line, dialect);
    if (names.length > 0) return names;
  }
}

/** The rows that have the right cells, without the footer. */
function validRows(
  cells: Cells,
  accepts: (count: number) => boolean,
  wanted: string,
  options: GenfromtxtOptions,
): Cells {
  const body = cells.slice(0, cells.length - (options.skipFooter ?? 0));
  let kept = 0;
  return body.filter((row) => {
    if (kept === options.maxRows) return false;
    if (accepts(body.count(row))) return ++kept > 0;
    if (options.invalidRaise === false) return false;
    return fail(
      ValueError,
      `the number of columns on line ${body.line(row)} is ${body.count(row)}, but ${wanted}; invalidRaise: false drops such rows`,
    );
  });
}

interface Selection {
  places: number[];
  /** One for each place, unless the result need not be a record. */
  fields?: Field[];
  /** One for each place, if they are given. */
  names?: string[];
}

/** The columns to read. Names and fields may be given for them, or for all columns of the file. */
function select(width: number, header: string[] | undefined, dtype: Wanted, options: GenfromtxtOptions): Selection {
  const listed = header ?? (options.names ? listIn(options.names as string) : undefined);
  const given = listed && numpyNames(listed, { ...options, defaultfmt: undefined });
  let fields = typeof dtype === 'object' ? dtype : undefined;
  const written = fields?.map(({ name }, i) => (given ? (given[i] ?? '') : name)) ?? given;
  // NumPy cleans the names once more when it joins them to a dtype, which can change their case again.
  let names = written && dtype ? numpyNames(written, options) : written;
  const placeOf = (column: number | string): number => {
    const place = typeof column === 'string' ? (names ?? []).indexOf(column) : column < 0 ? column + width : column;
    return place >= 0 || width === 0
      ? place
      : fail(ValueError, `usecols has ${excerpt(String(column))}, which is no column`);
  };
  const usecols = listIn<number | string>(options.usecols).map(placeOf);
  if (usecols.length > 0 && names && names.length > usecols.length) {
    if (usecols.some((place) => place >= names!.length))
      fail(ValueError, `usecols goes beyond the ${names.length} names`);
    [names, fields] = [usecols.map((place) => names![place]), fields && usecols.map((place) => fields![place])];
  }
  return {
    places: usecols.length > 0 ? usecols : range(width),
    names,
    fields: fields?.map((field, i) => ({ ...field, name: names![i] })),
  };
}

function readValues(all: Cells, header: string[] | undefined, dtype: Wanted, options: GenfromtxtOptions): Tensor {
  const width = header?.length ?? (all.length > 0 ? all.count(0) : 0);
  const selection = select(width, header, dtype, options);
  const { names, fields } = selection;
  const needed = selection.places.reduce((most, place) => Math.max(most, place + 1), 0);
  const cells =
    listIn(options.usecols).length > 0
      ? validRows(all, (count) => count >= needed, `usecols needs ${needed}`, options)
      : validRows(all, (count) => count === width, `the first row has ${width}`, options);

  const dtypes = fields && columnDTypes(fields);
  const taken = dtypes?.length ?? names?.length;
  // NumPy ignores the columns that a list of fields leaves over, and the names that are left over when it guesses.
  const places = cells.length === 0 && taken ? range(taken) : selection.places.slice(0, dtypes?.length);
  if (taken !== undefined && (taken < places.length || (taken > places.length && dtype))) {
    fail(
      ValueError,
      `the ${fields ? 'dtype takes' : 'names are for'} ${taken} columns, but there are ${places.length}`,
    );
  }
  const loose = options.loose ?? true;
  const plain = typeof dtype === 'string' ? dtype : undefined;
  if (!names && cells.length === 0) return cells.read([], plain ?? 'float64', { reader: GENFROMTXT }).ravel();
  if (plain && !names && ![options.missingValues, options.fillingValues, options.converters].some(isByColumn)) {
    return cells.read(places, plain, rulesFor(plain, columnAt(0, 0, undefined, plain, options), loose));
  }

  const columns = places.map((place, i) => columnAt(i, place, names?.[i], dtypes?.[i] ?? plain, options));
  const values = columns.map((column, i) => {
    const read = readColumn(cells, column, loose);
    return dtypes && column.convert ? read.astype(dtypes[i]) : read;
  });
  if (!names) {
    const sure = values.filter((read, i) => dtype || hasSureKind(cells, columns[i], read));
    const kinds = new Set(sure.map((read) => read.dtype.replace(/^U\d+/, 'U0') as DType));
    if (kinds.size === 1)
      return concatenate(
        values.map((read) => read.astype([...kinds][0])),
        1,
      );
  }
  checkFieldCount(values.length);
  const labels =
    names ??
    numpyNames(
      places.map(() => ''),
      options,
    );
  return packRecords(values, fields ?? values.map((_, i) => ({ name: labels[i], shape: [] })));
}

async function readRows(text: TextInput, options: GenfromtxtOptions): Promise<Tensor | Tensor[]> {
  const { task } = text;
  const { maxRows, skipFooter } = options;
  if (maxRows === 0 || (maxRows && skipFooter))
    task.fail(ValueError, 'maxRows must be at least 1, and cannot go with skipFooter');
  const dtype = options.dtype === null ? undefined : task.run(() => parseDType(options.dtype ?? 'float64'));
  const dialect = dialectOf(options);
  text.firstLine += options.skipHeader ?? 0;
  if (options.delimiter === undefined) {
    await text.readAhead(dialect.comments);
    dialect.delimiter = task.run(() => scope(() => neededDelimiter(text, dialect, dtype, options)));
  }
  const header = options.names === true ? await readHeader(text, dialect) : undefined;
  // Rows that are dropped do not count towards maxRows.
  const cells = await text.readAll(dialect, (options.invalidRaise === false ? undefined : maxRows) ?? Infinity);
  try {
    return task.run(() =>
      scope(() => {
        const result = arranged(readValues(cells, header, dtype, options), options);
        return Array.isArray(result) && result.length === 1 ? result[0] : result;
      }),
    );
  } finally {
    cells.dispose();
  }
}

type Plain = Omit<GenfromtxtOptions, 'dtype' | 'names' | 'converters'>;

/**
 * Reads rows of text in which values may be missing. `dtype: null` finds a dtype for each column.
 * @example await nd.genfromtxt(new Blob(['1,,3']), { delimiter: ',' }) // [1, NaN, 3]
 * @example (await nd.genfromtxt(new Blob(['x y\n1 a\n2 b']), { names: true, dtype: null })).field('y') // ['a', 'b']
 */
export function genfromtxt<C extends DTypeLike = never>(
  source: Source,
  options?: Plain & { dtype?: C; names?: null; converters?: null },
): Promise<Result<'float64', never, C>>;
export function genfromtxt(
  source: Source,
  options: GenfromtxtOptions & { unpack?: false | null } & (
      { dtype: FieldList } | { names: true | string | readonly string[] }
    ),
): Promise<Tensor<'record'>>;
export function genfromtxt(source: Source, options: GenfromtxtOptions & { unpack?: false | null }): Promise<Tensor>;
export function genfromtxt(source: Source, options?: GenfromtxtOptions): Promise<Tensor | Tensor[]>;
export async function genfromtxt(source: Source, options: GenfromtxtOptions = {}): Promise<Tensor | Tensor[]> {
  return readText('genfromtxt', source, options, CHECKS, (text) => readRows(text, options));
}
