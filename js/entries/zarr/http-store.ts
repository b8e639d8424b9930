// zarrita's store for URLs, with the options of fetch and with retries.
import { globals, type Zarrita } from './host';
import type { ZarrOptions, ZarrStore } from './types';

const DEFAULT_RETRIES = 3;
const FIRST_WAIT_MS = 250;
const LONGEST_BACK_OFF_MS = 8000;
const LONGEST_WAIT_MS = 60_000;
/** A missing chunk is no failure, and zarrita takes it for one that holds the fill value. */
const NOT_FOUND = 404;

class StatusError extends Error {
  readonly status: number;
  readonly askedWaitMs: number;

  constructor({ status, statusText, headers }: Response) {
    super(`HTTP ${status} ${statusText}`.trim());
    this.status = status;
    const asked = headers.get('retry-after') ?? '';
    this.askedWaitMs = Number(asked) * 1000 || Date.parse(asked) - Date.now() || 0;
  }
}

/** The least wait before another attempt, or undefined if that would not help. fetch fails with a TypeError. */
function waitAfter(failure: unknown): number | undefined {
  if (!(failure instanceof StatusError)) return (failure as Error).name === 'TypeError' ? 0 : undefined;
  const { status, askedWaitMs } = failure;
  const isTransient = status === 408 || status === 429 || (status >= 500 && ![501, 505, 511].includes(status));
  return isTransient && askedWaitMs <= LONGEST_WAIT_MS ? askedWaitMs : undefined;
}

function pause(milliseconds: number, signal?: AbortSignal): Promise<void> {
  const { setTimeout, clearTimeout } = globals();
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, milliseconds);
    signal?.addEventListener('abort', () => resolve(clearTimeout(timer)), { once: true });
  });
}

async function retrying<R>(retries: number, signal: AbortSignal | undefined, attempt: () => Promise<R>): Promise<R> {
  for (let made = 0; ; made++) {
    try {
      return await attempt();
    } catch (failure) {
      const least = waitAfter(failure);
      if (least === undefined || made >= retries || signal?.aborted) throw failure;
      // The random part keeps requests that failed together from coming back together.
      const own = Math.min(FIRST_WAIT_MS * 2 ** made, LONGEST_BACK_OFF_MS) * (1 - Math.random() / 2);
      await pause(Math.max(own, least), signal);
    }
  }
}

export function httpStore({ FetchStore }: Zarrita, location: string, options: ZarrOptions): ZarrStore {
  const { URL, Headers, fetch: hostFetch } = globals();
  const send = async ({ url, method, signal, headers: own }: Request): Promise<Response> => {
    const headers = { ...Object.fromEntries(new Headers(options.headers)), ...Object.fromEntries(own) };
    const response = await (globalThis.fetch ?? hostFetch)(url, { ...options, method, signal, headers });
    if (response.ok) return response;
    await response.body?.cancel();
    if (response.status === NOT_FOUND) return response;
    throw new StatusError(response);
  };
  const base = globalThis.document?.baseURI ?? globalThis.location?.href;
  const store = new FetchStore(new URL(location, base), { fetch: send });
  const retries = options.retries ?? DEFAULT_RETRIES;
  return {
    get: (key, own) => retrying(retries, own?.signal, () => store.get(key, own)),
    getRange: (key, range, own) => retrying(retries, own?.signal, () => store.getRange(key, range, own)),
  };
}
