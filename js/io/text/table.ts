import { isOptions } from '../../core/binding';
import { scope } from '../../core/scope';
import type { Tensor } from '../../core/tensor';
import { ValueError } from '../../runtime/errors';
import { fail } from '../../runtime/failure';
import { excerpt } from '../task';
import type { Source } from '../types';
import { type Cells, range, WHOLE_LINES } from './cells';
import { checkFieldCount, dtypeOf, packRecords } from './fields';
import { readText, type TextInput } from './input';
import { tableNames } from './names';
import * as is from './options';
import { type Column, TableReader } from './table-columns';
import { findLayout, type Layout, withoutSkipped } from './table-layout';
import { USUAL_MISSING } from './traits';
import type { TableOptions } from './types';

const CHECKS = {
  delimiter: is.either(is.MARK, is.oneOf(WHOLE_LINES)),
  quotechar: is.MARK,
  comments: is.oneOrMore(is.MARK),
  skiprows: is.oneOrMore(is.COUNT),
  skipFooter: is.COUNT,
  maxRows: is.COUNT,
  header: is.BOOLEAN,
  names: is.listOf(is.STRING),
  usecols: is.oneOrMore(is.either(is.INTEGER, is.STRING)),
  dtype: is.either(is.STRING, is.byColumn(is.STRING)),
  decimal: is.oneOf('.', ','),
  dayfirst: is.BOOLEAN,
  yearfirst: is.BOOLEAN,
  missingValues: is.oneOrMore(is.either(is.STRING, is.NUMBER)),
  padRows: is.BOOLEAN,
};

/** The number of columns, without those at the end that have neither a name nor a value. Every row must have them. */
function checkedWidth(cells: Cells, layout: Layout, { names, padRows }: TableOptions): number {
  const most = names?.length ?? layout.width;
  let width = names?.length ?? layout.names?.reduce((used, name, i) => (name ? i + 1 : used), 0) ?? 0;
  const refuse = (row: number, count: number, expected: number, advice: string): never =>
    fail(
      ValueError,
      `the number of cells on line ${cells.line(row)} is ${count}, but the table has ${expected} columns: ${advice}`,
    );
  for (let row = 0; row < cells.length; row++) {
    if (cells.filled(row) > most)
      refuse(row, cells.filled(row), most, 'put quotes round a cell that holds the delimiter, or set names');
    width = Math.max(width, cells.filled(row));
  }
  for (let row = 0; row < cells.length && !padRows; row++) {
    if (cells.count(row) >= width) continue;
    refuse(
      row,
      cells.count(row),
      width,
      'set padRows if its last cells are empty, or skiprows or skipFooter to leave it out',
    );
  }
  return Math.max(width, 1);
}

/** A row of totals would count twice in every sum. */
function refuseTotals(cells: Cells): void {
  const last = cells.length - 1;
  const isTotal = (row: number): boolean => /^(grand )?totals?:?$/i.test(cells.texts(row, [0])[0]);
  if (last < 2 || !isTotal(last) || range(Math.min(last, 100)).some((above) => isTotal(last - 1 - above))) return;
  fail(
    ValueError,
    `line ${cells.line(last)} looks like a row of totals: set skipFooter to 1 to leave it out, or to 0 to keep it`,
  );
}

function chooseColumns(names: string[], { usecols, dtype }: TableOptions): Column[] {
  const places = new Map(names.map((name, place) => [name, place]));
  const placeOf = (option: string, key: string | number): number => {
    const isPlace = typeof key === 'number' || (option === 'dtype' && !places.has(key) && /^-?\d+$/.test(key));
    const place = places.get(isPlace ? names.at(Number(key))! : key);
    if (place !== undefined) return place;
    return fail(
      ValueError,
      `${option} has ${excerpt(String(key))}, which is none of the columns ${excerpt(names.join(', '))}`,
    );
  };
  const dtypes = new Map(
    Object.entries(isOptions(dtype) ? dtype : {}).map(([key, own]) => [placeOf('dtype', key), own]),
  );
  return (usecols == null ? range(names.length) : is.asList(usecols).map((key) => placeOf('usecols', key))).map(
    (place) => {
      const own = typeof dtype === 'string' ? dtype : dtypes.get(place);
      return { place, name: names[place], dtype: own === undefined ? undefined : dtypeOf(own) };
    },
  );
}

function readRecords(rows: Cells, layout: Layout, missing: string[], options: TableOptions): Tensor<'record'> {
  const { maxRows, skipFooter } = options;
  const body = withoutSkipped(rows, options).slice(layout.hasHeader ? 1 : 0);
  const cells = body.slice(0, maxRows ?? body.length - (skipFooter ?? 0));
  if (skipFooter == null && maxRows == null) refuseTotals(cells);
  const width = checkedWidth(cells, layout, options);
  checkFieldCount(width);
  const columns = chooseColumns(tableNames(options.names ?? layout.names ?? [], width), options);
  const values = new TableReader(cells, columns, missing, options, layout.dialect.delimiter).read();
  return packRecords(
    values,
    columns.map(({ name }) => ({ name, shape: [] })),
  );
}

async function readTable(text: TextInput, options: TableOptions): Promise<Tensor<'record'>> {
  const { task } = text;
  const { skiprows, maxRows, skipFooter, missingValues } = options;
  if (maxRows != null && skipFooter) task.fail(ValueError, 'maxRows cannot go with skipFooter');
  const missing = missingValues == null ? USUAL_MISSING : ['', ...is.asList(missingValues).map(String)];
  const skipped = typeof skiprows === 'number' ? [] : (skiprows ?? []);
  if (typeof skiprows === 'number') text.firstLine += skiprows;
  await text.readAhead(['#']);
  const layout = task.run(() => scope(() => findLayout(text, missing, options)));
  text.firstLine = layout.firstLine;
  const rows = await text.readAll(layout.dialect, (maxRows ?? Infinity) + skipped.length + (layout.hasHeader ? 1 : 0));
  try {
    return task.run(() => scope(() => readRecords(rows, layout, missing, options)));
  } finally {
    rows.dispose();
  }
}

/**
 * Reads a CSV or a similar table into records, with a field for each column. The delimiter, the header and the dtypes
 * are found. Where the file can be read in two ways, the error names the option that settles it.
 * @example (await nd.loadTable(new Blob(['city;rain\nOslo;1,5\nRome;']))).field('rain') // [1.5, NaN]
 */
export async function loadTable(source: Source, options: TableOptions = {}): Promise<Tensor<'record'>> {
  return readText('loadTable', source, options, CHECKS, (text) => readTable(text, options));
}
