// Opens the files that a command names, and says which file an error came from.
import { membersOf } from '../inspect/array-file';
import { type ArrayFile, openFile, type ReadOptions, type StoredArray } from '../inspect/source';
import { explain } from '../inspect/text';

export interface Reading extends ReadOptions {
  member?: string;
}

export function describeError(error: unknown, path?: string): string {
  const hint = /^loadTable: .*[:;] .*\bset \w+/.test(String((error as Error).message))
    ? ' (as in --set NAME=VALUE)'
    : '';
  const message = explain(error, path).replace(/\bvoidAs\b/g, '--void-as') + hint;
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
  const { voidAs, onProgress, table } = reading;
  const file = await blaming(path, () => openFile(path, { voidAs, onProgress, table }));
  try {
    return await use(file);
  } finally {
    await file.close();
  }
}

/** The one array that is meant: that of a .npy or a table, or the member that is named, or the only member. */
export async function soleArray(file: ArrayFile, member?: string): Promise<StoredArray> {
  const names = member === undefined && !file.isTable ? await membersOf(file) : undefined;
  if (!names || names.length === 1) return file.array(member ?? names?.[0]);
  if (names.length === 0) throw new Error('the archive has no members');
  throw new Error(`choose a member with --member: ${names.join(', ')}`);
}
