import { native } from '../core/native';
import { requireFileKind } from './sniff';
import { readRange, SNIFF_BYTES, type Store } from './store';
import type { Task } from './task';

/** As ZipEntry in cpp/io/zip.h. */
export interface Entry {
  name: string;
  isDeflated: boolean;
  crc: number;
  packedSize: number;
  size: number;
  start: number;
  nameCrc: number;
  limit: number;
  refusal: string;
}

type Row = [string, boolean, number, number, number, number, number, number, string];
type Directory = [start: number, size: number, shift: number];

export const requireNpz = (start: Uint8Array): void => requireFileKind('npz', start);
const tailStartOf = native<(tail: Uint8Array, fileSize: number) => number>('zipTailStart');
const requireArchiveEnd = native<(before: Uint8Array) => void>('requireArchiveEnd');
const findDirectory = native<(tail: Uint8Array, fileSize: number) => Directory>('findZipDirectory');
const rowsIn = native<(bytes: Uint8Array, ...directory: Directory) => Row[]>('zipEntries');

/** The end records and the longest comment. */
const TAIL_BYTES = 56 + 20 + 22 + 65535;

/** Folders, and what macOS adds to an archive that it packs. */
const isClutter = ({ name, size }: Entry): boolean =>
  (name.endsWith('/') && size === 0) || name.startsWith('__MACOSX/');

/** The end of the file, with all of its end records. */
async function readTail(store: Store, task: Task): Promise<Uint8Array> {
  const tail = await readRange(store, Math.max(store.size - TAIL_BYTES, 0), store.size, task);
  const start = task.run(() => tailStartOf(tail, store.size));
  return start < store.size - tail.length ? readRange(store, start, store.size, task) : tail;
}

/** The members by the names that NumPy gives them. Of two with one name the later counts. */
export async function readDirectory(store: Store, task: Task): Promise<Map<string, Entry>> {
  const head = await readRange(store, 0, SNIFF_BYTES, task);
  task.run(() => requireNpz(head));
  const tail = await readTail(store, task);
  const tailStart = store.size - tail.length;
  const directory = task.run(() => findDirectory(tail, store.size));
  const [from, length, shift] = directory;
  if (shift > 0) {
    const before = await readRange(store, Math.max(shift - TAIL_BYTES, 0), shift, task);
    task.run(() => requireArchiveEnd(before));
  }
  const bytes =
    from >= tailStart
      ? tail.subarray(from - tailStart, from - tailStart + length)
      : await readRange(store, from, from + length, task);
  const members = new Map<string, Entry>();
  for (const row of task.run(() => rowsIn(bytes, ...directory))) {
    const [name, isDeflated, crc, packedSize, size, start, nameCrc, limit, refusal] = row;
    const entry = { name, isDeflated, crc, packedSize, size, start, nameCrc, limit, refusal };
    if (!isClutter(entry)) members.set(name.replace(/\.npy$/, ''), entry);
  }
  return members;
}
