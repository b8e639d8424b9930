// Copies between the wasm heap and memory that the garbage collector counts and frees.
import { heapBytes, heapWords } from '../heap';
import { builtin } from '../host';

/** Up to this many bytes, a plain array is far cheaper to make and to collect than an ArrayBuffer. */
export const SMALL_BYTES = 512;

export type Parked = number[] | Uint8Array;

const NodeBuffer = builtin('buffer')?.Buffer;

/** Storages are aligned and padded to 16 bytes, so whole words can be copied. */
export function park(address: number, size: number): Parked {
  if (size > SMALL_BYTES) {
    const copy = NodeBuffer ? NodeBuffer.allocUnsafeSlow(size) : new Uint8Array(size);
    copy.set(heapBytes(address, size));
    return copy;
  }
  const heap = heapWords(address + size);
  const start = address >>> 2;
  const words = new Array<number>((size + 3) >> 2);
  for (let i = 0; i < words.length; i++) words[i] = heap[start + i];
  return words;
}

export function unpark(parked: Parked, address: number, size: number): void {
  if (!Array.isArray(parked)) return heapBytes(address, size).set(parked);
  const heap = heapWords(address + size);
  const start = address >>> 2;
  for (let i = 0; i < parked.length; i++) heap[start + i] = parked[i];
}
