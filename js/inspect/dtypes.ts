import type * as nd from 'ndwasm';
import { formatShape, printable } from './text';

export type Kind = 'bool' | 'integer' | 'float' | 'complex' | 'record' | 'other';

export function kindOf(dtype: string): Kind {
  if (dtype === 'bool' || dtype === 'record') return dtype;
  if (/^u?int/.test(dtype)) return 'integer';
  if (/^b?float/.test(dtype)) return 'float';
  return dtype.startsWith('complex') ? 'complex' : 'other';
}

export const isNumeric = (dtype: string): boolean => !['record', 'other'].includes(kindOf(dtype));

export const isInexact = (dtype: string): boolean => ['float', 'complex'].includes(kindOf(dtype));

/** The fields of a record that are not records themselves, each with its dotted name. */
export function leafFields(record: nd.Tensor): [name: string, values: nd.Tensor][] {
  return record.fieldNames.flatMap((name): [string, nd.Tensor][] => {
    const field = record.field(name);
    if (field.dtype !== 'record') return [[name, field]];
    return leafFields(field).map(([inner, values]) => [`${name}.${inner}`, values]);
  });
}

/** The one element of `tensor` as a number, rounded if it has to be. */
export const numberOf = (tensor: nd.Tensor): number => Number(tensor.item());

export const countTrue = (mask: nd.Tensor): number => numberOf(mask.sum());

/** The one element of `tensor` as NumPy prints it, safe to show. */
export function textOf(tensor: nd.Tensor): string {
  try {
    return printable(String(tensor.reshape([])));
  } catch (error) {
    // A record can hold subarrays of any size.
    if ((error as Error).name === 'MemoryError') return '(too large to print)';
    throw error;
  }
}

/** The dtype of a field of `record`, with the shape of its subarray if it has one. */
export const describeField = ({ dtype, shape }: nd.Tensor, record: nd.Tensor): string =>
  dtype + (shape.length > record.ndim ? formatShape(shape.slice(record.ndim)) : '');

/** The dtype, spelled out for a record so that different ones read differently. */
export function describeDType(tensor: nd.Tensor): string {
  if (tensor.dtype !== 'record') return tensor.dtype;
  const fields = leafFields(tensor).map(([name, field]) => `${printable(name)}: ${describeField(field, tensor)}`);
  return `record(${fields.join(', ')})`;
}
