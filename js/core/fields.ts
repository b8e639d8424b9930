// The fields of a tensor of records.
import type { Nested } from './dtypes';
import { native } from './native';
import { nest } from './nest';
import type { Tensor } from './tensor';

export const field = native<(a: Tensor, name: string) => Tensor>('field');
export const fieldNames = native<(a: Tensor) => string[]>('fieldNames');

/** For each field, what `convert` makes of its elements: one entry for each record, nested if it is a subarray. */
export function byField<T>(records: Tensor, convert: (values: Tensor) => ArrayLike<T>): [string, Nested<T>[]][] {
  return fieldNames(records).map((name) => {
    const values = field(records, name);
    try {
      return [name, nest(convert(values), [records.size, ...values.shape.slice(records.ndim)]) as Nested<T>[]];
    } finally {
      values.dispose();
    }
  });
}
