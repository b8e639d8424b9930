import { type DType, dtypeNamed } from '../core/dtypes';
import { native } from '../core/native';
import { ValueError } from '../runtime/errors';
import { calling, checkOptions, describe, type ErrorClass, fail } from '../runtime/failure';
import type { LoadOptions } from './types';

/** Quotes text that may come from a file, so that it cannot steer a terminal. */
export const excerpt = native<(text: string) => string>('excerpt');

export const LOAD_OPTIONS = (
  'onProgress signal retries voidAs headers credentials mode cache redirect referrer referrerPolicy integrity keepalive ' +
  'priority method body dispatcher'
).split(' ');

export function checkLoadOptions(options: LoadOptions, known = LOAD_OPTIONS): void {
  checkOptions(options, known);
  const { onProgress, signal, retries, voidAs } = options;
  if (onProgress != null && typeof onProgress !== 'function') {
    fail(TypeError, `onProgress must be a function, got ${describe(onProgress)}`);
  }
  if (signal != null && typeof signal.addEventListener !== 'function') {
    fail(TypeError, `signal must be an AbortSignal, got ${describe(signal)}`);
  }
  if (retries != null && !Number.isInteger(retries)) {
    fail(TypeError, `retries must be an integer, got ${describe(retries)}`);
  }
  if (retries != null && retries < 0) fail(ValueError, `retries cannot be ${retries}`);
  if (voidAs != null) dtypeNamed(voidAs);
}

/** An error's message, with those of its causes: fetch says no more than "fetch failed" itself. */
export function reasonOf(error: unknown): string {
  const { message = String(error), cause } = Object(error) as Partial<Error>;
  return cause === undefined || cause === error ? message : `${message} (${(Object(cause) as Error).message ?? cause})`;
}

/** One call that reads or writes a file: the words that its errors start with, its options and its progress. */
export class Task {
  loaded = 0;
  total: number | undefined;
  /** The most that had been loaded when the read had to start again. */
  private reached = 0;

  constructor(
    public label: string,
    readonly options: LoadOptions = {},
  ) {}

  get voidAs(): DType | null {
    return this.options.voidAs ?? null;
  }

  /** Does synchronous work whose errors get the label. */
  run<R>(work: () => R): R {
    return calling(this.label, work);
  }

  error(Class: ErrorClass, message: string, details?: object): Error {
    return Object.assign(new Class(`${this.label}: ${message}`), details);
  }

  fail(Class: ErrorClass, message: string, details?: object): never {
    throw this.error(Class, message, details);
  }

  /** For an error of the file system or the network. Its `code`, such as 'ENOENT', stays. */
  failBecause(cause: unknown): never {
    this.checkAbort(cause);
    const { code } = Object(cause) as { code?: unknown };
    return this.fail(Error, reasonOf(cause), typeof code === 'string' ? { cause, code } : { cause });
  }

  /** Labels the failure of work that is not ours. */
  outside<T>(work: Promise<T>): Promise<T> {
    return work.catch((cause: unknown) => this.failBecause(cause));
  }

  checkSignal(): void {
    if (this.options.signal?.aborted) throw this.options.signal.reason;
  }

  /** Passes an abort on as it is, also that of a signal which the caller gave to their own fetch or stream. */
  checkAbort(cause: unknown): void {
    this.checkSignal();
    if (['AbortError', 'TimeoutError'].includes((Object(cause) as Error).name)) throw cause;
  }

  /** Stops waiting when the signal aborts. The work goes on, so it must not be writing to a tensor. */
  abortable<T>(work: Promise<T>): Promise<T> {
    const { signal } = this.options;
    if (!signal) return work;
    return new Promise((resolve, reject) => {
      const abort = (): void => reject(signal.reason);
      if (signal.aborted) abort();
      signal.addEventListener('abort', abort);
      void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
    });
  }

  advance(count: number): void {
    this.loaded += count;
    if (this.total !== undefined && this.loaded > this.total) this.total = undefined;
    const { onProgress } = this.options;
    if (this.loaded >= this.reached || this.loaded === this.total)
      onProgress?.({ loaded: this.loaded, total: this.total });
    this.checkSignal();
  }

  /** Counts from nothing again, and reports no progress until it has caught up, so that a bar does not jump back. */
  rewind(): void {
    this.reached = Math.max(this.reached, this.loaded);
    this.loaded = 0;
    this.total = undefined;
  }

  /** Counts the bytes that did not need reading, so that a progress bar fills. */
  finish(): void {
    if (this.total !== undefined && this.loaded < this.total) this.advance(this.total - this.loaded);
  }
}
