import { calling } from '../../runtime/failure';
import { Generator } from './generator';
import { freshEntropy, type Seed, wordsOf } from './seed';

export { Generator } from './generator';
export * from './global';
export { RandomState } from './random-state';
export type { Seed } from './seed';
export type * from './types';

/**
 * A generator that gives the numbers of NumPy's `default_rng` for the same seed. Without a seed it takes one from
 * `crypto.getRandomValues`, and given a generator it returns that.
 * @example nd.random.defaultRng(42).integers(1, 7) // 1
 */
export function defaultRng(seed?: Seed | Generator | null): Generator {
  if (seed instanceof Generator) return seed;
  return calling(
    'defaultRng',
    () => new Generator(seed === undefined || seed === null ? freshEntropy() : wordsOf(seed)),
  );
}
