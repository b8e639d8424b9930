// Tensors as plain objects, which other threads and other libraries can take.
import { type DType, dtypeNamed, type TextDType, type TypedArray, type TypedArrayOf } from '../core/dtypes';
import { native } from '../core/native';
import { scope } from '../core/scope';
import { isContiguous, storageOf, Tensor } from '../core/tensor';
import { itemsOf } from '../core/to-js';
import { arrayClassOf, toTypedArray } from '../core/to-typed-array';
import type { DTypeOf } from '../core/types';
import { array } from '../ops/creation/creation';
import { ValueError } from '../runtime/errors';
import { calling, describe, fail } from '../runtime/failure';
import { classOf } from '../runtime/host';
import { parseNpy } from './npy';
import { serializeNpy } from './serialize';

type ObjectData = {
  [D in DType]: D extends TextDType ? string[] : D extends 'record' ? Uint8Array<ArrayBuffer> : TypedArrayOf<D>;
};

/** A tensor as plain data. */
export interface TensorObject<D extends DType = DType> {
  dtype: D;
  shape: number[];
  /** The elements in C order, as `toTypedArray` gives them. Strings are an array, and records a whole .npy file. */
  data: ObjectData[D];
}

type Elements = TypedArray | Iterable<boolean | number | bigint | string>;

/** A tensor of ONNX Runtime. */
export interface OnnxTensor<T extends string = string> {
  type: T;
  dims: readonly number[];
  data: Elements;
}

/** An array of scijs or a chunk of zarrita. `stride` and `offset` count elements. */
export interface StridedArray<A extends Elements = Elements> {
  data: A;
  shape: readonly number[];
  stride?: readonly number[];
  offset?: number;
}

declare module '../core/tensor' {
  interface Tensor<out D extends DType = DType> {
    /** A copy as plain data, which survives `structuredClone` and `postMessage`. `fromObject` makes a tensor of it. */
    toObject(): TensorObject<D>;
  }
}

function dataOf(tensor: Tensor): TensorObject['data'] {
  if (tensor.dtype === 'record') return serializeNpy(tensor);
  return /^[US]/.test(tensor.dtype) ? (itemsOf(tensor) as string[]) : toTypedArray(tensor);
}

Object.defineProperty(Tensor.prototype, 'toObject', {
  writable: true,
  configurable: true,
  value(this: Tensor): TensorObject {
    return { dtype: this.dtype, shape: [...this.shape], data: calling('toObject', () => dataOf(this)) };
  },
});

const frombuffer = native<(bytes: ArrayBufferView, dtype: string) => Tensor>('frombuffer');
const broadcastTo = native<(a: number, shape: unknown) => Tensor>('broadcastTo');
const asarray = native<(a: Tensor, dtype?: string) => Tensor>('asarray');

/** The elements along one axis. Without a dtype, the data decide it. */
function elementsOf(data: Elements, dtype: DType | undefined): Tensor {
  if (!ArrayBuffer.isView(data)) return array([...data], dtype).reshape(-1);
  if (dtype === 'record') return parseNpy(data).reshape(-1);
  // ONNX Runtime gives float16 as its bits, in the typed array that `withData` would lend.
  if (dtype !== undefined && classOf(data) === arrayClassOf(dtypeNamed(dtype).name).name)
    return frombuffer(data, dtype);
  const values = array(data);
  const isPairs = dtype?.startsWith('complex') && /^float(32|64)$/.test(values.dtype);
  return asarray(isPairs ? frombuffer(data, `complex${16 * values.itemsize}`) : values, dtype);
}

/** What strides and an offset select of the elements, in C order. */
function selectionOf(elements: Tensor, shape: readonly number[], stride: readonly number[], offset: number): Tensor {
  if (!Array.isArray(stride) || stride.length !== shape.length || ![...stride, offset].every(Number.isSafeInteger)) {
    fail(TypeError, `stride must be ${shape.length} integers, and offset one`);
  }
  if (shape.includes(0)) return elements.get(':0').reshape(shape).copy();
  const spans = shape.map((length, axis) => (length - 1) * stride[axis]);
  const [first, last] = [Math.min, Math.max].map((pick) => spans.reduce((at, span) => at + pick(span, 0), offset));
  if (first < 0 || last >= elements.size) {
    fail(ValueError, `the shape and stride reach from element ${first} to ${last}, but data has ${elements.size}`);
  }
  const { itemsize } = elements;
  const strides = stride.map((step, axis) => (shape[axis] > 1 ? step * itemsize : 0));
  const view = new Tensor(storageOf(elements), elements.type, [
    0,
    offset * itemsize,
    shape.length,
    ...shape,
    ...strides,
  ]);
  return isContiguous(view) && view.size === elements.size ? view.reshape(shape) : view.copy();
}

function read(object: Partial<{ dtype: string } & OnnxTensor & StridedArray>): Tensor {
  const lengths = object?.shape ?? object?.dims;
  const data = lengths && object.data;
  if (!Array.isArray(lengths) || typeof data !== 'object' || data === null || !(Symbol.iterator in data)) {
    fail(TypeError, `expected an object with an array in data and one in shape or dims, got ${describe(object)}`);
  }
  const { shape, size } = broadcastTo(0, lengths);
  const { stride, offset = 0 } = object;
  // scijs has a `dtype` too, but with names of its own.
  const dtype = stride === undefined ? (object.dtype ?? object.type) : undefined;
  const elements = elementsOf(data, dtype === 'string' ? ([...data].length ? undefined : 'U1') : (dtype as DType));
  if (stride !== undefined) return selectionOf(elements, shape, stride, offset);
  if (offset !== 0) fail(TypeError, 'an offset needs a stride');
  if (elements.size !== size)
    fail(ValueError, `shape [${shape}] needs ${size} elements, but data has ${elements.size}`);
  return elements.reshape(shape);
}

/**
 * A tensor with a copy of the elements of a plain object: what `toObject` gives, a tensor of ONNX Runtime, an array of
 * scijs or a chunk of zarrita.
 * @example nd.fromObject({ type: 'float32', dims: [2, 1], data: Float32Array.of(1, 2) }) // [[1], [2]]
 */
export function fromObject<D extends DType>(object: { dtype: D; shape: readonly number[]; data: Elements }): Tensor<D>;
export function fromObject<T extends string>(object: OnnxTensor<T>): Tensor<T extends DType ? T : TextDType>;
export function fromObject<A extends Elements>(
  object: StridedArray<A>,
): Tensor<A extends TypedArray ? DTypeOf<A> : DType>;
export function fromObject(object: object): Tensor {
  return calling('fromObject', () => scope(() => read(object)));
}
