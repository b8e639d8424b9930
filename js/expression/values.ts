// Python's values, and their way to and from the array functions. An int is a bigint, and a float a number.
import { type Complex, isComplex } from '../core/dtypes';
import { Float } from '../core/float';
import { toTensor } from '../core/from-js';
import { native } from '../core/native';
import { FLAGS, storageOf, Tensor } from '../core/tensor';
import { ValueError } from '../runtime/errors';
import { describe, fail } from '../runtime/failure';

export type Scalar = boolean | bigint | number | Complex;
/** A plain array is one that a variable holds. It acts as `array` of it, unless a function takes a list. */
export type Value = Scalar | string | null | Tensor | unknown[] | Sequence | Slice | Entity;

/** A tuple or a list. It never changes. */
export class Sequence {
  /** What `toArgument` made of it. */
  argument: unknown[] | undefined;

  constructor(
    readonly items: readonly Value[],
    readonly isTuple = true,
    /** The names of the items, in a named tuple. */
    readonly names: readonly string[] = [],
  ) {}
}

export class Slice {
  constructor(readonly bounds: readonly Value[]) {}
}

/** A module, function, dtype or the like. A text can do with it only what these fields allow. */
export class Entity {
  attribute?: (name: string) => Value | undefined;
  call?: (argument: Value) => Value;
  subscript?: (parts: readonly Value[]) => Value;
  /** The dtype that it stands for as an argument. */
  dtype?: string;

  constructor(
    readonly name: string,
    abilities: Partial<Entity>,
  ) {
    Object.assign(this, abilities);
  }
}

export const ELLIPSIS = new Entity('...', {});

export const asarray = native<(a: unknown, dtype?: string) => Tensor>('asarray');

export function isScalar(value: unknown): value is Scalar {
  if (typeof value === 'object') return !(value instanceof Tensor) && isComplex(value);
  return typeof value === 'number' || typeof value === 'bigint' || typeof value === 'boolean';
}

/** What a value is, for a message. */
export function describeValue(value: Value): string {
  if (value instanceof Entity) return value.name;
  if (value instanceof Sequence) return value.isTuple ? 'a tuple' : 'a list';
  if (value instanceof Tensor) return 'a tensor';
  if (value instanceof Slice) return 'a slice';
  if (isScalar(value)) return { number: 'a float', object: 'a complex' }[typeof value as string] ?? 'an int';
  return value === null ? 'None' : describe(value);
}

function refuseLostWrite(): never {
  return fail(TypeError, 'an expression can write to a tensor, but not to an array, of which it has only a copy');
}

/** A tensor for an array or an object that a variable holds. It cannot be written to until `releaseCopy`. */
export function copyOf(value: unknown, name = 'the array'): Tensor {
  const copy = toTensor(value, name);
  copy.layout[FLAGS] = 0;
  storageOf(copy).guard = refuseLostWrite;
  return copy;
}

/** Whether it is an array that a variable holds, or a part of one, which in Python could be a tuple or a list. */
export const isFromArray = (value: unknown): boolean =>
  Array.isArray(value) || (value instanceof Tensor && storageOf(value).guard === refuseLostWrite);

/** A result may be a view of such a copy, which is then the caller's own. */
export function releaseCopy(result: Tensor): void {
  const storage = storageOf(result);
  if (storage.guard === refuseLostWrite) storage.guard = null;
}

/** The value of a variable. Objects become tensors here, so a text never sees their properties. */
export function fromVariable(value: unknown, name: string): Value {
  if (value instanceof Tensor || typeof value === 'string' || value === null || Array.isArray(value)) return value;
  if (isScalar(value)) return value;
  return value instanceof Float ? value.value : copyOf(value, name);
}

/** What a function returned. Its whole numbers are counts, unless `holdsFloats`. */
export function fromResult(result: unknown, holdsFloats = false): Value {
  if (result instanceof Tensor || typeof result === 'string') return result;
  if (typeof result === 'number') return !holdsFloats && Number.isInteger(result) ? BigInt(result) : result;
  if (isScalar(result)) return result;
  if (result === undefined || result === null) return null;
  if (Array.isArray(result)) {
    // The indices and `length` come first among the keys.
    const names = result[0] instanceof Tensor ? Object.getOwnPropertyNames(result).slice(result.length + 1) : undefined;
    const items: Value[] = [];
    for (let i = 0; i < result.length; i++) items.push(fromResult(result[i], holdsFloats));
    return new Sequence(items, true, names);
  }
  return fail(TypeError, `the function gives ${describe(result)}, which an expression cannot hold`);
}

/** The argument that an array function reads as Python's value. It is never a JavaScript function. */
export function toArgument(value: Value): unknown {
  if (value instanceof Tensor) return value;
  if (typeof value === 'number') return Number.isInteger(value) ? new Float(value) : value;
  if (value instanceof Sequence) return (value.argument ??= value.items.map(toArgument));
  if (value instanceof Entity && value.dtype !== undefined) return value.dtype;
  if (value instanceof Entity || value instanceof Slice) {
    fail(TypeError, `expected a tensor, a scalar or a list, got ${describeValue(value)}`);
  }
  return value;
}

/** The same for an argument of indices or lengths, where numbers take the quick paths. */
export function toCounts(value: Value): unknown {
  if (typeof value === 'bigint' || typeof value === 'number') return Number(value);
  return value instanceof Sequence ? value.items.map(toCounts) : toArgument(value);
}

/** The only element of a tensor, as a Python scalar. Any other value stays as it is. */
export function itemOf(value: Value): Value {
  return value instanceof Tensor ? fromResult(value.item(), holdsFloats(value)) : value;
}

export const holdsFloats = (tensor: Tensor): boolean => tensor.dtype.includes('float');

/** An index or a count, for which a whole float serves too. */
export function integerOf(value: Value): bigint {
  const item = itemOf(value);
  if (typeof item === 'bigint') return item;
  if (typeof item === 'boolean' || Number.isInteger(item)) return BigInt(item as number);
  return fail(TypeError, `expected an integer, got ${typeof item === 'number' ? item : describeValue(item)}`);
}

/** The most values in a tuple or a list that `*` or `+` builds, so that a short text cannot fill the memory. */
const MOST_ITEMS = 10_000;

export function limitItems(count: number): void {
  if (count > MOST_ITEMS) fail(ValueError, `a tuple or a list can have at most ${MOST_ITEMS} items`);
}

/** What `*value` adds to some items. */
export function itemsOf(value: Value, itemsBefore: number): readonly Value[] {
  limitItems(itemsBefore + Number(lengthOf(value)));
  if (value instanceof Sequence) return value.items;
  return Array.from(value as Iterable<unknown>, (item) => fromVariable(item, 'an item'));
}

export function lengthOf(value: Value): bigint {
  if (value instanceof Sequence) return BigInt(value.items.length);
  if (value instanceof Tensor && value.ndim > 0) return BigInt(value.shape[0]);
  if (Array.isArray(value)) return BigInt(value.length);
  if (typeof value === 'string') return BigInt([...value].length);
  return fail(TypeError, `${value instanceof Tensor ? 'a tensor without axes' : describeValue(value)} has no length`);
}
