// Views of the wasm heap. A view does not grow with the heap, so callers say which address it must reach.
import { MemoryError } from './errors';
import { fail } from './failure';
import { memory, wasm } from './module';

let buffer = memory.buffer;
let length = buffer.byteLength;
let words = new Int32Array(buffer);
let doubles = new Float64Array(buffer);
let data = new DataView(buffer);

function cover(end: number): void {
  if (end <= length) return;
  buffer = memory.buffer;
  length = buffer.byteLength;
  words = new Int32Array(buffer);
  doubles = new Float64Array(buffer);
  data = new DataView(buffer);
}

export function heapBytes(address: number, size: number): Uint8Array {
  cover(address + size);
  return new Uint8Array(buffer, address, size);
}

/** The whole heap as 32-bit words. */
export function heapWords(end: number): Int32Array {
  cover(end);
  return words;
}

export function heapDoubles(end: number): Float64Array {
  cover(end);
  return doubles;
}

export function heapData(end: number): DataView {
  cover(end);
  return data;
}

/** The address of a new reference to uninitialised bytes. */
export function allocate(size: number): number {
  const address = size < 2 ** 31 ? wasm.allocate(size) >>> 0 : 0;
  return address || fail(MemoryError, `out of memory: cannot allocate ${size} bytes`);
}
