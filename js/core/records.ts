// Records from plain objects.
import { ValueError } from '../runtime/errors';
import { fail } from '../runtime/failure';
import { native } from './native';
import { FLAGS, LITERAL, type Tensor } from './tensor';

/** Each column becomes a tensor as any array does, with a first axis that runs over the records. */
export function fromRecords(records: readonly object[], shape: readonly number[]): Tensor {
  const names = Object.keys(records[0]);
  for (const record of records) {
    if (Object.keys(record).length === names.length && names.every((name) => Object.hasOwn(record, name))) continue;
    fail(
      ValueError,
      `every record must have the fields ${JSON.stringify(names)}, got ${JSON.stringify(Object.keys(record))}`,
    );
  }
  const columns = names.map((name) => records.map((record) => (record as Record<string, unknown>)[name]));
  const packed = pack(shape, names, columns);
  packed.layout[FLAGS] |= LITERAL;
  return packed;
}

const pack = native<(shape: readonly number[], names: string[], columns: unknown[][]) => Tensor>('packRecords');
