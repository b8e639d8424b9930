// The dtype that loadtxt and genfromtxt are asked for, and the tensor that they make of their columns.
import { isOptions } from '../../core/binding';
import { type DType, dtypeNamed } from '../../core/dtypes';
import { field, fieldNames } from '../../core/fields';
import { native } from '../../core/native';
import { scope } from '../../core/scope';
import { Tensor } from '../../core/tensor';
import type { DTypeLike } from '../../core/types';
import { concatenate } from '../../ops/shape';
import { ValueError } from '../../runtime/errors';
import { describe, fail } from '../../runtime/failure';
import { excerpt } from '../task';
import { asList } from './options';
import type { FieldList, NumpyTextOptions } from './types';

const pack = native<(shape: number[], names: string[], columns: Tensor[]) => Tensor<'record'>>('packRecords');

const MOST_FIELDS = 2 ** 16;

export interface Field {
  /** Empty if it is to be numbered. */
  name: string;
  dtype: DType;
  /** Of a subarray, which takes a column for each element. */
  shape: readonly number[];
}

export const columnsIn = ({ shape }: Field): number => shape.reduce((size, length) => size * length, 1);

export function dtypeOf(name: unknown): DType {
  if (typeof name !== 'string') fail(TypeError, `expected the name of a dtype, got ${describe(name)}`);
  return dtypeNamed(name.trim()).name;
}

/** The fields of a record dtype, or any other dtype by its usual name. */
export function parseDType(dtype: DTypeLike | FieldList): DType | Field[] {
  if (dtype instanceof Tensor) {
    if (dtype.dtype !== 'record') return dtype.dtype;
    const describeField = (name: string, values: Tensor): Field => ({
      name,
      dtype: values.dtype,
      shape: values.shape.slice(dtype.ndim),
    });
    return scope(() => fieldNames(dtype).map((name) => describeField(name, field(dtype, name))));
  }
  if (typeof dtype === 'string' && !dtype.includes(',')) return dtypeOf(dtype);
  const listed: unknown = isOptions(dtype)
    ? asList(dtype.formats).map((format, i) => [asList(dtype.names)[i], format])
    : typeof dtype === 'string'
      ? dtype.split(',')
      : dtype;
  if (!Array.isArray(listed) || listed.length === 0)
    fail(TypeError, `dtype must be a name or a list of fields, got ${describe(dtype)}`);
  return listed.map((entry: unknown) => {
    const [name = '', format, shape] = Array.isArray(entry) ? (entry as unknown[]) : ['', entry];
    const field = { name: String(name), dtype: dtypeOf(format), shape: asList(shape as number[]) };
    if (field.shape.every((length) => Number.isInteger(length) && length > 0)) return field;
    return fail(ValueError, `the shape of field ${excerpt(field.name)} must be positive integers`);
  });
}

/** The dtype of each column that the fields take. */
export const columnDTypes = (fields: Field[]): DType[] =>
  fields.flatMap((field) => new Array<DType>(columnsIn(field)).fill(field.dtype));

export function checkFieldCount(count: number): void {
  if (count > MOST_FIELDS)
    fail(ValueError, `its ${count} columns are more than the limit of ${MOST_FIELDS} for a record`);
}

/** Records from matrices of one column each. */
export function packRecords(columns: Tensor[], fields: Pick<Field, 'name' | 'shape'>[]): Tensor<'record'> {
  const length = columns[0]?.shape[0] ?? 0;
  const names = new Set<string>();
  let used = 0;
  const values = fields.map((field, i) => {
    const name = field.name || `f${i}`;
    if (names.has(name)) fail(ValueError, `there are two fields called ${excerpt(name)}`);
    names.add(name);
    const own = columns.slice(used, (used += columnsIn(field as Field)));
    return (own.length === 1 ? own[0] : concatenate(own, 1)).reshape([length, ...field.shape]);
  });
  return pack([length], [...names], values);
}

/** Applies `ndmin` and `unpack`. */
export function arranged(values: Tensor, { ndmin = 0, unpack }: NumpyTextOptions): Tensor | Tensor[] {
  if (values.ndim > ndmin) values = values.squeeze();
  if (values.ndim < ndmin) values = values.reshape(ndmin === 1 ? [values.size] : [values.size, 1]);
  if (!unpack) return values;
  return values.dtype === 'record' ? fieldNames(values).map((name) => field(values, name)) : values.T;
}
