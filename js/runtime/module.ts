// Instantiates the wasm module, synchronously, when the library is imported.
import { glue, packedWasm, unpack, wasmPath } from 'ndwasm:compiled';
import { MemoryError } from './errors';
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
  connectHost(heapLimit: number): void;
  /** C++ calls these two through cpp/bindings/direct-calls.js. */
  heapListener: { reclaimableBytes(): number; reclaim(wantedBytes: number): boolean };
  callListener: { mayWrite(address: number): boolean; givesUp(address: number): boolean; noteBitsRead(): void };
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
  if (!zlib) return unpack(packedWasm());
  return zlib.inflateRawSync(builtin('buffer')!.Buffer.from(packedWasm(), 'base64'), { chunkSize: 1 << 22 });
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

function instantiate(): [WebAssembly.Memory, Module] {
  try {
    const inputs = { wasmBinary: readWasm() ?? unpackWasm(), wasmMemory: createMemory(MOST_PAGES) };
    return [inputs.wasmMemory, glue(nodeProcess, requireForGlue, PoolWorker)(inputs) as Module];
  } catch (cause) {
    if (!/^RangeError|out of memory/i.test(String(cause))) throw cause;
    const wayOut = nodeProcess
      ? 'Raise the limit on virtual memory (ulimit -v), or run Node with --disable-wasm-trap-handler'
      : 'Close other tabs, or import it in fewer Workers and frames';
    throw new MemoryError(`the engine refused ndwasm its WebAssembly memory (${cause}). ${wayOut}`, { cause });
  }
}

export const [memory, wasm] = instantiate();
