// Reading a part of an array.
import { emptyLike, type IndexPart, moveaxis, type NpyFile, type Progress, scope, type Tensor } from 'ndwasm';
import { abortable } from './abort';
import type { Chunks } from './chunks';
import { labelled } from './errors';
import { cut, select, type Selection } from './selection';
import type { ZarrOptions } from './types';

const CHUNKS_AT_ONCE = 6;

/** All that a `get` needs. */
export interface OpenArray {
  label: string;
  chunks: Chunks;
  /** A file of the same shape whose items have no bytes. It checks an index, and finds the shape of the result. */
  hollow: NpyFile;
  options: ZarrOptions;
}

async function fill(result: Tensor, selection: Selection, array: OpenArray, signal: AbortSignal): Promise<void> {
  const { label, chunks, options } = array;
  const { axes, count, pieces } = cut(selection, chunks.shape);
  const { slices, pointCount, pointsPlace } = selection;
  const lengths = slices.map((slice) => slice.count);
  lengths.splice(pointsPlace, 0, pointCount);
  const progress: Progress = { loaded: 0, total: count * chunks.nbytes };
  // The workers share one iterator, so a failure in one ends the loops of the others.
  const work = async (): Promise<void> => {
    for (const { coordinates, from, to } of pieces) {
      const place = axes.map((_, axis) => coordinates[axes.indexOf(axis)]);
      const chunk = await labelled(label, chunks.read(place, signal));
      try {
        signal.throwIfAborted();
        scope(() => moveaxis(result.reshape(lengths), pointsPlace, 0).set(...to, chunk.transpose(axes).get(...from)));
      } finally {
        chunk.dispose();
      }
      progress.loaded += chunks.nbytes;
      options.onProgress?.({ ...progress });
    }
  };
  await Promise.all(Array.from({ length: CHUNKS_AT_ONCE }, work));
}

export async function readPart(array: OpenArray, index: IndexPart[]): Promise<Tensor> {
  const { chunks, hollow, options } = array;
  // Both read the index at once, so that the caller may dispose the tensors in it. If it is wrong, the first says why.
  const checking = hollow.get(...index);
  const selecting = new Promise<Selection>((resolve) => resolve(select(index, hollow.shape)));
  const [{ shape }, selection] = await Promise.all([checking, selecting.catch(() => checking.then(() => selecting))]);
  const result = emptyLike(chunks.fill, { shape });
  try {
    await abortable(options.signal, async (signal) => result.size > 0 && fill(result, selection, array, signal));
    return scope(() => (options.dtype ? result.astype(options.dtype, { copy: false }) : result).get('...'));
  } finally {
    result.dispose();
  }
}
