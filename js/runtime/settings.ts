// The public controls of threads and memory.
import { setBudget, setEvictsAtOnce } from './memory/budget';
import { trim } from './memory/cache';
import { whenLoadedAgain } from './reload';
import { ValueError } from './errors';
import { calling, checkOptions, describe, fail } from './failure';
import { builtin, nodeProcess, pause } from './host';
import { memory, wasm } from './module';
import { PoolWorker, workersAllowed } from './worker';

/** Beyond this, memory bandwidth is the limit for most work, and each worker costs about 10 MB. */
const MOST_DEFAULT_THREADS = 16;
const MOST_THREADS = 256;
/** Each pause is a millisecond or more. A worker that never answers must not hold up the program for good. */
const MOST_PAUSES = 10_000;

const cores = builtin('os')?.availableParallelism() ?? globalThis.navigator?.hardwareConcurrency ?? 1;
let wantedThreads = Math.min(cores, MOST_DEFAULT_THREADS);
const threadLimit = (): number => (workersAllowed ? wantedThreads : 1);
wasm.setThreadLimit(threadLimit());

/** Changes to the pool take turns, so that `shutdown` never terminates a worker that `ready` has just started. */
let lastChange = Promise.resolve();
function inTurn(change: () => Promise<void>): Promise<void> {
  return (lastChange = lastChange.then(change));
}

async function until(isDone: () => boolean): Promise<void> {
  for (let pauses = 0; workersAllowed && !isDone() && pauses < MOST_PAUSES; pauses++) await pause();
}

/**
 * Starts the workers, and resolves when they are running or have turned out to be forbidden.
 * It is never needed for correctness: without it they start with the first large operation.
 * @example await nd.ready() // undefined
 */
export function ready(): Promise<void> {
  return inTurn(async () => {
    await until(() => {
      wasm.startWorkers();
      return wasm.activeThreads() === threadLimit() && wasm.liveWorkers() === threadLimit() - 1;
    });
    wasm.setThreadLimit(threadLimit());
  });
}

/**
 * Stops the workers. Tensors stay usable, and `ready` or the next large operation starts new workers.
 * @example await nd.shutdown().then(() => nd.runtime().threads) // 1
 */
export function shutdown(): Promise<void> {
  return inTurn(async () => {
    wasm.setThreadLimit(1);
    await until(() => wasm.liveWorkers() === 0);
    // The message in which a worker says that it has left must be handled first.
    await until(() => wasm.PThread.runningWorkers.length === 0);
    // Some builds of Bun crash when any worker ends, so there they stay idle until they are needed again.
    if (wasm.liveWorkers() === 0 && !nodeProcess?.versions.bun) wasm.PThread.terminateAllThreads();
    wasm.setThreadLimit(threadLimit());
  });
}

PoolWorker.onStart = () => whenLoadedAgain(shutdown);

export interface Settings {
  /** The most threads to compute on, the caller's included. By default, one for each core up to 16. */
  threads?: number;
  /** The bytes of tensors that stay in the wasm heap before the oldest move out. It grows with the working set. */
  heapBudget?: number;
}

function checkSetting(name: string, value: unknown, least: number, most: number): void {
  if (value === undefined) return;
  if (typeof value !== 'number' || !Number.isInteger(value)) {
    fail(TypeError, `${name} must be an integer, got ${describe(value)}`);
  }
  if (value < least || value > most) fail(ValueError, `${name} must be from ${least} to ${most}, got ${value}`);
}

/**
 * Sets the limits on threads and on the heap.
 * @example nd.configure({ heapBudget: 256 * 2 ** 20 }) // undefined
 */
export function configure(settings: Settings): void {
  calling('configure', () => {
    checkOptions(settings, ['threads', 'heapBudget']);
    const { threads, heapBudget } = settings;
    checkSetting('threads', threads, 1, MOST_THREADS);
    checkSetting('heapBudget', heapBudget, 0, 2 ** 32);
    wantedThreads = threads ?? wantedThreads;
    wasm.setThreadLimit(threadLimit());
    if (heapBudget !== undefined) setBudget(heapBudget);
    setEvictsAtOnce(Symbol.for('ndwasm.evictAtOnce') in settings);
    trim();
  });
}

export interface Runtime {
  /** The threads that would share a large operation now, the caller's included. */
  threads: number;
  /** The size of the wasm heap, which never shrinks. */
  heapBytes: number;
  /** The bytes of tensors in the heap. */
  liveBytes: number;
}

/**
 * The current use of threads and memory.
 * @example nd.runtime().threads >= 1 // true
 */
export function runtime(): Runtime {
  return { threads: wasm.activeThreads(), heapBytes: memory.buffer.byteLength, liveBytes: wasm.liveBytes() >>> 0 };
}
