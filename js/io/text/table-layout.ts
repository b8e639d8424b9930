// Finds where a table starts in its file, how its cells are separated, and whether it has a header.
import { FormatError, ValueError } from '../../runtime/errors';
import { fail } from '../../runtime/failure';
import { excerpt } from '../task';
import { Cells, type Dialect, LOADTXT, TABLE, WHOLE_LINES } from './cells';
import { findDelimiters, type Lines, peekLines, Sample, unlessRefused } from './delimiter';
import { checkFieldCount } from './fields';
import type { TextInput } from './input';
import { asList } from './options';
import type { Verdict } from './table-header';
import { Top } from './table-top';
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

/** The first line of an object, or of a list of objects, lists or values. */
const JSON_START = /^[[\s]*(\{\s*"[^"]*"\s*:|[[{]$)|^\[\s*\[|^\[[-\d"][^\])]*,([^\])]*\],?)?$/;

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

function chooseDelimiter(text: TextInput, dialect: Dialect, lines: Lines): string {
  const [first = ''] = lines.values();
  if (JSON_START.test(first)) fail(FormatError, 'this is JSON, not a table: read it with JSON.parse');
  const [delimiter, rival] = findDelimiters(text, dialect);
  if (rival === undefined) return delimiter;
  return fail(
    ValueError,
    `the cells could be separated by ${excerpt(delimiter)} or by ${excerpt(rival || ' ')}: set delimiter`,
  );
}

function decideHeader(
  { sample, hasTypedColumns }: Top,
  row: number,
  verdict: Verdict,
  { names }: TableOptions,
): boolean {
  const texts = (): string[] => sample.cells.texts(row);
  // Whoever gives names has usually no header, so the mere custom that text has one must not cost a row.
  if (names && !hasTypedColumns) return texts().every((text, i) => text.toLowerCase() === names[i]?.toLowerCase());
  if (verdict !== 'doubt') return verdict === 'header';
  return fail(
    ValueError,
    `line ${sample.cells.line(row)} could be a header or a row of data (${excerpt(texts().join(', '))}): set header to true or false`,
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
  const lines = peekLines(text, dialect);
  const delimiter = options.delimiter ?? preface.delimiter ?? chooseDelimiter(text, dialect, lines);
  dialect.delimiter = delimiter === ' ' ? '' : delimiter;

  const sample = new Sample(withoutSkipped(text.peek(dialect), options), missing);
  const { cells } = sample;
  if (cells.length === 0) fail(FormatError, 'the file has no rows');
  const top = new Top(sample, lines, dialect.delimiter);
  const start = findsStart ? top.findStart() : 0;
  checkFieldCount(cells.count(start));
  const layout = { dialect, firstLine: cells.line(start), hasHeader: false, width: sample.width };
  if (options.header === false) return layout;
  const verdict = top.judge(start);
  if (options.header == null) top.refuseSecondHeader(start, verdict === 'header');
  const hasHeader = options.header ?? decideHeader(top, start, verdict, options);
  if (!hasHeader || verdict === 'data') {
    const names = top.spacedNames(start) ?? unlessRefused(() => Cells.ofLine(preface.comment ?? '', dialect));
    if (names?.length === sample.width) return { ...layout, names };
    if (!hasHeader) return layout;
    top.refuseUnevenHeader(start);
  }
  return { ...layout, hasHeader, width: cells.count(start), names: cells.texts(start) };
}
