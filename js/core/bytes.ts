// Access to the memory behind a tensor.
import { trim } from '../runtime/memory/cache';
import { heapBytes } from '../runtime/heap';
import { OFFSET, storageOf, type Tensor } from './tensor';

/**
 * Lends the bytes of a contiguous tensor. They are in shared memory, and stay in place until `use` returns. It may write
 * to those of a new tensor; for any other it needs `Storage.lend`.
 */
export function lendBytes<R>(tensor: Tensor, use: (bytes: Uint8Array) => R): R {
  const storage = storageOf(tensor);
  const address = storage.pin();
  storage.keep();
  try {
    return use(heapBytes(tensor.size === 0 ? address : address + tensor.layout[OFFSET], tensor.nbytes));
  } finally {
    trim();
    storage.unpin();
  }
}

/** The same, until the promise that `use` returns has settled. */
export async function lendBytesAsync<R>(tensor: Tensor, use: (bytes: Uint8Array) => Promise<R>): Promise<R> {
  const storage = storageOf(tensor);
  storage.pin();
  try {
    return await lendBytes(tensor, use);
  } finally {
    storage.unpin();
  }
}

/** The bytes of any ArrayBuffer or view, without a copy. */
export function bytesOf(source: ArrayBufferLike | ArrayBufferView): Uint8Array {
  if (!ArrayBuffer.isView(source)) return new Uint8Array(source);
  return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
}
