// Reading one member of an archive.
import { allocateTensor } from '../core/from-js';
import { native } from '../core/native';
import type { Tensor } from '../core/tensor';
import { FormatError } from '../runtime/errors';
import { crc32, recode } from './deflate';
import { closing, ignore, Input } from './input';
import { filling, isNpyStart, parseHeader, PREAMBLE_BYTES, readData, readHeader } from './npy';
import { holdsPickle, readPickle } from './pickle/read';
import { unpickle } from './pickle/values';
import type { Store } from './store';
import { reasonOf, type Task } from './task';
import type { NpyHeader, NpzOptions, PickleValue } from './types';
import type { Entry } from './zip-directory';

const localLengths = native<(bytes: Uint8Array) => [name: number, extra: number]>('zipLocalLengths');

const LOCAL_HEADER_BYTES = 30;
/** A member up to this size is read to its end before its header is blamed, since damage is the likelier cause. */
const WORTH_CHECKING = 2 ** 24;

async function skipLocalHeader(packed: Input, entry: Entry, task: Task): Promise<void> {
  const fixed = await packed.take(LOCAL_HEADER_BYTES);
  const [nameLength, extraLength] = task.run(() => localLengths(fixed));
  const rest = await packed.take(nameLength + extraLength);
  if (crc32(rest.subarray(0, nameLength)) !== entry.nameCrc) {
    task.fail(FormatError, 'the archive is corrupt: the member has another name than in the directory');
  }
  packed.limit = entry.packedSize;
}

function inflate(packed: Input, entry: Entry, task: Task): Input {
  const refuse = (cause: unknown): never =>
    task.fail(
      FormatError,
      `its compressed data is corrupt or truncated, and cannot match its CRC: ${reasonOf(cause)}`,
      { cause },
    );
  return new Input(
    recode('inflate', entry.size, () => packed.chunk(), refuse),
    task,
  );
}

/** Watches the member's bytes, and gives a function that reads the rest and checks them all. */
function startChecking(input: Input, entry: Entry, task: Task): () => Promise<void> {
  let count = 0;
  let crc = 0;
  input.watchers.push((bytes) => {
    count += bytes.length;
    if (count > entry.size)
      task.fail(FormatError, `it inflates past its declared size of ${entry.size} bytes, and cannot match its CRC`);
    crc = crc32(bytes, crc);
  });
  return async () => {
    while (await input.chunk());
    if (count < entry.size)
      task.fail(
        FormatError,
        `truncated: it has ${count} of its declared ${entry.size} bytes, and cannot match its CRC`,
      );
    if (crc !== entry.crc) task.fail(FormatError, 'its CRC checksum is wrong: the data is corrupt');
  };
}

const isArray = (entry: Entry, start: Uint8Array): boolean => entry.name.endsWith('.npy') || isNpyStart(start);

/** NumPy gives any other file in an archive as bytes. */
function readOtherFile(
  input: Input,
  start: Uint8Array,
  entry: Entry,
  task: Task,
  check: () => Promise<void>,
): Promise<Tensor> {
  return filling(
    task.run(() => allocateTensor([entry.size], 'uint8')),
    task,
    async (bytes) => {
      bytes.set(start);
      await input.fill(bytes.subarray(start.length));
      await check();
    },
  );
}

async function readContent(
  input: Input,
  entry: Entry,
  task: Task,
  conclude: () => Promise<void>,
): Promise<PickleValue> {
  const check = startChecking(input, entry, task);
  const checkAndConclude = (): Promise<void> => check().then(conclude);
  const preamble = await input.take(PREAMBLE_BYTES);
  if (!isArray(entry, preamble)) return readOtherFile(input, preamble, entry, task, checkAndConclude);
  try {
    const header = await readHeader(input, task, preamble);
    if ((task.options as NpzOptions).allowPickle && task.run(() => holdsPickle(header))) {
      const pickle = await readPickle(input, entry.size, task);
      await checkAndConclude();
      return unpickle(pickle, task);
    }
    parseHeader(header, entry.size, task);
    return await readData(input, header, task, checkAndConclude);
  } catch (error) {
    if (error instanceof FormatError && error.cause === undefined && entry.size <= WORTH_CHECKING) await check();
    throw error;
  }
}

function withContent<R>(
  store: Store,
  entry: Entry,
  task: Task,
  onBytes: (count: number) => void,
  use: (input: Input) => Promise<R>,
): Promise<R> {
  if (entry.refusal) task.fail(FormatError, entry.refusal);
  return closing(store.range(entry.start, entry.limit, task), async (packed) => {
    packed.watchers.push((bytes) => onBytes(bytes.length));
    await skipLocalHeader(packed, entry, task);
    return entry.isDeflated ? closing(inflate(packed, entry, task), use) : use(packed);
  });
}

/** `onBytes` gets the size of each read from the archive. `conclude` runs last, and may throw to reject the tensor. */
export function readMember(
  store: Store,
  entry: Entry,
  task: Task,
  onBytes: (count: number) => void,
  conclude: () => Promise<void>,
): Promise<PickleValue> {
  return withContent(store, entry, task, onBytes, (input) => readContent(input, entry, task, conclude));
}

export function readMemberHeader(store: Store, entry: Entry, task: Task): Promise<NpyHeader> {
  return withContent(store, entry, task, ignore, async (input): Promise<NpyHeader> => {
    const preamble = await input.take(PREAMBLE_BYTES);
    if (isArray(entry, preamble)) return parseHeader(await readHeader(input, task, preamble), entry.size, task);
    return { dtype: 'uint8', shape: [entry.size], nbytes: entry.size, byteOrder: 'little', fortranOrder: false };
  });
}
