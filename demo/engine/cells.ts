import type * as nd from 'ndwasm';
import { kindOf, leafFields, textOf } from '../../js/inspect/dtypes';
import { digitsFor, formatNumber, printable } from '../../js/inspect/text';
import { countFrom, tableOf } from '../layout';
import type { Cell, Slice, Span } from '../protocol';
import { selectionOf, tensorOf } from './session';

const LONGEST_TEXT = 2000;
const LONGEST_LIST = 12;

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

export const valueAt = (slice: Slice, place: number[]): string => cellOf(tensorOf(slice).get(...place)).exact;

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
