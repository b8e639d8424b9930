// The elements of tensors as JavaScript values.
import { ValueError } from '../runtime/errors';
import { fail } from '../runtime/failure';
import { heapData } from '../runtime/heap';
import { lendBytes } from './bytes';
import { requireListable } from './conversion-limits';
import { type DType, FIRST_STORED_ID, type Item, type Nested, type TypedArrayOf } from './dtypes';
import { native } from './native';
import { isTime, storedItems } from './stored';
import { isContiguous, OFFSET, storageOf, type Tensor } from './tensor';

const contiguous = native<(a: Tensor, dtype: DType | Tensor) => Tensor>('contiguous');

interface ArrayClass {
  new (buffer: ArrayBufferLike, byteOffset?: number, length?: number): TypedArrayOf;
  BYTES_PER_ELEMENT: number;
}

/** The typed array that holds each dtype's bits. */
const ARRAY_CLASSES: Partial<Record<DType, ArrayClass>> = {
  bool: Uint8Array,
  int8: Int8Array,
  int16: Int16Array,
  int32: Int32Array,
  int64: BigInt64Array,
  uint8: Uint8Array,
  uint16: Uint16Array,
  uint32: Uint32Array,
  uint64: BigUint64Array,
  float8_e4m3fn: Uint8Array,
  float8_e5m2: Uint8Array,
  float16: Uint16Array,
  bfloat16: Uint16Array,
  float32: Float32Array,
  float64: Float64Array,
  complex32: Uint16Array,
  complex64: Float32Array,
  complex128: Float64Array,
};

const WIDENED: Partial<Record<DType, DType>> = {
  float8_e4m3fn: 'float32',
  float8_e5m2: 'float32',
  float16: 'float32',
  bfloat16: 'float32',
  complex32: 'complex64',
};

export function arrayClassOf(dtype: DType): ArrayClass {
  if (isTime(dtype)) return BigInt64Array;
  return ARRAY_CLASSES[dtype] ?? fail(TypeError, `no typed array holds ${dtype}; use tolist or tobytes`);
}

/** Lends the elements in C order, converted to a dtype. They are copied only if need be. */
export function lendInOrder<R>(tensor: Tensor, dtype: DType | undefined, use: (bytes: Uint8Array) => R): R {
  if (dtype === undefined && isContiguous(tensor)) return lendBytes(tensor, use);
  const copy = contiguous(tensor, dtype ?? tensor);
  try {
    return lendBytes(copy, use);
  } finally {
    copy.dispose();
  }
}

const copyOf = (bytes: Uint8Array): Uint8Array<ArrayBuffer> => new Uint8Array(bytes);

export function toBytes(tensor: Tensor): Uint8Array<ArrayBuffer> {
  return lendInOrder(tensor, undefined, copyOf);
}

export function toTypedArray(tensor: Tensor): TypedArrayOf {
  const widened = WIDENED[tensor.dtype];
  return new (arrayClassOf(widened ?? tensor.dtype))(lendInOrder(tensor, widened, copyOf).buffer);
}

/** The elements in C order. */
export function itemsOf(tensor: Tensor): ArrayLike<Item> {
  requireListable(tensor);
  const { dtype } = tensor;
  if (tensor.type.id >= FIRST_STORED_ID && !isTime(dtype)) return storedItems(tensor);
  const data = toTypedArray(tensor);
  if (dtype === 'bool') return Array.from(data as Uint8Array, Boolean);
  if (!dtype.startsWith('complex')) return data;
  return Array.from({ length: tensor.size }, (_, i) => ({ re: data[2 * i] as number, im: data[2 * i + 1] as number }));
}

/** Nests items that are in C order. */
export function nest<T>(items: ArrayLike<T>, shape: readonly number[]): Nested<T> {
  let next = 0;
  const build = (axis: number): Nested<T> => {
    const list = new Array<Nested<T>>(shape[axis]);
    if (axis === shape.length - 1) for (let i = 0; i < list.length; i++) list[i] = items[next++];
    else for (let i = 0; i < list.length; i++) list[i] = build(axis + 1);
    return list;
  };
  return shape.length === 0 ? items[0] : build(0);
}

/** For the dtypes that loops read one element at a time, where making a typed array would be most of the cost. */
const READERS: Partial<Record<DType, (data: DataView, at: number) => Item>> = {
  bool: (data, at) => data.getUint8(at) !== 0,
  uint8: (data, at) => data.getUint8(at),
  int32: (data, at) => data.getInt32(at, true),
  int64: (data, at) => data.getBigInt64(at, true),
  float32: (data, at) => data.getFloat32(at, true),
  float64: (data, at) => data.getFloat64(at, true),
};

export function onlyItem(tensor: Tensor): Item {
  if (tensor.size !== 1) fail(ValueError, `the tensor must have one element, but its shape is [${tensor.shape}]`);
  const read = READERS[tensor.dtype];
  if (read === undefined) return itemsOf(tensor)[0];
  const storage = storageOf(tensor);
  const address = storage.pin() + tensor.layout[OFFSET];
  const item = read(heapData(address + tensor.itemsize), address);
  storage.unpin();
  return item;
}
