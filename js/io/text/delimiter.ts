// Finds what separates the cells of a file, from its first rows.
import { scope } from '../../core/scope';
import { ValueError } from '../../runtime/errors';
import { type Cells, type Dialect, range, TABLE, WHOLE_LINES } from './cells';
import type { TextInput } from './input';
import { kindOf, MISSING, USUAL_MISSING } from './traits';

/** Of two that fit equally well, the earlier is taken. '' is any run of white space. */
const CANDIDATES = ['\t', ';', '|', ',', ''];
/** The columns that are looked at to judge the layout of a table. */
const SAMPLE_COLUMNS = 200;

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

interface Fit {
  delimiter: string;
  /** The rows that have the usual number of cells. */
  regular: number;
  /** The share of their cells that are numbers, dates or bools. */
  typed: number;
  splitsFirstRow: boolean;
}

const isTyped = (kind: number): boolean => kind !== 0 && kind !== MISSING;

/** Undefined if the delimiter does not make a table of the rows. */
function fitOf(delimiter: string, { counts, width, kinds }: Sample): Fit | undefined {
  const rows = kinds.filter((_, row) => counts[row] === width);
  const present = rows.flat().filter((kind) => kind !== MISSING);
  const typed = present.filter(isTyped).length / Math.max(present.length, 1);
  const isMost = rows.length > counts.length / 2;
  const hasValues = typed > 0 && (isMost || counts.slice(-2).every((count) => count === width));
  // Words alone are more likely a column of text, unless every line has as many.
  const fits = hasValues || (delimiter === '' ? rows.length === counts.length : isMost || counts[0] === width);
  return width > 1 && fits ? { delimiter, regular: rows.length, typed, splitsFirstRow: counts[0] > 1 } : undefined;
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
    const fits = CANDIDATES.flatMap((delimiter) => unlessRefused(() => fitOf(delimiter, sampleFor(delimiter))) ?? []);
    const most = Math.max(...fits.map(({ regular }) => regular));
    const score = ({ regular, typed }: Fit): number => regular / most + typed / 2;
    // White space also fits where there are tabs, or spaces after a comma, but it loses empty cells and splits text.
    const [best, next] = fits
      .filter((fit) => fit.delimiter !== '' || fits.every((other) => other === fit || beats(fit, other)))
      .sort((a, b) => score(b) - score(a));
    if (!best) return [WHOLE_LINES];
    // One name above values such as "1,5" or "2024-01-31 12:00" makes one column.
    const lines = best.splitsFirstRow ? undefined : unlessRefused(() => sampleFor(WHOLE_LINES));
    if (lines?.kinds.slice(1).every(([kind]) => kind !== 0)) return [WHOLE_LINES];
    const isTie = next && best.delimiter !== '\t' && score(next) === score(best);
    return isTie ? [best.delimiter, next.delimiter] : [best.delimiter];
  });
}

/** Whether white space suits the file better than another delimiter that also fits. */
function beats(spaces: Fit, other: Fit): boolean {
  if (spaces.regular > 2 * other.regular) return true;
  return other.delimiter !== '\t' && spaces.regular >= other.regular && spaces.typed > other.typed;
}

/** For loadtxt and genfromtxt: a comma, semicolon or tab, if the file is a table with one of them. */
export function findUsualDelimiter(text: TextInput, dialect: Omit<Dialect, 'reader'>): string | undefined {
  const [delimiter, rival] = findDelimiters(text, dialect);
  return rival === undefined && [',', ';', '\t'].includes(delimiter) ? delimiter : undefined;
}
