// The texts of the elements of stored dtypes.
import type { Nested } from './dtypes';
import { native } from './native';
import { FloatType } from './print/decimal';
import { formatLoneFloat, longest } from './print/floats';
import { formatItems } from './print/items';
import { printOptions, type PrintOptions } from './print/options';
import { byField, isTime } from './stored';
import type { Tensor } from './tensor';
import { itemsOf } from './to-js';

const spell = native<(a: Tensor, isAlone: boolean) => string[]>('spellItems');

function countOf(texts: Nested<string>): number {
  return typeof texts === 'string' ? 1 : texts.length && texts.length * countOf(texts[0]);
}

/** A subarray stays on one line. */
function bracket(texts: Nested<string>, edgeitems: number): string {
  if (typeof texts === 'string') return texts;
  const shown =
    texts.length > 2 * edgeitems ? [...texts.slice(0, edgeitems), '...', ...texts.slice(-edgeitems)] : texts;
  return `[${shown.map((inner) => bracket(inner, edgeitems)).join(', ')}]`;
}

function formatRecords(records: Tensor, options: PrintOptions, formatField: (values: Tensor) => string[]): string[] {
  const columns = byField(records, formatField).map(([, column]) => column);
  return Array.from({ length: records.size }, (_, i) => {
    const texts = columns.map((column) =>
      bracket(column[i], countOf(column[i]) > options.threshold ? options.edgeitems : Infinity),
    );
    return `(${texts.join(', ')}${texts.length === 1 ? ',' : ''})`;
  });
}

/** Each element in C order, as it stands between brackets. */
export function formatStored(tensor: Tensor, options: PrintOptions): string[] {
  if (tensor.dtype === 'record') return formatRecords(tensor, options, (values) => formatItems(values, options));
  const texts = spell(tensor, false);
  const width = isTime(tensor.dtype) ? longest(texts) : 0;
  return texts.map((text) => text.padStart(width));
}

/** In a record that stands alone, floats have all their digits. */
function formatLoneField(values: Tensor): string[] {
  if (values.dtype === 'record') return formatRecords(values, printOptions, formatLoneField);
  if (!values.dtype.includes('float')) return formatItems(values, printOptions);
  const type = new FloatType(values.dtype);
  return Array.from(itemsOf(values), (value) => formatLoneFloat(value as number, type));
}

/** The one element of a tensor without axes. */
export function formatLoneStored(tensor: Tensor): string {
  return (tensor.dtype === 'record' ? formatLoneField(tensor) : spell(tensor, true))[0];
}
