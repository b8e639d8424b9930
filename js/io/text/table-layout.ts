// Finds where a table starts in its file, how its cells are separated, and whether it has a header.
import { FormatError, ValueError } from '../../runtime/errors';
import { fail } from '../../runtime/failure';
import { excerpt } from '../task';
import { Cells, type Dialect, LOADTXT, range, TABLE, WHOLE_LINES } from './cells';
import { findDelimiters, Sample, unlessRefused } from './delimiter';
import { checkFieldCount } from './fields';
import type { TextInput } from './input';
import { asList } from './options';
import { BOOL, DATE, MISSING, NUMBER } from './traits';
import type { TableOptions } from './types';

export interface Layout {
  dialect: Dialect;
  /** The line of the header, or else of the first row. */
  firstLine: number;
  hasHeader: boolean;
  /** The names in the header or in a comment, if there are any. */
  names?: string[];
  /** The most cells that a row may have, not counting empty ones at its end. */
  width: number;
}

/** A further row of names or units is looked for in this many rows below the first. */
const HEADER_ROWS = 8;

/**
 * Skips the comments at the top, and Excel's "sep=;". Gives the delimiter that this names and the last comment, in
 * which np.savetxt puts its header.
 */
function skipPreface(text: TextInput): { delimiter?: string; comment?: string } {
  const lines = text.peek({ reader: LOADTXT, delimiter: WHOLE_LINES }, Infinity);
  const found: { delimiter?: string; comment?: string } = {};
  for (let row = 0; row < lines.length; row++) {
    const [line] = lines.texts(row);
    if (/\0[^\0]\0/.test(line))
      fail(
        FormatError,
        `line ${lines.line(row)} has NUL characters: if this is text, set encoding to that of the file, such as 'utf-16'`,
      );
    const [, delimiter, comment] = /^"?sep=(.)"?\1*$|^#+(?: |$)(.*)/i.exec(line) ?? [];
    if (delimiter === undefined && comment === undefined) break;
    Object.assign(found, delimiter ? { delimiter } : { comment });
    text.firstLine = lines.line(row) + 1;
  }
  return found;
}

/** Judges the rows at the top of a sample by how they differ from those further down. */
class Top {
  /** The kind of value in each column, or 0 for text. */
  private readonly columnKinds: number[];
  private readonly hasTypedColumns: boolean;

