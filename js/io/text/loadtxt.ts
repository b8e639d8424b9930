import type { DType } from '../../core/dtypes';
import { scope } from '../../core/scope';
import type { Tensor } from '../../core/tensor';
import type { DTypeLike, Result } from '../../core/types';
import { concatenate } from '../../ops/shape';
import { ValueError } from '../../runtime/errors';
import { fail } from '../../runtime/failure';
import type { Source } from '../types';
import { type Cells, type Dialect, LOADTXT, range } from './cells';
import { convertColumn } from './converters';
import { findUsualDelimiter, unlessRefused } from './delimiter';
import { arranged, columnDTypes, type Field, packRecords, parseDType } from './fields';
import { readText, SAMPLE_ROWS, type TextInput } from './input';
import * as is from './options';
import type { Converter, FieldList, LoadtxtOptions } from './types';

const CHECKS = {
  dtype: is.ANYTHING,
  comments: is.oneOrMore(is.MARK),
  delimiter: is.MARK,
  converters: is.either(is.FUNCTION, is.byColumn(is.FUNCTION)),
  skiprows: is.COUNT,
  usecols: is.oneOrMore(is.INTEGER),
  unpack: is.BOOLEAN,
  ndmin: is.oneOf(0, 1, 2),
  maxRows: is.COUNT,
  quotechar: is.MARK,
};

/** Reads pieces of a file, whose first row decides how many columns all must have. */
class ColumnReader {
  private columns?: number[];
  private converters: (Converter | undefined)[] = [];
  private readonly dtypes?: DType[];

  constructor(
    private readonly dtype: DType | Field[],
    private readonly options: LoadtxtOptions,
  ) {
    if (typeof dtype !== 'string') this.dtypes = columnDTypes(dtype);
  }

  /** One matrix, or one for each column if they are not all read alike. Without `converts` no converter is called. */
  read(cells: Cells, converts = true): Tensor[] {
    const columns = (this.columns ??= this.chooseColumns(cells));
    for (let row = 0; row < cells.length && this.options.usecols == null; row++) {
      if (cells.count(row) === columns.length) continue;
      const reason = this.dtypes ? 'the dtype takes' : 'the first row has';
      fail(
        ValueError,
        `the number of columns on line ${cells.line(row)} is ${cells.count(row)}, but ${reason} ${columns.length}; usecols picks some of them`,
      );
    }
    const rules = { reader: LOADTXT };
    if (!this.dtypes && this.converters.length === 0) return [cells.read(columns, this.dtype as DType, rules)];
    return columns.map((column, i) => {
      const dtype = this.dtypes?.[i] ?? (this.dtype as DType);
      const convert = cells.length > 0 && this.converters[i];
      if (!convert) return cells.read([column], dtype, rules);
      return converts ? convertColumn(cells, column, convert).astype(dtype) : cells.read([column], 'U1', rules);
    });
  }

  /** Joins what `read` gave for each piece. */
  join(pieces: Tensor[][]): Tensor {
    const parts = pieces[0].map((first, i) =>
      pieces.length === 1 ? first : concatenate(pieces.map((piece) => piece[i])),
    );
    if (typeof this.dtype !== 'string') return packRecords(parts, this.dtype);
    return parts.length === 1 ? parts[0] : concatenate(parts, 1);
  }

  private chooseColumns(cells: Cells): number[] {
    const { usecols, converters } = this.options;
    const width = cells.length > 0 ? cells.count(0) : 1;
    const columns = usecols == null ? range(this.dtypes?.length ?? width) : is.asList(usecols);
    if (this.dtypes && this.dtypes.length !== columns.length) {
      fail(TypeError, `the dtype takes ${this.dtypes.length} columns, but usecols has ${columns.length}`);
    }
    if (typeof converters === 'function') this.converters = columns.map(() => converters);
    for (const [key, convert] of Object.entries<Converter>((converters ?? {}) as Record<string, Converter>)) {
      const place = usecols == null ? columns.at(Number(key)) : columns.indexOf(Number(key));
      if (!/^-?\d+$/.test(key) || (place === undefined && cells.length > 0)) {
        fail(ValueError, `converters has the key ${key}, which is none of the ${columns.length} columns`);
      }
      if (place !== undefined && place >= 0) this.converters[place] = convert;
    }
    return columns;
  }
}

function dialectOf({ comments = '#', delimiter, quotechar }: LoadtxtOptions): Dialect {
  const marks = [...is.asList(comments), ...is.asList(delimiter), ...is.asList(quotechar)];
  if (new Set(marks).size < marks.length) fail(TypeError, 'comments, delimiter and quotechar must all differ');
  return { reader: LOADTXT, comments: is.asList(comments), delimiter: delimiter ?? '', quote: quotechar ?? '' };
}

async function readRows(text: TextInput, options: LoadtxtOptions): Promise<Tensor | Tensor[]> {
  const { task } = text;
  const [dtype, dialect] = task.run(() => [parseDType(options.dtype ?? 'float64'), dialectOf(options)] as const);
  const maxRows = options.maxRows ?? Infinity;
  text.firstLine += options.skiprows ?? 0;
  if (options.delimiter === undefined) {
    await text.readAhead(dialect.comments);
    const trySpaces = (): number =>
      new ColumnReader(dtype, options).read(text.peek(dialect, Math.min(maxRows, SAMPLE_ROWS)), false).length;
    task.run(() => {
      if (unlessRefused(() => scope(trySpaces)) === undefined) dialect.delimiter = findUsualDelimiter(text, dialect);
    });
  }
  const reader = new ColumnReader(dtype, options);
  const pieces: Tensor[][] = [];
  try {
    await text.read(dialect, maxRows, (cells) => {
      try {
        if (cells.length > 0 || pieces.length === 0) pieces.push(scope(() => reader.read(cells)));
      } finally {
        cells.dispose();
      }
    });
    // The result must be a view of its own, to outlive the pieces.
    return task.run(() => scope(() => arranged(reader.join(pieces).get('...'), options)));
  } finally {
    for (const part of pieces.flat()) part.dispose();
  }
}

/**
 * Reads rows of text that have no missing values. For a file with a header, or with columns of several kinds, see
 * `loadTable`.
 * @example await nd.loadtxt(new Blob(['1 2\n3 4'])) // [[1, 2], [3, 4]]
 * @example await nd.loadtxt(new Blob(['x,y\n1,2\n3,4']), { skiprows: 1, usecols: 1, dtype: 'int32' }) // [2, 4]
 */
export function loadtxt(
  source: Source,
  options: LoadtxtOptions & { dtype: FieldList; unpack: true },
): Promise<Tensor[]>;
export function loadtxt(
  source: Source,
  options: LoadtxtOptions & { dtype: FieldList; unpack?: false },
): Promise<Tensor<'record'>>;
export function loadtxt<C extends DTypeLike = never>(
  source: Source,
  options?: Omit<LoadtxtOptions, 'dtype'> & { dtype?: C | null },
): Promise<Result<'float64', never, C>>;
export function loadtxt(source: Source, options?: LoadtxtOptions): Promise<Tensor | Tensor[]>;
export async function loadtxt(source: Source, options: LoadtxtOptions = {}): Promise<Tensor | Tensor[]> {
  return readText('loadtxt', source, options, CHECKS, (text) => readRows(text, options));
}
