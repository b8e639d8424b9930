import { isOptions } from '../../core/binding';
import type { Tensor } from '../../core/tensor';
import { calling, checkOptions } from '../../runtime/failure';
import { Distributions } from './distributions';
import type { Seed } from './seed';
import { choosesPosition } from './stream';
import { objectOf, restoredState, seededState, tupleOf } from './twister-state';
import type {
  ByLengths,
  Choice,
  ChoiceOptions,
  Distribution,
  GetState,
  Integers,
  LargeIntegers,
  MultivariateNormal,
  MultivariateOptions,
  Permutation,
  SavedState,
  Shuffled,
} from './types';

const withLengths = (draw: Distribution<[]>): ByLengths =>
  ((...lengths: number[]) => (lengths.length === 0 ? draw() : draw(lengths))) as ByLengths;

/**
 * A stream of random numbers: NumPy's `RandomState`, on MT19937. It is not for cryptography. A call that throws leaves
 * the stream where it was.
 */
export class RandomState extends Distributions {
  /** @internal */
  declare protected state: Tensor<'uint32'>;

  /** The seed is a whole number below 2^32, or a list of them. Without one, it comes from `crypto.getRandomValues`. */
  constructor(seed?: Seed | null) {
    super(calling('RandomState', () => seededState(seed)));
  }

  /**
   * Starts the stream anew, from a seed such as the constructor takes.
   * @example const rs = new nd.random.RandomState(); rs.seed(0); rs.randint(10) // 5
   */
  readonly seed = (seed?: Seed | null): void => this.replace(calling('seed', () => seededState(seed)));

  /**
   * The place in the stream, for `setState`: a tuple, or with `legacy: false` an object.
   * @example new nd.random.RandomState(0).getState()[0] // 'MT19937'
   */
  readonly getState = ((legacy: boolean | { legacy?: boolean } = true) => {
    if (typeof legacy !== 'boolean') calling('getState', () => checkOptions(legacy, ['legacy']));
    const tuple = tupleOf(this.state);
    return (isOptions(legacy) ? legacy.legacy : legacy) === false ? objectOf(tuple) : tuple;
  }) as GetState;

  /**
   * Goes to a place that `getState`, or NumPy's `get_state`, has given.
   * @example const rs = new nd.random.RandomState(); rs.setState(new nd.random.RandomState(0).getState()); rs.randint(10) // 5
   */
  readonly setState = (state: SavedState): void => this.replace(calling('setState', () => restoredState(state)));

  /**
   * Uniform floats from 0 up to 1, with the lengths of the axes as arguments.
   * @example new nd.random.RandomState(0).rand().toFixed(4) // '0.5488'
   */
  readonly rand = withLengths(this.method('random.plainRandom', { name: 'rand' }));

  /**
   * Standard normal samples, with the lengths of the axes as arguments.
   * @example new nd.random.RandomState(0).randn().toFixed(4) // '1.7641'
   */
  readonly randn = withLengths(this.method('random.plainNormal', { name: 'randn' }));

  /**
   * Uniform floats from 0 up to 1.
   * @example new nd.random.RandomState(0).random().toFixed(4) // '0.5488'
   */
  readonly random = this.method<Distribution<[]>>('random.plainRandom', { name: 'random' });

  /**
   * The same as `random`.
   * @example new nd.random.RandomState(0).randomSample().toFixed(4) // '0.5488'
   */
  readonly randomSample = this.method<Distribution<[]>>('random.plainRandom', { name: 'randomSample' });

  /**
   * Normal samples with a mean of 0 and a standard deviation of 1.
   * @example new nd.random.RandomState(0).standardNormal().toFixed(4) // '1.7641'
   */
  readonly standardNormal = this.method<Distribution<[]>>('random.plainNormal', { name: 'standardNormal' });

  /**
   * Exponential samples with a mean of 1.
   * @example new nd.random.RandomState(0).standardExponential().toFixed(4) // '0.7959'
   */
  readonly standardExponential = this.method<Distribution<[]>>('random.plainExponential', {
    name: 'standardExponential',
  });

  /**
   * Gamma samples with this `shape` and a scale of 1.
   * @example new nd.random.RandomState(0).standardGamma(2).toFixed(4) // '5.1388'
   */
  readonly standardGamma = this.method<Distribution<['shape']>>('random.plainGamma', { name: 'standardGamma' });

  /**
   * Uniform integers from `low` up to `high`, or with one bound from 0 up to that.
   * @example new nd.random.RandomState(0).randint(0, 10, 4) // [5n, 0n, 3n, 3n]
   */
  readonly randint = this.method<Integers<'endpoint'>>('random.integers', { name: 'randint', parameters: 4 });

  /**
   * Uniform integers from `low` to `high`, which is included, or with one bound from 1 to that.
   * @example new nd.random.RandomState(0).randomIntegers(6) // 5
   */
  readonly randomIntegers = this.method<Distribution<['low', 'high'], 'int64'>>('random.integers', {
    name: 'randomIntegers',
    parameters: 3,
    translate: ([state, low, high = null, size]) => [state, high === null ? 1 : low, high ?? low, size, 'int64', true],
  });

  /**
   * Normal vectors, along a last axis, with this `mean` and the covariance matrix `cov`.
   * @example new nd.random.RandomState(0).multivariateNormal([0, 5], [[2, 1], [1, 2]], 100).shape // [100, 2]
   */
  readonly multivariateNormal = this.method<MultivariateNormal<Omit<MultivariateOptions, 'method'>>>(
    'random.multivariateNormal',
    { parameters: 5 },
  );

  /**
   * Items of a vector, or for a number `n`, positions from 0 up to `n`.
   * @example new nd.random.RandomState(0).choice([10, 20, 30, 40], 3) // [10, 40, 20]
   */
  readonly choice = this.method<Choice<Omit<ChoiceOptions, 'axis' | 'shuffle'>>>('random.choice', {
    parameters: 4,
    wantsPlain: choosesPosition,
  });

  /**
   * A copy that is shuffled along the first axis, or for a number `n`, the positions up to `n` in a random order.
   * @example new nd.random.RandomState(0).permutation(5) // [2, 0, 1, 3, 4]
   */
  readonly permutation = this.method<Permutation<[]>>('random.permutation', { parameters: 1 });

  /**
   * Shuffles a tensor along its first axis, or an array or a typed array, in place.
   * @example const cards = ['a', 'b', 'c']; new nd.random.RandomState(0).shuffle(cards); cards // ['c', 'b', 'a']
   */
  readonly shuffle: (x: Shuffled) => void = this.shuffler({ parameters: 1 });

  /**
   * Uniform integers from 0 to 2^63 - 1.
   * @example new nd.random.RandomState(0).tomaxint() // 5061911111874532631n
   */
  readonly tomaxint = this.method<LargeIntegers>('random.tomaxint');

  private replace(state: Tensor<'uint32'>): void {
    this.state.dispose();
    this.state = state;
  }
}