  constructor(private readonly sample: Sample) {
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

  /** How many of a row's cells in the typed columns are of the column's kind, and how many are something else. */
  private compare(row: number): { values: number; labels: number } {
    const matches = this.columnKinds.flatMap((kind, column) => {
      const own = this.sample.kinds[row][column];
      return kind === 0 || own === MISSING ? [] : own === kind;
    });
    const values = matches.filter(Boolean).length;
    return { values, labels: matches.length - values };
  }

  /** Whether the row has labels in the typed columns, and nothing else. */
  private isLabels(row: number, fewest = 1): boolean {
    const { values, labels } = this.compare(row);
    return values === 0 && labels >= fewest;
  }

  private followsGap(row: number): boolean {
    return row > 0 && this.sample.cells.line(row) > this.sample.cells.line(row - 1) + 1;
  }

  /** The first row that is not a title or a note above the table. */
  findStart(splitsAtSpaces: boolean): number {
    const { counts, width } = this.sample;
    const first = Math.max(counts.indexOf(width), 0);
    // A faulty row of the table must not pass for a title, so that its fault is reported.
    const faulty = range(first).find((row) => this.mayBelong(row, first, splitsAtSpaces));
    return faulty ?? this.belowPaddedTitles(first);
  }

  /** Whether a row with an odd number of cells may be data, or the header of the rows from `first` on. */
  private mayBelong(row: number, first: number, splitsAtSpaces: boolean): boolean {
    const { counts, width, kinds } = this.sample;
    if (this.isLabels(first)) return false;
    if (kinds[row][0] !== 0) return true;
    if (this.followsGap(first)) return false;
    if (!this.hasTypedColumns && counts.filter((count) => count === width).length <= counts.length / 2) return true;
    const isNear = Math.abs(counts[row] - width) === 1;
    return counts[row] > 1 && (splitsAtSpaces || !this.hasTypedColumns ? isNear && row === first - 1 : true);
  }

  /** A spreadsheet pads a title to the full width. It has one or two cells of text, and the header has clearly more. */
  private belowPaddedTitles(first: number): number {
    const { cells, width, kinds } = this.sample;
    let [header, most] = [first, 0];
    for (let row = first + 1; row + 1 < cells.length && kinds[row - 1][0] === 0; row++) {
      most = Math.max(most, cells.filled(row - 1));
      if (most > 2) break;
      const hasGap = this.followsGap(row);
      const isFuller = cells.filled(row) > (hasGap || most === 1 ? most : most + 1);
      if (this.isLabels(row) ? isFuller || (hasGap && width === 1 && row === 1) : isFuller && !this.hasTypedColumns)
        header = row;
    }
    return header;
  }

  /** Whether a row names the columns below it. Above columns of text alone, a row of text is taken to. */
  isHeader(row: number): boolean {
    const { values, labels } = this.compare(row);
    if (labels > 0) return true;
    if (values === 0) return !this.hasTypedColumns && this.sample.kinds[row].includes(0);
    return values > 1 && this.hasNumbersAsNames(row);
  }

  /** Years, or the 0, 1, 2 that pandas writes, above columns whose values look quite different. */
  private hasNumbersAsNames(row: number): boolean {
    const { cells, kinds, width } = this.sample;
    if (row + 1 === cells.length || cells.count(row) !== width || cells.count(row + 1) !== width) return false;
    const columns = range(kinds[row].length).filter((column) => kinds[row][column] === NUMBER);
    const [names, below] = [row, row + 1].map((own) => cells.texts(own, columns));
    const isYear = (cell: string): boolean => /^(19|20)\d\d$/.test(cell);
    if (names.length > 1 && kinds[row][0] === 0 && names.every(isYear) && !below.some(isYear)) return true;
    return (
      names.length > 1 &&
      names.every((name, i) => name === String(i)) &&
      (kinds[row][0] === MISSING || below.every((cell) => /[.,]/.test(cell)))
    );
  }

  /** A second header would turn every column into text. */
  refuseSecondHeader(header: number): void {
    const { cells, kinds, width } = this.sample;
    for (let row = header + 1; row < Math.min(cells.length, header + HEADER_ROWS); row++) {
      // One label may be a faulty cell of data, unless the row is set off or has nothing else.
      const isBare = width > 1 && kinds[row].filter((kind) => kind !== MISSING).length === 1;
      if (!this.isLabels(row, this.followsGap(row) || (isBare && row === header + 1) ? 1 : 2)) continue;
      const [line, shown] = [cells.line(row), excerpt(cells.texts(row).join(', '))];
      fail(
        ValueError,
        `line ${line} looks like a second header or a row of units (${shown}): set skiprows to ${line - 1} to start there, or to [${line - 1}] to leave it out, or header to true to keep it as data`,
      );
    }
  }
}

function chooseDelimiter(text: TextInput, dialect: Dialect): string {
  const [delimiter, rival] = findDelimiters(text, dialect);
  if (rival === undefined) return delimiter;
  return fail(
    ValueError,
    `the cells could be separated by ${excerpt(delimiter)} or by ${excerpt(rival || ' ')}: set delimiter`,
  );
}

/** Without the rows that a list in `skiprows` names. */
export function withoutSkipped(cells: Cells, { skiprows }: TableOptions): Cells {
  if (!Array.isArray(skiprows)) return cells;
  const skipped = new Set(skiprows);
  return cells.filter((row) => !skipped.has(cells.line(row) - 1));
}

/** It makes tensors, and so belongs in a scope. */
export function findLayout(text: TextInput, missing: readonly string[], options: TableOptions): Layout {
  const { quotechar = '"', skiprows, comments } = options;
  const findsStart = typeof skiprows !== 'number';
  const preface = findsStart ? skipPreface(text) : {};
  const dialect: Dialect = { reader: TABLE, comments: asList(comments), quote: quotechar ?? '', strips: true };
  const delimiter = options.delimiter ?? preface.delimiter ?? chooseDelimiter(text, dialect);
  dialect.delimiter = delimiter === ' ' ? '' : delimiter;

  const sample = new Sample(withoutSkipped(text.peek(dialect), options), missing);
  const { cells } = sample;
  if (cells.length === 0) fail(FormatError, 'the file has no rows');
  const top = new Top(sample);
  const start = findsStart ? top.findStart(dialect.delimiter === '') : 0;
  checkFieldCount(cells.count(start));
  const hasHeader = options.header ?? top.isHeader(start);
  if (options.header == null) top.refuseSecondHeader(start);
  const layout = {
    dialect,
    firstLine: cells.line(start),
    hasHeader,
    width: hasHeader ? cells.count(start) : sample.width,
  };
  if (hasHeader) return { ...layout, names: cells.texts(start) };
  const names = options.header == null ? unlessRefused(() => Cells.ofLine(preface.comment ?? '', dialect)) : undefined;
  return names?.length === layout.width ? { ...layout, names } : layout;
}
