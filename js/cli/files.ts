// Opens the files that a command names, and says which file an error came from.
import { type ArrayFile, openFile, type ReadOptions, type StoredArray } from '../inspect/source';
import { explain } from '../inspect/text';

export interface Reading extends ReadOptions {
  member?: string;
}

export function describeError(error: unknown, path?: string): string {
  const message = explain(error, path).replace(/\bvoidAs\b/g, '--void-as');
  // The system's errors read "ENOENT: no such file or directory, open 'path'".
  return message.replace(/^E[A-Z]+: ([^,]+),.*/, '$1');
}

export async function blaming<T>(culprit: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    throw new Error(`${culprit}: ${describeError(cause, culprit)}`, { cause });
  }
}

export async function withFile<T>(path: string, reading: Reading, use: (file: ArrayFile) => Promise<T>): Promise<T> {
  const { voidAs, onProgress } = reading;
  const file = await blaming(path, () => openFile(path, { voidAs, onProgress }));
  try {
    return await use(file);
  } finally {
    await file.close();
  }
}

/** The one array that is meant: that of a .npy, or the member that is named, or the only member. */
export function soleArray(file: ArrayFile, member?: string): Promise<StoredArray> {
  const { names } = file;
  if (!names || member !== undefined || names.length === 1) return file.array(member ?? names?.[0]);
  if (names.length === 0) throw new Error('the archive has no members');
  throw new Error(`choose a member with --member: ${names.join(', ')}`);
}
