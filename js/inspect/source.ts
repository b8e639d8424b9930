// One way to read a .npy file and the members of an archive, whatever the file is called.
import * as nd from 'ndwasm';
import type { IndexPart } from './index-text';

export type ReadOptions = Pick<nd.LoadOptions, 'voidAs' | 'signal' | 'onProgress'>;

export interface StoredArray extends nd.NpyHeader {
  get(...index: IndexPart[]): Promise<nd.Tensor>;
}

export interface ArrayFile {
  /** The members, if it is an archive. */
  names?: readonly string[];
  array(member?: string): Promise<StoredArray>;
  close(): Promise<void>;
}

async function openSingle(source: string | File, options: ReadOptions): Promise<ArrayFile> {
  const file = await nd.open(source, options);
  const array = async (member?: string): Promise<StoredArray> => {
    if (member !== undefined) throw new Error(`it is not an archive, so it has no member '${member}'`);
    return file;
  };
  return { array, close: () => file.close() };
}

/** A member can only be read whole, so the last one is kept for further parts of it. */
async function openArchive(source: string | File, options: ReadOptions): Promise<ArrayFile> {
  const archive = await nd.openNpz(source, options);
  let kept: { member: string; values: nd.Tensor } | undefined;
  async function read(member: string, index: IndexPart[]): Promise<nd.Tensor> {
    if (kept?.member !== member) {
      const values = await archive.load(member);
      kept?.values.dispose();
      kept = { member, values };
    }
    return kept.values.get(...index);
  }
  return {
    names: archive.names,
    array: async (member = '') => ({ ...(await archive.header(member)), get: (...index) => read(member, index) }),
    close() {
      kept?.values.dispose();
      return archive.close();
    },
  };
}

export async function openFile(source: string | File, options: ReadOptions): Promise<ArrayFile> {
  const isArchive = /\.npz($|[?#])/i.test(typeof source === 'string' ? source : source.name);
  const [likely, other] = isArchive ? [openArchive, openSingle] : [openSingle, openArchive];
  try {
    return await likely(source, options);
  } catch (error) {
    // If the file is of the other kind (.npy or .npz), the error says so, and the other reader is tried.
    if (error instanceof nd.FormatError && /: use (loadNpz or openNpz|load or open)$/.test(error.message))
      return other(source, options);
    throw error;
  }
}
