import type { DTypeLike, DTypeNamed } from '../core/dtype-codes';
import type { DType } from '../core/dtypes';
import type { Tensor } from '../core/tensor';
import type { IndexPart, TensorLike } from '../core/types';
import type { PickleValue } from './pickle/pickled-object';

export type { PickleValue };

/** The bytes of a file, in memory. */
export type Bytes = ArrayBufferLike | ArrayBufferView;

/** What is used of a `FileHandle` from Node's `fs/promises`. */
export interface NodeFileHandle {
  readonly fd: number;
  stat(): Promise<unknown>;
}

/** What is used of a `Writable` from Node's `stream`. */
export interface NodeWritable {
  write(chunk: Uint8Array): unknown;
  end(): unknown;
}

/** Where a file comes from. In Node a string without a URL scheme is a path, and in a browser a relative URL. */
export type Source =
  | string
  | URL
  | Bytes
  | Blob
  | Response
  | PromiseLike<Response>
  | ReadableStream<Uint8Array>
  | AsyncIterable<Uint8Array>
  | FileSystemFileHandle
  | NodeFileHandle;

/** Where a file goes. In Node a string is a path, and in a page the name of a download. */
export type Target = string | URL | WritableStream | FileSystemFileHandle | NodeFileHandle | NodeWritable;

/** The members of an archive, by name. Those of an array are called `arr_0`, `arr_1` and so on. */
export type Members = Readonly<Record<string, TensorLike>> | ReadonlyMap<string, TensorLike> | readonly TensorLike[];

export interface Progress {
  /** The bytes of the file that have been read. */
  loaded: number;
  /** The bytes that will be read, if that is known. */
  total: number | undefined;
}

export interface ParseOptions {
  /** The dtype of items that the file calls void, as it does for float8. It applies to those of its size. */
  voidAs?: DType;
}

/** The options of `fetch`, such as `headers` and `credentials`, are passed on to it. */
export interface LoadOptions extends ParseOptions, Omit<RequestInit, 'signal' | 'window'> {
  onProgress?: (progress: Progress) => void;
  /** Aborting rejects with the signal's reason. */
  signal?: AbortSignal | null;
  /** How often a request for a URL is repeated after a 408, 429, 5xx or lost connection. 3 by default. */
  retries?: number;
}

export interface ReadOptions extends LoadOptions {
  /** The dtype to cast to, as `astype` does. By default a tensor has the dtype that the file gives it. */
  dtype?: DTypeLike | null;
}

/** Options that fix the dtype of what is read, and so its type. */
export type ReadAs<D extends DTypeLike> = ReadOptions & { dtype: D };

export interface NpzOptions extends ReadOptions {
  /** Whether a pickled member is read, as `loadObject` reads it. Otherwise it is refused. */
  allowPickle?: boolean;
}

/** Options under which every member is a tensor. */
export interface WithoutPickle {
  allowPickle?: false;
}

export interface SaveSafetensorsOptions {
  /** Free text, for the header. */
  metadata?: Readonly<Record<string, string>> | null;
}

export interface SavezOptions {
  /** Whether to deflate the members. */
  compress?: boolean;
}

/** What a .npy file says of its array. */
export interface NpyHeader {
  readonly dtype: DType;
  readonly shape: readonly number[];
  /** The bytes in all elements. */
  readonly nbytes: number;
  /** `'big'` if any number in the file is big-endian. A tensor that is read from it never is. */
  readonly byteOrder: 'little' | 'big';
  /** Whether the first axis varies fastest in the file. */
  readonly fortranOrder: boolean;
}

/** A .npy file of any size, of which only the header has been read. */
export interface NpyFile<D extends DType = DType> extends NpyHeader {
  /** Like a tensor's `get`, and reads only the bytes that it needs. */
  get(...index: IndexPart[]): Promise<Tensor<D>>;
  close(): Promise<void>;
}

/** An .npz archive of which only the directory has been read. With `allowPickle`, a member may be any PickleValue. */
export interface NpzFile<Member = Tensor> {
  /** The members, in their order and without `.npy`. */
  readonly names: readonly string[];
  /** Reads no more of a member than its header. */
  header(name: string): Promise<NpyHeader>;
  /** Reads one member. The options are added to those of `openNpz`. */
  load<D extends DTypeLike>(
    name: string,
    options: ReadAs<D> & WithoutPickle,
  ): Promise<Tensor<DTypeNamed<D>> | Exclude<Member, Tensor>>;
  load(name: string, options: NpzOptions & { allowPickle: true }): Promise<PickleValue>;
  load(name: string, options?: ReadOptions & WithoutPickle): Promise<Member>;
  close(): Promise<void>;
}

/** A safetensors file of any size, of which only the header has been read. */
export interface SafetensorsFile<D extends DType = DType> {
  /** The tensors, in the order of their data. */
  readonly names: readonly string[];
  /** The header's free text, which is empty if there is none. */
  readonly metadata: Readonly<Record<string, string>>;
  /** What the file says of a tensor. */
  header(name: string): Promise<NpyHeader>;
  /** Reads one tensor. The options are added to those of `openSafetensors`. */
  load<C extends DTypeLike>(name: string, options: ReadAs<C>): Promise<Tensor<DTypeNamed<C>>>;
  load(name: string, options?: LoadOptions): Promise<Tensor<D>>;
  /** Like a tensor's `get`, and reads only the bytes that it needs. */
  get(name: string, ...index: IndexPart[]): Promise<Tensor<D>>;
  close(): Promise<void>;
}
