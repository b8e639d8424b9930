// Requests and responses.
import { hostGlobals } from '../runtime/host';
import { ignore, Input, streamChunks } from './input';
import type { Task } from './task';

export const PARTIAL = 206;
export const UNSATISFIABLE = 416;

/** Firefox keeps a connection open when only its body is cancelled, so our own requests are aborted as well. */
const controllers = new WeakMap<Response, AbortController>();

/** What a request has beyond the task's options. `range` is what follows `bytes=` in the header. */
type Changes = Pick<RequestInit, 'method' | 'headers'> & { range?: string };

/** Sends one request, and resolves when the headers are in, whatever the status. */
export async function request(url: string, task: Task, { range, ...changes }: Changes): Promise<Response> {
  const { Headers, AbortController, fetch: hostFetch } = hostGlobals();
  const controller = new AbortController();
  const send = async (): Promise<Response> => {
    const init: RequestInit = { ...task.options, ...changes, signal: controller.signal };
    if (range !== undefined) {
      init.headers = { ...Object.fromEntries(new Headers(init.headers)), range: `bytes=${range}` };
      // A cache would hide that the file has changed, and Chromium's lets one request for a URL through at a time.
      init.cache ??= 'no-store';
    }
    return (globalThis.fetch ?? hostFetch)(url, init);
  };
  task.checkSignal();
  const response = await task.abortable(task.outside(send())).catch((error: unknown) => {
    controller.abort();
    throw error;
  });
  controllers.set(response, controller);
  return response;
}

/** Whether fetch takes the URL and the options at all. */
export function isWellFormed(url: string, task: Task): boolean {
  try {
    return /^https?:/.test(new (hostGlobals().Request)(url, { ...task.options, signal: null }).url);
  } catch {
    return false;
  }
}

export function discard(response: Response): void {
  response.body?.cancel?.().catch(ignore);
  controllers.get(response)?.abort();
}

export function isEncoded({ headers }: Response): boolean {
  return (headers?.get('content-encoding') ?? 'identity') !== 'identity';
}

export function contentLength(response: Response): number | undefined {
  const text = response.headers?.get('content-length') ?? '';
  return /^\d+$/.test(text) && !isEncoded(response) ? Number(text) : undefined;
}

/** Another origin shows Content-Range only if the server exposes it. */
export function contentRange({ headers }: Response): { start?: number; size?: number } {
  const [, start, size] = /^bytes (?:(\d+)-\d+|\*)\/(\d+)?/i.exec(headers.get('content-range') ?? '') ?? [];
  return {
    start: start === undefined ? undefined : Number(start),
    size: size === undefined ? undefined : Number(size),
  };
}

export function statusError({ status, statusText = '', type }: Response, task: Task): Error {
  if (type === 'opaque') return task.error(Error, 'the response is opaque: the server must allow this origin (CORS)');
  return task.error(Error, `HTTP ${status} ${statusText.replace(/[^ -~]/g, '')}`.trim(), { status });
}

export function requireSuccess(response: Response, task: Task): void {
  if (response.ok) return;
  discard(response);
  throw statusError(response, task);
}

/** Polyfills and mocks of fetch have no stream. */
async function* wholeBody(response: Response): AsyncGenerator<Uint8Array> {
  yield new Uint8Array(await response.arrayBuffer());
}

export function responseInput(response: Response, task: Task): Input {
  requireSuccess(response, task);
  if (response.bodyUsed) task.fail(TypeError, 'the response has been read already');
  const length = contentLength(response);
  // Another origin hides Content-Encoding, so its Content-Length may be the compressed size and is not relied on.
  const size = response.type === 'basic' ? length : undefined;
  const chunks = streamChunks(response.body ?? wholeBody(response), task);
  const cancel = async (): Promise<void> => {
    await chunks.cancel?.();
    controllers.get(response)?.abort();
  };
  return new Input({ ...chunks, cancel }, task, size, length);
}
