// One way to open every kind of file that holds arrays, whatever it is called.
import * as nd from 'ndwasm';
import { isPickled, openArchive } from './archive';
import { type ArrayFile, inMemory, type ReadOptions, refuseMember, singleFile } from './array-file';
import { flatten } from './pickled';

export type { ArrayFile, ReadOptions, StoredArray } from './array-file';

type Opener = (source: string | File, options: ReadOptions, table?: nd.TableOptions) => Promise<ArrayFile>;

const openSingle: Opener = async (source, options) => {
  const file = await nd.open(source, options);
  return singleFile(file, () => file.close());
};

const openSafetensors: Opener = async (source, options) => {
  const file = await nd.openSafetensors(source, options);
  return {
    names: file.names,
    metadata: file.metadata,
    array: async (member = '') => ({ ...(await file.header(member)), get: (...index) => file.get(member, ...index) }),
    close: () => file.close(),
  };
};

const openPickle: Opener = async (source, options) => {
  const members = flatten(await nd.loadObject(source, options), '');
  const close = async (): Promise<void> => members.forEach((values) => values.dispose());
  if (members.size === 1 && members.has('')) return singleFile(inMemory(members.get('')!, 'pickle'), close);
  const names = [...members.keys()];
  return {
    names,
    close,
    array: async (member = '') => inMemory(members.get(member) ?? refuseMember(member, names), 'pickle'),
  };
};

/** Columns of one dtype that have no names are a matrix, or a vector. Any other table has its columns as members. */
const openTable: Opener = async (source, options, table) => {
  const records = await nd.loadTable(source, { ...options, ...table });
  const names = records.fieldNames;
  const plain = nd.scope(() => {
    if (names.some((name, i) => name !== `f${i}`)) return undefined;
    const columns = names.map((name) => records.field(name));
    if (columns.some(({ dtype }) => dtype !== columns[0].dtype)) return undefined;
    return columns.length === 1 ? columns[0] : nd.stack(columns, 1);
  });
  if (plain) {
    records.dispose();
    return singleFile(inMemory(plain, 'text'), () => plain.dispose());
  }
  return {
    names,
    isTable: true,
    array: async (member) => inMemory(member === undefined ? records : records.field(member), 'text'),
    close: async () => records.dispose(),
  };
};

const BY_ENDING: [RegExp, Opener][] = [
  [/\.npy($|[?#])/i, openSingle],
  [/\.npz($|[?#])/i, openArchive],
  [/\.safetensors($|[?#])/i, openSafetensors],
  [/\.(pkl|pickle)($|[?#])/i, openPickle],
  [/\.(csv|tsv|txt)($|[?#])/i, openTable],
];

/** A reader's error for a file of another kind names the call that reads it. */
const BY_ADVICE: [RegExp, Opener][] = [
  [/: use load or open$/, openSingle],
  [/: use loadNpz or openNpz$/, openArchive],
  [/: use loadSafetensors or openSafetensors$/, openSafetensors],
  [/ a Python pickle: use loadObject\b/, openPickle],
  [/, use loadTable or loadtxt$/, openTable],
];

const openerFor = (text: string, table: [RegExp, Opener][]): Opener | undefined =>
  table.find(([pattern]) => pattern.test(text))?.[1];

export async function openFile(source: string | File, { table, ...options }: ReadOptions): Promise<ArrayFile> {
  const named = openerFor(typeof source === 'string' ? source : source.name, BY_ENDING);
  const tried = new Set<Opener>();
  for (let opener = named ?? openSingle; ;) {
    tried.add(opener);
    try {
      return await opener(source, options, table);
    } catch (error) {
      const advised = error instanceof nd.FormatError ? openerFor(error.message, BY_ADVICE) : undefined;
      const next = advised ?? (opener === openSingle && isPickled(error) ? openPickle : undefined);
      // Any text passes for a table, so text under the name of a binary format is reported and not read.
      if (!next || tried.has(next) || (next === openTable && named)) throw error;
      opener = next;
    }
  }
}
