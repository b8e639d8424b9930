// The bytes of the .npy file of a tensor.
import { isOptions } from '../core/binding';
import { lendBytes } from '../core/bytes';
import { native } from '../core/native';
import type { Tensor } from '../core/tensor';
import { toBytes } from '../core/to-typed-array';
import type { TensorLike } from '../core/types';
import { calling, fail } from '../runtime/failure';
import type { Task } from './task';

const asarray = native<(a: TensorLike) => Tensor>('asarray');
const pieceOf = native<(a: Tensor, number: number) => Tensor | null>('npyPiece');

/** A view of its own, which the caller disposes. */
export function asTensor(a: TensorLike): Tensor {
  if (isOptions(a)) fail(TypeError, 'expected a tensor or an array, got an object; savez writes several by name');
  return asarray(a);
}

/** Undefined after the last piece. */
function withPiece<R>(tensor: Tensor, number: number, use: (piece: Tensor) => R): R | undefined {
  const piece = pieceOf(tensor, number);
  try {
    return piece ? use(piece) : undefined;
  } finally {
    piece?.dispose();
  }
}

/** The size of the file. It fails for a tensor that cannot be saved. */
export function npySize(tensor: Tensor): number {
  return withPiece(tensor, 0, (header) => header.size)! + tensor.nbytes;
}

/** Lends each piece of the file in turn. */
export function forEachPiece(tensor: Tensor, use: (bytes: Uint8Array) => void): void {
  const lend = (piece: Tensor): boolean => (lendBytes(piece, use), true);
  for (let number = 0; withPiece(tensor, number, lend); number++);
}

/** A copy of each piece in turn, which a stream may keep. */
export async function* npyChunks(
  tensor: Tensor,
  task: Task,
  { skipsHeader = false } = {},
): AsyncGenerator<Uint8Array, undefined> {
  for (let number = skipsHeader ? 1 : 0; ; number++) {
    const bytes = task.run(() => withPiece(tensor, number, toBytes));
    if (bytes === undefined) return;
    yield bytes;
  }
}

/**
 * The bytes of the .npy file that `save` writes: little-endian and in C order.
 * @example nd.serializeNpy([1, 2, 3]).length // 152
 */
export function serializeNpy(a: TensorLike): Uint8Array<ArrayBuffer> {
  return calling('serializeNpy', () => {
    const tensor = asTensor(a);
    try {
      const file = new Uint8Array(npySize(tensor));
      let position = 0;
      forEachPiece(tensor, (bytes) => {
        file.set(bytes, position);
        position += bytes.length;
      });
      return file;
    } finally {
      tensor.dispose();
    }
  });
}

/**
 * A fingerprint of the dtype, shape and values, as 32 hex digits: XXH3-128 of the bytes that `serializeNpy` gives.
 * @example nd.digest([[1, 2]]) === nd.digest([[1], [2]]) // false
 */
export const digest = native<(a: TensorLike) => string>('digest');
