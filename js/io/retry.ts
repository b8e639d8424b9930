// When a request is sent again, and after how long.
import { builtin } from '../runtime/host';
import type { Task } from './task';

const DEFAULT_RETRIES = 3;
const FIRST_WAIT_MS = 250;
const LONGEST_BACK_OFF_MS = 8000;
/** If a server asks for a longer wait, the caller is better served by an error now. */
const LONGEST_WAIT_MS = 60_000;
/** A transfer that has come this much further is working, so its earlier failures no longer count. */
const HEADWAY_BYTES = 2 ** 16;

/** Not Implemented, HTTP Version Not Supported and Network Authentication Required. */
const PERMANENT_SERVER_ERRORS = [501, 505, 511];
/** The codes that Node and Bun give to a connection that was refused, cut or timed out. */
const TRANSIENT_CODE = /^(ECONN|EPIPE|ETIMEDOUT|EAI_AGAIN|ENET|EHOST|UND_ERR_(SOCKET|RES_|\w+TIMEOUT)|Connection)/;

export function isTransientStatus(status: number): boolean {
  return status === 408 || status === 429 || (status >= 500 && !PERMANENT_SERVER_ERRORS.includes(status));
}

/** What fetch threw, out of the error that a task made of it. */
const fetchErrorIn = (failure: unknown): Error & { code?: unknown } => Object((Object(failure) as Error).cause);

/** A browser gives one and the same TypeError for a lost connection, a CORS refusal and a body it cannot decode. */
export function isUnexplained(failure: unknown): boolean {
  const { name, code, cause } = fetchErrorIn(failure);
  return name === 'TypeError' && code === undefined && cause === undefined;
}

/** Whether a failure of fetch, or of reading its body, might not happen again. */
export function isTransientFailure(failure: unknown): boolean {
  const error = fetchErrorIn(failure);
  const { code = error.code } = Object(error.cause) as { code?: unknown };
  return isUnexplained(failure) || TRANSIENT_CODE.test(String(code));
}

/** The milliseconds that a response's Retry-After asks for, or 0. */
export function waitAskedBy({ headers }: Response): number {
  const text = headers?.get('retry-after') ?? '';
  if (/^\d+(\.\d+)?$/.test(text)) return Number(text) * 1000;
  // One of HTTP's three date formats leaves out the zone.
  const time = Date.parse(text.endsWith('GMT') ? text : `${text} GMT`);
  return Math.max(time - serverTime(headers), 0) || 0;
}

/** The server's clock if the response shows it, since ours may be wrong. */
export function serverTime(headers: Headers | undefined): number {
  return Date.parse(headers?.get('date') ?? '') || Date.now();
}

/** Any other request may have an effect on the server, and so is never repeated on our own account. */
export function isPlainGet({ options: { method, body } }: Task): boolean {
  return (method ?? 'GET').toUpperCase() === 'GET' && body == null;
}

/** Counts the failures of one transfer: a whole download, or one range. */
export class Retries {
  /** The retries since the transfer last made headway. */
  made = 0;
  private furthest = 0;
  private isCancelled = false;
  private wake?: () => void;

  constructor(readonly task: Task) {}

  /** Notes how many of the transfer's bytes have arrived. */
  reach(count: number): void {
    if (count < this.furthest + HEADWAY_BYTES) return;
    this.furthest = count;
    this.made = 0;
  }

  /** Waits until it is time for the next attempt, or throws the failure if there is to be none. */
  async backOff(failure: unknown, askedMs = 0): Promise<void> {
    const { task } = this;
    const allowed = isPlainGet(task) ? (task.options.retries ?? DEFAULT_RETRIES) : 0;
    if (this.isCancelled || this.made >= allowed || askedMs > LONGEST_WAIT_MS) throw failure;
    // The random part keeps clients that failed together from coming back together.
    const ownMs = Math.min(FIRST_WAIT_MS * 2 ** this.made++, LONGEST_BACK_OFF_MS) * (1 - Math.random() / 2);
    // Node's own timers go on running while a test fakes the global ones.
    const timers = (builtin('timers') ?? globalThis) as typeof globalThis;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const waiting = new Promise<void>((resolve) => {
      this.wake = resolve;
      timer = timers.setTimeout(resolve, Math.max(ownMs, askedMs));
    });
    await task.abortable(waiting).finally(() => timers.clearTimeout(timer));
    if (this.isCancelled) throw failure;
  }

  /** Ends any wait and stops the retries, when nobody wants the bytes any more. */
  cancel(): void {
    this.isCancelled = true;
    this.wake?.();
  }
}
