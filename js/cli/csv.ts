// Writes tensors as the columns of a CSV file that is safe to open in a spreadsheet.
import { rename, rm, writeFile } from 'node:fs/promises';
import * as nd from 'ndwasm';
import { sizeOf } from '../inspect/blocks';
import { isNumeric } from '../inspect/dtypes';

const CELLS_AT_ONCE = 2 ** 16;

/** A spreadsheet runs a cell that starts so as a formula, quoted or not. The last four signs are full-width. */
const FORMULA = /^(\s*[=+\-@\uFF1D\uFF0B\uFF0D\uFF20]|[\t\r])/;
/** Whatever a reader could take for a delimiter, a comment or JSON. */
const NEEDS_QUOTES = /[",;|\s]|^[#[{]/;

function cellOf(text: string): string {
  const inert = FORMULA.test(text) ? `'${text}` : text;
  return NEEDS_QUOTES.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** A tensor with a row of the file for each place on its first axis, and a column for each of the other elements. */
export type Columns = [name: string | undefined, values: nd.Tensor];

const widthOf = (values: nd.Tensor): number => sizeOf(values.shape.slice(1));
const namesUpTo = (width: number): string[] => Array.from({ length: width }, (_, i) => `f${i}`);

function rowsOf(values: nd.Tensor): string[][] {
  const matrix = values.reshape([values.shape[0], widthOf(values)]);
  const rows = (/^[US]/.test(values.dtype) ? matrix : matrix.astype('str')).tolist() as string[][];
  return isNumeric(values.dtype) ? rows : rows.map((row) => row.map(cellOf));
}

function* textOf(parts: Columns[], delimiter: string): Generator<string> {
  // A row of one empty cell would be an empty line, which readers skip.
  const lineOf = (cells: string[]): string => `${cells.join(delimiter) || '""'}\n`;
  const names = parts.flatMap(([name, values]) => {
    // A first row of text would be read back as the header, so text gets the names that mean "no name" to loadTable.
    if (name === undefined) return /^([US]|complex|timedelta)/.test(values.dtype) ? namesUpTo(widthOf(values)) : [];
    return values.ndim === 1 ? name : Array.from({ length: widthOf(values) }, (_, i) => `${name}[${i}]`);
  });
  if (names.length > 0) yield lineOf(names.map(cellOf));
  const step = Math.ceil(CELLS_AT_ONCE / parts.reduce((width, [, values]) => width + widthOf(values), 1));
  for (let start = 0; start < parts[0][1].shape[0]; start += step) {
    const blocks = nd.scope(() => parts.map(([, values]) => rowsOf(values.get(`${start}:${start + step}`))));
    yield blocks[0].map((_, row) => lineOf(blocks.flatMap((block) => block[row]))).join('');
  }
}

/** The file appears whole or not at all. Numbers have the fewest digits that give them back. */
export async function writeCsv(path: string, parts: Columns[], delimiter: string): Promise<void> {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    await writeFile(draft, textOf(parts, delimiter), { flag: 'wx' });
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}
