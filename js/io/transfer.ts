// Downloading a whole file over a connection that may be cut.
import type { Endpoint } from './endpoint';
import { contentRange, discard, isEncoded, PARTIAL, responseInput } from './http';
import { type Chunks, closing, ignore, Input } from './input';
import { isTransientFailure, isUnexplained, type Retries } from './retry';
import { strongValidator } from './validators';

/** Thrown through the reader when a cut download cannot go on where it stopped. */
class Restart extends Error {
  /** `response` is the whole file, if the server has sent that in place of the rest. */
  constructor(readonly response?: Response) {
    super('the download must start again');
  }
}

/** Enough bytes to hold a file's magic, which any Content-Encoding would change. */
const OPENING_BYTES = 8;

/** A range of the file that `first` began, if the server proves that it is the same file. */
async function requestPart(
  endpoint: Endpoint,
  retries: Retries,
  first: Response,
  start: number,
  end?: number,
): Promise<Response> {
  const validator = strongValidator(first);
  // Resuming needs a validator and a plain body: ranges count encoded bytes, and fetch shows only decoded ones.
  if (validator === undefined || isEncoded(first)) throw new Restart();
  const asked = `${start}-${end === undefined ? '' : end - 1}`;
  let response: Response | undefined;
  while (response === undefined) {
    response = await endpoint.attempt(retries, asked).catch((failure: unknown) => {
      // A browser may be failing just the range, because of an encoding that it hides, so the whole file is tried.
      if (isUnexplained(failure)) throw new Restart();
      return endpoint.recover(failure, retries);
    });
  }
  if (response.status === 200) throw new Restart(response);
  const range = contentRange(response);
  const isSameFile = strongValidator(response) === validator && !isEncoded(response);
  if (response.status === PARTIAL && isSameFile && (range.start ?? start) === start) return response;
  discard(response);
  throw new Restart();
}

/** The chunks of a body, and after a cut those of the responses that continue it. */
class ResumingBody implements Chunks {
  part: Input;
  private position = 0;
  private readonly opening = new Uint8Array(OPENING_BYTES);
  private resumedAt?: number;
  private size?: number;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly retries: Retries,
    private readonly first: Response,
  ) {
    this.part = responseInput(first, retries.task);
    this.size = this.part.likelySize;
  }

  async next(): Promise<Uint8Array | undefined> {
    for (; ; await this.resume()) {
      try {
        const bytes = await this.part.chunk();
        if (bytes && this.position < OPENING_BYTES)
          this.opening.set(bytes.subarray(0, OPENING_BYTES - this.position), this.position);
        this.retries.reach((this.position += bytes?.length ?? 0));
        // A server may send less of the rest than was asked for.
        const isShort = this.position > (this.resumedAt ?? Infinity) && this.position < (this.size ?? 0);
        if (bytes !== undefined || !isShort) return bytes;
      } catch (failure) {
        if (!isTransientFailure(failure)) throw failure;
        await this.retries.backOff(failure);
      }
    }
  }

  cancel(): Promise<void> {
    return this.part.close();
  }

  /**
   * Whether ranges bring the plain file. Another origin hides Content-Encoding, and WebKit passes on a range of encoded
   * bytes as if they were plain.
   */
  private async hasPlainRanges(): Promise<boolean> {
    const response = await requestPart(this.endpoint, this.retries, this.first, 0, OPENING_BYTES);
    const input = responseInput(response, this.retries.task);
    const bytes = await closing(input, () => input.take(OPENING_BYTES)).catch(ignore);
    return bytes?.join() === this.opening.join();
  }

  private async resume(): Promise<void> {
    await this.part.close();
    if (this.position < OPENING_BYTES) throw new Restart();
    if (this.first.type === 'cors' && !(await this.hasPlainRanges())) throw new Restart();
    const rest = await requestPart(this.endpoint, this.retries, this.first, this.position);
    const { size = this.size } = contentRange(rest);
    if (size !== (this.size ??= size)) {
      discard(rest);
      throw new Restart();
    }
    this.part = responseInput(rest, this.retries.task);
    this.resumedAt = this.position;
  }
}

/**
 * Lends `read` the body of a URL, beginning with `response` if that has been requested already. After a cut the body
 * goes on where it stopped if that is safe. If not, `read` fails and is called again with the file from its start.
 */
export async function transfer<R>(
  endpoint: Endpoint,
  retries: Retries,
  read: (input: Input, response: Response) => Promise<R>,
  response?: Response,
): Promise<R> {
  for (;;) {
    response ??= await endpoint.get(retries);
    try {
      const body = new ResumingBody(endpoint, retries, response);
      return await read(new Input(body, retries.task, body.part.size, body.part.likelySize), response);
    } catch (error) {
      if (!(error instanceof Restart)) throw error;
      response = error.response;
    }
  }
}
