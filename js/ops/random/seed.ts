import { Tensor } from '../../core/tensor';
import { ValueError } from '../../runtime/errors';
import { describe, fail } from '../../runtime/failure';

/** A whole number that is not negative, of any size, or a list of them. */
export type Seed = number | bigint | Tensor | ArrayLike<number | bigint> | readonly Seed[];

/** An array or a typed array. */
export const isList = (value: unknown): value is unknown[] =>
  Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);

/** A seed as NumPy reads it: each number becomes its 32-bit words, lowest first. */
export function wordsOf(seed: unknown): number[] {
  if (seed instanceof Tensor) return wordsOf(seed.tolist());
  if (isList(seed)) return Array.from(seed).flatMap(wordsOf);
  if (typeof seed !== 'bigint' && !Number.isSafeInteger(seed)) {
    fail(TypeError, `a seed must be made of safe integers or bigints, got ${describe(seed)}`);
  }
  let rest = BigInt(seed as number | bigint);
  if (rest < 0n) fail(ValueError, `a seed must not be negative, got ${rest}`);
  const words: number[] = [];
  do words.push(Number(BigInt.asUintN(32, rest)));
  while ((rest >>= 32n) > 0n);
  return words;
}

/** 128 bits from the system, as many as NumPy takes. */
export function freshEntropy(): number[] {
  return [...crypto.getRandomValues(new Uint32Array(4))];
}
