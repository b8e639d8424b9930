// Puts the name of the function that the user called in front of each error message.
import { classOf } from './host';

export type ErrorClass = new (message: string) => Error;

let caller: string | undefined;

/** Names the running function, unless an outer one has a name. Pass the result to `leave` in a `finally`. */
export function enter(name: string): string | undefined {
  const outer = caller;
  caller = outer ?? name;
  return outer;
}

export function leave(outer: string | undefined): void {
  caller = outer;
}

/** Does synchronous work on behalf of a public function. */
export function calling<R>(name: string, work: () => R): R {
  const outer = enter(name);
  try {
    return work();
  } finally {
    leave(outer);
  }
}

/** Runs a user's callback from inside `calling`, so that the calls it makes go by their own names. */
export function callingBack<R>(callback: () => R): R {
  const outer = caller;
  caller = undefined;
  try {
    return callback();
  } finally {
    caller = outer;
  }
}

export function fail(Class: ErrorClass, message: string): never {
  throw new Class(caller === undefined ? message : `${caller}: ${message}`);
}

/** What a wrong value is, for a message. */
export function describe(value: unknown): string {
  if (value === null || value === undefined || typeof value === 'number') return String(value);
  const kind =
    typeof value === 'object' ? classOf(value).replace(/^(Object|Array)$/, (s) => s.toLowerCase()) : typeof value;
  return `${/^[aeio]/i.test(kind) ? 'an' : 'a'} ${kind}`;
}

/** A TypeError unless `options` is an object whose keys are all known. */
export function checkOptions(options: unknown, known: readonly string[]): void {
  if (classOf(options) !== 'Object') fail(TypeError, `the options must be an object, got ${describe(options)}`);
  for (const key of Object.keys(options as object)) {
    if (!known.includes(key)) fail(TypeError, `unknown option ${JSON.stringify(key)}; it takes ${known.join(', ')}`);
  }
}
