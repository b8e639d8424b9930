// Turns an error, which speaks to a programmer, into words for a visitor.
import * as nd from 'ndwasm';
import { explain, plural, printable } from '../../js/inspect/text';
import { nameOf } from '../origins';
import type { Origin, Problem, Request } from '../protocol';
import { NUMERIC_DTYPES, type TableChoice } from '../readings';

const RAW_BYTES = /dtype '\W?[a-z](\d+)' does not say what its bytes mean/i;
/** How a reader names the option that would settle a doubt about a table. */
const TABLE_ADVICE = /[:;] [^:;]*\bset \w+.*/;
const TABLE_DOUBTS: [RegExp, TableChoice[]][] = [
  [/or yearfirst/, ['day first', 'month first', 'year first']],
  [/set dayfirst/, ['day first', 'month first']],
  [/set decimal/, ['decimal point', 'decimal comma']],
  [/set delimiter/, ['commas', 'semicolons', 'tabs', 'spaces']],
  [/set padRows/, ['pad short rows']],
  [/set skipFooter/, ['drop the last row', 'keep the last row']],
  [/or header to true/, ['keep it as data']],
  [/or header to false/, ['no header']],
  [/set header/, ['a header', 'no header']],
];
const FORMATS = 'The viewer opens .npy, .npz, safetensors, pickle and CSV files';

const REWORDINGS: [RegExp, string][] = [
  // The browsers' messages for a request that failed on the network or was blocked by CORS.
  [
    /.*(Failed to fetch|NetworkError|Load failed).*/,
    'the server cannot be reached, or does not let other sites read the file (CORS)',
  ],
  [/.*the file has changed since it was opened/, 'the file has changed since it was opened. Open it again'],
  [/: for a table, use loadTable.*/, '. If it is a table, let its name end in .csv'],
  [/: (use|give its folder to) openZarr.*/, `. ${FORMATS}`],
  [/\b(an HDF5 file|something that starts with .*)/, `$&. ${FORMATS}`],
  [/: read it with loadObject/, ''],
];

/** A browser refuses to read a file that has changed since it was picked, and each has another error for that. */
const isRefusedRead = (error: unknown): boolean =>
  error instanceof DOMException || (error instanceof Error && error.cause instanceof DOMException);

const mayBePath = (origin: Origin): boolean => 'url' in origin && !/^https?:/i.test(origin.url);

/** The first line, without the call and the file that it starts with. */
const reasonOf = (line: string, origin: Origin): string =>
  explain(line, nameOf(origin)).replace(/^https?:\/\/\S*: /, '');

function askForDType(bytes: number, request: Request): Problem {
  const fitting = NUMERIC_DTYPES.filter((dtype) => nd.scope(() => nd.zeros([0], dtype).itemsize) === bytes);
  return {
    message: `the file does not say what its items of ${plural(bytes, 'byte')} are. Read them as:`,
    remedies: [...fitting, `S${bytes}`].map((voidAs) => ({ label: voidAs, request: { ...request, voidAs } })),
  };
}

function askAboutTable(reason: string, request: Request): Problem {
  const [, choices = []] = TABLE_DOUBTS.find(([advice]) => advice.test(reason)) ?? [];
  const remedies = choices.map((label) => ({
    label,
    request: { ...request, table: [...(request.table ?? []), label] },
  }));
  const next = remedies.length > 0 ? 'Choose how to read it:' : 'Mend the file, and open it again';
  return { message: `${reason.replace(TABLE_ADVICE, '')}. ${next}`, remedies };
}

function diagnose(error: unknown, request: Request): Problem {
  const { origin } = request;
  if ('file' in origin && isRefusedRead(error)) {
    return { message: 'the file has changed or moved since it was picked, or may not be read. Open it again' };
  }
  const [first, ...marked] = (error instanceof Error ? error.message : String(error)).split('\n');
  const reason = reasonOf(first, origin);
  const raw = RAW_BYTES.exec(reason);
  if (raw) return askForDType(Number(raw[1]), request);
  if (first.startsWith('loadTable') && TABLE_ADVICE.test(reason)) return askAboutTable(reason, request);
  let message = REWORDINGS.reduce((text, [pattern, words]) => text.replace(pattern, words), reason);
  if (mayBePath(origin) && /HTTP 40\d|HTML|web address/.test(reason)) {
    message += '. A web address starts with https://. For a file on this computer, use “Open a file” or drop it here';
  }
  return { message, excerpt: marked.map((line) => printable(line.slice(4))).join('\n') };
}

export function problemOf(error: unknown, request: Request): Problem {
  const { message, ...rest } = diagnose(error, request);
  return { ...rest, message: `${printable(nameOf(request.origin))}: ${message}${/[.:?]$/.test(message) ? '' : '.'}` };
}
