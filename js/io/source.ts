// Turns whatever the caller has into bytes to read.
import type { FileHandle } from 'node:fs/promises';
import { bytesOf } from '../core/bytes';
import { describe } from '../runtime/failure';
import { classOf } from '../runtime/host';
import { discard, request, responseInput } from './http';
import { ignore, Input, isBytes, type Stream, streamChunks } from './input';
import { openFile, pathOf } from './node-file';
import { openRemote } from './remote';
import { blobStore, bytesStore, download, type Store } from './store';
import { checkLoadOptions, excerpt, Task } from './task';
import type { LoadOptions, Source } from './types';

const LONGEST_NAME = 300;

/** Things from other realms and polyfills fail `instanceof`, so they are known by their methods. */
export function hasMethod<T>(value: unknown, name: keyof T): value is T {
  return typeof (value as T | null | undefined)?.[name] === 'function';
}

export function locationOf(value: unknown): string | undefined {
  return typeof value === 'string' || classOf(value) === 'URL' ? String(value) : undefined;
}

/** The name of a source or target, for the label of a task. */
export function nameOf(place: unknown): string {
  const { url, name, path } = Object(place) as Record<string, unknown>;
  const text = locationOf(place) ?? [url, name, path].find((value): value is string => typeof value === 'string');
  if (!text) return '';
  if (/\p{Cc}/u.test(text)) return `: ${excerpt(text)}`;
  return `: ${text.length > LONGEST_NAME ? `${text.slice(0, LONGEST_NAME)}...` : text}`;
}

export function startTask(caller: string, source: Source, options: LoadOptions): Task {
  const task = new Task(caller, options);
  task.run(() => checkLoadOptions(options));
  task.label += nameOf(source);
  return task;
}

async function awaitResponse(promise: PromiseLike<Response>, task: Task): Promise<Response> {
  const arrival = Promise.resolve(promise);
  const response = await task.abortable(task.outside(arrival)).catch((error: unknown) => {
    arrival.then(discard).catch(ignore);
    throw error;
  });
  task.label += nameOf(response);
  return response;
}

/** A store where the source allows one. A URL does only if `wantsParts`, since it costs more requests. */
export async function openSource(source: Source, task: Task, wantsParts: boolean): Promise<Store | Input> {
  if (hasMethod<PromiseLike<Response>>(source, 'then'))
    return openSource(await awaitResponse(source, task), task, wantsParts);
  const location = locationOf(source);
  if (location !== undefined) {
    task.checkSignal();
    const path = pathOf(location);
    if (path !== undefined) return openFile(path, task);
    return wantsParts ? openRemote(location, task) : responseInput(await request(location, task), task);
  }
  if (isBytes(source)) return bytesStore(bytesOf(source));
  if (hasMethod<Blob>(source, 'slice') && typeof source.size === 'number') return blobStore(source);
  if (hasMethod<Response>(source, 'arrayBuffer') && 'ok' in source) return responseInput(source, task);
  if (hasMethod<FileSystemFileHandle>(source, 'getFile')) return blobStore(await task.outside(source.getFile()));
  if (hasMethod<FileHandle>(source, 'stat')) return openFile(source, task);
  if (
    hasMethod<ReadableStream>(source, 'getReader') ||
    hasMethod<AsyncIterable<unknown>>(source, Symbol.asyncIterator)
  ) {
    return new Input(streamChunks(source as Stream, task), task);
  }
  return task.fail(
    TypeError,
    `the source must be a URL, path, File, Blob, Response, stream or bytes, got ${describe(source)}`,
  );
}

/** What can be read only in order is downloaded, which counts as the task's progress. */
export async function storeFor(
  opened: Store | Input,
  task: Task,
  checkStart: (start: Uint8Array) => unknown,
): Promise<Store> {
  if (!(opened instanceof Input)) return opened;
  task.total = opened.likelySize;
  return download(opened.track(), task, checkStart);
}

/** Closes the store if `use` fails, and otherwise leaves it open. */
export async function handingOver<R>(store: Store, use: () => Promise<R>): Promise<R> {
  try {
    return await use();
  } catch (error) {
    await store.close();
    throw error;
  }
}
