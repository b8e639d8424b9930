// Tensors whose elements come from JavaScript code: a function or an iterator.
import { integerOf, requireFunction, withKeywords } from '../../core/arguments';
import type { DType, Fields } from '../../core/dtypes';
import type { DTypeLike, DTypeName, DTypeOptions, Params, Result, TensorLike } from '../../core/types';
import { ValueError } from '../../runtime/errors';
import { calling, callingBack, checkOptions, describe, fail } from '../../runtime/failure';
import { array } from './creation';
import { indices } from './grids';

/**
 * Calls a function once, with a tensor of coordinates for each axis of the shape, and gives what it returns. The
 * coordinates are float64 unless `dtype` says otherwise. To be called for each element, wrap it in `vectorize`.
 * @example nd.fromfunction((i, j) => i.multiply(10).add(j), [2, 2]) // [[0, 1], [10, 11]]
 */
export function fromfunction<R, C extends DTypeLike = never>(
  func: (...coordinates: Result<'float64', never, C>[]) => R,
  shape: readonly number[],
  options: DTypeOptions<C> = {},
): R {
  const grid = calling('fromfunction', () => {
    requireFunction(func);
    checkOptions(options, ['dtype']);
    return indices(shape, options.dtype ?? 'float64');
  });
  const coordinates = [...grid] as Result<'float64', never, C>[];
  grid.dispose();
  const result = func(...coordinates);
  // JavaScript's operators compare tensors as objects, so `i === j` gives one false and no error.
  if (coordinates.length > 0 && (typeof result === 'number' || typeof result === 'boolean')) {
    fail(
      TypeError,
      `fromfunction: the function gets whole tensors, but gave one ${typeof result}; use methods, or vectorize`,
    );
  }
  return result;
}

/**
 * A vector of what an iterable yields: everything, or the first `count` items, after which an iterator can go on.
 * @example nd.fromiter(new Set([3, 1, 3]), 'int8') // [3, 1]
 */
export const fromiter = withKeywords<
  <C extends DTypeLike>(
    iter: Iterable<TensorLike | Fields>,
    dtype: DTypeName<C> | { dtype: C; count?: number },
    ...rest: Params<[count: number], { count?: number }>
  ) => Result<'unknown', DType, C>
>('fromiter', 'iter dtype count', (iter: Iterable<TensorLike>, dtype?: DType, count: unknown = -1) => {
  if (typeof iter?.[Symbol.iterator] !== 'function') fail(TypeError, `expected an iterable, got ${describe(iter)}`);
  if (dtype === undefined) fail(TypeError, 'dtype is missing');
  const wanted = Number(integerOf('count', count));
  const isWhole = Array.isArray(iter) && wanted < 0;
  const items = isWhole ? iter : callingBack(() => firstItems(iter[Symbol.iterator](), wanted));
  if (items.length < wanted) fail(ValueError, `count is ${wanted}, but the iterator gave only ${items.length} items`);
  const result = array(items, dtype);
  if (result.ndim > 1) fail(ValueError, `each item must be a scalar, got shape [${result.shape.slice(1)}]`);
  return result;
});

/** All items for a negative count. Unlike a `for … of` loop that breaks, this does not close the iterator. */
function firstItems<T>(iterator: Iterator<T>, count: number): T[] {
  const items: T[] = [];
  while (items.length !== count) {
    const step = iterator.next();
    if (step.done) break;
    items.push(step.value);
  }
  return items;
}
