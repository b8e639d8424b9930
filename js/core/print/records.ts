// The texts of records, from those of their fields.
import type { Nested } from '../dtypes';
import type { PrintOptions } from './options';
import { byField } from '../fields';
import type { Tensor } from '../tensor';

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

export function formatRecords(
  records: Tensor,
  options: PrintOptions,
  formatField: (values: Tensor) => string[],
): string[] {
  const columns = byField(records, formatField).map(([, column]) => column);
  return Array.from({ length: records.size }, (_, i) => {
    const texts = columns.map((column) =>
      bracket(column[i], countOf(column[i]) > options.threshold ? options.edgeitems : Infinity),
    );
    return `(${texts.join(', ')}${texts.length === 1 ? ',' : ''})`;
  });
}
