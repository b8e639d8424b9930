// The texts of a tensor's elements.
import { type Complex, FIRST_STORED_ID } from '../dtypes';
import { formatLoneStored, formatStored } from '../print-stored';
import type { Tensor } from '../tensor';
import { itemsOf, onlyItem } from '../to-js';
import { FloatType } from './decimal';
import { formatComplexes, formatFloats, formatLoneComplex, formatLoneFloat, longest } from './floats';
import type { PrintOptions } from './options';

function formatIntegers(values: (number | bigint)[], { sign }: PrintOptions): string[] {
  const before = sign === '-' || (sign === ' ' && values.some((value) => value < 0)) ? '' : sign;
  const texts = values.map((value) => (value < 0 ? '' : before) + String(value));
  const width = longest(texts);
  return texts.map((text) => text.padStart(width));
}

/** Each element in C order, as it stands between brackets. */
export function formatItems(tensor: Tensor, options: PrintOptions): string[] {
  const { dtype } = tensor;
  if (tensor.type.id >= FIRST_STORED_ID) return formatStored(tensor, options);
  const items = Array.from(itemsOf(tensor));
  if (dtype === 'bool') return items.map((item) => (item ? 'True'.padStart(tensor.ndim > 0 ? 5 : 0) : 'False'));
  if (dtype.includes('int')) return formatIntegers(items as (number | bigint)[], options);
  if (dtype.includes('float')) return formatFloats(items as number[], new FloatType(dtype), options);
  return formatComplexes(items as Complex[], new FloatType(dtype), options);
}

/** The one element of a tensor without axes, as Python prints a NumPy scalar. */
export function formatLoneItem(tensor: Tensor): string {
  const { dtype } = tensor;
  if (tensor.type.id >= FIRST_STORED_ID) return formatLoneStored(tensor);
  const item = onlyItem(tensor);
  if (dtype === 'bool') return item ? 'True' : 'False';
  if (dtype.includes('int')) return String(item);
  if (dtype.includes('float')) return formatLoneFloat(item as number, new FloatType(dtype));
  return formatLoneComplex(item as Complex, new FloatType(dtype));
}
