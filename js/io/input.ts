// Input: a sequential reader of bytes, over any kind of source.
import { bytesOf } from '../core/bytes';
import { FormatError } from '../runtime/errors';
import { describe } from '../runtime/failure';
import { classOf } from '../runtime/host';
import { reasonOf, type Task } from './task';
import type { Bytes } from './types';

export interface Chunks {
  /** Undefined at the end. A chunk is valid until the next call. */
  next(): Promise<Uint8Array | undefined>;
  /** Writes the next bytes straight to a large target, and gives their count. */
  readInto?(target: Uint8Array): Promise<number>;
  cancel?(): Promise<void> | void;
}

/** Below this many bytes, copying from a chunk is cheaper than a separate read into the target. */
export const SMALL_READ = 2 ** 16;
/** The most bytes to read before reporting progress and checking the abort signal. */
const LARGEST_READ = 2 ** 25;

export const ignore = (): void => undefined;

export function isBytes(value: unknown): value is Bytes {
  return ArrayBuffer.isView(value) || classOf(value).endsWith('ArrayBuffer');
}

export class Input {
  /** The bytes that may still be read. */
  limit = Infinity;
  /** Callbacks that receive all bytes that are read from now on. */
  readonly watchers: ((bytes: Uint8Array) => void)[] = [];
  private unread: Uint8Array = new Uint8Array(0);
  /** The rest of a chunk, while the bytes that `peek` took from it are read again. */
  private postponed?: Uint8Array;

  /** `size` is certain, and `likelySize` good enough for a progress bar. */
  constructor(
    private readonly chunks: Chunks,
    private readonly task: Task,
    readonly size?: number,
    readonly likelySize = size,
  ) {}

  /** Counts what is read from now on as the task's progress. */
  track(): this {
    this.watchers.push((bytes) => this.task.advance(bytes.length));
    return this;
  }

  /** Some of the next bytes, valid until the next read, or undefined at the end. */
  async chunk(most = LARGEST_READ): Promise<Uint8Array | undefined> {
    this.task.checkSignal();
    if (this.limit === 0) return undefined;
    while (this.unread.length === 0) {
      const next = this.postponed ?? (await this.task.abortable(this.chunks.next()));
      this.postponed = undefined;
      if (next === undefined) return undefined;
      this.unread = next;
    }
    const bytes = this.unread.subarray(0, Math.min(most, this.limit));
    this.unread = this.unread.subarray(bytes.length);
    return this.pass(bytes);
  }

  /** Fills the target, unless the input ends first, and gives the count. */
  async fill(target: Uint8Array): Promise<number> {
    let filled = 0;
    while (filled < target.length) {
      const count = await this.readSome(target.subarray(filled, filled + Math.min(LARGEST_READ, this.limit)));
      if (count === 0) break;
      filled += count;
    }
    return filled;
  }

  /** Fewer than `count` bytes only at the end. */
  async take(count: number): Promise<Uint8Array> {
    const bytes = new Uint8Array(count);
    const filled = await this.fill(bytes);
    return filled === count ? bytes : bytes.subarray(0, filled);
  }

  /** The next bytes, which stay to be read. Call it once, before any watcher or limit is set. */
  async peek(count: number): Promise<Uint8Array> {
    const bytes = await this.take(count);
    this.postponed = this.unread;
    this.unread = bytes;
    return bytes;
  }

  async close(): Promise<void> {
    await this.chunks.cancel?.();
  }

  private async readSome(target: Uint8Array): Promise<number> {
    if (this.chunks.readInto && this.unread.length === 0 && !this.postponed && target.length >= SMALL_READ) {
      this.task.checkSignal();
      return this.pass(target.subarray(0, await this.chunks.readInto(target))).length;
    }
    const bytes = await this.chunk(target.length);
    if (bytes !== undefined) target.set(bytes);
    return bytes?.length ?? 0;
  }

  private pass(bytes: Uint8Array): Uint8Array {
    this.limit -= bytes.length;
    for (const watch of this.watchers) watch(bytes);
    return bytes;
  }
}

/** Gives the result of `use`, and closes the thing however that ends. */
export async function closing<T extends { close(): Promise<void> }, R>(
  thing: T,
  use: (thing: T) => Promise<R>,
): Promise<R> {
  try {
    return await use(thing);
  } finally {
    await thing.close();
  }
}

export type Stream = ReadableStream<Uint8Array> | AsyncIterable<Uint8Array>;

/** Not every browser can iterate over a ReadableStream, and an iterator cannot be stopped while it waits. */
export function readerOf(stream: Stream): { read(): Promise<{ done?: boolean; value?: unknown }>; cancel(): void } {
  if ('getReader' in stream) {
    const reader = stream.getReader();
    return { read: () => reader.read(), cancel: () => void reader.cancel().catch(ignore) };
  }
  const iterator = stream[Symbol.asyncIterator]();
  const cancel = (): void => {
    (stream as { destroy?(): void }).destroy?.();
    Promise.resolve(iterator.return?.()).catch(ignore);
  };
  return { read: async () => iterator.next(), cancel };
}

export function streamChunks(stream: Stream, task: Task): Chunks {
  if ('locked' in stream && stream.locked) task.fail(TypeError, 'the stream has been read already');
  const { read, cancel } = readerOf(stream);
  let count = 0;
  const failCut = (cause: unknown): never => {
    task.checkAbort(cause);
    if (count === 0 && (Object(cause) as { syscall?: string }).syscall) task.failBecause(cause);
    return task.fail(FormatError, `truncated: the stream was cut after ${count} bytes: ${reasonOf(cause)}`, { cause });
  };
  const next = async (): Promise<Uint8Array | undefined> => {
    const { done, value } = await read().catch(failCut);
    if (done) return undefined;
    if (!isBytes(value)) return task.fail(TypeError, `the stream must give bytes, got ${describe(value)}`);
    count += value.byteLength;
    return bytesOf(value);
  };
  return { next, cancel };
}
