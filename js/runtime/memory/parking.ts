// Copies between the wasm heap and memory that the garbage collector counts and frees.
import { heapBytes, heapData, heapDoubles, heapWords } from '../heap';
import { builtin } from '../host';

/** Up to this many bytes, a plain array is far cheaper to make and to collect than an ArrayBuffer. */
export const SMALL_BYTES = 4096;
/** The size of the largest numeric element. */
export const ELEMENT_BYTES = 16;

/** An array holds doubles or, with twice the length, 32-bit words. Up to ELEMENT_BYTES, it always holds words. */
export type Parked = number[] | Uint8Array;

const NodeBuffer = builtin('buffer')?.Buffer;

/** Half the work and memory of words. It gives null for bytes that read as a NaN, whose bits an array may change. */
function asDoubles(address: number, size: number): number[] | null {
  const heap = heapDoubles(address + size);
  const start = address >>> 3;
  const doubles = new Array<number>((size + 7) >> 3);
  for (let i = 0; i < doubles.length; i++) {
    const value = heap[start + i];
    if (value !== value) return null;
    doubles[i] = value;
  }
  return doubles;
}

function asWords(address: number, size: number): number[] {
  const heap = heapWords(address + size);
  const start = address >>> 2;
  const words = new Array<number>((size + 3) >> 2);
  for (let i = 0; i < words.length; i++) words[i] = heap[start + i];
  return words;
}

/** Storages are aligned and padded to 16 bytes, so whole words can be copied. */
export function park(address: number, size: number): Parked {
  if (size <= SMALL_BYTES) return (size > ELEMENT_BYTES && asDoubles(address, size)) || asWords(address, size);
  const copy = NodeBuffer ? NodeBuffer.allocUnsafeSlow(size) : new Uint8Array(size);
  copy.set(heapBytes(address, size));
  return copy;
}

/** The same for one numeric element, which may lie at any address. */
export function parkElement(address: number, size: number): number[] {
  const heap = heapData(address + size);
  if (size < 4) return [size === 1 ? heap.getUint8(address) : heap.getUint16(address, true)];
  const low = heap.getInt32(address, true);
  if (size === 4) return [low];
  const high = heap.getInt32(address + 4, true);
  return size === 8 ? [low, high] : [low, high, heap.getInt32(address + 8, true), heap.getInt32(address + 12, true)];
}

const elementWords = new Int32Array(ELEMENT_BYTES / 4);
const elementData = new DataView(elementWords.buffer);

/** The bytes of a parked element, until the next call. */
export function peekAtElement(words: number[]): DataView {
  for (let i = 0; i < words.length; i++) elementWords[i] = words[i];
  return elementData;
}

export function unpark(parked: Parked, address: number, size: number): void {
  if (!Array.isArray(parked)) return heapBytes(address, size).set(parked);
  if (parked.length < (size + 3) >> 2) {
    const heap = heapDoubles(address + size);
    for (let i = 0, at = address >>> 3; i < parked.length; i++) heap[at++] = parked[i];
  } else {
    const heap = heapWords(address + size);
    for (let i = 0, at = address >>> 2; i < parked.length; i++) heap[at++] = parked[i];
  }
}
