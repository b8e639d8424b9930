// Reading safetensors files, whole or in parts.
import type { DTypeLike, DTypeNamed } from '../../core/dtype-codes';
import type { Tensor } from '../../core/tensor';
import type { IndexPart } from '../../core/types';
import { FormatError } from '../../runtime/errors';
import { noteEntry } from '../../runtime/memory/budget';
import { startReading } from '../cast';
import { closing, ignore, type Input } from '../input';
import { collecting, directoryOf, memberTask } from '../members';
import { parseHeader, readData } from '../npy';
import { readPart } from '../open';
import { handingOver, readStraight, storeFor } from '../source';
import { standInHeader } from '../stand-in-header';
import { readRange, SNIFF_BYTES, type Store } from '../store';
import { excerpt, type Task } from '../task';
import type { NpyHeader, ReadAs, ReadOptions, SafetensorsFile, Source } from '../types';
import { dataStartOf, DTYPES, type Entry, failTrailing, type Header, readHeader } from './header';

function npyHeaderOf({ dtype, shape }: Entry, task: Task): Uint8Array {
  const known = DTYPES.get(dtype);
  if (!known) task.fail(FormatError, `there is no dtype for ${excerpt(dtype)}: openSafetensors can read the others`);
  return standInHeader(`'${known}'`, shape);
}

async function readAll(input: Input, task: Task): Promise<Record<string, Tensor>> {
  const first = await input.peek(SNIFF_BYTES);
  const dataStart = task.run(() => dataStartOf(first));
  const { entries, fileSize } = await readHeader(input, dataStart, input.size, task);
  // A tensor that cannot be read fails the call before the data is downloaded.
  const reads = [...entries].map(([name, entry]) => {
    const member = memberTask(task, 'tensor', name);
    return { name, member, start: entry.start, header: npyHeaderOf(entry, member) };
  });
  if (input.likelySize === fileSize) {
    task.total = fileSize;
    // All the tensors will be alive at once, so the heap budget must make room for their total size.
    noteEntry(fileSize);
  }
  task.advance(dataStart);
  input.track();
  return collecting(async (tensors) => {
    for (const { name, member, start, header } of reads)
      tensors[name] = await readData(input, header, member, ignore, start);
    if (await input.chunk(1)) failTrailing(task);
  });
}

/**
 * Reads every tensor of a safetensors file, into an object without a prototype.
 * @example await nd.saveSafetensors('model.safetensors', { w: [1, 2] }); (await nd.loadSafetensors('model.safetensors')).w // [1, 2]
 */
export function loadSafetensors<D extends DTypeLike>(
  source: Source,
  options: ReadAs<D>,
): Promise<Record<string, Tensor<DTypeNamed<D>>>>;
export function loadSafetensors(source: Source, options?: ReadOptions): Promise<Record<string, Tensor>>;
export async function loadSafetensors(source: Source, options: ReadOptions = {}): Promise<Record<string, Tensor>> {
  const task = startReading('loadSafetensors', source, options);
  return readStraight(source, task, (input) => readAll(input, task));
}

/** Asks for no byte past the header, since a request for the rest of a large file would start a download. */
async function readHeaderOf(store: Store, task: Task): Promise<Header> {
  const first = await readRange(store, 0, SNIFF_BYTES, task);
  const dataStart = task.run(() => dataStartOf(first));
  return closing(store.range(0, dataStart, task), (input) => readHeader(input, dataStart, store.size, task));
}

/**
 * Reads the header of a safetensors file of any size. `load` then reads one tensor, and `get` a part of one.
 * @example
 * await nd.saveSafetensors('model.safetensors', { w: [[1, 2], [3, 4]] });
 * await (await nd.openSafetensors('model.safetensors')).get('w', 1) // [3, 4]
 */
export function openSafetensors<D extends DTypeLike>(
  source: Source,
  options: ReadAs<D>,
): Promise<SafetensorsFile<DTypeNamed<D>>>;
export function openSafetensors(source: Source, options?: ReadOptions): Promise<SafetensorsFile>;
export async function openSafetensors(source: Source, options: ReadOptions = {}): Promise<SafetensorsFile> {
  const task = startReading('openSafetensors', source, options);
  const store = await storeFor(source, task, dataStartOf, dataStartOf);
  const { entries, metadata } = await handingOver(store, () => readHeaderOf(store, task));
  const { names, find, close } = directoryOf(store, entries, 'tensor', task);

  const header = async (name: string): Promise<NpyHeader> => {
    const [, entry, member] = find(name);
    return parseHeader(npyHeaderOf(entry, member), null, member);
  };
  const load = async (name: string, own?: ReadOptions): Promise<Tensor> => {
    const [file, entry, member] = find(name, own);
    const header = npyHeaderOf(entry, member);
    member.total = entry.end - entry.start;
    member.checkSignal();
    return closing(file.range(entry.start, entry.end, member).track(), (input) =>
      readData(input, header, member, () => file.requireUnchanged?.(member), entry.start),
    );
  };
  const get = async (name: string, ...index: IndexPart[]): Promise<Tensor> => {
    const [file, entry, member] = find(name);
    return readPart(file, npyHeaderOf(entry, member), index, member, entry.start);
  };
  return { names, metadata: Object.freeze(metadata), header, load, get, close };
}
