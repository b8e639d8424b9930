// Tensors from arrays, typed arrays, dates and records.
import { OverflowError, ValueError } from '../runtime/errors';
import { type Export, findExport } from '../runtime/exports';
import { describe, fail } from '../runtime/failure';
import { classOf } from '../runtime/host';
import { bytesOf, lendBytes } from './bytes';
import { call } from './call';
import { type Complex, type DType, dtypeNamed, isComplex } from './dtypes';
import { Float } from './float';
import { missingValue, NOT_A_TIME } from './missing-values';
import { columnsOf } from './records';
import { FLAGS, LITERAL, MOST_AXES, TEMPORARY, Tensor } from './tensor';

const BUFFER_DTYPES: Partial<Record<string, DType>> = {
  Int8Array: 'int8',
  Int16Array: 'int16',
  Int32Array: 'int32',
  BigInt64Array: 'int64',
  Uint8Array: 'uint8',
  Uint8ClampedArray: 'uint8',
  Uint16Array: 'uint16',
  Uint32Array: 'uint32',
  BigUint64Array: 'uint64',
  Float16Array: 'float16',
  Float32Array: 'float32',
  Float64Array: 'float64',
  ArrayBuffer: 'uint8',
  SharedArrayBuffer: 'uint8',
  DataView: 'uint8',
};

/** An export, called with a value for each parameter. It is looked up on first use. */
function exported(name: string): (...values: unknown[]) => Tensor {
  let target: Export | undefined;
  return (...values) => call((target ??= findExport(name)), values, toTensor) as Tensor;
}

const uninitialized = exported('uninitialized');
const packRecords = exported('packRecords');
const stack = exported('stack');

/** A tensor in C order, whose bytes the caller must fill. */
export function allocateTensor(shape: readonly number[], dtype: DType, flags = 0): Tensor {
  const tensor = uninitialized(shape, dtypeNamed(dtype).id);
  tensor.layout[FLAGS] |= flags;
  return tensor;
}

function fromRecords(records: readonly object[], shape: readonly number[]): Tensor {
  const packed = packRecords(shape, ...columnsOf(records));
  packed.layout[FLAGS] |= LITERAL;
  return packed;
}

function isRecord(value: unknown): value is object {
  return classOf(value) === 'Object' && Object.keys(value as object).length > 0;
}

/** A tensor without axes for a Date or a record, or undefined for any other value. */
function fromObject(value: unknown): Tensor | undefined {
  if (classOf(value) === 'Date') return fromRows([[value as Date]], [], DATES);
  return isRecord(value) ? fromRecords([value], []) : undefined;
}

/** A copy of a typed array or a buffer, or undefined for any other value. */
function fromBuffer(source: unknown): Tensor | undefined {
  const dtype = BUFFER_DTYPES[classOf(source)];
  if (dtype === undefined) return undefined;
  const bytes = bytesOf(source as ArrayBufferView);
  const tensor = allocateTensor([bytes.length / dtypeNamed(dtype).itemsize], dtype, TEMPORARY);
  lendBytes(tensor, (target) => target.set(bytes));
  return tensor;
}

/** The shape that the first elements have, or undefined if they are tensors or typed arrays. */
function shapeOf(list: readonly unknown[]): number[] | undefined {
  const shape: number[] = [];
  let first: unknown = list;
  for (; Array.isArray(first); first = first[0]) {
    if (shape.push(first.length) > MOST_AXES) fail(ValueError, `the array is nested more than ${MOST_AXES} deep`);
  }
  return isLayer(first) ? undefined : shape;
}

function isLayer(value: unknown): boolean {
  return value instanceof Tensor || ArrayBuffer.isView(value);
}

function failRagged(shape: number[], axis: number, found: unknown): never {
  const expected = axis < shape.length ? `${shape[axis]} elements` : 'a scalar';
  const actual = Array.isArray(found) ? `an array of ${found.length}` : describe(found);
  return fail(ValueError, `the array is ragged: expected ${expected} at depth ${axis}, got ${actual}`);
}

/** Collects the innermost arrays in order. False if a tensor or a typed array stands in for one. */
function collectRows(list: unknown, shape: number[], axis: number, rows: (readonly unknown[])[]): boolean {
  if (isLayer(list)) return false;
  if (!Array.isArray(list) || list.length !== shape[axis]) failRagged(shape, axis, list);
  if (axis === shape.length - 1) rows.push(list);
  else for (const inner of list) if (!collectRows(inner, shape, axis + 1, rows)) return false;
  return true;
}

type Scalar = boolean | number | bigint | string | Float | Complex | Date;
type Rows = readonly (readonly Scalar[])[];
const [BOOLEANS, NUMBERS, BIGINTS, COMPLEXES, STRINGS, LAYERS, DATES, RECORDS] = [1, 2, 4, 8, 16, 32, 64, 128];
const [FLOATS, NULLS] = [256, 512];

function kindOf(value: unknown, shape: number[]): number {
  if (typeof value === 'boolean') return BOOLEANS;
  if (typeof value === 'bigint') return BIGINTS;
  if (typeof value === 'string') return STRINGS;
  if (value === null) return NULLS;
  if (value instanceof Float) return FLOATS;
  if (isLayer(value)) return LAYERS;
  if (isComplex(value)) return COMPLEXES;
  if (Array.isArray(value)) failRagged(shape, shape.length, value);
  if (classOf(value) === 'Date') return DATES;
  if (isRecord(value)) return RECORDS;
  return fail(
    TypeError,
    `an array must hold numbers, bigints, booleans, { re, im }, strings, dates or records, got ${describe(value)}`,
  );
}

