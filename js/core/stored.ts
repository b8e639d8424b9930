// The elements of stored dtypes as JavaScript values.
import { bytesOf } from './bytes';
import type { Item } from './dtypes';
import type { Tensor } from './tensor';

export function isTime(dtype: string): boolean {
  return dtype.startsWith('datetime64') || dtype.startsWith('timedelta64');
}

/** The elements of a tensor of strings, from a copy of its bytes in C order. */
export function storedItems({ dtype, itemsize, size }: Tensor, buffer: ArrayBuffer): Item[] {
  const units = dtype.startsWith('U') ? new Uint32Array(buffer) : bytesOf(buffer);
  const length = itemsize / units.BYTES_PER_ELEMENT;
  return Array.from({ length: size }, (_, i) =>
    Array.from(units.subarray(i * length, (i + 1) * length), (unit) => String.fromCodePoint(unit))
      .join('')
      .replace(/\0+$/, ''),
  );
}
