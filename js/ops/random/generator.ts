import { isOptions, requireTensor } from '../../core/binding';
import type { TypedArray } from '../../core/dtypes';
import { native } from '../../core/native';
import { scope } from '../../core/scope';
import { Tensor } from '../../core/tensor';
import { ValueError } from '../../runtime/errors';
import { calling, describe, fail } from '../../runtime/failure';
import type {
  AxisParam,
  Choice,
  Distribution,
  Integers,
  MultivariateNormal,
  Permutation,
  StandardDistribution,
} from './types';

/** As cpp/kernels/random/pcg64.h packs it. */
type State = readonly number[];
type Draw = (state: State, ...args: unknown[]) => [samples: Tensor, next: State];

const seeded = native<(entropy: readonly number[], spawnKey: readonly number[]) => State>('random.seed');
const draws = new Map<string, Draw>();

function drawNamed(name: string): Draw {
  if (!draws.has(name)) draws.set(name, native<Draw>(`random.${name}`, name));
  return draws.get(name)!;
}

const isPlain = (value: unknown): boolean => typeof value !== 'object' || value === null;
const valuesOf = (args: unknown[]): unknown[] =>
  isOptions(args.at(-1) ?? 0) ? [...args.slice(0, -1), ...Object.values(args.at(-1) as object)] : args;

function plainValueOf(sample: Tensor): unknown {
  const value = sample.item();
  sample.dispose();
  return typeof value === 'bigint' && Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

/** This is outside the class, since bundlers rename a class that mentions itself. */
const spawned = (entropy: readonly number[], spawnKey: readonly number[]): Generator =>
  new Generator(entropy, spawnKey);

/**
 * A stream of random numbers: NumPy's `Generator` on PCG64. Make one with `defaultRng`. It is not for cryptography.
 * A call that throws leaves the stream where it was.
 */
export class Generator {
  private state: State;
  private children = 0;

  /** @internal */
  constructor(
    private readonly entropy: readonly number[],
    private readonly spawnKey: readonly number[] = [],
  ) {
    this.state = seeded(entropy, spawnKey);
  }

  /**
   * Uniform floats from 0 up to 1.
   * @example nd.random.defaultRng(42).random() // 0.7739560485559633
   */
  readonly random = this.method<StandardDistribution>('random');

  /**
   * Uniform integers from `low` up to `high`, or with one bound from 0 up to that.
   * @example nd.random.defaultRng(42).integers(0, 10, { size: 4, dtype: 'int32' }) // [0, 7, 6, 4]
   */
  readonly integers = this.method<Integers>('integers');

  /**
   * Uniform floats from `low` (0) up to `high` (1).
   * @example nd.floor(nd.random.defaultRng(42).uniform(0, 100, 3)) // [77, 43, 85]
   */
  readonly uniform = this.method<Distribution<['low', 'high']>>('uniform');

  /**
   * Normal samples with a mean of 0 and a standard deviation of 1.
   * @example nd.random.defaultRng(42).standardNormal().toFixed(6) // '0.304717'
   */
  readonly standardNormal = this.method<StandardDistribution>('standardNormal');

  /**
   * Normal samples with the mean `loc` (0) and the standard deviation `scale` (1).
   * @example nd.rint(nd.random.defaultRng(42).normal(100, 10, { size: 3 })) // [103, 90, 108]
   */
  readonly normal = this.method<Distribution<['loc', 'scale']>>('normal');

  /**
   * Samples whose logarithms are normal, with this `mean` (0) and the standard deviation `sigma` (1).
   * @example nd.random.defaultRng(42).lognormal().toFixed(4) // '1.3562'
   */
  readonly lognormal = this.method<Distribution<['mean', 'sigma']>>('lognormal');

  /**
   * Exponential samples with the mean `scale` (1).
   * @example nd.random.defaultRng(42).exponential().toFixed(4) // '2.4042'
   */
  readonly exponential = this.method<Distribution<['scale']>>('exponential');

  /**
   * Gamma samples with this `shape` and `scale` (1).
   * @example nd.random.defaultRng(42).gamma(2).toFixed(4) // '2.0918'
   */
  readonly gamma = this.method<Distribution<['shape', 'scale']>>('gamma');

  /**
   * Beta samples, with positive `a` and `b`.
   * @example nd.random.defaultRng(42).beta(2, 2).toFixed(4) // '0.4245'
   */
  readonly beta = this.method<Distribution<['a', 'b']>>('beta');

  /**
   * The successes in `n` trials that each have the chance `p`.
   * @example nd.random.defaultRng(42).binomial(10, 0.5) // 6
   */
  readonly binomial = this.method<Distribution<['n', 'p'], 'int64'>>('binomial');

  /**
   * Poisson counts with the mean `lam` (1).
   * @example nd.random.defaultRng(42).poisson(5) // 8
   */
  readonly poisson = this.method<Distribution<['lam'], 'int64'>>('poisson');

  /**
   * Normal vectors, along a last axis, with this `mean` and the covariance matrix `cov`.
   * @example nd.random.defaultRng(42).multivariateNormal([0, 5], [[2, 1], [1, 2]], 100).shape // [100, 2]
   */
  readonly multivariateNormal = this.method<MultivariateNormal>('multivariateNormal');

  /**
   * Items of a tensor along an axis, or for a number `n`, positions from 0 up to `n`.
   * @example nd.random.defaultRng(42).choice([10, 20, 30, 40], 3, { replace: false }) // [40, 10, 30]
   */
  readonly choice = this.method<Choice>('choice', (args) => isPlain(args[0]) && !valuesOf(args).some(isEmptyShape));

  /**
   * A copy that is shuffled along an axis, or for a number `n`, the positions from 0 up to `n` in a random order.
   * @example nd.random.defaultRng(42).permutation(5) // [4, 2, 3, 1, 0]
   */
  readonly permutation = this.method<Permutation>('permutation');

  /**
   * Shuffles a tensor along an axis, or an array or a typed array, in place.
   * @example ((cards) => (nd.random.defaultRng(42).shuffle(cards), cards))(['a', 'b', 'c']) // ['c', 'b', 'a']
   */
  readonly shuffle = (x: Tensor | unknown[] | TypedArray, axis?: AxisParam): void => {
    calling('shuffle', () => {
      if (Array.isArray(x) || (ArrayBuffer.isView(x) && 'length' in x)) return this.shuffleList(x as unknown[], axis);
      requireTensor('x', x);
      this.draw('shuffle', [x, axis]).dispose();
    });
  };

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

  private draw(name: string, args: unknown[]): Tensor {
    const [samples, next] = drawNamed(name)(this.state, ...args);
    this.state = next;
    return samples;
  }

  private method<F>(name: string, wantsPlain = (args: unknown[]) => valuesOf(args).every(isPlain)): F {
    return ((...args: unknown[]): unknown => {
      const samples = this.draw(name, args);
      const out = valuesOf(args).find((arg) => arg instanceof Tensor && arg.storage === samples.storage);
      if (out === undefined) return samples.ndim === 0 && wantsPlain(args) ? plainValueOf(samples) : samples;
      samples.dispose();
      return out;
    }) as F;
  }

  private shuffleList(list: unknown[], axis: AxisParam | undefined): void {
    if ((isOptions(axis) ? axis.axis : axis) ?? 0) fail(TypeError, 'only a tensor can be shuffled along another axis');
    const order = scope(() => this.permutation(list.length).toTypedArray());
    const before = Array.from(list);
    order.forEach((from, to) => (list[to] = before[from]));
  }
}

function isEmptyShape(value: unknown): boolean {
  return Array.isArray(value) && value.length === 0;
}
