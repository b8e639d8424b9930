// Finds what separates the cells of a file, from its first rows.
import { scope } from '../../core/scope';
import { ValueError } from '../../runtime/errors';
import { type Cells, type Dialect, LOADTXT, range, TABLE, WHOLE_LINES } from './cells';
import type { TextInput } from './input';
import { kindOf, MISSING, USUAL_MISSING } from './traits';

/** Of two that fit equally well, the earlier is taken. '' is any run of white space. */
const CANDIDATES = ['\t', ';', '|', ',', ''];
/** The columns that are looked at to judge the layout of a table. */
const SAMPLE_COLUMNS = 200;

/** The most lines of a title above a single column. */
const TITLE_LINES = 2;

/** The first rows of a table. */
export class Sample {
  readonly counts: number[];
  /** The commonest number of cells in a row that has several, or else 1. */
  readonly width: number = 1;
  /** For each row, the kinds of its first cells; see `kindOf`. */
  readonly kinds: number[][];

  constructor(
    readonly cells: Cells,
    missing: readonly string[] = USUAL_MISSING,
  ) {
    this.counts = range(cells.length).map((row) => cells.count(row));
    const rowsWith = (width: number): number => (width > 1 ? this.counts.filter((count) => count === width).length : 0);
    // In a tie the later row wins, since titles come first.
    for (const count of this.counts) if (count > 1 && rowsWith(count) >= rowsWith(this.width)) this.width = count;
    const traits = cells.traits(range(Math.min(this.width, SAMPLE_COLUMNS)), missing).tolist() as number[][];
    this.kinds = traits.map((row) => row.map(kindOf));
  }
}

/** The start of each of the first lines, by its number. */
export type Lines = Map<number, string>;

export function peekLines(text: TextInput, { comments }: Pick<Dialect, 'comments'>): Lines {
  const cells = text.peek({ reader: LOADTXT, delimiter: WHOLE_LINES, comments });
  const rows = cells.read([0], 'U2000', { reader: LOADTXT }).tolist() as string[][];
  return new Map(rows.map(([line], row) => [cells.line(row), line.trim()]));
}

/** Whether a line has the delimiter only as a sentence would: as single spaces, or as commas before a space. */
export const isProse = (line = '', delimiter = ''): boolean =>
  delimiter === '' ? !/\s\s|[\t"]/.test(line) : delimiter === ',' && !/,(?! )|"/.test(line);

interface Fit {
  delimiter: string;
  sample: Sample;
  /** The rows that have the usual number of cells. */
  regular: number;
  /** The share of their cells that are numbers, dates or bools. */
  typed: number;
  /** Whether the rows are all split, but too unevenly for a table. If nothing else fits, that fault is reported. */
  isRagged: boolean;
}

const isTyped = (kind: number): boolean => kind !== 0 && kind !== MISSING;

/** Undefined if the delimiter does not make a table of the rows. */
function fitOf(delimiter: string, sample: Sample, lines: Lines): Fit | undefined {
  const { cells, counts, width, kinds } = sample;
  if (width === 1) return undefined;
  const rows = kinds.filter((_, row) => counts[row] === width);
  const present = rows.flat().filter((kind) => kind !== MISSING);
  const typed = present.filter(isTyped).length / Math.max(present.length, 1);
  const isWords = typed <= 0.5 && counts.every((_, row) => isProse(lines.get(cells.line(row)), delimiter));
  // One name directly above "Smith, John" or "12 Main St" is no title, unless a header follows it.
  const isNamed = counts[0] === 1 && cells.line(1) === cells.line(0) + 1 && (typed === 0 || kinds[1].some(isTyped));
  if (isWords && (isNamed || (delimiter === '' && typed === 0))) return undefined;
  const isMost = rows.length > counts.length / 2;
  const hasValues = typed > 0 && (isMost || counts.slice(-2).every((count) => count === width));
  // Words alone are more likely a column of text, unless every line has as many.
  const fits = hasValues || (delimiter === '' ? rows.length === counts.length : isMost || counts[0] === width);
  const isRagged = !fits && !counts.includes(1) && (delimiter === '' ? typed > 0.5 : !isWords);
  return fits || isRagged ? { delimiter, sample, regular: rows.length, typed, isRagged } : undefined;
}

/** Undefined if the work fails because of what is in the file, unless that is beyond a limit. */
export function unlessRefused<R>(work: () => R): R | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof ValueError && !/ limit of \d+( MiB)?$/.test(error.message)) return undefined;
    throw error;
  }
}

/** The delimiters that suit the file best: WHOLE_LINES if it has one column, and two if the file does not decide. */
export function findDelimiters(text: TextInput, dialect: Omit<Dialect, 'reader'>): string[] {
  return scope(() => {
    const sampleFor = (delimiter: string): Sample =>
      new Sample(text.peek({ ...dialect, reader: TABLE, delimiter, strips: true }));
    const lines = peekLines(text, dialect);
    const all = CANDIDATES.flatMap((own) => unlessRefused(() => fitOf(own, sampleFor(own), lines)) ?? []);
    const fits = all.every(({ isRagged }) => isRagged) ? all : all.filter(({ isRagged }) => !isRagged);
    const isAligned = [...lines.values()].every((line) => /\S {2,}\S/.test(line));
    const most = Math.max(...fits.map(({ regular }) => regular));
    const score = ({ regular, typed }: Fit): number => regular / most + typed / 2;
    // White space also fits where there are tabs, or spaces after a comma, but it loses empty cells and splits text.
    const [best, next] = fits
      .filter((fit) => fit.delimiter !== '' || fits.every((other) => other === fit || beats(fit, other, isAligned)))
      .sort((a, b) => score(b) - score(a));
    if (!best) return [WHOLE_LINES];
    const whole = unlessRefused(() => sampleFor(WHOLE_LINES));
    if (whole && isOneColumn(whole, best.sample)) return [WHOLE_LINES];
    const isTie = next && best.delimiter !== '\t' && score(next) === score(best);
    return isTie ? [best.delimiter, next.delimiter] : [best.delimiter];
  });
}

/** One name above values such as "1,5" or "2024-01-31 12:00" makes one column, whatever title is above it. */
function isOneColumn(whole: Sample, { cells, counts }: Sample): boolean {
  const name = Math.max(whole.kinds.map(([kind]) => kind).lastIndexOf(0), 0);
  const isSplit = counts.some((count, row) => count > 1 && cells.line(row) === whole.cells.line(name));
  return (
    !isSplit &&
    name < whole.kinds.length - 1 &&
    whole.kinds.slice(0, name).every(([kind]) => kind === 0) &&
    name <= TITLE_LINES
  );
}

/** Whether white space suits the file better than another delimiter that also fits. */
function beats(spaces: Fit, other: Fit, isAligned: boolean): boolean {
  if (spaces.regular > 2 * other.regular) return true;
  // Cells between tabs often hold spaces, so it takes more to show that a tab is just another space.
  const margin = other.delimiter === '\t' && !isAligned ? 0.5 : 0;
  return spaces.regular >= other.regular && spaces.typed > other.typed + margin;
}

/** For loadtxt and genfromtxt: a comma, semicolon or tab, if the file is a table with one of them. */
export function findUsualDelimiter(text: TextInput, dialect: Omit<Dialect, 'reader'>): string | undefined {
  const [delimiter, rival] = findDelimiters(text, dialect);
  return rival === undefined && [',', ';', '\t'].includes(delimiter) ? delimiter : undefined;
}
