// The names of the dtypes, and the JavaScript values that stand for their elements.
import { ask, findExport } from '../runtime/exports';

export type SignedDType = 'int8' | 'int16' | 'int32' | 'int64';
export type UnsignedDType = 'uint8' | 'uint16' | 'uint32' | 'uint64';
export type IntegerDType = SignedDType | UnsignedDType;
export type FloatDType = 'float8_e4m3fn' | 'float8_e5m2' | 'float16' | 'bfloat16' | 'float32' | 'float64';
export type ComplexDType = 'complex32' | 'complex64' | 'complex128';
/** The dtypes that hold fractions. */
export type InexactDType = FloatDType | ComplexDType;
export type NumericDType = 'bool' | IntegerDType | FloatDType | ComplexDType;
export type TextDType = `U${number}` | `S${number}`;
export type DatetimeDType = 'datetime64' | `datetime64[${string}]`;
export type TimedeltaDType = 'timedelta64' | `timedelta64[${string}]`;
export type TimeDType = DatetimeDType | TimedeltaDType;
/** The dtypes whose elements are not numbers. */
export type StoredDType = TextDType | TimeDType | 'record';
export type DType = NumericDType | StoredDType;

export interface Complex {
  re: number;
  im: number;
}

/** @internal */
export function isComplex(value: unknown): value is Complex {
  return typeof (value as Complex | null)?.re === 'number' && typeof (value as Complex).im === 'number';
}

/** @internal */
export function isTime(dtype: string): boolean {
  return dtype.startsWith('datetime64') || dtype.startsWith('timedelta64');
}

export type Nested<T> = T | Nested<T>[];

/** Nested arrays that are only read. */
export type ReadonlyNested<T> = T | readonly ReadonlyNested<T>[];

/** An element of nested arrays whose depth is not known. It may be used as a T, or as an array of more such. */
export type ListEntry<T> = T & ListEntry<T>[];

/** What `tolist` gives: an array, or a single T if there are no axes. Either may be destructured or indexed. */
export type Listed<T> = ListEntry<T>[] | (T & readonly ListEntry<T>[]);

/** The fields of a record, by name. A subarray is a nested array. */
export interface Fields {
  [name: string]: Nested<boolean | number | bigint | string | Complex | Fields>;
}

type Items = Record<'bool', boolean> &
  Record<Exclude<IntegerDType, 'int64' | 'uint64'> | FloatDType, number> &
  Record<'int64' | 'uint64' | TimeDType, bigint> &
  Record<ComplexDType, Complex> &
  Record<TextDType, string> &
  Record<'record', Fields>;

/** One element of a dtype, as `item` gives it. */
export type Item<D extends DType = DType> = Items[D];

type TypedArrays = {
  int8: Int8Array;
  int16: Int16Array;
  int32: Int32Array;
  uint16: Uint16Array;
  uint32: Uint32Array;
  uint64: BigUint64Array;
} & Record<'bool' | 'uint8', Uint8Array> &
  Record<'int64' | TimeDType, BigInt64Array> &
  Record<Exclude<FloatDType | ComplexDType, 'float64' | 'complex128'>, Float32Array> &
  Record<'float64' | 'complex128', Float64Array> &
  Record<TextDType | 'record', never>;

/** The elements of a dtype, as `toTypedArray` gives them. */
export type TypedArrayOf<D extends DType = DType> = TypedArrays[D];

/** A typed array over an `ArrayBuffer` that is not shared, as `Blob` and other web APIs demand. */
export type Unshared<A> = A extends { slice(): infer Copy } ? Copy : never;

export type TypedArray = TypedArrayOf | Uint8ClampedArray;

const describeId = findExport('dtypeWithId').address;
const findId = findExport('dtypeId').address;

type Row = [name: DType, itemsize: number, isNumeric: boolean];
/** By id. They are not in the entries, which a deep freeze of a tensor reaches. */
const rows: Row[] = [];

/**
 * @internal A row of the C++ dtype table. It is fetched on first use, since an entry is made while a result is being
 * read from the frame, when no other call is possible.
 */
export class DTypeEntry {
  constructor(readonly id: number) {}

  get name(): DType {
    return this.fetched()[0];
  }

  get itemsize(): number {
    return this.fetched()[1];
  }

  get isNumeric(): boolean {
    return this.fetched()[2];
  }

  private fetched(): Row {
    return (rows[this.id] ??= ask(describeId, this.id) as Row);
  }
}

const byId: DTypeEntry[] = [];
const byName = new Map<string, DTypeEntry>();

/** @internal */
export function dtypeWithId(id: number): DTypeEntry {
  return (byId[id] ??= new DTypeEntry(id));
}

/** @internal A TypeError for an unknown name. */
export function dtypeNamed(name: string): DTypeEntry {
  if (!byName.has(name)) byName.set(name, dtypeWithId(ask(findId, name) as number));
  return byName.get(name)!;
}
