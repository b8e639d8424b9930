// Turns a list of plain objects into the columns of a tensor of records.
import { ValueError } from '../runtime/errors';
import { fail } from '../runtime/failure';

/** The names of the fields, and for each its value in every record. */
export function columnsOf(records: readonly object[]): [names: string[], columns: unknown[][]] {
  const names = Object.keys(records[0]);
  for (const record of records) {
    if (Object.keys(record).length === names.length && names.every((name) => Object.hasOwn(record, name))) continue;
    fail(
      ValueError,
      `every record must have the fields ${JSON.stringify(names)}, got ${JSON.stringify(Object.keys(record))}`,
    );
  }
  return [names, names.map((name) => records.map((record) => (record as Record<string, unknown>)[name]))];
}
