// Reading a whole .npy file.
import { bytesOf, lendBytes, lendBytesAsync } from '../core/bytes';
import type { DTypeLike, DTypeNamed } from '../core/dtype-codes';
import type { DType } from '../core/dtypes';
import { native } from '../core/native';
import type { Tensor } from '../core/tensor';
import { FormatError } from '../runtime/errors';
import { calling, describe, fail } from '../runtime/failure';
import { castAsAsked, startReading } from './cast';
import { type Input, isBytes } from './input';
import { readStraight } from './source';
import { SNIFF_BYTES } from './store';
import { checkLoadOptions, type Task } from './task';
import type { Bytes, NpyHeader, ParseOptions, ReadAs, ReadOptions, Source } from './types';

type OfHeader<Rest extends unknown[], R> = (header: Uint8Array, voidAs: DType | null, ...rest: Rest) => R;
type Description = [DType, shape: number[], dataBytes: number, isBigEndian: boolean, isFortran: boolean];

export const dataStartOf = native<(start: Uint8Array) => number>('npyDataStart');
export const describeNpy = native<OfHeader<[fileSize: number | null], Description>>('describeNpy');
export const decodeItems = native<OfHeader<[items: Tensor], void>>('decodeNpyItems');
const emptyFor = native<OfHeader<[], Tensor>>('emptyForNpy');

/** The magic, the version and the header's length. No valid header is shorter. */
export const PREAMBLE_BYTES = 12;

export function isNpyStart(start: Uint8Array): boolean {
  return String.fromCharCode(...start.subarray(0, 6)) === '\x93NUMPY';
}

async function extend(start: Uint8Array, input: Input, length: number): Promise<Uint8Array> {
  const bytes = new Uint8Array(Math.max(length, start.length));
  bytes.set(start);
  return bytes.subarray(0, start.length + (await input.fill(bytes.subarray(start.length))));
}

/** The file up to its data, or to its end if that comes first. `preamble` is what has been read of it already. */
export async function readHeader(input: Input, task: Task, preamble?: Uint8Array): Promise<Uint8Array> {
  const first = preamble ?? (await input.take(PREAMBLE_BYTES));
  const start = isNpyStart(first) ? first : await extend(first, input, SNIFF_BYTES);
  return extend(
    start,
    input,
    task.run(() => dataStartOf(start)),
  );
}

export function parseHeader(header: Uint8Array, fileSize: number | null, task: Task): NpyHeader {
  const [dtype, shape, nbytes, isBigEndian, fortranOrder] = task.run(() => describeNpy(header, task.voidAs, fileSize));
  return { dtype, shape: Object.freeze(shape), nbytes, byteOrder: isBigEndian ? 'big' : 'little', fortranOrder };
}

export function requirePromised(found: number, promised: number, task: Task): void {
  if (found < promised)
    task.fail(FormatError, `truncated: it has ${found} of the ${promised} bytes that its header promises`);
}

/** Lends the bytes of a new tensor to `fill`, and frees them if that fails. The result has the task's dtype. */
export async function filling(tensor: Tensor, task: Task, fill: (bytes: Uint8Array) => Promise<void>): Promise<Tensor> {
  try {
    await lendBytesAsync(tensor, fill);
    return castAsAsked(tensor, task);
  } catch (error) {
    tensor.dispose();
    throw error;
  }
}

/**
 * Reads the data after a header into a new tensor. `conclude` runs last, and may throw to reject the tensor.
 * `dataStart` is the position of the data in the file.
 */
export async function readData(
  input: Input,
  header: Uint8Array,
  task: Task,
  conclude: () => Promise<void> | void,
  dataStart = header.length,
): Promise<Tensor> {
  const tensor = task.run(() => emptyFor(header, task.voidAs));
  return filling(tensor, task, async (bytes) => {
    const count = await input.fill(bytes);
    requirePromised(dataStart + count, dataStart + bytes.length, task);
    await conclude();
    task.run(() => decodeItems(header, task.voidAs, tensor));
  });
}

export async function readAfterHeader(input: Input, header: Uint8Array, task: Task): Promise<Tensor> {
  const [, , dataBytes] = task.run(() => describeNpy(header, task.voidAs, input.size ?? null));
  if ((input.likelySize ?? 0) >= header.length + dataBytes) task.total = input.likelySize;
  task.advance(header.length);
  return readData(input.track(), header, task, () => task.finish());
}

/**
 * Reads a .npy file, writing into the tensor as the bytes arrive.
 * @example await nd.load(nd.serializeNpy([1, 2, 3])) // [1, 2, 3]
 * @example (await nd.load(nd.serializeNpy([1, 2, 3]), { dtype: 'float32' })).dtype // 'float32'
 */
export function load<D extends DTypeLike>(source: Source, options: ReadAs<D>): Promise<Tensor<DTypeNamed<D>>>;
export function load(source: Source, options?: ReadOptions): Promise<Tensor>;
export async function load(source: Source, options: ReadOptions = {}): Promise<Tensor> {
  const task = startReading('load', source, options);
  return readStraight(source, task, async (input) => readAfterHeader(input, await readHeader(input, task), task));
}

/** A tensor with a copy of the data, which has the size that the header promises. */
export function tensorOfData(header: Uint8Array, voidAs: DType | null, data: Uint8Array): Tensor {
  const tensor = emptyFor(header, voidAs);
  lendBytes(tensor, (target) => target.set(data));
  decodeItems(header, voidAs, tensor);
  return tensor;
}

/**
 * Reads a .npy file that is in memory. The tensor has a copy of the data.
 * @example nd.parseNpy(nd.serializeNpy([1, 2, 3])) // [1, 2, 3]
 */
export function parseNpy(bytes: Bytes, options: ParseOptions = {}): Tensor {
  return calling('parseNpy', () => {
    checkLoadOptions(options, ['voidAs']);
    if (!isBytes(bytes)) fail(TypeError, `bytes must be an ArrayBuffer or a view of one, got ${describe(bytes)}`);
    const file = bytesOf(bytes);
    const voidAs = options.voidAs ?? null;
    const header = file.subarray(0, dataStartOf(file.subarray(0, SNIFF_BYTES)));
    const [, , dataBytes] = describeNpy(header, voidAs, file.length);
    return tensorOfData(header, voidAs, file.subarray(header.length, header.length + dataBytes));
  });
}
