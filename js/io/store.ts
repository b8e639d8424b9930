// Files that can be read at any position.
import { FormatError } from '../runtime/errors';
import { closing, Input } from './input';
import type { Task } from './task';

export interface Store {
  readonly size: number;
  range(start: number, end: number, task: Task): Input;
  /** Fails if the file has changed since it was opened, where reading would not show that. */
  requireUnchanged?(task: Task): Promise<void>;
  /** Promises that the rest of the reading goes forwards, so that what has been passed can be freed. */
  readOnce?(): void;
  close(): Promise<void>;
}

/** Enough to tell what kind of file something is. */
export const SNIFF_BYTES = 512;
const SEGMENT_BYTES = 2 ** 22;

export function failChanged(task: Task): never {
  return task.fail(FormatError, 'the file has changed since it was opened');
}

export function readRange(store: Store, start: number, end: number, task: Task): Promise<Uint8Array> {
  const last = Math.min(end, store.size);
  return closing(store.range(start, last, task), (input) => input.take(last - start));
}

/** A store whose `read` gives some bytes from a position on, and none past `end`. */
function storeOf(
  size: number,
  read: (position: number, end: number, task: Task) => Promise<Uint8Array> | Uint8Array,
): Store {
  const range = (position: number, end: number, task: Task): Input => {
    const next = async (): Promise<Uint8Array | undefined> => {
      if (position >= end) return undefined;
      const bytes = await read(position, end, task);
      position += bytes.length;
      return bytes.length === 0 ? undefined : bytes;
    };
    return new Input({ next }, task, end - position);
  };
  return { size, range, close: () => Promise.resolve() };
}

export function bytesStore(bytes: Uint8Array): Store {
  return storeOf(bytes.length, (position, end) => bytes.subarray(position, end));
}

/** The Blob of Jest's jsdom has no `arrayBuffer`. */
function readBlob(blob: Blob): Promise<ArrayBuffer> {
  if (typeof blob.arrayBuffer === 'function') return blob.arrayBuffer();
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as ArrayBuffer);
    reader.onerror = () => reject(reader.error);
    reader.readAsArrayBuffer(blob);
  });
}

export function blobStore(blob: Blob): Store {
  return storeOf(blob.size, async (position, end, task) => {
    const part = blob.slice(position, Math.min(end, position + SEGMENT_BYTES));
    return new Uint8Array(await task.outside(readBlob(part)));
  });
}

type Segment = ArrayBuffer & { resize?(length: number): void };
const Resizable = ArrayBuffer as new (length: number, options: { maxByteLength: number }) => Segment;

/** Reads all of an input into memory. `checkStart` can refuse it from its first bytes, before the rest arrives. */
export async function download(input: Input, task: Task, checkStart?: (start: Uint8Array) => unknown): Promise<Store> {
  const segments: (Segment | undefined)[] = [];
  let size = 0;
  await closing(input, async () => {
    while (size === segments.length * SEGMENT_BYTES) {
      const segment = new Resizable(SEGMENT_BYTES, { maxByteLength: SEGMENT_BYTES });
      if (segments.push(segment) === 1) {
        size = await input.fill(new Uint8Array(segment, 0, SNIFF_BYTES));
        task.run(() => checkStart?.(new Uint8Array(segment, 0, size)));
      }
      size += await input.fill(new Uint8Array(segment, size % SEGMENT_BYTES, SEGMENT_BYTES - (size % SEGMENT_BYTES)));
    }
  });
  if (size < (input.size ?? 0)) task.fail(FormatError, `truncated: it ends after ${size} of ${input.size} bytes`);

  let freed = Infinity;
  const read = (position: number, end: number): Uint8Array => {
    const number = Math.floor(position / SEGMENT_BYTES);
    // Shrinking gives the memory back now, whereas the collector has no reason to run while tensors are being filled.
    for (; freed < number; segments[freed++] = undefined) segments[freed]?.resize?.(0);
    const offset = position % SEGMENT_BYTES;
    const segment = segments[number];
    return segment
      ? new Uint8Array(segment, offset, Math.min(end - position, SEGMENT_BYTES - offset))
      : new Uint8Array(0);
  };
  return { ...storeOf(size, read), readOnce: () => void (freed = 0), close: async () => void segments.splice(0) };
}
