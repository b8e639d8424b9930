// Copies of a tensor's elements as bytes and typed arrays.
import { fail } from '../runtime/failure';
import { lendBytes } from './bytes';
import { type DType, isTime, type TypedArrayOf } from './dtypes';
import { native } from './native';
import { isContiguous, type Tensor } from './tensor';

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
function lendInOrder<R>(tensor: Tensor, dtype: DType | undefined, use: (bytes: Uint8Array) => R): R {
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
