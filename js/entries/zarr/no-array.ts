// Says what a source holds, when that is not an array.
import { FormatError, load, type Source } from 'ndwasm';
import { quote } from './errors';
import { isLocation, type Json, readJson, within } from './store';
import type { ZarrOptions, ZarrStore } from './types';

const NAMES_SHOWN = 20;

/** The ways in which a store may tell its keys. */
interface Listable extends ZarrStore {
  foldersIn?(key: string): Promise<string[]>;
  /** zarrita's, for consolidated metadata. */
  contents?(): { path: string; kind: string }[];
  keys?(): Iterable<string>;
}

async function isArrayAt(store: ZarrStore, prefix: string, signal: AbortSignal): Promise<boolean> {
  const place = within(store, prefix);
  return (
    (await readJson(place, '/zarr.json', signal))?.node_type === 'array' || !!(await place.get('/.zarray', { signal }))
  );
}

/** The paths in a store that may be arrays. It does not look inside an array, which has a folder for each row of chunks. */
async function* candidates(store: Listable, prefix: string, signal: AbortSignal): AsyncGenerator<string> {
  for (const name of (await store.foldersIn?.(prefix))?.sort() ?? []) {
    const path = `${prefix}/${name}`;
    if (await isArrayAt(store, path, signal)) yield path;
    else yield* candidates(store, path, signal);
  }
  for (const { path, kind } of store.contents?.() ?? []) if (kind === 'array') yield path;
  for (const key of store.keys?.() ?? []) {
    const path = /^(.*)\/(zarr\.json|\.zarray)$/.exec(key)?.[1];
    if (path && (await isArrayAt(store, path, signal))) yield path;
  }
}

/** The arrays that the consolidated metadata of a group names, if it has any. */
async function consolidated(store: ZarrStore, group: Json, signal: AbortSignal): Promise<string[]> {
  const { metadata } = Object(
    group.consolidated_metadata ?? (await readJson(store, '/.zmetadata', signal).catch(() => null)),
  );
  return Object.entries<Json | null>(Object(metadata))
    .filter(([key, node]) => node?.node_type === 'array' || key.endsWith('/.zarray'))
    .map(([key]) => key.replace(/\/\.zarray$/, ''));
}

export async function refuseGroup(store: ZarrStore, prefix: string, group: Json, signal: AbortSignal): Promise<never> {
  const paths = (await consolidated(within(store, prefix), group, signal)).map((path) => `${prefix}/${path}`);
  if (paths.length === 0) {
    for await (const path of candidates(store, prefix, signal)) {
      if (path.startsWith(`${prefix}/`) && paths.push(path) > NAMES_SHOWN) break;
    }
  }
  const shown = paths.map((path, i) => (i < NAMES_SHOWN ? quote(path.slice(1)) : '...')).slice(0, NAMES_SHOWN + 1);
  const among = paths.length > 0 ? `, among [${shown.join(', ')}]` : '';
  throw new FormatError(`this is a group: name one of its arrays with the option path${among}`);
}

/** What `load` takes a source for, in the words of its error. It reads no further than a header. */
async function kindOfFile(source: unknown, { path: _, ...options }: ZarrOptions): Promise<string | undefined> {
  const isNpy = new Error('this is not a .npy file but a single .npy array: use load or open');
  const stop = (): never => {
    throw isNpy;
  };
  const { message } = await load(source as Source, { ...options, retries: 0, onProgress: stop }).then(stop, Object);
  if (message.includes('it holds pickled')) return 'a .npy file of pickled objects: use loadObject';
  return /this is not a \.npy file but (.*)/.exec(message)?.[1];
}

export async function refuseOther(source: unknown, isStore: boolean, options: ZarrOptions): Promise<never> {
  const kind = !isStore || isLocation(source) ? await kindOfFile(source, options) : undefined;
  // A server may answer for any folder with a page that lists it.
  if (kind && !kind.includes('HTML')) throw new FormatError(`this is not a Zarr store but ${kind}`);
  if (!isStore) throw new TypeError('the source must be a URL, a path or a zarrita store');
  const place = options.path ? ` at ${quote(options.path)}` : '';
  throw new FormatError(`there is no Zarr array${place}: found neither zarr.json nor .zarray`);
}
