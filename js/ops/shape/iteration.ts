// Visiting every position of a shape, in C order.
import { integerOf } from '../../core/arguments';
import type { DTypeOf, Shape, TensorLike } from '../../core/types';
import type { Item } from '../../core/dtypes';
import { itemsOf } from '../../core/to-js';
import { ValueError } from '../../runtime/errors';
import { calling, fail } from '../../runtime/failure';
import { asarray } from '../creation/creation';

function* positionsIn(shape: readonly number[]): Generator<number[]> {
  if (shape.includes(0)) return;
  const position = shape.map(() => 0);
  for (;;) {
    yield position.slice();
    let axis = shape.length - 1;
    for (; axis >= 0 && ++position[axis] === shape[axis]; axis--) position[axis] = 0;
    if (axis < 0) return;
  }
}

/**
 * Each position in a shape, which may also be given as separate lengths.
 * @example [...nd.ndindex(2, 2)] // [[0, 0], [0, 1], [1, 0], [1, 1]]
 */
export function ndindex(...shape: Shape[]): IterableIterator<number[]> {
  return calling('ndindex', () => {
    const lengths = shape.flat().map((length) => Number(integerOf('a length', length)));
    if (lengths.some((length) => length < 0)) fail(ValueError, `a length cannot be negative, got [${lengths}]`);
    return positionsIn(lengths);
  });
}

function* paired<T>(shape: readonly number[], items: ArrayLike<T>): Generator<[number[], T]> {
  let next = 0;
  for (const position of positionsIn(shape)) yield [position, items[next++]];
}

/**
 * Each position in a tensor, with the element that was there at the time of this call.
 * @example [...nd.ndenumerate([[5, 6]])] // [[[0, 0], 5], [[0, 1], 6]]
 */
export function ndenumerate<T extends TensorLike>(
  arr: T,
): IterableIterator<[position: number[], item: Item<DTypeOf<T>>]> {
  return calling('ndenumerate', () => {
    const tensor = asarray(arr as TensorLike);
    return paired(tensor.shape, itemsOf(tensor) as ArrayLike<Item<DTypeOf<T>>>);
  });
}
