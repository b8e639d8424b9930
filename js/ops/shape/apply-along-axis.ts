// Calling a JavaScript function for each line of a tensor.
import { requireFunction } from '../../core/arguments';
import type { DType } from '../../core/dtypes';
import type { Tensor } from '../../core/tensor';
import type { DTypeOf, HasRule, Result, Rule, TensorLike } from '../../core/types';
import { ValueError } from '../../runtime/errors';
import { calling, callingBack, describe, fail } from '../../runtime/failure';
import { moveaxis } from './axes';
import { ndindex } from './iteration';
import { asarray, emptyLike } from '../creation/creation';

/** @internal A view of each line along an axis, with its position on the other axes, in C order. */
export function* linesAlong<D extends DType>(a: Tensor<D>, axis: number): Generator<[Tensor<D>, number[]]> {
  const moved = moveaxis(a as Tensor, axis, -1) as Tensor<D>;
  try {
    for (const position of ndindex(moved.shape.slice(0, -1))) yield [moved.get(...position, '...'), position];
  } finally {
    moved.dispose();
  }
}

function gatherResults(visit: (line: Tensor) => TensorLike, axis: number, a: Tensor): Tensor {
  const along = axis < 0 ? axis + a.ndim : axis;
  const outer = a.shape.filter((_, i) => i !== along);
  let results: Tensor | undefined;
  for (const [line, position] of linesAlong(a, axis)) {
    const value = callingBack(() => visit(line));
    if (value === undefined) fail(TypeError, 'the function returned nothing');
    if (results === undefined) {
      // An empty options object goes last, so that a record is not mistaken for the options.
      const first = asarray(value, {});
      results = emptyLike(first, { shape: [...outer, ...first.shape] });
      first.dispose();
    }
    results.set(...position, '...', value);
  }
  if (results === undefined) fail(ValueError, `shape [${a.shape}] has no lanes along axis ${axis}`);
  const axesFrom = (first: number) => Array.from({ length: results.ndim - outer.length }, (_, i) => first + i);
  const moved = moveaxis(results, axesFrom(outer.length), axesFrom(along));
  results.dispose();
  return moved;
}

/**
 * Calls a function with each line along an axis, and any further arguments. The axes of its results take the place of
 * that axis, and the first result decides their shape and dtype.
 * @example nd.applyAlongAxis((row) => row.max(), 1, [[1, 5], [7, 2]]) // [5, 7]
 */
export function applyAlongAxis<R extends Rule, T extends TensorLike>(
  func1d: HasRule<R>,
  axis: number,
  arr: T,
): Result<R, DTypeOf<T>>;
export function applyAlongAxis<T extends TensorLike, R extends TensorLike, A extends unknown[]>(
  func1d: (lane: Tensor<DTypeOf<T>>, ...args: A) => R,
  axis: number,
  arr: T,
  ...args: A
): Tensor<DTypeOf<R>>;
export function applyAlongAxis(func1d: unknown, axis: number, arr: TensorLike, ...args: unknown[]): Tensor {
  return calling('applyAlongAxis', () => {
    requireFunction(func1d);
    if (typeof axis !== 'number') fail(TypeError, `axis must be a number, got ${describe(axis)}`);
    const visit = (line: Tensor) => (func1d as (...args: unknown[]) => TensorLike)(line, ...args);
    return gatherResults(visit, axis, asarray(arr));
  });
}
