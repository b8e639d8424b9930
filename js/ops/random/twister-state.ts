// The state of a RandomState: a tensor that is laid out as in cpp/kernels/random/twister.h, and NumPy's forms of it.
import { isOptions } from '../../core/binding';
import { native } from '../../core/native';
import { outsideScopes } from '../../core/scope';
import { Tensor } from '../../core/tensor';
import { ValueError } from '../../runtime/errors';
import { describe, fail } from '../../runtime/failure';
import { array } from '../creation';
import { freshEntropy, isList, wordsOf } from './seed';
import type { StateObject, StateTuple } from './types';

/** Positions of 32-bit words. The key comes first. */
const KEY_WORDS = 624,
  POSITION = 624,
  HAS_SPARE = 625,
  SPARE = 626,
  WORDS = 628;

const seedTwister = native<(words: number[], isList: boolean) => Tensor<'uint32'>>('random.seedTwister');
const spareIn = (words: Uint32Array): Float64Array => new Float64Array(words.buffer, words.byteOffset + 4 * SPARE, 1);

/** One number or a flat list of them, each of 32 bits. */
function singleWordsOf(name: string, given: unknown): number[] {
  const numbers = given instanceof Tensor ? given.tolist() : given;
  return Array.from(isList(numbers) ? numbers : [numbers], (number) => {
    if (typeof number === 'number' && number >>> 0 === number) return number;
    const words = wordsOf(number);
    if (typeof number === 'object' || words.length > 1) {
      fail(ValueError, `${name} must be made of numbers below 2^32, got ${describe(number)}`);
    }
    return words[0];
  });
}

export function seededState(seed: unknown): Tensor<'uint32'> {
  // As in NumPy, a tensor of one element is a number, but a list of one is a list.
  const given = seed instanceof Tensor && seed.size === 1 ? seed.item() : (seed ?? freshEntropy());
  const words = singleWordsOf('a seed', given);
  if (words.length === 0) fail(ValueError, 'a seed must not be empty');
  return outsideScopes(() => seedTwister(words, typeof given === 'object'));
}

export function tupleOf(state: Tensor<'uint32'>): StateTuple {
  const words = state.toTypedArray();
  return ['MT19937', array(words.subarray(0, KEY_WORDS)), words[POSITION], words[HAS_SPARE], spareIn(words)[0]];
}

export function objectOf([bitGenerator, key, pos, hasGauss, gauss]: StateTuple): StateObject {
  return { bitGenerator, state: { key, pos }, hasGauss, gauss };
}

function partsOf(given: unknown): unknown[] {
  if (Array.isArray(given)) return given;
  if (!isOptions(given)) fail(TypeError, `state must be what getState gives, got ${describe(given)}`);
  const { bitGenerator, state, hasGauss, gauss } = given as Partial<StateObject>;
  return [bitGenerator, state?.key, state?.pos, hasGauss, gauss];
}

/** Takes either of NumPy's forms. */
export function restoredState(given: unknown): Tensor<'uint32'> {
  const [kind, givenKey, position, hasSpare = 0, spare = 0] = partsOf(given);
  if (kind !== 'MT19937') fail(ValueError, "the state must be that of an 'MT19937'");
  const key = singleWordsOf('the key', givenKey);
  // The low bits of the first word are not used, and a key of zeros would give zeros for ever.
  if (key.length !== KEY_WORDS || key.every((word, i) => word < (i === 0 ? 2 ** 31 : 1))) {
    fail(ValueError, `the key must be ${KEY_WORDS} numbers that are not all zero`);
  }
  if (typeof spare !== 'number') fail(TypeError, `the cached normal must be a number, got ${describe(spare)}`);
  const words = new Uint32Array(WORDS);
  words.set(key);
  words.set([...singleWordsOf('the position', [position]), hasSpare ? 1 : 0], POSITION);
  if (words[POSITION] > KEY_WORDS)
    fail(ValueError, `the position must be at most ${KEY_WORDS}, got ${words[POSITION]}`);
  spareIn(words)[0] = spare;
  return outsideScopes(() => array(words));
}
