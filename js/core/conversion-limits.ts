// How much may be turned into JavaScript values or text. An engine that runs out of memory ends the whole process, and
// a tensor of a few bytes can stand for any number of values: by broadcasting, or by an axis of length 0.
import { MemoryError } from '../runtime/errors';
import { fail } from '../runtime/failure';
import type { DType } from './dtypes';
import type { PrintOptions } from './print/options';
import { field, fieldNames } from './fields';
import type { Tensor } from './tensor';

/** How much each part of a result counts towards the limit. */
interface Weights {
  /** An array, or the object of a record. */
  container: number;
  element(dtype: DType): number;
}

/** A number takes 8 bytes of an array, so this is about 1 GB. */
const MOST_LISTED = 125_000_000;
/** Formatting a float takes some hundreds of bytes. */
const MOST_PRINTED = 5_000_000;

const widthOf = (dtype: DType): number => (/^[SU]/.test(dtype) ? Number(dtype.slice(1)) : 0);

const LISTED: Weights = {
  container: 6,
  element(dtype) {
    if (dtype === 'bool' || /^(b?float|u?int(8|16|32))/.test(dtype)) return 1;
    return dtype.startsWith('complex') ? 10 : 4 + Math.floor(widthOf(dtype) / 8);
  },
};

const printed = ({ floatmode, precision }: PrintOptions): Weights => ({
  container: 1,
  element(dtype) {
    const width = floatmode === 'fixed' && /float|complex/.test(dtype) ? precision : widthOf(dtype);
    return (dtype.startsWith('complex') ? 2 : 1) * (1 + Math.floor(width / 64));
  },
});

function weighShape(shape: readonly number[], container: number, element: number): number {
  return shape.reduceRight((inner, length) => container + (length && length * inner), element);
}

function weighElement(tensor: Tensor, weights: Weights): number {
  if (tensor.dtype !== 'record') return weights.element(tensor.dtype);
  return fieldNames(tensor).reduce((total, name) => {
    const values = field(tensor, name);
    try {
      return total + weighShape(values.shape.slice(tensor.ndim), weights.container, weighElement(values, weights));
    } finally {
      values.dispose();
    }
  }, weights.container);
}

function refuse(tensor: Tensor, what: string, count: number, most: number, advice: string): never {
  const [found, limit] = [count, most].map((number) => number.toLocaleString('en-US'));
  const subject = `${tensor.dtype} of shape [${tensor.shape.join(', ')}]`;
  return fail(
    MemoryError,
    `${subject} is too large ${what}: it counts as ${found} values, and the limit is ${limit}; ${advice}`,
  );
}

export function requireListable(tensor: Tensor): void {
  const count = weighShape(tensor.shape, LISTED.container, weighElement(tensor, LISTED));
  if (count > MOST_LISTED)
    refuse(tensor, 'for JavaScript values', count, MOST_LISTED, 'take it in parts, or use toTypedArray or tobytes');
}

/** `shape` is that of the elements that will be shown. */
export function requirePrintable(tensor: Tensor, shape: readonly number[], options: PrintOptions): void {
  const weights = printed(options);
  const count = weighShape(shape, weights.container, weighElement(tensor, weights));
  if (count > MOST_PRINTED) refuse(tensor, 'to print', count, MOST_PRINTED, 'print a part of it');
}
