import type * as nd from 'ndwasm';
import { type ArrayFile, openFile } from '../../js/inspect/source';
import { headerOf } from '../../js/inspect/storage';
import { identityOf, sourceOf } from '../origins';
import type { Member, Request } from '../protocol';
import { TABLE_CHOICES } from '../readings';

/** How many members are looked at to find one that can be shown first. From a URL, each costs a request. */
const MOST_TRIED = 8;

/** A file that is opened when it is first used, and again after its reads have been aborted. */
export class OpenFile {
  readonly identity: string;
  onProgress?: (progress: nd.Progress) => void;
  #controller = new AbortController();
  #file?: Promise<ArrayFile>;

  constructor(private readonly request: Request) {
    this.identity = identityOf(request);
  }

  #open(): Promise<ArrayFile> {
    const { origin, voidAs, table = [] } = this.request;
    const opening = (this.#file ??= openFile(sourceOf(origin), {
      voidAs: voidAs as nd.DType | undefined,
      table: Object.assign({}, ...table.map((choice) => TABLE_CHOICES[choice])) as nd.TableOptions,
      signal: this.#controller.signal,
      onProgress: (progress) => this.onProgress?.(progress),
    }));
    // A failure may pass, so the next use tries again.
    opening.catch(() => this.#file === opening && (this.#file = undefined));
    return opening;
  }

  /** Does work with the file, whose reads end if `signal` aborts meanwhile. */
  async reading<T>(signal: AbortSignal, work: (file: ArrayFile) => Promise<T> | T): Promise<T> {
    const abort = (): void => this.close();
    signal.throwIfAborted();
    signal.addEventListener('abort', abort);
    try {
      return await work(await this.#open());
    } finally {
      signal.removeEventListener('abort', abort);
    }
  }

  /** A member with its header or, if it is pickled, the values inside it. */
  async describe(member: string): Promise<Member[]> {
    const { signal } = this.#controller;
    const file = await this.#open();
    const names = (await file.expand?.(member)) ?? [member];
    const describeOne = async (name: string) => ({ name, header: await file.array(name).then(headerOf, () => null) });
    const members = await Promise.all(names.map(describeOne));
    signal.throwIfAborted();
    return members;
  }

  async firstReadable(): Promise<string | undefined> {
    const { names = [] } = await this.#open();
    for (const name of names.slice(0, MOST_TRIED)) {
      const readable = (await this.describe(name)).find(({ header }) => header);
      if (readable) return readable.name;
    }
    return names[0];
  }

  close(): void {
    this.#controller.abort();
    this.#file?.then((file) => file.close()).catch(() => undefined);
    this.#controller = new AbortController();
    this.#file = undefined;
  }
}
