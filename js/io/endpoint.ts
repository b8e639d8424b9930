// GET requests for one URL, with retries and a memory of where it redirects.
import { discard, isWellFormed, PARTIAL, request, statusError } from './http';
import { isPlainGet, isTransientFailure, isTransientStatus, type Retries, waitAskedBy } from './retry';
import type { Task } from './task';

/** After this many retries a redirect's target is given up, since the URL may now lead to a healthy mirror. */
const RETRIES_AT_TARGET = 2;
/** Redirect targets are not reused after this many in a row fail: they are single-use, or need the caller's headers. */
const MOST_USELESS_TARGETS = 2;

interface Target {
  url: string;
  hasServed: boolean;
}

function isSameOrigin(url: string, target: string): boolean {
  const base = globalThis.document?.baseURI ?? globalThis.location?.href;
  return new URL(url, base).origin === new URL(target).origin;
}

export class Endpoint {
  private target?: Target;
  private uselessTargets = 0;

  constructor(readonly url: string) {}

  /** The first response whose status is not transient. `range` is what follows `bytes=` in the header. */
  async get(retries: Retries, range?: string): Promise<Response> {
    for (;;) {
      const response = await this.attempt(retries, range).catch((failure: unknown) => this.recover(failure, retries));
      if (response !== undefined) return response;
    }
  }

  /** One attempt. After a transient status it backs off and gives nothing, and a failure of fetch is thrown. */
  async attempt(retries: Retries, range?: string): Promise<Response | undefined> {
    const { task } = retries;
    const skipsRedirect = range !== undefined && retries.made < RETRIES_AT_TARGET;
    const response = (skipsRedirect && (await this.askTarget(task, range))) || (await this.askUrl(task, range));
    if (!isTransientStatus(response.status)) return response;
    discard(response);
    await retries.backOff(statusError(response, task), waitAskedBy(response));
    return undefined;
  }

  /** Backs off if another attempt might help, and otherwise throws the failure. */
  async recover(failure: unknown, retries: Retries): Promise<undefined> {
    if (!isTransientFailure(failure) || !isWellFormed(this.url, retries.task)) throw failure;
    await retries.backOff(failure);
    return undefined;
  }

  private async askUrl(task: Task, range?: string): Promise<Response> {
    const response = await request(this.url, task, { range });
    const isWorthKeeping = response.redirected && isPlainGet(task) && this.uselessTargets < MOST_USELESS_TARGETS;
    if (response.ok) this.target = isWorthKeeping ? { url: response.url, hasServed: false } : undefined;
    return response;
  }

  /**
   * Asks the remembered redirect target. Undefined if there is none or it has expired, which any odd answer suggests.
   */
  private async askTarget(task: Task, range: string): Promise<Response | undefined> {
    const { target } = this;
    if (target === undefined) return undefined;
    // Any of the caller's headers may hold a secret that is meant for the origin they named.
    const changes = isSameOrigin(this.url, target.url) ? {} : { headers: {} };
    const response = await request(target.url, task, { range, ...changes }).catch(() => task.checkSignal());
    if (response?.status === PARTIAL && !response.redirected) {
      target.hasServed = true;
      this.uselessTargets = 0;
      return response;
    }
    if (response && isTransientStatus(response.status)) return response;
    if (response) discard(response);
    if (this.target === target) {
      this.target = undefined;
      if (!target.hasServed) this.uselessTargets++;
    }
    return undefined;
  }
}
