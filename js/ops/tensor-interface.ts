// The properties and methods of Tensor, apart from those that functions-as-methods.ts adds.
import { isOptions } from '../core/binding';
import type { Complex, DType, Item, Listed, Nested, ReadonlyNested, TypedArrayOf, Unshared } from '../core/dtypes';
import { native } from '../core/native';
import { nest } from '../core/nest';
import { toDescription, toText } from '../core/print/layout';
import { Tensor } from '../core/tensor';
import { itemsOf, onlyItem, onlyNumber } from '../core/to-js';
import { toBytes, toTypedArray } from '../core/to-typed-array';
import type {
  Axes,
  Count,
  DTypeLike,
  FieldsLike,
  Given,
  IndexPart,
  Order,
  Params,
  Result,
  ShapeLike,
  TensorLike,
} from '../core/types';
import { reshapedView, reversedView } from '../core/views';
import { withData } from '../core/with-data';
import { calling, describe, fail } from '../runtime/failure';
import { matrixTranspose } from './shape/axes';
import type { CopyOptions, OrderOptions } from './creation/creation';
import { field, fieldNames } from './nonnumeric/fields';
import { get, itemAt, layersOf, set } from './indexing/get-and-set';
import { compress, type CompressParams } from './indexing/take';
import type { FunctionsAsMethods } from './functions-as-methods';
import { imag, real } from './elementwise/complex-parts';
import { viewAs } from './shape/dtype-views';
import { reshape, transpose } from './shape/views';

/** `Symbol.dispose` where the program's libraries declare it, so that others still compile. */
type DisposeKey = SymbolConstructor extends { readonly dispose: infer Key extends symbol } ? Key : never;

export type Json = boolean | number | string | null | Complex | Json[] | { [name: string]: Json };

declare module '../core/tensor' {
  interface Tensor<out D extends DType = DType> extends FunctionsAsMethods, Record<DisposeKey, () => void> {
    /** A view with the axes reversed. */
    readonly T: Tensor<D>;
    /** A view with the last two axes exchanged. */
    readonly mT: Tensor<D>;
    /** The real parts, as a view. */
    readonly real: Tensor<RealParts[D]>;
    /** The imaginary parts. */
    readonly imag: Tensor<RealParts[D]>;
    /** NumPy's `t[...]`: a view for positions, slices, null and `'...'`, and a copy for arrays and masks. */
    get(...index: IndexPart[]): Tensor<D>;
    /** NumPy's `t[...] = value`. If it fails, nothing has changed. */
    set(...indexAndValue: [...index: IndexPart[], value: TensorLike | FieldsLike]): void;
    /** A view of one field of a tensor of records. The axes of a subarray come last. */
    field(name: string): Tensor;
    /** The names of the fields, or none if the elements are not records. */
    readonly fieldNames: string[];
    /** Sets every element to a value. */
    fill(value: TensorLike | FieldsLike): void;
    /** The same elements in another shape. One length may be -1, to be worked out. */
    reshape(shape: ShapeLike, options?: CopyOptions): Tensor<D>;
    reshape(...lengths: Count[]): Tensor<D>;
    /** A view with the axes in another order, by default reversed. */
    transpose(axes?: Axes | { axes?: Axes }): Tensor<D>;
    transpose(...axes: number[]): Tensor<D>;
    /** The positions along an axis, or in the flattened tensor, at which a vector is true. */
    compress(
      condition: TensorLike,
      ...rest: Params<[axis: number | null], { axis?: number | null; out?: null }>
    ): Tensor<D>;
    compress<C extends DType>(condition: TensorLike, ...rest: CompressParams<C>): Tensor<Given<C>>;
    /**
     * The same bytes, read as another dtype, without a copy. If its items have another size, the last axis must be
     * contiguous, and changes length. A view of bools is read-only, and one as bools is a read-only copy.
     */
    view(): Tensor<D>;
    view<C extends DTypeLike>(dtype: C | { dtype: C }): Result<'unknown', DType, C>;
    /** A copy with one axis. */
    flatten(...rest: Params<[order: Order], OrderOptions>): Tensor<D>;
    /** The only element; or one by its position in C order, or by a position along each axis. */
    item(...position: number[]): Item<D>;
    item(position: readonly number[]): Item<D>;
    /**
     * The only element as a number, whatever the real or bool dtype. An `OverflowError` if an integer would not be exact.
     * @example nd.array([true, false, true]).sum().toNumber() // 2
     */
    toNumber(): number;
    /** A copy as nested arrays. Types know the dtype but not the shape, so any depth may be asked for, as `number[][]`. */
    tolist<List extends ReadonlyNested<Item<D>> = Listed<Item<D>>>(): List & Listed<Item<D>>;
    /** A copy in C order. Narrow floats become float32, and complex numbers pairs of floats. */
    toTypedArray(): UnsharedArrays[D];
    /** A copy of the bytes, in C order and little-endian. */
    tobytes(): Unshared<Uint8Array>;
    /**
     * Lends the memory of a contiguous, writable tensor, to read and write until the callback returns, or until the
     * promise that it returns has settled. It is shared memory, and narrow floats appear as their bits. A view of it
     * in the callback's result is replaced by a copy.
     */
    withData<R>(use: (data: RawArrays[D]) => R): R;
    /** The only element, so that a reduction's result works with JavaScript's operators. */
    valueOf(): Item<D>;
    /** The text that Python's `print` gives. */
    toString(): string;
    /** `tolist`, with 64-bit integers as numbers where that is exact and as strings otherwise. */
    toJSON(): Json;
    /** The sub-tensors along the first axis. */
    [Symbol.iterator](): IterableIterator<Tensor<D>>;
  }
}

