// The elements of tensors as JavaScript values.
import { OverflowError, ValueError } from '../runtime/errors';
import { fail } from '../runtime/failure';
import { requireListable } from './conversion-limits';
import { type Fields, isTime, type Item } from './dtypes';
import { readElement, readElements } from './elements';
import { byField } from './fields';
import { OFFSET, type Tensor } from './tensor';
import { toBytes, toTypedArray } from './to-typed-array';

const FEW_ELEMENTS = 64;
/** Few enough to pass as the arguments of one call. */
const CHARACTERS_AT_ONCE = 4096;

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

function recordsOf(tensor: Tensor): Fields[] {
  const columns = byField(tensor, itemsOf);
  // Unlike an assignment, fromEntries treats a field called __proto__ like any other.
  return Array.from({ length: tensor.size }, (_, i) =>
    Object.fromEntries(columns.map(([name, column]) => [name, column[i]])),
  );
}

/** The elements in C order. */
export function itemsOf(tensor: Tensor): ArrayLike<Item> {
  const few = tensor.size > 0 && tensor.size <= FEW_ELEMENTS ? readElements(tensor) : undefined;
  if (few !== undefined) return few;
  requireListable(tensor);
  const { dtype } = tensor;
  if (dtype === 'record') return recordsOf(tensor);
  if (!tensor.type.isNumeric && !isTime(dtype)) return textsOf(tensor);
  const data = toTypedArray(tensor);
  if (dtype === 'bool') return Array.from(data as Uint8Array, Boolean);
  if (!dtype.startsWith('complex')) return data;
  return Array.from({ length: tensor.size }, (_, i) => ({ re: data[2 * i] as number, im: data[2 * i + 1] as number }));
}

export function onlyItem(tensor: Tensor, hint = ''): Item {
  if (tensor.size !== 1)
    fail(ValueError, `the tensor must have one element, but its shape is [${tensor.shape}]${hint}`);
  return readElement(tensor, tensor.layout[OFFSET]) ?? itemsOf(tensor)[0];
}

export function onlyNumber(tensor: Tensor): number {
  if (!tensor.type.isNumeric || tensor.dtype.startsWith('complex')) {
    fail(TypeError, `the dtype must be real or bool, got ${tensor.dtype}; use item()`);
  }
  const item = onlyItem(tensor);
  const number = Number(item);
  if (typeof item === 'bigint' && BigInt(number) !== item) {
    fail(OverflowError, `no number holds ${item} exactly; item() gives a bigint`);
  }
  return number;
}
