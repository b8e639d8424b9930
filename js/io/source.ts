// Turns whatever the caller has into bytes to read.
import type { FileHandle } from 'node:fs/promises';
import { bytesOf } from '../core/bytes';
import { FormatError } from '../runtime/errors';
import { describe } from '../runtime/failure';
import { builtin, classOf } from '../runtime/host';
import { Endpoint } from './endpoint';
import { discard, responseInput } from './http';
import { closing, ignore, Input, isBytes, type Stream, streamChunks } from './input';
import { openFile, pathOf } from './node-file';
import { type LeastSize, openRemote } from './open-remote';
import { Retries } from './retry';
import { blobStore, bytesStore, download, type Store } from './store';
import { checkLoadOptions, excerpt, LOAD_OPTIONS, Task } from './task';
import { transfer } from './transfer';
import type { LoadOptions, Source } from './types';

const LONGEST_NAME = 300;

type Reader<R> = (opened: Store | Input) => Promise<R>;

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

/** `ownOptions` names the options that the caller takes besides LoadOptions. It checks their values itself. */
export function startTask(caller: string, source: Source, options: LoadOptions, ownOptions: string[] = []): Task {
  const task = new Task(caller, options);
  task.run(() => checkLoadOptions(options, [...ownOptions, ...LOAD_OPTIONS]));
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

/** Gives a Store (random access) where the source allows it, and otherwise an Input (sequential). */
async function openSource(source: Source, task: Task): Promise<Store | Input> {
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

async function readUrl<R>(url: string, task: Task, read: Reader<R>, leastSize?: LeastSize): Promise<R> {
  const endpoint = new Endpoint(url);
  const retries = new Retries(task);
  const { store, whole } = leastSize ? await openRemote(endpoint, retries, leastSize) : {};
  if (store !== undefined) return read(store);
  const readAnew = (input: Input): Promise<R> => {
    task.rewind();
    return read(input);
  };
  return transfer(endpoint, retries, readAnew, whole);
}

/** Whether a read failed because the place is a Zarr store. A server shows that only by the name of the folder. */
function isZarrFolder(location: string, path: string | undefined, failure: unknown): boolean {
  const { code, status } = Object(failure) as { code?: string; status?: number };
  if (path !== undefined) {
    const has = (name: string): boolean => builtin('fs')!.existsSync(`${path}/${name}`);
    return code === 'EISDIR' && ['zarr.json', '.zarray', '.zgroup'].some(has);
  }
  const isNoFile = status === 403 || status === 404 || failure instanceof FormatError;
  return isNoFile && /\.zarr(\/[^.]*)?$/.test(location.split(/[?#]/)[0]);
}

/**
 * Opens the source and hands it to `read`, again if a download has to restart. A URL is opened as a Store only if
 * `leastSize` is given, since that costs more requests.
 */
export async function readSource<R>(source: Source, task: Task, read: Reader<R>, leastSize?: LeastSize): Promise<R> {
  if (hasMethod<PromiseLike<Response>>(source, 'then'))
    return readSource(await awaitResponse(source, task), task, read, leastSize);
  const location = locationOf(source);
  if (location === undefined) return read(await openSource(source, task));
  task.checkSignal();
  const path = pathOf(location);
  try {
    return await (path === undefined ? readUrl(location, task, read, leastSize) : read(await openFile(path, task)));
  } catch (cause) {
    if (!isZarrFolder(location, path, cause)) throw cause;
    return task.fail(FormatError, 'this is not a file but a Zarr store: use openZarr, from ndwasm/zarr', { cause });
  }
}

export function inputOf(opened: Store | Input, task: Task): Input {
  return opened instanceof Input ? opened : opened.range(0, opened.size, task);
}

/** Reads a source from its start, and closes it. `read` is called again if a download has to restart. */
export function readStraight<R>(source: Source, task: Task, read: (input: Input) => Promise<R>): Promise<R> {
  return readSource(source, task, (opened) => closing(opened, () => read(inputOf(opened, task))));
}

/**
 * Opens a source for random access. A sequential one is first read into memory, which counts as the task's progress.
 */
export function storeFor(
  source: Source,
  task: Task,
  checkStart: (start: Uint8Array) => unknown,
  leastSize?: LeastSize,
): Promise<Store> {
  const asStore = async (opened: Store | Input): Promise<Store> => {
    if (!(opened instanceof Input)) return opened;
    task.total = opened.likelySize;
    return download(opened.track(), task, checkStart);
  };
  return readSource(source, task, asStore, leastSize);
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
