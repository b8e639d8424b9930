// Instantiates the wasm module, synchronously, when the library is imported.
import { glue, inflate, packedWasm, wasmPath } from 'ndwasm:compiled';
import { builtin, nodeProcess } from './host';
import { PoolWorker } from './worker';

/** What cpp/bindings/module.cpp exposes. */
interface Module {
  invoke(exported: number, start: number, end: number): number;
  /** In additions of an element of up to 8 bytes, as far as the kernels have estimated it. */
  workOfLastCall(): number;
  lookupFunction(): number;
  growFrame(words: number): number;
  allocate(size: number): number;
  release(address: number): void;
  setReclaimer(heapLimit: number, reclaimableBytes: () => number, reclaim: (wantedBytes: number) => boolean): void;
  setListeners(mayWrite: (address: number) => boolean, onBitsRead: () => void): void;
  liveBytes(): number;
  setThreadLimit(threads: number): void;
  startWorkers(): void;
  activeThreads(): number;
  liveWorkers(): number;
  PThread: { runningWorkers: unknown[]; terminateAllThreads(): void };
}

const INITIAL_PAGES = 256;
const MOST_PAGES = 65536;

function readWasm(): Uint8Array | undefined {
  try {
    return wasmPath === undefined ? undefined : builtin('fs')?.readFileSync(wasmPath);
  } catch {
    return undefined;
  }
}

function unpackWasm(): Uint8Array {
  const zlib = builtin('zlib');
  if (zlib) return zlib.inflateRawSync(builtin('buffer')!.Buffer.from(packedWasm(), 'base64'), { chunkSize: 1 << 22 });
  const text = atob(packedWasm());
  const deflated = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) deflated[i] = text.charCodeAt(i);
  return inflate(deflated);
}

/** The size that the heap can grow to. Some systems, iOS among them, refuse to reserve the full 4 GiB. */
export let heapLimit = 0;

function createMemory(maximum: number): WebAssembly.Memory {
  heapLimit = maximum * 2 ** 16;
  try {
    return new WebAssembly.Memory({ initial: INITIAL_PAGES, maximum, shared: true });
  } catch (error) {
    if (maximum <= INITIAL_PAGES) throw error;
    return createMemory(maximum / 2);
  }
}

/** To the glue this is always the main thread, even inside a user's worker. */
function requireForGlue(name: string): unknown {
  return name === 'worker_threads' ? { Worker: PoolWorker, isMainThread: true } : nodeProcess?.getBuiltinModule(name);
}

export const memory = createMemory(MOST_PAGES);
export const wasm = glue(
  nodeProcess,
  requireForGlue,
  PoolWorker,
)({ wasmBinary: readWasm() ?? unpackWasm(), wasmMemory: memory }) as Module;
