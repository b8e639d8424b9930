// The few things that differ between Node and browsers.

interface Builtins {
  buffer: typeof import('node:buffer');
  crypto: typeof import('node:crypto');
  diagnostics_channel: typeof import('node:diagnostics_channel');
  fs: typeof import('node:fs');
  'fs/promises': typeof import('node:fs/promises');
  os: typeof import('node:os');
  path: typeof import('node:path');
  stream: typeof import('node:stream');
  timers: typeof import('node:timers');
  url: typeof import('node:url');
  vm: typeof import('node:vm');
  worker_threads: typeof import('node:worker_threads');
  zlib: typeof import('node:zlib');
}

const found = (globalThis as { process?: NodeJS.Process & { type?: string } }).process;

/** Node's `process`, in Jest's jsdom environment too. A bundler's stand-in and Electron's pages do not count. */
export const nodeProcess = found?.getBuiltinModule && found.type !== 'renderer' ? found : undefined;

/** One of Node's modules, or undefined in a browser. Bundlers find no import here to resolve. */
export function builtin<Name extends keyof Builtins>(name: Name): Builtins[Name] | undefined {
  return nodeProcess?.getBuiltinModule(name) as Builtins[Name] | undefined;
}

/** Jest's jsdom hides Node's fetch and TextDecoder, and has an AbortSignal that this fetch refuses. */
export function hostGlobals(): typeof globalThis {
  return (builtin('vm')?.runInThisContext('globalThis') as typeof globalThis | undefined) ?? globalThis;
}

// Node's own timers go on running while a test fakes the global ones.
const timers = builtin('timers');

/** Resolves after the event loop has turned. */
export function pause(): Promise<void> {
  return new Promise((resolve) => (timers ?? globalThis).setTimeout(resolve, 1));
}

/** Runs a chore after the current job, unless the process ends first. */
export function whenIdle(chore: () => void): void {
  if (timers) timers.setTimeout(chore, 0).unref();
  else if (typeof setTimeout === 'function') setTimeout(chore, 0);
  else void Promise.resolve().then(chore); // An AudioWorklet has no timers.
}

/** The name of a built-in class, such as 'ArrayBuffer'. Unlike `instanceof`, it works on values from another realm. */
export function classOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1);
}
