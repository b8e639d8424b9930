import { calling, describe, fail } from '../runtime/failure';
import { classOf } from '../runtime/host';
import { collectInto, Tensor } from './tensor';

/** Every object that can be reached from a value through arrays, maps, sets and properties. */
function reachableFrom(root: unknown): Set<unknown> {
  const found = new Set([root]);
  for (const value of found) {
    if (typeof value !== 'object' || value === null || value instanceof Tensor || ArrayBuffer.isView(value)) continue;
    // A map yields its entries, and so its keys too.
    const children = ['Map', 'Set'].includes(classOf(value)) ? (value as Iterable<unknown>) : Object.values(value);
    for (const child of children) if (typeof child === 'object') found.add(child);
  }
  return found;
}

/** For tensors that asynchronous work needs after the caller's scope has ended. */
export function outsideScopes<R>(work: () => R): R {
  const outer = collectInto(null);
  try {
    return work();
  } finally {
    collectInto(outer);
  }
}

export function isAsync(work: object): boolean {
  return (work as { [Symbol.toStringTag]?: string })[Symbol.toStringTag] === 'AsyncFunction';
}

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
  if (isAsync(work)) refuse(NOT_SYNCHRONOUS);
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
  if (typeof (result as PromiseLike<unknown> | undefined)?.then === 'function') refuse(NOT_SYNCHRONOUS);
  return result as R;
}
