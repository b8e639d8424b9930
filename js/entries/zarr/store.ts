// Turns a source into a store whose root is the array.
import { FormatError } from 'ndwasm';
import { printable, quote, reasonOf, restated, StoreError } from './errors';
import { folderStore } from './folder-store';
import { globals, node, type Zarrita } from './host';
import { httpStore } from './http-store';
import type { ByteRange, ZarrOptions, ZarrSource, ZarrStore } from './types';

export type Key = `/${string}`;
export type Json = Record<string, unknown>;

export const isLocation = (source: unknown): source is string | URL =>
  typeof source === 'string' || typeof (source as URL | null)?.href === 'string';

/** Undefined for anything but a URL, a path or a store. */
export function storeOf(zarrita: Zarrita, source: ZarrSource, options: ZarrOptions): ZarrStore | undefined {
  if (!isLocation(source)) return typeof source?.get === 'function' ? source : undefined;
  const location = String(source);
  if (node && /^file:/i.test(location)) return folderStore(node.getBuiltinModule('url').fileURLToPath(location));
  const isPath = node && !/^[a-z][a-z\d+.-]+:\/\//i.test(location);
  return isPath ? folderStore(node!.getBuiltinModule('path').resolve(location)) : httpStore(zarrita, location, options);
}

/** The part of a store under `prefix`, whose failures are StoreErrors. */
export function within(store: ZarrStore, prefix: string): ZarrStore {
  const read = async (
    key: Key,
    attempt: (key: Key) => ReturnType<ZarrStore['get']>,
  ): Promise<Uint8Array | undefined> => {
    try {
      const bytes = await attempt((prefix + key) as Key);
      // zarrita writes to the `slice` of the bytes, which for a Buffer is no copy.
      return bytes && new (globals().Uint8Array)(bytes.buffer, bytes.byteOffset, bytes.length);
    } catch (cause) {
      throw restated(cause, StoreError, `${printable((prefix + key).slice(1))}: ${reasonOf(cause)}`);
    }
  };
  const getRange = async (key: Key, range: ByteRange, options?: object): Promise<Uint8Array | undefined> => {
    const bytes = await read(key, (full) => store.getRange!(full, range, options));
    const length = 'length' in range ? range.length : range.suffixLength;
    if (bytes && bytes.length !== length)
      throw new FormatError(`the shard ${quote(key.slice(1))} is truncated or corrupt`);
    return bytes;
  };
  return { get: (key, options) => read(key, (full) => store.get(full, options)), getRange: store.getRange && getRange };
}

/** A string, a number, or a word that Python writes for a number although JSON lacks it. */
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|NaN|-?Infinity|-?\d[\d.eE+-]*/g;

/** Undefined if the key is missing. Those words, and integers that a number cannot hold, become strings. */
export async function readJson(store: ZarrStore, key: Key, signal: AbortSignal): Promise<Json | undefined> {
  const bytes = await store.get(key, { signal });
  if (!bytes) return undefined;
  const text = new (globals().TextDecoder)().decode(bytes);
  const isUnsafe = (token: string): boolean => /^-?([NI]|\d+$)/.test(token) && !Number.isSafeInteger(Number(token));
  try {
    return Object(JSON.parse(text.replace(TOKEN, (token) => (isUnsafe(token) ? `"${token}"` : token))));
  } catch (cause) {
    throw new FormatError(`${key.slice(1)} is not JSON: it starts with ${quote(text.slice(0, 24))}`, { cause });
  }
}
