// Reading parts of a .npy file.
import { lendBytesAsync } from '../core/bytes';
import type { DTypeLike, DTypeNamed } from '../core/dtype-codes';
import type { DType } from '../core/dtypes';
import { allocateTensor } from '../core/from-js';
import { native } from '../core/native';
import { outsideScopes } from '../core/scope';
import type { Tensor } from '../core/tensor';
import type { IndexPart } from '../core/types';
import { ValueError } from '../runtime/errors';
import { startReading } from './cast';
import { closing, type Input } from './input';
import { dataStartOf, describeNpy, filling, parseHeader, PREAMBLE_BYTES, readHeader, decodeItems } from './npy';
import { handingOver, storeFor } from './source';
import { failChanged, type Store } from './store';
import { Task } from './task';
import type { NpyFile, ReadAs, ReadOptions, Source } from './types';

/** These mirror cpp/io/partial_read.h. */
type Request = [start: number, end: number, firstPiece: number, pieceCount: number];
type Plan = [result: Tensor, pieces: Tensor, layout: Tensor, requests: Request[]];

const planRead = native<(header: Uint8Array, voidAs: DType | null, index: IndexPart[]) => Plan>('planNpyRead');
const place =
  native<(result: Tensor, pieces: Tensor, layout: Tensor, request: Request, bytes: Tensor) => void>('placeRequest');

const REQUESTS_AT_ONCE = 4;
const LONGEST_HEADER = PREAMBLE_BYTES + 2 ** 20;

/** Opens a range of the file, at the positions that a plan gives. */
type Ranges = (start: number, end: number) => Input;

async function serve(range: Ranges, [result, pieces, layout]: Plan, request: Request, task: Task): Promise<void> {
  const [start, end] = request;
  const bytes = task.run(() => outsideScopes(() => allocateTensor([end - start], 'uint8')));
  try {
    await lendBytesAsync(bytes, async (target) => {
      const count = await closing(range(start, end).track(), (input) => input.fill(target));
      if (count < target.length) failChanged(task);
      task.run(() => place(result, pieces, layout, request, bytes));
    });
  } finally {
    bytes.dispose();
  }
}

async function serveAll(range: Ranges, plan: Plan, task: Task): Promise<void> {
  const [, , , requests] = plan;
  task.total = requests.reduce((total, [start, end]) => total + end - start, 0);
  let next = 0;
  const failures: unknown[] = [];
  const work = async (): Promise<void> => {
    while (next < requests.length && failures.length === 0) {
      await serve(range, plan, requests[next++], task).catch((error: unknown) => failures.push(error));
    }
  };
  await Promise.all(Array.from({ length: REQUESTS_AT_ONCE }, work));
  if (failures.length > 0) throw failures[0];
}

/** `dataStart` is the position of the array's data in the store. */
export async function readPart(
  store: Store,
  header: Uint8Array,
  index: IndexPart[],
  task: Task,
  dataStart = header.length,
): Promise<Tensor> {
  const shift = dataStart - header.length;
  task.checkSignal();
  const plan = task.run(() => outsideScopes(() => planRead(header, task.voidAs, index)));
  const [result, pieces, layout] = plan;
  try {
    return await filling(result, task, async () => {
      await serveAll((start, end) => store.range(start + shift, end + shift, task), plan, task);
      await store.requireUnchanged?.(task);
      task.run(() => decodeItems(header, task.voidAs, result));
    });
  } finally {
    pieces.dispose();
    layout.dispose();
  }
}

/** The size that a header promises. It fails unless all of the header is among the first bytes. */
function promisedSize(head: Uint8Array, task: Task): number {
  const header = head.subarray(0, dataStartOf(head));
  const [, , dataBytes] = describeNpy(header, task.voidAs, null);
  return header.length + dataBytes;
}

/** A store that is refused once it has been closed. */
export function closable(store: Store): { storeFor(task: Task): Store; close(): Promise<void> } {
  let current: Store | undefined = store;
  return {
    storeFor: (task) => current ?? task.fail(ValueError, 'the file has been closed'),
    async close() {
      const closed = current?.close();
      current = undefined;
      await closed;
    },
  };
}

/**
 * Reads the header of a .npy file of any size. `get` then reads parts of it: by Range requests from a URL, and in place
 * from a path or a File. The options hold for each `get` too.
 * @example await (await nd.open(nd.serializeNpy([[1, 2], [3, 4]]))).get(1) // [3, 4]
 */
export function open<D extends DTypeLike>(source: Source, options: ReadAs<D>): Promise<NpyFile<DTypeNamed<D>>>;
export function open(source: Source, options?: ReadOptions): Promise<NpyFile>;
export async function open(source: Source, options: ReadOptions = {}): Promise<NpyFile> {
  const task = startReading('open', source, options);
  const store = await storeFor(source, task, dataStartOf, (head) => promisedSize(head, task));
  return handingOver(store, async () => {
    const header = await closing(store.range(0, Math.min(store.size, LONGEST_HEADER), task), (input) =>
      readHeader(input, task),
    );
    const parsed = parseHeader(header, store.size, task);
    const handle = closable(store);
    const label = task.label.replace('open', 'get');
    const get = async (...index: IndexPart[]): Promise<Tensor> => {
      const reading = new Task(label, options);
      return readPart(handle.storeFor(reading), header, index, reading);
    };
    return { ...parsed, get, close: handle.close };
  });
}