type RealParts = { [D in DType]: Result<'real', D>['dtype'] };
type UnsharedArrays = { [D in DType]: Unshared<TypedArrayOf<D>> };
type RawArrays = {
  [D in DType]: D extends `float8${string}`
    ? Uint8Array
    : D extends 'float16' | 'bfloat16' | 'complex32'
      ? Uint16Array
      : TypedArrayOf<D>;
};

const VALUE_OF_HINT = '; for its text use String(tensor), and for arithmetic its methods or expr';

const flatten = native<(a: Tensor, ...rest: unknown[]) => Tensor>('flatten');
const shapeOf = reshape as unknown as (a: Tensor, ...rest: unknown[]) => Tensor;
const axesOf = transpose as unknown as (a: Tensor, ...rest: unknown[]) => Tensor;

/** Gathers `2, 3` into `[2, 3]`, for the methods that take either. */
function gathered(args: unknown[]): unknown[] {
  const count = args.length - (isOptions(args.at(-1)) ? 1 : 0);
  return count > 1 && !Array.isArray(args[0]) ? [args.slice(0, count), ...args.slice(count)] : args;
}

function asJson(value: unknown): unknown {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value !== 'object') return value;
  if (Array.isArray(value)) return value.map(asJson);
  return Object.fromEntries(Object.entries(value as object).map(([name, field]) => [name, asJson(field)]));
}

const MEMBERS: ThisType<Tensor> & object = {
  get T(): Tensor {
    return reversedView(this) ?? transpose(this);
  },
  get mT(): Tensor {
    return matrixTranspose(this);
  },
  get real(): Tensor {
    return real(this);
  },
  get imag(): Tensor {
    return imag(this);
  },
  get(...index: unknown[]): Tensor {
    return get(this, index);
  },
  set(...indexAndValue: unknown[]): void {
    set(this, indexAndValue);
  },
  field(name: string): Tensor {
    return field(this, name);
  },
  get fieldNames(): string[] {
    return fieldNames(this);
  },
  fill(value: unknown): void {
    calling('fill', () => set(this, ['...', value]));
  },
  reshape(...args: unknown[]): Tensor {
    const shape = args.length === 1 && Array.isArray(args[0]) ? args[0] : args;
    return (args.length > 0 ? reshapedView(this, shape) : undefined) ?? shapeOf(this, ...gathered(args));
  },
  transpose(...args: unknown[]): Tensor {
    return axesOf(this, ...gathered(args));
  },
  compress(condition: TensorLike, ...rest: CompressParams): Tensor {
    return compress(condition, this, ...rest);
  },
  view(...args: unknown[]): Tensor {
    return viewAs(this, args);
  },
  flatten(...args: unknown[]): Tensor {
    return flatten(this, ...args);
  },
  item(...position: (number | readonly number[])[]): Item {
    return itemAt(this, position);
  },
  toNumber(): number {
    return calling('toNumber', () => onlyNumber(this));
  },
  tolist(): Nested<Item> {
    return calling('tolist', () => nest(itemsOf(this), this.shape));
  },
  toTypedArray(): TypedArrayOf {
    return calling('toTypedArray', () => toTypedArray(this));
  },
  tobytes(): Uint8Array {
    return calling('tobytes', () => toBytes(this));
  },
  withData(use: (data: TypedArrayOf) => unknown): unknown {
    return calling('withData', () =>
      typeof use === 'function' ? withData(this, use) : fail(TypeError, `expected a function, got ${describe(use)}`),
    );
  },
  valueOf(): Item {
    return calling('valueOf', () => onlyItem(this, VALUE_OF_HINT));
  },
  toString(): string {
    return calling('toString', () => toText(this));
  },
  toJSON(): unknown {
    return asJson(calling('toJSON', () => this.tolist()));
  },
  [Symbol.iterator](): IterableIterator<Tensor> {
    return this.ndim > 0 ? layersOf(this) : fail(TypeError, 'a tensor without axes cannot be iterated; use item()');
  },
  [Symbol.for('nodejs.util.inspect.custom')](): string {
    return toDescription(this);
  },
  // Jest would otherwise call every getter when it shows a difference, and `mT` can throw.
  [Symbol.for('@jest/serializableProperties')]: ['storage', 'type', 'layout'],
  // The fallback is the key that compilers use for `using` where the symbol is missing.
  [Symbol.dispose ?? Symbol.for('Symbol.dispose')](): void {
    this.dispose();
  },
};

for (const key of Reflect.ownKeys(MEMBERS)) {
  Object.defineProperty(Tensor.prototype, key, { ...Object.getOwnPropertyDescriptor(MEMBERS, key), enumerable: false });
}
