// What a visitor can choose to say how a file is to be read.
import type { DType, TableOptions } from 'ndwasm';

export const NUMERIC_DTYPES: DType[] = [
  ...(['float8_e4m3fn', 'float8_e5m2', 'bfloat16', 'float16', 'float32', 'float64'] as const),
  ...(['complex32', 'complex64', 'complex128', 'bool'] as const),
  ...(['int8', 'int16', 'int32', 'int64', 'uint8', 'uint16', 'uint32', 'uint64'] as const),
];

/** Answers to what a text table can leave in doubt. An address names these, so it can pass no other option. */
export const TABLE_CHOICES = {
  'day first': { dayfirst: true },
  'month first': { dayfirst: false },
  'year first': { yearfirst: true },
  'decimal point': { decimal: '.' },
  'decimal comma': { decimal: ',' },
  commas: { delimiter: ',' },
  semicolons: { delimiter: ';' },
  tabs: { delimiter: '\t' },
  spaces: { delimiter: ' ' },
  'pad short rows': { padRows: true },
  'drop the last row': { skipFooter: 1 },
  'keep the last row': { skipFooter: 0 },
  'keep it as data': { header: true },
  'a header': { header: true },
  'no header': { header: false },
} satisfies Record<string, TableOptions>;

export type TableChoice = keyof typeof TABLE_CHOICES;
