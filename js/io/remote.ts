// A file on a server, read with Range requests.
import { FormatError } from '../runtime/errors';
import { contentLength, discard, isEncoded, request, requireSuccess, responseInput } from './http';
import { closing, ignore, Input } from './input';
import { bytesStore, download, failChanged, type Store } from './store';
import type { Task } from './task';

/** The first request brings the size, and with it the header of nearly every file. */
const HEAD_BYTES = 2 ** 14;
const PARTIAL = 206;
const UNSATISFIABLE = 416;

/** Another origin shows Content-Range only if the server exposes it. */
function contentRange({ headers }: Response): { start?: number; size?: number } {
  const [, start, size] = /^bytes (?:(\d+)-\d+|\*)\/(\d+)?/i.exec(headers.get('content-range') ?? '') ?? [];
  return {
    start: start === undefined ? undefined : Number(start),
    size: size === undefined ? undefined : Number(size),
  };
}

/** Comparing answers needs no If-Match, which from another origin would need the server's leave. */
function hasChanged(first: Response, later: Response): boolean {
  return ['etag', 'last-modified'].some((name) => {
    const [before, now] = [first, later].map(({ headers }) => headers.get(name)?.replace(/^W\//, ''));
    return before !== undefined && now !== undefined && before !== now;
  });
}

function partInput(response: Response, start: number, task: Task): Input {
  if ((contentRange(response).start ?? start) !== start || isEncoded(response)) {
    discard(response);
    task.fail(FormatError, `the server sent other bytes than the range from ${start} that was asked for`);
  }
  return responseInput(response, task);
}

class RemoteStore implements Store {
  /** All of the file, once the server has answered a range with it. */
  private whole?: Promise<Store>;

  constructor(
    private readonly url: string,
    readonly size: number,
    private readonly first: Response,
    private readonly head: Uint8Array,
  ) {}

  range(start: number, end: number, task: Task): Input {
    let position = start;
    let part: Input | undefined;
    let isClosed = false;
    const next = async (): Promise<Uint8Array | undefined> => {
      if (position >= end) return undefined;
      let bytes = await part?.chunk(end - position);
      // A server may send less than was asked for.
      if (bytes === undefined) {
        part = await this.partFrom(position, end, task);
        if (isClosed) return part.close().then(() => undefined);
        bytes = await part.chunk(end - position);
      }
      position += bytes?.length ?? 0;
      return bytes;
    };
    const cancel = async (): Promise<void> => {
      isClosed = true;
      await part?.close();
    };
    return new Input({ next, cancel }, task, end - start);
  }

  async close(): Promise<void> {
    this.whole = undefined;
  }

  private async partFrom(start: number, end: number, task: Task): Promise<Input> {
    if (start < this.head.length) return bytesStore(this.head).range(start, Math.min(end, this.head.length), task);
    if (this.whole === undefined) {
      const response = await request(this.url, task, `${start}-${end - 1}`);
      if (response.status !== UNSATISFIABLE) requireSuccess(response, task);
      if (
        !response.ok ||
        hasChanged(this.first, response) ||
        (contentRange(response).size ?? this.size) !== this.size
      ) {
        discard(response);
        failChanged(task);
      }
      if (response.status === PARTIAL) return partInput(response, start, task);
      this.keepWhole(response, task);
    }
    const whole = await this.whole!;
    return whole.size === this.size ? whole.range(start, end, task) : failChanged(task);
  }

  private keepWhole(response: Response, task: Task): void {
    if (this.whole !== undefined) return discard(response);
    this.whole = download(responseInput(response, task), task);
    this.whole.catch(() => (this.whole = undefined));
  }
}

async function sizeByHead(url: string, task: Task): Promise<number | undefined> {
  // With a range, the length is never that of a compressed form.
  const response = await request(url, task, '0-', 'HEAD').catch(ignore);
  return response?.ok ? contentLength(response) : undefined;
}

/** A store, or an input of the whole file if the server does not serve ranges. */
export async function openRemote(url: string, task: Task): Promise<Store | Input> {
  const first = await request(url, task, `0-${HEAD_BYTES - 1}`);
  if (first.status !== PARTIAL && first.status !== UNSATISFIABLE) return responseInput(first, task);
  if (first.status === PARTIAL && !isEncoded(first)) {
    const head = await closing(partInput(first, 0, task), (input) => input.take(HEAD_BYTES));
    const size = contentRange(first).size ?? (await sizeByHead(url, task));
    if (size !== undefined) return new RemoteStore(url, size, first, head);
  } else {
    discard(first);
  }
  return responseInput(await request(url, task), task);
}
