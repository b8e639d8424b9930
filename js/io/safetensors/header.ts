// The header of a safetensors file: its length in 8 bytes, and then JSON that says where each tensor lies.
import { type DType, dtypeNamed } from '../../core/dtypes';
import { FormatError } from '../../runtime/errors';
import { fail } from '../../runtime/failure';
import { classOf, hostGlobals } from '../../runtime/host';
import type { Input } from '../input';
import { requirePromised } from '../npy';
import { requireFileKind } from '../sniff';
import { excerpt, reasonOf, type Task } from '../task';

export const LENGTH_BYTES = 8;
/** The format's own limit. */
export const LONGEST_HEADER = 100_000_000;
export const METADATA = '__metadata__';

/** In the order in which Python lays tensors out: wide items first, so that every tensor is aligned. */
export const DTYPES = new Map<string, DType>([
  ['U64', 'uint64'],
  ['I64', 'int64'],
  ['F64', 'float64'],
  ['C64', 'complex64'],
  ['F32', 'float32'],
  ['U32', 'uint32'],
  ['I32', 'int32'],
  ['BF16', 'bfloat16'],
  ['F16', 'float16'],
  ['U16', 'uint16'],
  ['I16', 'int16'],
  ['F8_E4M3', 'float8_e4m3fn'],
  ['F8_E5M2', 'float8_e5m2'],
  ['I8', 'int8'],
  ['U8', 'uint8'],
  ['BOOL', 'bool'],
]);

export interface Entry {
  /** As the file spells it. */
  dtype: string;
  shape: number[];
  /** Positions in the file. */
  start: number;
  end: number;
}

export interface Header {
  /** In the order of their data. */
  entries: Map<string, Entry>;
  metadata: Record<string, string>;
  fileSize: number;
}

const failHeader = (fault: string): never => fail(FormatError, `bad header: ${fault}`);

const isCounts = (value: unknown): value is number[] =>
  Array.isArray(value) && value.every((count) => Number.isSafeInteger(count) && count >= 0);

export const isMetadata = (value: unknown): value is Record<string, string> =>
  classOf(value) === 'Object' && Object.values(value as object).every((text) => typeof text === 'string');

/** Where the data starts, from the first SNIFF_BYTES of a file. */
export function dataStartOf(start: Uint8Array): number {
  requireFileKind('safetensors', start);
  if (start.length <= LENGTH_BYTES) return LENGTH_BYTES + 1;
  const length = new DataView(start.buffer, start.byteOffset).getUint32(0, true);
  if (length > LONGEST_HEADER) fail(FormatError, `its header of ${length} bytes is too large: the limit is 100 MB`);
  return LENGTH_BYTES + length;
}

/** The format forbids a repeated key, since two readers might each take another of its values. */
function parseJson(bytes: Uint8Array): Record<string, unknown> {
  let text: string, json: Record<string, unknown>;
  let keys = -1; // The reviver is called for the whole value too.
  try {
    text = new (hostGlobals().TextDecoder)('utf-8', { fatal: true }).decode(bytes);
    json = JSON.parse(text, function (this: unknown, _, value: unknown) {
      if (!Array.isArray(this)) keys++;
      return value;
    });
  } catch (error) {
    return failHeader(`it is not JSON in UTF-8: ${excerpt(reasonOf(error))}`);
  }
  const colons = text.replace(/\\./g, '').replace(/"[^"]*"|[^":]+/g, '');
  if (colons.length !== keys) failHeader('a key is repeated');
  return json;
}

function entryOf(name: string, value: unknown, dataStart: number): Entry {
  const { dtype, shape, data_offsets: offsets } = Object(value) as Record<string, unknown>;
  if (typeof dtype !== 'string' || !isCounts(shape) || !isCounts(offsets) || offsets.length !== 2) {
    return failHeader(`tensor ${excerpt(name)} needs a dtype, a shape and two data_offsets`);
  }
  const [start, end] = offsets;
  if (end < start) failHeader(`tensor ${excerpt(name)} ends before it starts`);
  const known = DTYPES.get(dtype);
  if (known) {
    const nbytes = shape.reduce((product, length) => product * length, dtypeNamed(known).itemsize);
    if (nbytes !== end - start)
      failHeader(`the shape of tensor ${excerpt(name)} takes ${nbytes} bytes, but its offsets span ${end - start}`);
  }
  return { dtype, shape, start: dataStart + start, end: dataStart + end };
}

function parseHeader(bytes: Uint8Array): Header {
  const dataStart = bytes.length;
  const json = parseJson(bytes.subarray(LENGTH_BYTES));
  const metadata = json[METADATA] ?? {};
  if (!isMetadata(metadata)) failHeader(`${METADATA} must map names to strings`);
  const entries = Object.keys(json)
    .filter((name) => name !== METADATA)
    .map((name): [string, Entry] => [name, entryOf(name, json[name], dataStart)])
    .sort(([, a], [, b]) => a.start - b.start || a.end - b.end);
  let fileSize = dataStart;
  for (const [name, { start, end }] of entries) {
    if (start !== fileSize)
      failHeader(`tensor ${excerpt(name)} ${start < fileSize ? 'overlaps another' : 'comes after a gap'}`);
    fileSize = end;
  }
  return { entries: new Map(entries), metadata: Object.setPrototypeOf(metadata, null), fileSize };
}

export function failTrailing(task: Task): never {
  return task.fail(FormatError, 'it has bytes after its last tensor, which the format forbids');
}

/** Reads up to the data, and no further. `size` is that of the file, if it is known. */
export async function readHeader(
  input: Input,
  dataStart: number,
  size: number | undefined,
  task: Task,
): Promise<Header> {
  requirePromised(size ?? dataStart, dataStart, task);
  const bytes = await input.take(dataStart);
  requirePromised(bytes.length, dataStart, task);
  const header = task.run(() => parseHeader(bytes));
  requirePromised(size ?? header.fileSize, header.fileSize, task);
  if ((size ?? 0) > header.fileSize) failTrailing(task);
  return header;
}
