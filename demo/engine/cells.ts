import * as nd from 'ndwasm';
import { kindOf, leafFields, textOf } from '../../js/inspect/dtypes';
import { digitsFor, formatNumber, printable } from '../../js/inspect/text';
import { tableOf } from '../layout';
import { countFrom } from '../numbers';
import type { Cell, Row, Slice, Span } from '../protocol';
import { selectionOf, tensorOf } from './session';

const LONGEST_TEXT = 2000;
const LONGEST_LIST = 12;
/** The most elements of a subarray to write out for a marked record. */
const LONGEST_WHOLE_LIST = 100_000;

function shortText(element: nd.Tensor, exact: string): string {
  const kind = kindOf(element.dtype);
  // Large numbers, such as times in seconds, keep their first decimals.
  const value = Number(exact);
  if (kind === 'float' && Number.isFinite(value))
    return formatNumber(value, Math.abs(value) < 1e14 ? digitsFor(value, 1, 6) : 6);
  if (kind !== 'complex') return exact;
  const { re, im } = element.item() as { re: number; im: number };
  return `${formatNumber(re, 4)}${im < 0 ? '' : '+'}${formatNumber(im, 4)}j`;
}

/** One element, or the few that share a cell: the channels of a pixel, or a field that is an array. */
function cellOf(values: nd.Tensor): Cell {
  if (values.ndim === 0) {
    const whole = /^U/.test(values.dtype) ? printable(values.item() as string) : textOf(values);
    const exact = whole.length > LONGEST_TEXT ? `${whole.slice(0, LONGEST_TEXT)}…` : whole;
    return { text: shortText(values, exact), exact };
  }
  const flat = values.ravel();
  const cells = countFrom([0, Math.min(flat.size, LONGEST_LIST)]).map((i) => cellOf(flat.get(i)));
  const list = (form: keyof Cell): string =>
    cells.map((cell) => cell[form]).join(', ') + (flat.size > LONGEST_LIST ? ', …' : '');
  return { text: list('text'), exact: list('exact') };
}

export const valueAt = (slice: Slice, offsets: number[]): string => cellOf(tensorOf(slice).get(...offsets)).exact;

function wholeText(values: nd.Tensor): string {
  const options = {
    threshold: LONGEST_WHOLE_LIST,
    maxLineWidth: 2 ** 30,
    floatmode: 'unique',
    separator: ', ',
  } as const;
  const isText = values.ndim === 0 && /^U/.test(values.dtype);
  const text = isText ? (values.item() as string) : values.ndim > 0 ? nd.array2string(values, options) : textOf(values);
  return text.split('\n').map(printable).join('\n');
}

/** An element with nothing left out: each field of a record under its name, and any other under none. */
export function wholeValueAt(id: number, place: number[]): Row[] {
  const element = selectionOf(id).tensor.get(...place, '...');
  if (element.dtype !== 'record') return [['', wholeText(element)]];
  return leafFields(element).map(([name, values]) => [printable(name), wholeText(values)]);
}

/** A block of the table that `tableOf` describes. */
export function cells(slice: Slice, rows: Span, columns: Span): Cell[][] {
  const values = tensorOf(slice);
  const table = tableOf(selectionOf(slice.id).selection, slice.axes);
  const fields = values.dtype === 'record' ? leafFields(values) : undefined;
  const at = (row: number, column: number): Cell[] => {
    const place = [row, column].slice(0, values.ndim);
    if (fields) return [cellOf(fields[column][1].get(...place, '...'))];
    if (!table.isWrapped) return [cellOf(values.get(...place, '...'))];
    const offset = row * table.columns + column;
    return offset < values.size ? [cellOf(values.get(offset))] : [];
  };
  return countFrom(rows).map((row) => countFrom(columns).flatMap((column) => at(row, column)));
}
