// A file on a server, read with Range requests.
import { FormatError } from '../runtime/errors';
import type { Endpoint } from './endpoint';
import { contentRange, discard, isEncoded, PARTIAL, requireSuccess, responseInput, UNSATISFIABLE } from './http';
import { Input } from './input';
import { isTransientFailure, Retries } from './retry';
import { bytesStore, download, failChanged, type Store } from './store';
import type { Task } from './task';
import { transfer } from './transfer';
import { hasChanged } from './validators';

export function partInput(response: Response, start: number, task: Task): Input {
  if ((contentRange(response).start ?? start) !== start || isEncoded(response)) {
    discard(response);
    task.fail(FormatError, `the server sent other bytes than the range from ${start} that was asked for`);
  }
  return responseInput(response, task);
}

export class RemoteStore implements Store {
  /** The whole file, kept once the server has sent it in answer to a Range request. */
  private whole?: Promise<Store>;

  constructor(
    private readonly endpoint: Endpoint,
    readonly size: number,
    private readonly first: Response,
    private readonly head: Uint8Array,
  ) {}

  range(start: number, end: number, task: Task): Input {
    const retries = new Retries(task);
    let position = start;
    let part: Input | undefined;
    let isClosed = false;
    /** The next chunk. Undefined at the end of the response, or after backing off from a cut connection. */
    const readPart = (): Promise<Uint8Array | undefined> =>
      part!.chunk(end - position).catch(async (failure: unknown) => {
        if (!isTransientFailure(failure)) throw failure;
        await part!.close();
        part = undefined;
        await retries.backOff(failure);
        return undefined;
      });
    const next = async (): Promise<Uint8Array | undefined> => {
      if (position >= end) return undefined;
      let bytes = part && (await readPart());
      // The rest is asked for after a cut, and if the server sent less than was asked for.
      while (bytes === undefined && !isClosed) {
        part = await this.partFrom(position, end, retries);
        if (isClosed) return part.close().then(() => undefined);
        bytes = await readPart();
        // A response that ended normally with no bytes is not requested again, since it would be empty again.
        if (part !== undefined) break;
      }
      retries.reach((position += bytes?.length ?? 0) - start);
      return bytes;
    };
    const cancel = async (): Promise<void> => {
      isClosed = true;
      retries.cancel();
      await part?.close();
    };
    return new Input({ next, cancel }, task, end - start);
  }

  async close(): Promise<void> {
    this.whole = undefined;
  }

  private async partFrom(start: number, end: number, retries: Retries): Promise<Input> {
    const { task } = retries;
    if (start < this.head.length) return bytesStore(this.head).range(start, Math.min(end, this.head.length), task);
    if (this.whole === undefined) {
      const response = await this.endpoint.get(retries, `${start}-${end - 1}`);
      if (response.status !== UNSATISFIABLE) requireSuccess(response, task);
      if (!this.isOfThisFile(response)) {
        discard(response);
        failChanged(task);
      }
      if (response.status === PARTIAL) return partInput(response, start, task);
      this.keepWhole(response, task);
    }
    const whole = await this.whole!;
    return whole.size === this.size ? whole.range(start, end, task) : failChanged(task);
  }

  private isOfThisFile(response: Response): boolean {
    return response.ok && !hasChanged(this.first, response) && (contentRange(response).size ?? this.size) === this.size;
  }

  private keepWhole(response: Response, task: Task): void {
    if (this.whole !== undefined) return discard(response);
    const keep = (input: Input, answer: Response): Promise<Store> =>
      this.isOfThisFile(answer) ? download(input, task) : input.close().then(() => failChanged(task));
    this.whole = transfer(this.endpoint, new Retries(task), keep, response);
    this.whole.catch(() => (this.whole = undefined));
  }
}
