// The texts of a tensor's elements.
import { type Complex, isTime } from '../dtypes';
import { native } from '../native';
import { formatRecords } from './records';
import type { Tensor } from '../tensor';
import { itemsOf, onlyItem } from '../to-js';
import { FloatType } from './decimal';
import { formatComplexes, formatFloats, formatLoneComplex, formatLoneFloat, longest } from './floats';
import { printOptions, type PrintOptions } from './options';

/** The texts of strings and times. */
const spell = native<(a: Tensor, isAlone: boolean) => string[]>('spellItems');

function formatTextsOrTimes(tensor: Tensor): string[] {
  const texts = spell(tensor, false);
  const width = isTime(tensor.dtype) ? longest(texts) : 0;
  return texts.map((text) => text.padStart(width));
}

function formatIntegers(values: (number | bigint)[], { sign }: PrintOptions): string[] {
  const before = sign === '-' || (sign === ' ' && values.some((value) => value < 0)) ? '' : sign;
  const texts = values.map((value) => (value < 0 ? '' : before) + String(value));
  const width = longest(texts);
  return texts.map((text) => text.padStart(width));
}

/** Each element in C order, as it stands between brackets. */
export function formatItems(tensor: Tensor, options: PrintOptions): string[] {
  const { dtype } = tensor;
  if (dtype === 'record') return formatRecords(tensor, options, (values) => formatItems(values, options));
  if (!tensor.type.isNumeric) return formatTextsOrTimes(tensor);
  const items = Array.from(itemsOf(tensor));
  if (dtype === 'bool') return items.map((item) => (item ? 'True'.padStart(tensor.ndim > 0 ? 5 : 0) : 'False'));
  if (dtype.includes('int')) return formatIntegers(items as (number | bigint)[], options);
  if (dtype.includes('float')) return formatFloats(items as number[], new FloatType(dtype), options);
  return formatComplexes(items as Complex[], new FloatType(dtype), options);
}

/** In a record that stands alone, floats have all their digits. */
function formatLoneField(values: Tensor): string[] {
  if (values.dtype === 'record') return formatRecords(values, printOptions, formatLoneField);
  if (!values.dtype.includes('float')) return formatItems(values, printOptions);
  const type = new FloatType(values.dtype);
  return Array.from(itemsOf(values), (value) => formatLoneFloat(value as number, type));
}

/** The one element of a tensor without axes, as Python prints a NumPy scalar. */
export function formatLoneItem(tensor: Tensor): string {
  const { dtype } = tensor;
  if (dtype === 'record') return formatLoneField(tensor)[0];
  if (!tensor.type.isNumeric) return spell(tensor, true)[0];
  const item = onlyItem(tensor);
  if (dtype === 'bool') return item ? 'True' : 'False';
  if (dtype.includes('int')) return String(item);
  if (dtype.includes('float')) return formatLoneFloat(item as number, new FloatType(dtype));
  return formatLoneComplex(item as Complex, new FloatType(dtype));
}
