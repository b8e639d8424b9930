// Turns a C++ export into a JavaScript function.
import { type Export, findExport } from '../runtime/exports';
import { enter, leave } from '../runtime/failure';
import { bind } from './binding';
import { call } from './call';
import { toTensor } from './from-js';

/** Answers a call in place of C++, or gives undefined to let it go ahead. */
type Diversion = (target: Export, values: unknown[]) => unknown;
let diversion: Diversion | null = null;

/** Returns the diversion that was in place before. */
export function divertCalls(next: Diversion | null): Diversion | null {
  const previous = diversion;
  diversion = next;
  return previous;
}

type Callable = (...args: never[]) => unknown;

/**
 * The C++ export of a name, as a function of type F. Errors begin with `publicName`, unless an outer call has a name.
 * Nothing is looked up until the first call.
 */
export function native<F extends Callable>(name: string, publicName = name): F {
  let target: Export | undefined;
  const wrapper = (...args: unknown[]): unknown => {
    const outer = enter(publicName);
    try {
      const values = bind((target ??= findExport(name)), args);
      return diversion?.(target, values) ?? call(target, values, toTensor);
    } finally {
      leave(outer);
    }
  };
  return Object.defineProperty(wrapper, 'name', { value: publicName }) as unknown as F;
}

/** Gives the elements of a tuple names as well, like one of NumPy's named tuples. The names are not enumerable. */
export function named<T>(tuple: readonly unknown[], names: readonly string[]): T {
  names.forEach((name, i) => Object.defineProperty(tuple, name, { value: tuple[i] }));
  return tuple as T;
}
