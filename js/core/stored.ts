// The elements of stored dtypes as JavaScript values.
import type { Fields, Item, Nested } from './dtypes';
import { native } from './native';
import type { Tensor } from './tensor';
import { itemsOf, nest, toBytes } from './to-js';

export const field = native<(a: Tensor, name: string) => Tensor>('field');
export const fieldNames = native<(a: Tensor) => string[]>('fieldNames');

/** Few enough to pass as the arguments of one call. */
const CHARACTERS_AT_ONCE = 4096;

export function isTime(dtype: string): boolean {
  return dtype.startsWith('datetime64') || dtype.startsWith('timedelta64');
}

/** A byte stands for the character of its number. */
function textsOf(tensor: Tensor): string[] {
  const bytes = toBytes(tensor);
  const units = tensor.dtype.startsWith('U') ? new Uint32Array(bytes.buffer) : bytes;
  const width = tensor.itemsize / units.BYTES_PER_ELEMENT;
  return Array.from({ length: tensor.size }, (_, i) => {
    let end = (i + 1) * width;
    while (end > i * width && units[end - 1] === 0) end--;
    let text = '';
    for (let at = i * width; at < end;) {
      const characters: number[] = [];
      for (; at < end && characters.length < CHARACTERS_AT_ONCE; at++)
        characters.push(units[at] > 0x10ffff ? 0xfffd : units[at]);
      text += String.fromCodePoint(...characters);
    }
    return text;
  });
}

/** For each field, what `convert` makes of its elements: one entry for each record, nested if it is a subarray. */
export function byField<T>(records: Tensor, convert: (values: Tensor) => ArrayLike<T>): [string, Nested<T>[]][] {
  return fieldNames(records).map((name) => {
    const values = field(records, name);
    try {
      return [name, nest(convert(values), [records.size, ...values.shape.slice(records.ndim)]) as Nested<T>[]];
    } finally {
      values.dispose();
    }
  });
}

/** The elements of a tensor of strings or records, in C order. */
export function storedItems(tensor: Tensor): Item[] {
  if (tensor.dtype !== 'record') return textsOf(tensor);
  const columns = byField(tensor, itemsOf);
  // Unlike an assignment, fromEntries treats a field called __proto__ like any other.
  return Array.from({ length: tensor.size }, (_, i): Fields =>
    Object.fromEntries(columns.map(([name, column]) => [name, column[i]])),
  );
}
