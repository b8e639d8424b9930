import { native } from '../../core/native';
import type { Count, Op, Params } from '../../core/types';

export interface BitOptions {
  /** The axis along which the bits lie. By default the tensor is flattened. */
  axis?: number | null;
  /** Whether the first element is a byte's highest bit, as it is by default, or its lowest. */
  bitorder?: 'big' | 'little';
}

/**
 * Bools or integers as the bits of bytes. The last byte is filled up with zeros.
 * @example nd.packbits([1, 0, 1]) // [160]
 */
export const packbits = native<Op<'uint8', Params<[axis: number | null], BitOptions>>>('packbits');

/**
 * The bits of bytes. `count` is how many to give or, if negative, to leave off the end.
 * @example nd.unpackbits(Uint8Array.of(160), { count: 3 }) // [1, 0, 1]
 */
export const unpackbits =
  native<Op<'uint8', Params<[axis: number | null, count: Count | null], BitOptions & { count?: Count | null }>>>(
    'unpackbits',
  );
