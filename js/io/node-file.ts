// Reading and writing paths and file handles, in Node.
import type { Stats } from 'node:fs';
import type { FileHandle } from 'node:fs/promises';
import { builtin } from '../runtime/host';
import { ignore, Input, SMALL_READ, streamChunks } from './input';
import { failChanged, type Store } from './store';
import type { Task } from './task';

/** A large read is shared among Node's four I/O threads, since copying from the page cache is most of its cost. */
const READERS = 4;
const SMALLEST_SHARE = 2 ** 20;
const CHUNK_BYTES = 2 ** 19;

const LONGEST_DELAY = 2 ** 31 - 1;
const forgotten = new FinalizationRegistry<() => Promise<void>>((close) => void close());

/**
 * Gives the function that closes a handle. Node warns or throws if an open handle is garbage collected, so a timer
 * keeps it and the registry alive until then. A variable would not do: Jest drops this module after each test file.
 */
function closerOf(handle: FileHandle): () => Promise<void> {
  const timers = builtin('timers')!;
  const anchor = timers.setInterval(() => [handle, forgotten], LONGEST_DELAY).unref();
  return () => {
    timers.clearInterval(anchor);
    return handle.close().catch(ignore);
  };
}

/** The path that a string or URL means in Node, or undefined if it is to be fetched. */
export function pathOf(location: string): string | undefined {
  const url = builtin('url');
  if (url === undefined) return undefined;
  if (/^file:/i.test(location)) return url.fileURLToPath(location);
  return /^(data:|blob:|[a-z][a-z\d+.-]+:\/\/)/i.test(location) ? undefined : location;
}

async function readShare(handle: FileHandle, target: Uint8Array, position: number): Promise<number> {
  let filled = 0;
  while (filled < target.length) {
    const { bytesRead } = await handle.read(target, filled, target.length - filled, position + filled);
    if (bytesRead === 0) break;
    filled += bytesRead;
  }
  return filled;
}

async function readAt(handle: FileHandle, target: Uint8Array, position: number): Promise<number> {
  const share = Math.max(Math.ceil(target.length / READERS), SMALLEST_SHARE);
  const reads: Promise<number>[] = [];
  for (let at = 0; at < target.length; at += share)
    reads.push(readShare(handle, target.subarray(at, at + share), position + at));
  // No read may still be writing when the caller hears of a failure and frees the target.
  await Promise.allSettled(reads);
  const counts = await Promise.all(reads);
  const short = counts.findIndex((count) => count < share);
  return short < 0 ? target.length : short * share + counts[short];
}

function rangeOf(handle: FileHandle, start: number, end: number, task: Task): Input {
  let position = start;
  let buffer: Uint8Array | undefined;
  const readInto = async (target: Uint8Array): Promise<number> => {
    const count = await task.outside(readAt(handle, target.subarray(0, end - position), position));
    position += count;
    return count;
  };
  const next = async (): Promise<Uint8Array | undefined> => {
    // The first chunk is often wanted only for a header.
    const chunk =
      position === start
        ? new Uint8Array(Math.min(SMALL_READ, end - position))
        : (buffer ??= new Uint8Array(Math.min(CHUNK_BYTES, end - position)));
    const count = await readInto(chunk);
    return count === 0 ? undefined : chunk.subarray(0, count);
  };
  return new Input({ next, readInto }, task, end - start);
}

/**
 * Gives a Store for a regular file, and an Input for a pipe or a device. A handle that the caller opened stays open.
 */
export async function openFile(file: string | FileHandle, task: Task): Promise<Store | Input> {
  const isOurs = typeof file === 'string';
  const handle = isOurs ? await task.outside(builtin('fs/promises')!.open(file)) : file;
  const close = isOurs ? closerOf(handle) : async (): Promise<void> => undefined;
  const opened = await handle.stat().catch((cause: unknown) => close().then(() => task.failBecause(cause)));
  if (!opened.isFile()) {
    const stream = handle.createReadStream({ autoClose: isOurs }).on('close', () => void close());
    return new Input(streamChunks(stream, task), task);
  }
  const store: Store = {
    size: opened.size,
    range: (start, end, reader) => rangeOf(handle, start, end, reader),
    async requireUnchanged(reader) {
      const { size, mtimeMs } = await reader.outside(handle.stat());
      if (size !== opened.size || mtimeMs !== opened.mtimeMs) failChanged(reader);
    },
    close,
  };
  if (isOurs) forgotten.register(store, close);
  return store;
}

export async function writeToHandle(handle: FileHandle, chunks: AsyncIterable<Uint8Array>): Promise<void> {
  for await (const chunk of chunks) {
    for (let done = 0; done < chunk.length;) done += (await handle.write(chunk, done)).bytesWritten;
  }
}

/** Where a chain of links ends, whether or not a file is there yet. The system is left to resolve any `..`. */
async function followLinks(path: string): Promise<string> {
  const { dirname, isAbsolute, sep } = builtin('path')!;
  const link = await builtin('fs/promises')!.readlink(path).catch(ignore);
  if (link === undefined) return path;
  return followLinks(isAbsolute(link) ? link : dirname(path) + sep + link);
}

/** Makes an error of the file system name the caller's path, instead of the temporary file. */
function blame(path: string, error: unknown): never {
  const failure = error as Error & { path?: string; dest?: string };
  if (failure.path === undefined) throw error;
  const named = `'${failure.path}'${failure.dest === undefined ? '' : ` -> '${failure.dest}'`}`;
  for (const key of ['stack', 'message'] as const) failure[key] = failure[key]!.replace(named, () => `'${path}'`);
  delete failure.dest;
  throw Object.assign(failure, { path });
}

/** Writes beside the file and then renames, so that it is always whole: either the old one or the new. */
export async function replaceFile(path: string, chunks: AsyncIterable<Uint8Array>): Promise<void> {
  const fs = builtin('fs/promises')!;
  // Any error but a missing file ends the save, so that a cycle of symbolic links is never followed.
  const old = await fs.stat(path).catch((error: { code?: string }) => {
    if (error.code !== 'ENOENT') throw error;
    return undefined;
  });
  // A pipe or a device cannot be replaced.
  if (old && !old.isFile()) return fs.writeFile(path, chunks);
  if (old) await fs.access(path, fs.constants.W_OK);
  await writeAndRename(await followLinks(path), old, chunks).catch((error: unknown) => blame(path, error));
}

async function writeAndRename(real: string, old: Stats | undefined, chunks: AsyncIterable<Uint8Array>): Promise<void> {
  const fs = builtin('fs/promises')!;
  const { dirname, sep } = builtin('path')!;
  const temporary = `${dirname(real)}${sep}.${builtin('crypto')!.randomUUID()}.tmp`;
  const handle = await fs.open(temporary, 'wx', old ? 0o600 : 0o666);
  try {
    await writeToHandle(handle, chunks);
    // Some file systems have no owners or permissions to keep.
    if (old) await handle.chown(old.uid, old.gid).catch(ignore);
    if (old) await handle.chmod(old.mode).catch(ignore);
    await handle.sync();
    await handle.close();
    await fs.rename(temporary, real);
  } catch (error) {
    await handle.close().catch(ignore);
    await fs.unlink(temporary).catch(ignore);
    throw error;
  }
}
