// Requests and responses.
import { builtin } from '../runtime/host';
import { ignore, Input, streamChunks } from './input';
import type { Task } from './task';

/** Jest's jsdom hides Node's fetch, and has an AbortSignal that this fetch refuses. */
function hostGlobals(): typeof globalThis {
  return (builtin('vm')?.runInThisContext('globalThis') as typeof globalThis | undefined) ?? globalThis;
}

/** Firefox keeps a connection open when only its body is cancelled, so our own requests are aborted as well. */
const controllers = new WeakMap<Response, AbortController>();

/** Resolves when the headers are in, whatever the status. */
export async function request(url: string, task: Task, range?: string, method?: string): Promise<Response> {
  const { Headers, AbortController, fetch: hostFetch } = hostGlobals();
  const controller = new AbortController();
  const send = async (): Promise<Response> => {
    const init: RequestInit = { ...task.options, signal: controller.signal, ...(method && { method }) };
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

export function requireSuccess(response: Response, task: Task): void {
  if (response.ok) return;
  discard(response);
  const { status, statusText = '', type } = response;
  if (type === 'opaque') task.fail(Error, 'the response is opaque: the server must allow this origin (CORS)');
  task.fail(Error, `HTTP ${status} ${statusText.replace(/[^ -~]/g, '')}`.trim(), { status });
}

/** Polyfills and mocks of fetch have no stream. */
async function* wholeBody(response: Response): AsyncGenerator<Uint8Array> {
  yield new Uint8Array(await response.arrayBuffer());
}

export function responseInput(response: Response, task: Task): Input {
  requireSuccess(response, task);
  if (response.bodyUsed) task.fail(TypeError, 'the response has been read already');
  const length = contentLength(response);
  // From another origin the length shows but an encoding does not, so that it may be the compressed length.
  const size = response.type === 'basic' ? length : undefined;
  const chunks = streamChunks(response.body ?? wholeBody(response), task);
  const cancel = async (): Promise<void> => {
    await chunks.cancel?.();
    controllers.get(response)?.abort();
  };
  return new Input({ ...chunks, cancel }, task, size, length);
}
