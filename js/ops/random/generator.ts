import { native } from '../../core/native';
import { ValueError } from '../../runtime/errors';
import { calling, describe, fail } from '../../runtime/failure';
import { Distributions } from './distributions';
import { choosesPosition, publicNameOf, type State } from './stream';
import type {
  AxisParam,
  Choice,
  Integers,
  MultivariateHypergeometric,
  MultivariateNormal,
  Permutation,
  Permuted,
  Shuffled,
  StandardDistribution,
  StandardExponential,
  StandardGamma,
} from './types';

const seeded = native<(entropy: readonly number[], spawnKey: readonly number[]) => State>('random.seedPcg');

/** This is outside the class, since bundlers rename a class that mentions itself. */
const spawned = (entropy: readonly number[], spawnKey: readonly number[]): Generator =>
  new Generator(entropy, spawnKey);

/**
 * A stream of random numbers: NumPy's `Generator` on PCG64. Make one with `defaultRng`. It is not for cryptography.
 * A call that throws leaves the stream where it was.
 */
export class Generator extends Distributions {
  private children = 0;

  /** @internal */
  constructor(
    private readonly entropy: readonly number[],
    private readonly spawnKey: readonly number[] = [],
  ) {
    super(seeded(entropy, spawnKey));
  }

  /**
   * Uniform floats from 0 up to 1.
   * @example nd.random.defaultRng(42).random() // 0.7739560485559633
   */
  readonly random = this.standard<StandardDistribution>('random.random', 'random.plainRandom', 0);

  /**
   * Uniform integers from `low` up to `high`, or with one bound from 0 up to that.
   * @example nd.random.defaultRng(42).integers(0, 10, { size: 4, dtype: 'int32' }) // [0, 7, 6, 4]
   */
  readonly integers = this.method<Integers>('random.integers');

  /**
   * Normal samples with a mean of 0 and a standard deviation of 1.
   * @example nd.random.defaultRng(42).standardNormal().toFixed(6) // '0.304717'
   */
  readonly standardNormal = this.standard<StandardDistribution>('random.standardNormal', 'random.plainNormal', 0);

  /**
   * Exponential samples with a mean of 1.
   * @example nd.random.defaultRng(42).standardExponential().toFixed(4) // '2.4042'
   */
  readonly standardExponential = this.standard<StandardExponential>(
    'random.standardExponential',
    'random.plainExponential',
    0,
  );

  /**
   * Gamma samples with this `shape` and a scale of 1.
   * @example nd.random.defaultRng(42).standardGamma(2).toFixed(4) // '2.0918'
   */
  readonly standardGamma = this.standard<StandardGamma>('random.standardGamma', 'random.plainGamma', 1);

  /**
   * Normal vectors, along a last axis, with this `mean` and the covariance matrix `cov`.
   * @example nd.random.defaultRng(42).multivariateNormal([0, 5], [[2, 1], [1, 2]], 100).shape // [100, 2]
   */
  readonly multivariateNormal = this.method<MultivariateNormal>('random.multivariateNormal');

  /**
   * How many of each color are among `nsample` items, taken without replacement from as many as `colors` says.
   * @example nd.random.defaultRng(42).multivariateHypergeometric([16, 8, 4], 6) // [6n, 0n, 0n]
   */
  readonly multivariateHypergeometric = this.method<MultivariateHypergeometric>('random.multivariateHypergeometric');

  /**
   * Items of a tensor along an axis, or for a number `n`, positions from 0 up to `n`.
   * @example nd.random.defaultRng(42).choice([10, 20, 30, 40], 3, { replace: false }) // [40, 10, 30]
   */
  readonly choice = this.method<Choice>('random.choice', { wantsPlain: choosesPosition });

  /**
   * A copy that is shuffled along an axis, or for a number `n`, the positions from 0 up to `n` in a random order.
   * @example nd.random.defaultRng(42).permutation(5) // [4, 2, 3, 1, 0]
   */
  readonly permutation = this.method<Permutation>('random.permutation');

  /**
   * A copy in which each line along an axis is shuffled by itself, or without an axis, all elements together.
   * @example nd.random.defaultRng(42).permuted([[1, 2, 3], [4, 5, 6]], { axis: 1 }) // [[3, 2, 1], [4, 6, 5]]
   */
  readonly permuted = this.method<Permuted>('random.permuted');

  /**
   * Shuffles a tensor along an axis, or an array or a typed array, in place.
   * @example ((cards) => (nd.random.defaultRng(42).shuffle(cards), cards))(['a', 'b', 'c']) // ['c', 'b', 'a']
   */
  readonly shuffle: (x: Shuffled, axis?: AxisParam) => void = this.shuffler();

  /**
   * Generators whose streams are independent of this one's and of each other's.
   * @example nd.random.defaultRng(42).spawn(2).map((child) => child.integers(100)) // [49, 7]
   */
  readonly spawn = (nChildren: number): Generator[] => {
    calling('spawn', () => {
      if (!Number.isInteger(nChildren)) fail(TypeError, `nChildren must be an integer, got ${describe(nChildren)}`);
      if (nChildren < 0 || this.children + nChildren >= 2 ** 32) fail(ValueError, `cannot make ${nChildren} children`);
    });
    return Array.from({ length: nChildren }, () => spawned(this.entropy, [...this.spawnKey, this.children++]));
  };

  /** A method with a `dtype` and an `out`. Given only its required numbers, it calls an export that makes no tensor. */
  private standard<F>(exported: string, plain: string, required: 0 | 1): F {
    type Method = (...args: unknown[]) => unknown;
    const general = this.method<Method>(exported);
    const quick = this.method<Method>(plain, { name: publicNameOf(exported) });
    return ((...args: unknown[]) =>
      args.length === required && typeof args[0] !== 'object' ? quick(...args) : general(...args)) as F;
  }
}
