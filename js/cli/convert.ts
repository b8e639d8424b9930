import { extname } from 'node:path';
import * as nd from 'ndwasm';
import { type ArrayFile, membersOf } from '../inspect/array-file';
import { leafFields } from '../inspect/dtypes';
import { formatShape } from '../inspect/text';
import { type Columns, writeCsv } from './csv';
import { blaming, type Reading, soleArray, withFile } from './files';
import { UsageError } from './terminal';

/** Reads what a format needs from a file, and gives the function that writes it. */
type Format = (file: ArrayFile, member?: string) => Promise<(path: string) => Promise<void>>;

const readSole = async (file: ArrayFile, member?: string): Promise<nd.Tensor> =>
  (await soleArray(file, member)).get('...');

/** The array of a file without members has the name that np.savez would give it. */
async function readMembers(file: ArrayFile, member?: string): Promise<Map<string, nd.Tensor>> {
  const names = member === undefined ? await membersOf(file) : [member];
  const members = new Map<string, nd.Tensor>();
  for (const name of names ?? [undefined]) members.set(name ?? 'arr_0', await readSole(file, name));
  return members;
}

const toNpy: Format = async (file, member) => {
  const values = await readSole(file, member);
  return (path) => nd.save(path, values);
};

const toNpz: Format = async (file, member) => {
  const members = await readMembers(file, member);
  return (path) => nd.savez(path, members);
};

const toSafetensors: Format = async (file, member) => {
  let members = await readMembers(file, member);
  // The format has no records, so their fields become tensors.
  const [only] = members.values();
  if (members.size === 1 && only.dtype === 'record') members = new Map(leafFields(only));
  const hasMetadata = Object.keys(file.metadata ?? {}).length > 0;
  return (path) => nd.saveSafetensors(path, members, { metadata: hasMetadata ? file.metadata : null });
};

/** Vectors of one length make a table. Of other members, one must be chosen. */
async function areColumns(file: ArrayFile): Promise<boolean> {
  const shapes = new Set<string>();
  for (const name of (await membersOf(file)) ?? []) {
    const { shape, dtype } = await file.array(name);
    if (shape.length !== 1 || dtype === 'record') return false;
    shapes.add(formatShape(shape));
  }
  return shapes.size === 1;
}

async function readColumns(file: ArrayFile, member?: string): Promise<Columns[]> {
  if (member === undefined && (await areColumns(file))) return [...(await readMembers(file))];
  const values = nd.atleast1d(await readSole(file, member));
  const isRecord = values.dtype === 'record';
  if (values.ndim > (isRecord ? 1 : 2))
    throw new Error(`an array of shape ${formatShape(values.shape)} does not fit in a table`);
  return isRecord ? leafFields(values) : [[undefined, values]];
}

const toText =
  (delimiter: string): Format =>
  async (file, member) => {
    const columns = await readColumns(file, member);
    return (path) => writeCsv(path, columns, delimiter);
  };

const FORMATS = new Map([
  ['.npy', toNpy],
  ['.npz', toNpz],
  ['.safetensors', toSafetensors],
  ['.csv', toText(',')],
  ['.tsv', toText('\t')],
]);

export async function convert(input: string, output: string, reading: Reading): Promise<void> {
  const format = FORMATS.get(extname(output).toLowerCase());
  if (!format) throw new UsageError(`OUT must end in one of ${[...FORMATS.keys()].join(', ')}`);
  await withFile(input, reading, async (file) => {
    const write = await blaming(input, () => format(file, reading.member));
    await blaming(output, () => write(output));
  });
}
