// Deflate and CRC-32. Node and browsers have zlib built in, which is faster than one in JavaScript and costs no bytes.
import { native } from '../core/native';
import { builtin } from '../runtime/host';
import { type Chunks, ignore, readerOf, type Stream } from './input';

const ownCrc32 = native<(bytes: Uint8Array, before: number) => number>('crc32');

export function crc32(bytes: Uint8Array, before = 0): number {
  // Given an empty buffer, zlib would reset the CRC instead of keeping `before`.
  if (bytes.length === 0) return before;
  const zlib = builtin('zlib');
  return zlib?.crc32 ? zlib.crc32(bytes, before) : ownCrc32(bytes, before);
}

interface Codec {
  output: Stream;
  /** Resolves when the bytes have been used up. */
  write(bytes: Uint8Array): Promise<unknown>;
  end(): unknown;
}

type Direction = 'inflate' | 'deflate';

const NODE_CHUNK_BYTES = 2 ** 20;
/** Input goes to a browser in small chunks, since it inflates each one at once, to up to 1,000 times the size. */
const BROWSER_CHUNK_BYTES = 2 ** 15;

function nodeCodec(node: typeof import('node:zlib'), direction: Direction, size: number): Codec {
  const options = { chunkSize: Math.min(size + node.constants.Z_MIN_CHUNK, NODE_CHUNK_BYTES) };
  const stream = direction === 'inflate' ? node.createInflateRaw(options) : node.createDeflateRaw(options);
  // Errors reach the reader through its iterator, which may not be listening yet.
  stream.on('error', ignore);
  return {
    output: stream,
    write: (bytes) =>
      new Promise((resolve, reject) => stream.write(bytes, (error) => (error ? reject(error) : resolve(0)))),
    end: () => stream.end(),
  };
}

function browserCodec(direction: Direction): Codec {
  const { readable, writable } = new (direction === 'inflate' ? DecompressionStream : CompressionStream)('deflate-raw');
  const writer = writable.getWriter();
  const write = async (bytes: Uint8Array): Promise<void> => {
    // `slice` copies, which is needed because these streams refuse shared and resizable memory.
    for (let at = 0; at < bytes.length; at += BROWSER_CHUNK_BYTES)
      await writer.write(bytes.slice(at, at + BROWSER_CHUNK_BYTES));
  };
  return { output: readable, write, end: () => writer.close() };
}

/**
 * Inflates or deflates what `pull` gives, which is about `size` bytes uncompressed. An error from `pull` is passed on,
 * and an error from the codec goes to `refuse`.
 */
export function recode(
  direction: Direction,
  size: number,
  pull: Chunks['next'],
  refuse: (cause: unknown) => never,
): Required<Omit<Chunks, 'readInto'>> {
  const zlib = builtin('zlib');
  const codec = zlib ? nodeCodec(zlib, direction, size) : browserCodec(direction);
  const { read, cancel } = readerOf(codec.output);
  const failures: unknown[] = [];
  const failPulling = (error: unknown): never => {
    failures.push(error);
    cancel();
    throw error;
  };
  const feed = async (): Promise<void> => {
    for (let bytes; (bytes = await pull().catch(failPulling));) await codec.write(bytes);
    await codec.end();
  };
  feed().catch(ignore);
  const next = async (): Promise<Uint8Array | undefined> => {
    const result = await read().catch((cause: unknown) => (failures.length > 0 ? undefined : refuse(cause)));
    if (failures.length > 0) throw failures[0];
    return result?.value as Uint8Array | undefined;
  };
  return { next, cancel };
}
