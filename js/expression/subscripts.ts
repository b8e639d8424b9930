// Reading and writing `object[index]`.
import type { Tensor } from '../core/tensor';
import { get, set } from '../ops/indexing/get-and-set';
import { IndexError, ValueError } from '../runtime/errors';
import { fail } from '../runtime/failure';
import {
  copyOf,
  describeValue,
  ELLIPSIS,
  Entity,
  fromVariable,
  integerOf,
  Sequence,
  Slice,
  toArgument,
  toCounts,
  type Value,
} from './values';

const partsOf = (index: Value): readonly Value[] =>
  index instanceof Sequence && index.isTuple ? index.items : [index];

const boundsOf = (slice: Slice): (bigint | null)[] =>
  slice.bounds.map((bound) => (bound === null ? null : integerOf(bound)));

function toIndexPart(part: Value): unknown {
  if (part instanceof Slice) return boundsOf(part).join(':');
  if (typeof part === 'string') fail(IndexError, 'a string can only stand alone in a subscript, to name a field');
  return part === ELLIPSIS ? '...' : toCounts(part);
}

/** The name of a field, or the arguments of `get`. */
export type Index = string | unknown[];

export const toIndex = (index: Value): Index => (typeof index === 'string' ? index : partsOf(index).map(toIndexPart));

export const select = (tensor: Tensor, index: Index): Tensor =>
  typeof index === 'string' ? tensor.field(index) : get(tensor, index);

export function assign(tensor: Tensor, index: Index, value: Value): void {
  if (typeof index === 'string') return assign(tensor.field(index), ['...'], value);
  // The target decides the dtype, so a whole float can go as a plain number, which is quicker.
  set(tensor, [...index, typeof value === 'number' ? value : toArgument(value)]);
}

function sliceOf({ items, isTuple }: Sequence, slice: Slice): Sequence {
  const [start, stop, step = 1] = boundsOf(slice).map((bound) => (bound === null ? undefined : Number(bound)));
  if (step === 0) fail(ValueError, 'the step of a slice must not be zero');
  // Position p from the front is position -1 - p in the reversed items.
  const mirrored = (bound: number | undefined): number | undefined => (bound === undefined ? bound : -1 - bound);
  const run = step > 0 ? items.slice(start, stop) : [...items].reverse().slice(mirrored(start), mirrored(stop));
  return new Sequence(
    run.filter((_, i) => i % step === 0),
    isTuple,
  );
}

function itemAt<T>(items: readonly T[], index: Value): T {
  const position = Number(integerOf(index));
  if (position >= -items.length && position < items.length) return items.at(position)!;
  return fail(IndexError, `index ${position} is out of bounds for ${items.length} items`);
}

/** The subscript of anything but a tensor. */
export function subscriptOf(object: Value, index: Value): Value {
  if (object instanceof Sequence) return index instanceof Slice ? sliceOf(object, index) : itemAt(object.items, index);
  if (Array.isArray(object)) {
    // One item can be taken from an array of tensors whose shapes differ.
    const isPosition = typeof index === 'bigint' || typeof index === 'number';
    return isPosition ? fromVariable(itemAt(object, index), 'an item') : select(copyOf(object), toIndex(index));
  }
  if (object instanceof Entity && object.subscript) return object.subscript(partsOf(index));
  return fail(TypeError, `${describeValue(object)} cannot have a subscript`);
}
