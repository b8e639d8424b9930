// What the metadata of an array says, in version 2 or 3. It refuses what zarrita would decode wrongly without an error.
import { quote, refuse } from './errors';
import { type Descr, descrOf } from './items';
import type { Json } from './store';

export interface Metadata {
  version: 2 | 3;
  shape: number[];
  chunks: number[];
  descr: Descr;
  fortranOrder: boolean;
  fillValue: unknown;
  /** The settings of each codec, with its name in `id`. */
  codecs: Json[];
  /** The document, changed to have another fill value and, with `itemsize`, items that are plain bytes. */
  changed(fillValue: unknown, itemsize?: number): Json;
}

const unsupported = (what: string): never => refuse(`${what} cannot be read`);

function lengthsIn(value: unknown, name: string, least: number, count?: number): number[] {
  const isValid =
    Array.isArray(value) &&
    value.length === (count ?? value.length) &&
    value.every((length) => Number.isSafeInteger(length) && length >= least);
  return isValid ? value : refuse(`bad metadata: ${name} cannot be ${quote(value)}`);
}

function objectsIn(value: unknown): Json[] {
  return Array.isArray(value) ? value.map(Object) : refuse(`bad metadata: the codecs cannot be ${quote(value)}`);
}

/** Any other text could lead a chunk's key out of the store. */
function checkSeparator(separator: unknown): void {
  if (separator != null && separator !== '.' && separator !== '/')
    refuse(`bad metadata: the separator cannot be ${quote(separator)}`);
}

export function metadataOfVersion2(json: Json): Metadata {
  const { dtype } = json;
  if (dtype === '|O') unsupported('an array of objects, or of strings of any length,');
  if (json.order !== 'C' && json.order !== 'F') refuse(`bad metadata: the order cannot be ${quote(json.order)}`);
  checkSeparator(json.dimension_separator);
  const shape = lengthsIn(json.shape, 'the shape', 0);
  return {
    version: 2,
    shape,
    chunks: lengthsIn(json.chunks, 'the chunk shape', 1, shape.length),
    descr: dtype as Descr,
    fortranOrder: json.order === 'F',
    fillValue: json.fill_value,
    codecs: [...objectsIn(json.filters ?? []), Object(json.compressor)],
    changed: (fill_value, itemsize) => ({ ...json, fill_value, dtype: itemsize ? `|S${itemsize}` : dtype }),
  };
}

export function metadataOfVersion3(json: Json): Metadata {
  const settingsOf = (part: unknown): Json => Object(Object(part).configuration);
  const type = json.data_type;
  if (type === 'string') unsupported('an array of strings of any length');
  if (Object(json.chunk_grid).name !== 'regular') unsupported('a chunk grid that is not regular');
  if (objectsIn(json.storage_transformers ?? []).length > 0) unsupported('a storage transformer');
  checkSeparator(settingsOf(json.chunk_key_encoding).separator);
  const shape = lengthsIn(json.shape, 'the shape', 0);
  const chunksIn = (part: unknown): number[] =>
    lengthsIn(settingsOf(part).chunk_shape, 'the chunk shape', 1, shape.length);

  const outer = objectsIn(json.codecs);
  const sharding = outer.find(({ name }) => name === 'sharding_indexed');
  if (sharding && outer.length > 1) unsupported('a codec that applies to whole shards');
  const [shards, chunks] = [chunksIn(json.chunk_grid), chunksIn(sharding ?? json.chunk_grid)];
  if (shards.some((length, axis) => length % chunks[axis] !== 0))
    refuse('bad metadata: the chunks do not divide a shard');
  const codecs = sharding ? objectsIn(settingsOf(sharding).codecs) : outer;
  const named = (wanted: string): Json[] => codecs.filter(({ name }) => name === wanted).map(settingsOf);
  if (named('transpose').length > 1) unsupported('more than one transpose');

  const changed = (fill_value: unknown, itemsize?: number): Json => {
    if (!itemsize) return { ...json, fill_value };
    const inner = codecs.map((codec) => (codec.name === 'bytes' ? { name: 'bytes' } : codec));
    const all = sharding ? [{ ...sharding, configuration: { ...settingsOf(sharding), codecs: inner } }] : inner;
    return { ...json, fill_value, data_type: `v2:S${itemsize}`, codecs: all };
  };
  return {
    version: 3,
    shape,
    chunks,
    descr: descrOf(type, named('bytes')[0]?.endian === 'big' ? '>' : '<'),
    fortranOrder: shape.length > 1 && String(named('transpose')[0]?.order) === String([...shape.keys()].reverse()),
    fillValue: json.fill_value,
    codecs: codecs.map((codec) => ({ ...settingsOf(codec), id: String(codec.name).replace(/^numcodecs\./, '') })),
    changed,
  };
}

/** zarrita takes these filters to work on the array's own items, whatever their settings say. */
export function checkFilters(
  { codecs, descr }: Metadata,
  itemsize: number,
  isOwnType: (type: unknown) => boolean,
): void {
  for (const codec of codecs) {
    const { id, elementsize = 4, dtype, astype } = codec;
    const isMisread =
      (id === 'shuffle' && elementsize !== itemsize) ||
      (id === 'delta' && ![dtype, astype ?? dtype].every(isOwnType)) ||
      (id === 'fixedscaleoffset' && [descr, astype].some((type) => String(type).startsWith('>')));
    if (isMisread) unsupported(`the filter ${quote(codec)}`);
  }
}
