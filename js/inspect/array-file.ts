// What the tools see of a file, whatever its format: one array, or named members.
import type * as nd from 'ndwasm';
import type { IndexPart } from './index-text';

export interface ReadOptions extends Pick<nd.LoadOptions, 'voidAs' | 'signal' | 'onProgress'> {
  /** For `loadTable`, if the file is text. */
  table?: nd.TableOptions;
}

export interface StoredArray extends nd.NpyHeader {
  /** What it was read from, if the file does not hold its bytes as they are. */
  origin?: 'text' | 'pickle';
  get(...index: IndexPart[]): Promise<nd.Tensor>;
}

export interface ArrayFile {
  /** The members, if it has any. */
  names?: readonly string[];
  /** Whether the members are the columns of a table. Without a member, `array` then gives its records. */
  isTable?: boolean;
  /** The free text in a safetensors file. */
  metadata?: Readonly<Record<string, string>>;
  /** The names of the values inside a pickled member, and for any other its own name. This reads its header. */
  expand?(member: string): Promise<readonly string[]>;
  array(member?: string): Promise<StoredArray>;
  close(): Promise<void>;
}

/** The members, with each pickled one replaced by what is inside it. */
export async function membersOf({ names, expand }: ArrayFile): Promise<readonly string[] | undefined> {
  if (!names || !expand) return names;
  const expanded: (readonly string[])[] = [];
  for (const name of names) expanded.push(await expand(name));
  return expanded.flat();
}

export function inMemory(values: nd.Tensor, origin: StoredArray['origin']): StoredArray {
  const { dtype, shape, nbytes } = values;
  return {
    dtype,
    shape,
    nbytes,
    byteOrder: 'little',
    fortranOrder: false,
    origin,
    get: async (...index) => values.get(...index),
  };
}

export function singleFile(stored: StoredArray, close: () => unknown): ArrayFile {
  const array = async (member?: string): Promise<StoredArray> => {
    if (member !== undefined) throw new Error(`it is not an archive, so it has no member '${member}'`);
    return stored;
  };
  return { array, close: async () => void (await close()) };
}

export function refuseMember(member: string | undefined, names: readonly string[]): never {
  const some = names.slice(0, 10).join(', ') + (names.length > 10 ? ', ...' : '');
  throw new Error(`there is no array '${member}' among [${some}]`);
}