function kindsIn(rows: readonly (readonly unknown[])[], shape: number[]): number {
  let kinds = 0;
  for (const row of rows) {
    for (let i = 0; i < row.length; i++) kinds |= typeof row[i] === 'number' ? NUMBERS : kindOf(row[i], shape);
  }
  return kinds;
}

/** Beside numbers, bigints become floats, unless that would lose digits where an integer dtype loses none. */
function dtypeWithBigInts(values: Scalar[]): DType {
  const bigints = values.filter((value) => typeof value === 'bigint');
  const numbers = values.filter((value) => typeof value === 'number');
  const isRounded = (value: bigint): boolean => !Number.isFinite(Number(value)) || BigInt(Number(value)) !== value;
  if (numbers.length > 0 && !(numbers.every(Number.isSafeInteger) && bigints.some(isRounded))) return 'float64';
  const outside = bigints.find((value) => value < -(2n ** 63n) || value >= 2n ** 64n);
  if (outside !== undefined) fail(OverflowError, `${outside} does not fit in 64 bits`);
  if (bigints.every((value) => value < 2n ** 63n)) return 'int64';
  return [...bigints, ...numbers].some((value) => value < 0) ? 'float64' : 'uint64';
}

const fitsInt64 = (value: Scalar): boolean => BigInt.asIntN(64, value as bigint) === value;

function dtypeOf(rows: Rows, kinds: number): DType {
  if (kinds === BIGINTS && rows.every((row) => row.every(fitsInt64))) return 'int64';
  if (kinds === STRINGS)
    return `U${rows.flat().reduce<number>((most, text) => Math.max(most, [...(text as string)].length), 1)}`;
  if (kinds === DATES) return 'datetime64[ms]';
  if (kinds & (DATES | RECORDS)) fail(TypeError, 'an array cannot hold dates or records beside other values');
  if (kinds & STRINGS) fail(TypeError, 'an array cannot hold both strings and numbers');
  if (kinds & COMPLEXES) return 'complex128';
  if (kinds & BIGINTS && !(kinds & FLOATS)) return dtypeWithBigInts(rows.flat());
  return kinds === BOOLEANS ? 'bool' : 'float64';
}

function writeRows(rows: Rows, { dtype, itemsize }: Tensor, bytes: Uint8Array): void {
  const { buffer, byteOffset, length } = bytes;
  let at = 0;
  if (dtype === 'float64' || dtype === 'bool') {
    const items = dtype === 'bool' ? bytes : new Float64Array(buffer, byteOffset, length / 8);
    for (const row of rows) for (let i = 0; i < row.length; i++) items[at++] = Number(row[i]);
    return;
  }
  if (dtype === 'int64' || dtype === 'uint64') {
    const items = new BigUint64Array(buffer, byteOffset, length / 8);
    for (const row of rows) for (let i = 0; i < row.length; i++) items[at++] = BigInt(row[i] as bigint);
    return;
  }
  const data = new DataView(buffer, byteOffset, length);
  bytes.fill(0);
  for (const value of rows.flat()) {
    if (typeof value === 'string') {
      [...value].forEach((character, i) => data.setUint32(at + 4 * i, character.codePointAt(0)!, true));
    } else if (typeof value === 'object' && 'getTime' in value) {
      data.setBigInt64(at, Number.isNaN(value.getTime()) ? NOT_A_TIME : BigInt(value.getTime()), true);
    } else if (isComplex(value)) {
      data.setFloat64(at, value.re, true);
      data.setFloat64(at + 8, value.im, true);
    } else {
      data.setFloat64(at, Number(value), true);
    }
    at += itemsize;
  }
}

function fromRows(rows: Rows, shape: number[], kinds: number): Tensor {
  const tensor = allocateTensor(shape, dtypeOf(rows, kinds), LITERAL);
  lendBytes(tensor, (bytes) => writeRows(rows, tensor, bytes));
  return tensor;
}

/** A tensor of the scalars in nested arrays, or undefined if they hold tensors or typed arrays, to be stacked. */
function fromList(list: readonly unknown[]): Tensor | undefined {
  const shape = shapeOf(list);
  const rows: unknown[][] = [];
  if (shape === undefined || !collectRows(list, shape, 0, rows)) return undefined;
  const kinds = kindsIn(rows, shape);
  if (kinds & LAYERS) return undefined;
  if (kinds & NULLS) {
    const missing = missingValue(rows.flat());
    const filled = rows.map((row) => row.map((value) => value ?? missing));
    return fromRows(filled as Rows, shape, kindsIn(filled, shape));
  }
  return kinds === RECORDS ? fromRecords(rows.flat() as object[], shape) : fromRows(rows as Rows, shape, kinds);
}

/** A new tensor with the contents of an array or an object. */
export function toTensor(value: unknown, parameter: string): Tensor {
  if (Array.isArray(value)) return fromList(value) ?? stack(value);
  return fromBuffer(value) ?? fromObject(value) ?? fail(TypeError, `${parameter} cannot be ${describe(value)}`);
}
