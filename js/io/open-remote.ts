// Finds out whether a server serves ranges of a file, and how large the file is.
import type { Endpoint } from './endpoint';
import { contentLength, contentRange, discard, isEncoded, PARTIAL, request, UNSATISFIABLE } from './http';
import { closing, ignore } from './input';
import { partInput, RemoteStore } from './remote';
import { isPlainGet, isUnexplained, Retries } from './retry';
import type { Store } from './store';
import type { Task } from './task';

/** The first request brings the size, and with it the header of nearly every file. */
const HEAD_BYTES = 2 ** 14;

/** The minimum size of a file that starts with these bytes, or undefined if they do not show it. It may also throw. */
export type LeastSize = (head: Uint8Array) => number | undefined;

/** The answer to the first range, and its bytes if it is that range of the plain file. */
interface Start {
  response: Response;
  head?: Uint8Array;
}

async function readStart(response: Response, task: Task): Promise<Start> {
  if (response.status !== PARTIAL || isEncoded(response)) return { response };
  const bytes = await closing(partInput(response, 0, task), (input) => input.take(HEAD_BYTES + 1));
  // Another origin hides Content-Encoding, but a body that was decoded is not as long as Content-Length says.
  const sent = Math.min(contentLength(response) ?? bytes.length, HEAD_BYTES + 1);
  return { response, head: bytes.length === sent ? bytes : undefined };
}

/**
 * A browser fails the range of a file that is stored with a Content-Encoding just as it fails without a network. So
 * after such a failure this asks for the whole file, and takes that if it arrives while the range fails once more.
 */
async function requestStart(endpoint: Endpoint, retries: Retries): Promise<Start> {
  const { task } = retries;
  const attempt = async (): Promise<Start | undefined> => {
    const response = await endpoint.attempt(retries, `0-${HEAD_BYTES - 1}`);
    return response && readStart(response, task);
  };
  const tryWhole = async (failure: unknown): Promise<Start | undefined> => {
    if (!isUnexplained(failure) || !isPlainGet(task)) throw failure;
    const whole = await request(endpoint.url, task, {});
    if (whole.ok && isEncoded(whole)) return { response: whole };
    if (!whole.ok || whole.type !== 'cors') {
      discard(whole);
      throw failure;
    }
    let isWanted = false;
    try {
      return await attempt();
    } catch (again) {
      isWanted = isUnexplained(again);
      if (!isWanted) throw again;
      return { response: whole };
    } finally {
      if (!isWanted) discard(whole);
    }
  };
  for (;;) {
    const start = await attempt()
      .catch(tryWhole)
      .catch((failure: unknown) => endpoint.recover(failure, retries));
    if (start !== undefined) return start;
  }
}

async function sizeByHead(url: string, task: Task): Promise<number | undefined> {
  // Asking for a range makes Content-Length that of the plain file, never of a compressed form.
  const response = await request(url, task, { range: '0-', method: 'HEAD' }).catch(ignore);
  return response?.ok ? contentLength(response) : undefined;
}

/** Finds the size by requesting everything from `start` on, reading Content-Length (never hidden), and hanging up. */
async function sizeByRest(endpoint: Endpoint, start: number, task: Task): Promise<number | undefined> {
  const response = await endpoint.get(new Retries(task), `${start}-`);
  discard(response);
  const length = contentLength(response);
  return response.status === PARTIAL && length !== undefined ? start + length : undefined;
}

/** For a server of another origin that does not expose Content-Range. A presigned URL refuses HEAD as well. */
async function findHiddenSize(
  endpoint: Endpoint,
  leastSize: () => number | undefined,
  task: Task,
): Promise<number | undefined> {
  const sizeByLast = async (): Promise<number | undefined> => {
    const least = leastSize();
    return least === undefined ? undefined : sizeByRest(endpoint, least - 1, task);
  };
  // A fault in the first bytes is reported later, when they are read.
  return (await sizeByLast().catch(ignore)) ?? (await sizeByHead(endpoint.url, task)) ?? sizeByRest(endpoint, 0, task);
}

/** Gives a Store or, if the server does not serve ranges of the file, a response with the whole file. */
export async function openRemote(
  endpoint: Endpoint,
  retries: Retries,
  leastSize: LeastSize,
): Promise<{ store?: Store; whole?: Response }> {
  const { response, head } = await requestStart(endpoint, retries);
  if (response.status !== PARTIAL && response.status !== UNSATISFIABLE) return { whole: response };
  discard(response);
  if (head === undefined) return {};
  const size = contentRange(response).size ?? (await findHiddenSize(endpoint, () => leastSize(head), retries.task));
  return size === undefined ? {} : { store: new RemoteStore(endpoint, size, response, head) };
}
