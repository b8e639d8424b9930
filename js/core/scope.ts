import { calling, describe, fail } from '../runtime/failure';
import { classOf } from '../runtime/host';
import { reachableFrom } from './reachable';
import { collectInto, Tensor } from './tensor';

/** For tensors that asynchronous work needs after the caller's scope has ended. */
export function outsideScopes<R>(work: () => R): R {
  const outer = collectInto(null);
  try {
    return work();
  } finally {
    collectInto(outer);
  }
}

export const isPromise = (value: unknown): value is PromiseLike<unknown> =>
  typeof (value as PromiseLike<unknown> | null | undefined)?.then === 'function';

function refuse(problem: string): never {
  return calling('scope', () => fail(TypeError, problem));
}

const NOT_SYNCHRONOUS =
  'the function must be synchronous, since tensors that are made after an await cannot be tracked';

/**
 * Runs a synchronous function, and disposes the tensors that it made and did not return. It may return them in arrays
 * and objects.
 * @example nd.scope(() => nd.arange(3).add(1).multiply(2)) // [2, 4, 6]
 */
export function scope<R>(work: () => R): R {
  if (typeof work !== 'function') refuse(`expected a function, got ${describe(work)}`);
  if (classOf(work) === 'AsyncFunction') refuse(NOT_SYNCHRONOUS);
  const made: Tensor[] = [];
  const outer = collectInto(made);
  let result: R | undefined;
  try {
    result = work();
  } finally {
    collectInto(outer);
    const kept = typeof result !== 'object' || result instanceof Tensor ? null : reachableFrom(result);
    for (const tensor of made) {
      if (tensor === result || kept?.has(tensor)) outer?.push(tensor);
      else tensor.dispose();
    }
  }
  if (isPromise(result)) refuse(NOT_SYNCHRONOUS);
  return result as R;
}
