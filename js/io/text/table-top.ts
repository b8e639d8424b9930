// Finds the titles and further headers at the top of a table.
import { ValueError } from '../../runtime/errors';
import { fail } from '../../runtime/failure';
import { excerpt } from '../task';
import { range } from './cells';
import { isProse, type Lines, type Sample } from './delimiter';
import { RowJudge } from './table-header';
import { MISSING } from './traits';

/** A further row of names or units is looked for in this many rows below the first. */
const HEADER_ROWS = 8;

export class Top extends RowJudge {
  constructor(
    sample: Sample,
    private readonly lines: Lines,
    private readonly delimiter: string,
  ) {
    super(sample);
  }

  private lineOf(row: number): string {
    return this.lines.get(this.sample.cells.line(row)) ?? '';
  }

  /** Whether the row stands out from typed columns as their header. */
  private isNames(row: number): boolean {
    return this.isLabels(row) || (this.hasTypedColumns && this.judge(row) === 'header');
  }

  private followsGap(row: number): boolean {
    return row > 0 && this.sample.cells.line(row) > this.sample.cells.line(row - 1) + 1;
  }

  /** The first row that is not a title or a note above the table. */
  findStart(): number {
    const { counts, width } = this.sample;
    const first = Math.max(counts.indexOf(width), 0);
    const named = range(Math.min(counts.length, first + HEADER_ROWS)).find((row) => this.spacedNames(row));
    if (named !== undefined && (named === first || (!this.isLabels(first) && this.isLastLabels(named - 1))))
      return named;
    // A faulty row of the table must not pass for a title, so that its fault is reported.
    const faulty = range(first).find((row) => this.mayBelong(row, first));
    return faulty ?? this.belowFullTitles(this.belowPaddedTitles(first));
  }

  /** Whether a row with an odd number of cells may be data, or the header of the rows from `first` on. */
  private mayBelong(row: number, first: number): boolean {
    const { counts, width, kinds } = this.sample;
    if (this.isNames(first)) return false;
    if (kinds[row][0] !== 0) return true;
    if (this.followsGap(first)) return false;
    if (!this.hasTypedColumns && counts.filter((count) => count === width).length <= counts.length / 2) return true;
    const isNear = Math.abs(counts[row] - width) === 1;
    return counts[row] > 1 && (this.delimiter === '' || !this.hasTypedColumns ? isNear && row === first - 1 : true);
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
      if (
        isFuller ? !this.hasTypedColumns || this.isNames(row) : hasGap && width === 1 && row === 1 && this.isLabels(row)
      )
        header = row;
    }
    return header;
  }

  /** Whether the row has labels, and several rows follow that have none. */
  private isLastLabels(row: number): boolean {
    const below = range(this.sample.cells.length).slice(row + 1);
    const hasLabels = (own: number): boolean => this.compare(own).labels.length > 0;
    return (
      below.length > 1 &&
      this.isLabels(row) &&
      !this.areQuantities(row, this.compare(row).labels) &&
      !below.some(hasLabels)
    );
  }

  /** Above one or two columns, a title such as "My data" or "Sales, 2024" has as many cells as the header. */
  private belowFullTitles(first: number): number {
    const { cells, width, kinds } = this.sample;
    // Above text alone, only a number or date tells a title from a header.
    const isHeader = (row: number): boolean =>
      this.hasTypedColumns ? this.isLastLabels(row) : kinds[first].some((kind) => kind !== 0 && kind !== MISSING);
    const header = range(Math.min(cells.length, first + HEADER_ROWS)).find((row) => row > first && isHeader(row));
    // A unit in brackets stands below the header.
    if (header === undefined || /^[([]/.test(this.lineOf(header))) return first;
    const isWords = (row: number): boolean =>
      width === 1 ? this.lineOf(row).includes(' ') : isProse(this.lineOf(row), this.delimiter);
    const isTitle = (row: number): boolean =>
      cells.count(row) !== width ||
      (isWords(row) && !isWords(header)) ||
      (this.followsGap(header) && !this.isLabels(row));
    return range(header)
      .slice(first)
      .every((row) => kinds[row][0] === 0 && isTitle(row))
      ? header
      : first;
  }

  /** The names just above a first row of data, if spaces both separate and are in them, as in "Time (s)  Volt (V)". */
  spacedNames(row: number): string[] | undefined {
    const { counts, kinds, width } = this.sample;
    if (this.delimiter !== '' || row === 0 || counts[row - 1] <= width || counts[row] !== width) return undefined;
    if (kinds[row - 1][0] !== 0 || this.judge(row) === 'header') return undefined;
    return [/\s{2,}|\t/, /\s+(?![\s([])/]
      .map((gap) => this.lineOf(row - 1).split(gap))
      .find((names) => names.length === width && !names.some((name) => /^[-+.\d]/.test(name)));
  }

  /** With `header: true`, a header that was taken for a title would make names of the first row of data. */
  refuseUnevenHeader(row: number): void {
    const { cells, counts, width } = this.sample;
    if (row === 0 || counts[row - 1] === 1 || this.followsGap(row)) return;
    fail(
      ValueError,
      `line ${cells.line(row - 1)} has ${counts[row - 1]} cells, but the table has ${width} columns: set skiprows to ${cells.line(row) - 1} if it is a title, or else names in place of header`,
    );
  }

  /** A second header would turn every column into text. */
  refuseSecondHeader(header: number, hasHeader: boolean): void {
    const { cells, kinds, width } = this.sample;
    for (let row = header + 1; row < Math.min(cells.length, header + HEADER_ROWS); row++) {
      // One label may be a faulty cell of data, unless the row is set off, has nothing else or may follow a title.
      const isBare = width > 1 && kinds[row].filter((kind) => kind !== MISSING).length === 1;
      const mayFollowTitle =
        (!hasHeader || width <= 2 || this.delimiter === '' || cells.filled(header) < width) && this.isLastLabels(row);
      if (!this.isLabels(row, this.followsGap(row) || (row === header + 1 && (isBare || mayFollowTitle)) ? 1 : 2))
        continue;
      const [line, shown] = [cells.line(row), excerpt(cells.texts(row).join(', '))];
      fail(
        ValueError,
        `line ${line} looks like a second header or a row of units (${shown}): set skiprows to ${line - 1} to start there, or to [${line - 1}] to leave it out, or header to ${hasHeader} to keep it as data`,
      );
    }
  }
}
