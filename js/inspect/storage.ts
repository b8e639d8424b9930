// How an array lies in its file, and in which parts to read one that is too large to hold.
import type { NpyHeader } from 'ndwasm';
import type { StoredArray } from './array-file';
import { type Division, divide, sizeOf } from './blocks';

const LARGEST_WHOLE = 2 ** 28;
const PART_BYTES = 2 ** 25;

export type Header = Omit<StoredArray, 'get'>;

export const headerOf = ({ dtype, shape, nbytes, byteOrder, fortranOrder, origin }: Header): Header => ({
  dtype,
  shape,
  nbytes,
  byteOrder,
  fortranOrder,
  ...(origin && { origin }),
});

export function describeStorage({ dtype, byteOrder, fortranOrder, origin }: Header): string {
  if (origin) return origin === 'text' ? 'as text' : 'pickled';
  const layout = fortranOrder ? 'Fortran order' : 'C order';
  const isBytewise = /^(bool|u?int8|float8|S)/.test(dtype);
  return isBytewise ? layout : `${byteOrder}-endian, ${layout}`;
}

/** The most elements to read at once. */
export function partLimit({ shape, nbytes }: NpyHeader): number {
  return nbytes <= LARGEST_WHOLE ? Infinity : Math.max(1, Math.floor(PART_BYTES / (nbytes / sizeOf(shape))));
}

/** Parts that each lie in one stretch of the file. */
export function partsOf(header: NpyHeader): Division {
  if (!header.fortranOrder) return divide(header.shape, partLimit(header));
  const { count, at, holding } = divide([...header.shape].reverse(), partLimit(header));
  return {
    count,
    at: (part) => (count === 1 ? at(part) : ['...', ...at(part).reverse()]),
    holding: (position) => holding([...position].reverse()),
  };
}
