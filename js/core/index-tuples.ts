// Python tells a tuple of indices, with one for each axis, from a list, which indexes one axis. Here both are arrays.
import { native } from './native';

const tuples = new WeakSet<object>();

/** Marks an array that NumPy would return as a tuple of indices. */
export function indexTuple<T extends object>(parts: T): T {
  tuples.add(parts);
  return parts;
}

export const isIndexTuple = (value: unknown): value is unknown[] => Array.isArray(value) && tuples.has(value);

/** Like `native`, for an export whose result is a tuple of indices if it is an array. */
export function nativeIndices<F extends (...args: never[]) => unknown>(name: string): F {
  const run = native<(...args: unknown[]) => unknown>(name);
  const wrapper = (...args: unknown[]): unknown => {
    const result = run(...args);
    return Array.isArray(result) ? indexTuple(result) : result;
  };
  return Object.defineProperty(wrapper, 'name', { value: name }) as unknown as F;
}

/** The parts of an index. As in Python, a tuple that stands alone is all of them. */
export function partsOf(index: unknown[]): unknown[] {
  return index.length === 1 && isIndexTuple(index[0]) ? index[0] : index;
}
