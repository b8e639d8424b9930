// The arguments of public functions that are written in TypeScript, taken as a C++ export takes them.
import type { Export } from '../runtime/exports';
import { describe, enter, fail, leave } from '../runtime/failure';
import { bind } from './binding';
import { Tensor } from './tensor';

type Callable = (...args: never[]) => unknown;

/**
 * A function of type F, whose parameters may also be given in a trailing options object. `parameters` has their names,
 * with spaces between. The body gets them in order, with undefined for null, and its errors begin with `name`.
 */
export function withKeywords<F extends Callable>(name: string, parameters: string, body: Callable): F {
  const target = { names: parameters.split(' '), rest: -1, out: -1 } as Export;
  const wrapper = (...args: unknown[]): unknown => {
    const outer = enter(name);
    try {
      const values = bind(target, args);
      for (let i = 0; i < values.length; i++) values[i] ??= undefined;
      return body(...(values as never[]));
    } finally {
      leave(outer);
    }
  };
  return Object.defineProperty(wrapper, 'name', { value: name }) as unknown as F;
}

export function requireFunction(value: unknown): void {
  if (typeof value !== 'function') fail(TypeError, `expected a function, got ${describe(value)}`);
}

/** A whole number, a bigint, or a tensor of one of them. */
export function integerOf(name: string, value: unknown): number | bigint {
  const item = value instanceof Tensor && value.ndim === 0 ? value.item() : value;
  if (typeof item === 'bigint' || Number.isInteger(item)) return item as number | bigint;
  return fail(TypeError, `${name} must be an integer, got ${describe(item)}`);
}
