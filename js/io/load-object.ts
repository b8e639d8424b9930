// Reading whatever np.load reads, pickles included.
import { startReading } from './cast';
import { closing, type Input } from './input';
import { readAfterHeader, readHeader } from './npy';
import { readArchive } from './npz';
import { holdsPickle, readPickle } from './pickle/read';
import { unpickle } from './pickle/values';
import { requireFileKind } from './sniff';
import { inputOf, readSource } from './source';
import { download, SNIFF_BYTES, type Store } from './store';
import { Task } from './task';
import type { NpzOptions, PickleValue, ReadOptions, Source } from './types';

/** Enough to choose a reader, which then checks the rest. */
const NPY_FIRST_BYTE = 0x93;
const isZipStart = (start: Uint8Array): boolean => /^PK[^ -~]{2}/.test(String.fromCharCode(...start.subarray(0, 4)));

async function readAny(opened: Store | Input, task: Task): Promise<PickleValue> {
  const input = inputOf(opened, task);
  const start = await input.peek(SNIFF_BYTES);
  if (isZipStart(start)) {
    if (opened !== input) return readArchive(opened as Store, task);
    task.total = input.likelySize;
    return closing(await download(input.track(), task), (store) => readArchive(store, task));
  }
  let header: Uint8Array | undefined;
  if (start[0] === NPY_FIRST_BYTE) {
    header = await readHeader(input, task);
    if (!task.run(() => holdsPickle(header!))) return readAfterHeader(input, header, task);
  } else {
    task.run(() => requireFileKind('pickle', start));
  }
  task.total = input.likelySize;
  task.advance(header?.length ?? 0);
  return unpickle(await readPickle(input.track(), input.size, task), task);
}

/**
 * Reads what `np.load(allow_pickle=True)` reads: a .npy, an .npz or a pickle. A pickle is read as data, and nothing in
 * it is run. Dicts become objects without a prototype, lists and object arrays become arrays, and NumPy's other arrays
 * become tensors.
 * @example
 * const pickle = Uint8Array.from('\x80\x04}\x8c\x05epochK\x07s.', (c) => c.charCodeAt(0));
 * await nd.loadObject(pickle) // { epoch: 7 }
 */
export async function loadObject(source: Source, options: ReadOptions = {}): Promise<PickleValue> {
  const { label } = startReading('loadObject', source, options);
  const task = new Task(label, { ...options, allowPickle: true } as NpzOptions);
  return readSource(source, task, (opened) => closing(opened, () => readAny(opened, task)));
}
