// Sends bytes to wherever the caller wants them.
import type { FileHandle } from 'node:fs/promises';
import type { Writable } from 'node:stream';
import { describe } from '../runtime/failure';
import { builtin, nodeProcess } from '../runtime/host';
import { ignore } from './input';
import { pathOf, replaceFile, writeToHandle } from './node-file';
import { hasMethod, locationOf } from './source';
import type { Task } from './task';
import type { Target } from './types';

type Chunks = AsyncIterable<Uint8Array>;

/** How long a download's URL lives: enough for the browser to take the data, even if it first asks where to save. */
const DOWNLOAD_MILLISECONDS = 60_000;

async function startDownload(name: string, chunks: Chunks): Promise<void> {
  const parts: Blob[] = [];
  // A browser can move a Blob to disk, but not an array.
  for await (const chunk of chunks) parts.push(new Blob([chunk as Uint8Array<ArrayBuffer>]));
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob(parts, { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MILLISECONDS);
}

/** The stream of a file handle replaces the file when it is closed, and leaves it alone when it is aborted. */
async function writeToStream(stream: WritableStream, chunks: Chunks): Promise<void> {
  const writer = stream.getWriter();
  try {
    for await (const chunk of chunks) await writer.write(chunk);
    await writer.close();
  } catch (error) {
    await writer.abort(error).catch(ignore);
    throw error;
  } finally {
    writer.releaseLock();
  }
}

function writerFor(target: Target, task: Task): (chunks: Chunks) => Promise<void> {
  const location = locationOf(target);
  if (location !== undefined && nodeProcess) {
    const path =
      pathOf(location) ?? task.fail(TypeError, 'cannot write to a URL: send the bytes of serializeNpy with fetch');
    return (chunks) => replaceFile(path, chunks);
  }
  if (typeof target === 'string') {
    if (typeof document === 'undefined')
      task.fail(TypeError, 'only a page can start a download: pass a file handle or a stream');
    return (chunks) => startDownload(target, chunks);
  }
  if (hasMethod<FileSystemFileHandle>(target, 'createWritable'))
    return async (chunks) => writeToStream(await target.createWritable(), chunks);
  if (hasMethod<WritableStream>(target, 'getWriter')) return (chunks) => writeToStream(target, chunks);
  if (hasMethod<FileHandle>(target, 'stat')) return (chunks) => writeToHandle(target, chunks);
  if (hasMethod<Writable>(target, 'end') && nodeProcess)
    return (chunks) => builtin('stream')!.promises.pipeline(chunks, target);
  return task.fail(
    TypeError,
    `the target must be a path, name, file handle or writable stream, got ${describe(target)}`,
  );
}

export async function writeTo(target: Target, chunks: Chunks, task: Task): Promise<void> {
  const write = writerFor(target, task);
  let ownError: unknown;
  async function* watched(): Chunks {
    try {
      yield* chunks;
    } catch (error) {
      ownError = error;
      throw error;
    }
  }
  await write(watched()).catch((error: unknown) => {
    // Our own errors already have their class and label.
    if (error === ownError) throw error;
    task.failBecause(error);
  });
}
