// Gets chunks through zarrita, as tensors.
import { broadcastTo, type DType, FormatError, MemoryError, type Tensor } from 'ndwasm';
import type { Chunk, DataType } from 'zarrita';
import { reasonOf, StoreError } from './errors';
import { fillOf } from './fill-value';
import { globals, type Zarrita } from './host';
import { sampleOf, tensorOf } from './items';
import { checkFilters, type Metadata } from './metadata';
import type { ZarrStore } from './types';

/** The types that zarrita decodes in every engine. It is told that the items of any other are plain bytes. */
const ZARRITAS_TYPES = /^[<>|](u?int\d+|float(32|64)|[iu]\d|f[48])$/;

export interface Chunks {
  shape: readonly number[];
  /** Without axes. It has the dtype of the array. */
  fill: Tensor;
  /** The size of one chunk, once decoded. */
  nbytes: number;
  /** A tensor of the full chunk shape, also at the edge of the array. The caller disposes it. */
  read(coordinates: number[], signal: AbortSignal): Promise<Tensor>;
}

const isZero = (bytes: Uint8Array): boolean => bytes.every((byte) => byte === 0);

function bytesOf({ data }: Chunk<DataType>): Uint8Array {
  const { buffer, byteOffset, byteLength } = data as ArrayBufferView;
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** Gives zarrita's errors our classes. */
async function decoding<R>(what: string, work: () => Promise<R>): Promise<R> {
  try {
    return await work();
  } catch (cause) {
    if (cause instanceof StoreError || cause instanceof FormatError) throw cause;
    throw new FormatError(`${what}: ${reasonOf(cause)}`, { cause });
  }
}

/** A number as JSON can carry it to zarrita. */
function asJson(item: unknown): unknown {
  return Object.is(item, -0) ? '-0' : Number.isFinite(item) ? item : String(item);
}

export async function openChunks(
  zarrita: Zarrita,
  store: ZarrStore,
  metadata: Metadata,
  voidAs?: DType,
): Promise<Chunks> {
  const { descr, chunks: shape, version } = metadata;
  const sample = sampleOf(descr, voidAs);
  const { itemsize } = sample;
  const nbytes = shape.reduce((product, length) => product * length, itemsize);
  if (nbytes >= 2 ** 31) throw new MemoryError(`a chunk of ${nbytes} bytes is too large: the limit is 2 GiB`);
  checkFilters(metadata, itemsize, (type) => sampleOf(type as string).dtype === sample.dtype);
  const fill = await fillOf(metadata.fillValue, descr, sample, voidAs);
  const isPlain = !ZARRITAS_TYPES.test(String(descr));

  const openWith = (fillValue: unknown) => {
    const document = new (globals().TextEncoder)().encode(
      JSON.stringify(metadata.changed(fillValue, isPlain ? itemsize : undefined)),
    );
    const get: ZarrStore['get'] = (key, options) =>
      /^\/(zarr\.json|\.zarray)$/.test(key) ? document : store.get(key, options);
    const changed = { ...store, get } as never;
    const options = { kind: 'array', attrs: false } as const;
    return decoding('bad metadata', async () =>
      version === 2 ? zarrita.open.v2(changed, options) : zarrita.open.v3(changed, options),
    );
  };
  const array = await openWith(isPlain ? '' : asJson(fill.item()));
  // zarrita cannot fill plain bytes with any value. A chunk is missing if it changes with the fill value.
  const twin = isPlain && !isZero(fill.tobytes()) ? await openWith('?') : undefined;

  const read = async (coordinates: number[], signal: AbortSignal): Promise<Tensor> => {
    const name = `chunk [${coordinates.join(', ')}]`;
    const from = (source: typeof array) => decoding(name, () => source.getChunk(coordinates, { signal }));
    const chunk = await from(array);
    const bytes = bytesOf(chunk);
    if (bytes.length !== nbytes)
      throw new FormatError(`${name} is corrupt: it has ${bytes.length} bytes for ${nbytes}`);
    if (twin && isZero(bytes) && !isZero(bytesOf(await from(twin)))) return broadcastTo(fill, shape);
    const axes = [...shape.keys()].sort((a, b) => chunk.stride[b] - chunk.stride[a]);
    const stored = await tensorOf(
      isPlain ? descr : `<${fill.dtype}`,
      axes.map((axis) => shape[axis]),
      bytes,
      voidAs,
    );
    const tensor = stored.transpose(axes.map((_, axis) => axes.indexOf(axis)));
    stored.dispose();
    return tensor;
  };
  return { shape: Object.freeze(shape), fill, nbytes, read };
}
