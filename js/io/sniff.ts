// Tells a file that was given to the wrong reader.
import { native } from '../core/native';

/** As FileKind in cpp/io/sniff.h. */
const KINDS = ['npy', 'npz', 'safetensors', 'pickle', 'table'] as const;

const requireKindNumber = native<(kind: number, start: Uint8Array) => void>('requireFileKind');

/**
 * Checks the first SNIFF_BYTES of a file, or all of a shorter one. If it is of another kind, a FormatError names the
 * call that reads it. Anything that is not recognised passes for a table, an empty file included.
 */
export function requireFileKind(kind: (typeof KINDS)[number], start: Uint8Array): void {
  requireKindNumber(KINDS.indexOf(kind), start);
}
