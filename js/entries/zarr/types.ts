import type { DType, NpyFile, ReadOptions } from 'ndwasm';

export type ByteRange = { offset: number; length: number } | { suffixLength: number };

type Found = Uint8Array | undefined;

/** What is used of a zarrita store. A `Map` from keys to bytes is one too. */
export interface ZarrStore {
  /** Undefined for a key that is not there. */
  get(key: `/${string}`, options?: { signal?: AbortSignal }): Found | Promise<Found>;
  /** Only a sharded array needs this. */
  getRange?(key: `/${string}`, range: ByteRange, options?: { signal?: AbortSignal }): Found | Promise<Found>;
}

/** In Node a string without a URL scheme is a path, and in a browser a relative URL. */
export type ZarrSource = string | URL | ZarrStore;

/** The options of `open`. Progress counts the bytes of the chunks that a `get` needs, as they are once decoded. */
export interface ZarrOptions extends ReadOptions {
  /** Where the array is in the store, such as `'images/0'`. By default it is the root. */
  path?: string;
}

/** An array in a Zarr store, of which only the metadata has been read. */
export interface ZarrArray<D extends DType = DType> extends NpyFile<D> {
  /** The shape of the blocks that are fetched and decoded. In a sharded array these are the chunks within a shard. */
  readonly chunks: readonly number[];
}
