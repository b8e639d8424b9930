// Arranges the texts of the elements in brackets and lines, as NumPy does.
import { requirePrintable } from '../conversion-limits';
import type { Nested } from '../dtypes';
import { native } from '../native';
import { nest } from '../nest';
import { scope } from '../scope';
import { isDisposed, type Tensor } from '../tensor';
import { formatItems, formatLoneItem } from './items';
import { printOptions, type PrintOptions } from './options';

const getItems = native<(a: Tensor, ...index: Nested<number>[]) => Tensor>('get');

const GAP = '...';
const DEFAULT_DTYPES = ['bool', 'int64', 'float64', 'complex128'];

const summaryShape = ({ shape }: Tensor, edgeitems: number): number[] =>
  shape.map((length) => Math.min(length, Math.max(2 * edgeitems, 1)));

/** Only the positions that a summary shows. Each axis gets an index that broadcasts along the later ones. */
function edgesOf(tensor: Tensor, edgeitems: number): Tensor {
  const index = summaryShape(tensor, edgeitems).map((count, axis) => {
    const positions = Array.from({ length: count }, (_, i) => (i < edgeitems ? i : i - count));
    return nest(positions, [count, ...Array<number>(tensor.ndim - 1 - axis).fill(1)]);
  });
  return getItems(tensor, ...index);
}

/** Python counts characters, where a JavaScript string has two units for some. */
const lengthOf = (text: string): number => text.replace(/[\u{10000}-\u{10ffff}]/gu, ' ').length;

function wrapWords(words: string[], separator: string, indent: string, width: number): string {
  const room = width - Math.max(separator.trimEnd().length, 1);
  let text = '';
  let line = indent;
  // Counted as it grows, since measuring the line for each word would take quadratic time on a long one.
  let length = indent.length;
  words.forEach((word, i) => {
    if (length + lengthOf(word) > room && length > indent.length) {
      text += `${line.trimEnd()}\n`;
      line = indent;
      length = indent.length;
    }
    const added = i < words.length - 1 ? word + separator : word;
    line += added;
    length += lengthOf(added);
  });
  return (text + line).slice(indent.length);
}

export interface Punctuation {
  separator: string;
  /** What will stand before and after the text, and so takes room on its lines. */
  prefix: string;
  suffix: string;
}

export function arrange(tensor: Tensor, options: PrintOptions, { separator, prefix, suffix }: Punctuation): string {
  if (tensor.size === 0) return '[]';
  const { edgeitems } = options;
  const isSummary = tensor.size > options.threshold && tensor.ndim > 0;
  requirePrintable(tensor, isSummary ? summaryShape(tensor, edgeitems) : tensor.shape, options);
  const texts = scope(() => {
    const shown = isSummary ? edgesOf(tensor, edgeitems) : tensor;
    return nest(formatItems(shown, options), shown.shape);
  });

  const bracket = (part: Nested<string>, axis: number): string => {
    if (typeof part === 'string') return part;
    const inner = part.map((each) => bracket(each, axis + 1));
    if (isSummary && tensor.shape[axis] > 2 * edgeitems) inner.splice(edgeitems, 0, GAP);
    const indent = ' '.repeat(prefix.length + axis + 1);
    const axesInside = tensor.ndim - 1 - axis;
    if (axesInside > 0) return `[${inner.join(separator.trimEnd() + '\n'.repeat(axesInside) + indent)}]`;
    return `[${wrapWords(inner, separator, indent, options.linewidth - suffix.length - axis)}]`;
  };
  return bracket(texts, 0);
}

/** Python's `str`. */
export function toText(tensor: Tensor, options = printOptions): string {
  if (tensor.ndim > 0) return arrange(tensor, options, { separator: ' ', prefix: '', suffix: '' });
  requirePrintable(tensor, [], printOptions);
  return formatLoneItem(tensor);
}

/** Python's `repr`. */
export function toDescription(tensor: Tensor, options = printOptions): string {
  const { dtype, shape, size, ndim } = tensor;
  const prefix = 'array(';
  const body = isDisposed(tensor) ? '<disposed>' : arrange(tensor, options, { separator: ', ', prefix, suffix: ')' });
  const extras: string[] = [];
  if ((size === 0 && ndim > 1) || size > options.threshold) {
    extras.push(`shape=(${shape.join(', ')}${ndim === 1 ? ',' : ''})`);
  }
  if (size === 0 || !DEFAULT_DTYPES.includes(dtype)) extras.push(`dtype=${dtype}`);
  if (extras.length === 0) return `${prefix}${body})`;
  const start = `${prefix}${body},`;
  const end = `${extras.join(', ')})`;
  const fits = lengthOf(start.slice(start.lastIndexOf('\n') + 1)) + 1 + end.length <= options.linewidth;
  return start + (fits ? ' ' : `\n${' '.repeat(prefix.length)}`) + end;
}
