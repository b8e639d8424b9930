import * as nd from 'ndwasm';
import { abortable } from './abort';
import { type Chunks, openChunks } from './chunks';
import { labelled, printable, quote, refuse } from './errors';
import { importZarrita } from './host';
import { type Descr, npyHeader } from './items';
import { type Metadata, metadataOfVersion2, metadataOfVersion3 } from './metadata';
import { refuseGroup, refuseOther } from './no-array';
import { readPart } from './read';
import { isLocation, readJson, storeOf, within } from './store';
import type { ZarrArray, ZarrOptions, ZarrSource } from './types';

/** Opens a .npy file that is only a header. The errors of `open` lose its name. */
async function openHeader(descr: Descr, shape: number[], options?: nd.ReadOptions): Promise<nd.NpyFile> {
  return nd.open(npyHeader(descr, shape), options).catch((error: Error) => {
    throw Object.assign(error, { message: error.message.replace(/^open: /, '') });
  });
}

/** `open` checks the options that it shares with us. */
async function checkOptions(options: ZarrOptions): Promise<void> {
  if (Object(options) !== options) throw new TypeError('the options must be an object');
  const { path: _, signal, ...common } = options;
  await openHeader('|u1', [0], signal?.aborted ? common : { ...common, signal });
}

/** The path as the start of a key. */
function prefixOf(path: unknown = ''): string {
  if (typeof path !== 'string') throw new TypeError(`path must be a string, got ${quote(path)}`);
  const names = path.split('/').filter(Boolean);
  if (names.some((name) => /^\.\.?$/.test(name))) throw new nd.ValueError(`path cannot be ${quote(path)}`);
  return names.map((name) => `/${name}`).join('');
}

async function findArray(source: ZarrSource, options: ZarrOptions, signal: AbortSignal): Promise<[Metadata, Chunks]> {
  const prefix = prefixOf(options.path ?? undefined);
  const zarrita = await importZarrita();
  const root = storeOf(zarrita, source, options) ?? (await refuseOther(source, false, options));
  const store = within(root, prefix);
  const version3 = await readJson(store, '/zarr.json', signal);
  const json = version3 ?? (await readJson(store, '/.zarray', signal));
  const group = json ? json.node_type === 'group' && json : await readJson(store, '/.zgroup', signal);
  if (group) return refuseGroup(root, prefix, group, signal);
  if (!json) return refuseOther(source, true, options);
  if (json.zarr_format !== (version3 ? 3 : 2)) refuse(`bad metadata: zarr_format cannot be ${quote(json.zarr_format)}`);
  const metadata = version3 ? metadataOfVersion3(json) : metadataOfVersion2(json);
  return [metadata, await openChunks(zarrita, store, metadata, options.voidAs)];
}

async function openArray(
  source: ZarrSource,
  name: string,
  options: ZarrOptions,
  signal: AbortSignal,
): Promise<ZarrArray> {
  const [{ descr, shape, fortranOrder }, chunks] = await findArray(source, options, signal);
  const { dtype, byteOrder } = await openHeader(descr, [0], { voidAs: options.voidAs });
  const hollow = await openHeader('|S0', shape);
  const array = { label: `get${name}`, chunks, hollow, options };
  return {
    dtype,
    shape: hollow.shape,
    nbytes: shape.reduce((product, length) => product * length, chunks.fill.itemsize),
    byteOrder,
    fortranOrder,
    chunks: chunks.shape,
    get: (...index) => readPart(array, index),
    close: hollow.close,
  };
}

/**
 * Reads the metadata of an array in a Zarr store of version 2 or 3. `get` then fetches only the chunks that it needs.
 * The options hold for each `get` too.
 * @example
 * const metadata = { zarr_format: 2, shape: [4], chunks: [2], dtype: '|u1', order: 'C', fill_value: 9 };
 * const store = new Map([['/.zarray', new TextEncoder().encode(JSON.stringify(metadata))], ['/0', Uint8Array.of(1, 2)]]);
 * await (await zarr.openZarr(store)).get('1:') // [2, 9, 9]
 */
export function openZarr<D extends nd.DTypeLike>(
  source: ZarrSource,
  options: ZarrOptions & nd.ReadAs<D>,
): Promise<ZarrArray<nd.DTypeNamed<D>>>;
export function openZarr(source: ZarrSource, options?: ZarrOptions): Promise<ZarrArray>;
export async function openZarr(source: ZarrSource, options: ZarrOptions = {}): Promise<ZarrArray> {
  const name = isLocation(source) ? `: ${printable(String(source))}` : '';
  await labelled('openZarr', checkOptions(options));
  return abortable(options.signal, (signal) => labelled(`openZarr${name}`, openArray(source, name, options, signal)));
}
