// The functions of `np.random`, which are the methods of one hidden RandomState.
import { calling } from '../../runtime/failure';
import { RandomState } from './random-state';
import type { Seed } from './seed';

type Methods = Record<keyof RandomState, (...args: unknown[]) => unknown>;

let state: RandomState | undefined;

function onGlobalState<Name extends keyof RandomState>(name: Name): RandomState[Name] {
  let method: Methods[Name] | undefined;
  const call = (...args: unknown[]): unknown =>
    (method ??= ((state ??= new RandomState()) as unknown as Methods)[name])(...args);
  return call as RandomState[Name];
}

/**
 * Starts the global stream anew, from a whole number below 2^32 or a list of them. Until this is called, or without a
 * seed, the stream starts from `crypto.getRandomValues`.
 * @example nd.random.seed(42); nd.random.rand() // 0.3745401188473625
 */
export function seed(seed?: Seed | null): void {
  if (state !== undefined) state.seed(seed);
  else state = calling('seed', () => new RandomState(seed));
}

/**
 * The place in the global stream, for `setState`: a tuple, or with `legacy: false` an object.
 * @example nd.random.getState()[0] // 'MT19937'
 */
export const getState = onGlobalState('getState');

/**
 * Takes the global stream to a place that `getState`, or NumPy's `get_state`, has given.
 * @example nd.random.setState(new nd.random.RandomState(0).getState()); nd.random.randint(10) // 5
 */
export const setState = onGlobalState('setState');

/**
 * Uniform floats from 0 up to 1, with the lengths of the axes as arguments.
 * @example nd.random.seed(0); nd.random.rand().toFixed(4) // '0.5488'
 */
export const rand = onGlobalState('rand');

/**
 * Standard normal samples, with the lengths of the axes as arguments.
 * @example nd.random.seed(0); nd.random.randn().toFixed(4) // '1.7641'
 */
export const randn = onGlobalState('randn');

/**
 * Uniform floats from 0 up to 1.
 * @example nd.random.seed(0); nd.random.random().toFixed(4) // '0.5488'
 */
export const random = onGlobalState('random');

/**
 * The same as `random`.
 * @example nd.random.seed(0); nd.random.randomSample().toFixed(4) // '0.5488'
 */
export const randomSample = onGlobalState('randomSample');

/**
 * Normal samples with a mean of 0 and a standard deviation of 1.
 * @example nd.random.seed(0); nd.random.standardNormal().toFixed(4) // '1.7641'
 */
export const standardNormal = onGlobalState('standardNormal');

/**
 * Exponential samples with a mean of 1.
 * @example nd.random.seed(0); nd.random.standardExponential().toFixed(4) // '0.7959'
 */
export const standardExponential = onGlobalState('standardExponential');

/**
 * Gamma samples with this `shape` and a scale of 1.
 * @example nd.random.seed(0); nd.random.standardGamma(2).toFixed(4) // '5.1388'
 */
export const standardGamma = onGlobalState('standardGamma');

/**
 * Uniform integers from `low` up to `high`, or with one bound from 0 up to that.
 * @example nd.random.seed(0); nd.random.randint(0, 10, 4) // [5n, 0n, 3n, 3n]
 */
export const randint = onGlobalState('randint');

/**
 * Uniform integers from `low` to `high`, which is included, or with one bound from 1 to that.
 * @example nd.random.seed(0); nd.random.randomIntegers(6) // 5
 */
export const randomIntegers = onGlobalState('randomIntegers');

/**
 * Normal vectors, along a last axis, with this `mean` and the covariance matrix `cov`.
 * @example nd.random.seed(0); nd.random.multivariateNormal([0, 5], [[2, 1], [1, 2]], 100).shape // [100, 2]
 */
export const multivariateNormal = onGlobalState('multivariateNormal');

/**
 * Items of a vector, or for a number `n`, positions from 0 up to `n`.
 * @example nd.random.seed(0); nd.random.choice([10, 20, 30, 40], 3) // [10, 40, 20]
 */
export const choice = onGlobalState('choice');

/**
 * A copy that is shuffled along the first axis, or for a number `n`, the positions up to `n` in a random order.
 * @example nd.random.seed(0); nd.random.permutation(5) // [2, 0, 1, 3, 4]
 */
export const permutation = onGlobalState('permutation');

/** The same as `random`. */
export const ranf = randomSample;

/** The same as `random`. */
export const sample = randomSample;

/**
 * Shuffles a tensor along its first axis, or an array or a typed array, in place.
 * @example const cards = ['a', 'b', 'c']; nd.random.seed(0); nd.random.shuffle(cards); cards // ['c', 'b', 'a']
 */
export const shuffle = onGlobalState('shuffle');

/**
 * Uniform floats from `low` (0) up to `high` (1).
 * @example nd.random.seed(0); nd.random.uniform(0, 100).toFixed(4) // '54.8814'
 */
export const uniform = onGlobalState('uniform');

/**
 * Normal samples with the mean `loc` (0) and the standard deviation `scale` (1).
 * @example nd.random.seed(0); nd.random.normal(100, 10).toFixed(4) // '117.6405'
 */
export const normal = onGlobalState('normal');

/**
 * Samples whose logarithms are normal, with this `mean` (0) and the standard deviation `sigma` (1).
 * @example nd.random.seed(0); nd.random.lognormal().toFixed(4) // '5.8360'
 */
export const lognormal = onGlobalState('lognormal');

/**
 * Exponential samples with the mean `scale` (1).
 * @example nd.random.seed(0); nd.random.exponential().toFixed(4) // '0.7959'
 */
export const exponential = onGlobalState('exponential');

/**
 * Gamma samples with this `shape` and `scale` (1).
 * @example nd.random.seed(0); nd.random.gamma(2).toFixed(4) // '5.1388'
 */
export const gamma = onGlobalState('gamma');

/**
 * Beta samples, with positive `a` and `b`.
 * @example nd.random.seed(0); nd.random.beta(2, 2).toFixed(4) // '0.6966'
 */
export const beta = onGlobalState('beta');

/**
 * Chi-square samples with `df` degrees of freedom.
 * @example nd.random.seed(0); nd.random.chisquare(3).toFixed(4) // '8.5952'
 */
export const chisquare = onGlobalState('chisquare');

/**
 * Chi-square samples with `df` degrees of freedom and the noncentrality `nonc`.
 * @example nd.random.seed(0); nd.random.noncentralChisquare(3, 20).toFixed(4) // '28.7747'
 */
export const noncentralChisquare = onGlobalState('noncentralChisquare');

/**
 * Samples of Fisher's F, with these degrees of freedom in the numerator and the denominator.
 * @example nd.random.seed(0); nd.random.f(3, 20).toFixed(4) // '2.6129'
 */
export const f = onGlobalState('f');

/**
 * Samples of Fisher's F whose numerator has the noncentrality `nonc`.
 * @example nd.random.seed(0); nd.random.noncentralF(3, 20, 2).toFixed(4) // '1.3555'
 */
export const noncentralF = onGlobalState('noncentralF');

/**
 * Samples of Student's t with `df` degrees of freedom.
 * @example nd.random.seed(0); nd.random.standardT(10).toFixed(4) // '1.6690'
 */
export const standardT = onGlobalState('standardT');

/**
 * Cauchy samples with a median of 0 and a scale of 1.
 * @example nd.random.seed(0); nd.random.standardCauchy().toFixed(4) // '4.4084'
 */
export const standardCauchy = onGlobalState('standardCauchy');

/**
 * Pareto samples of the second kind (Lomax), which start at 0, with the shape `a`.
 * @example nd.random.seed(0); nd.random.pareto(3).toFixed(4) // '0.3038'
 */
export const pareto = onGlobalState('pareto');

/**
 * Weibull samples with the shape `a` and a scale of 1.
 * @example nd.random.seed(0); nd.random.weibull(5).toFixed(4) // '0.9554'
 */
export const weibull = onGlobalState('weibull');

/**
 * Samples from 0 to 1 whose density is proportional to `x ** (a - 1)`.
 * @example nd.random.seed(0); nd.random.power(5).toFixed(4) // '0.8869'
 */
export const power = onGlobalState('power');

/**
 * Rayleigh samples with the mode `scale` (1).
 * @example nd.random.seed(0); nd.random.rayleigh(3).toFixed(4) // '3.7849'
 */
export const rayleigh = onGlobalState('rayleigh');

/**
 * Laplace, or double exponential, samples with the centre `loc` (0) and this `scale` (1).
 * @example nd.random.seed(0); nd.random.laplace().toFixed(4) // '0.1027'
 */
export const laplace = onGlobalState('laplace');

/**
 * Gumbel samples with the mode `loc` (0) and this `scale` (1).
 * @example nd.random.seed(0); nd.random.gumbel().toFixed(4) // '0.2283'
 */
export const gumbel = onGlobalState('gumbel');

/**
 * Logistic samples with the centre `loc` (0) and this `scale` (1).
 * @example nd.random.seed(0); nd.random.logistic().toFixed(4) // '0.1959'
 */
export const logistic = onGlobalState('logistic');

/**
 * Samples from `left` to `right` whose density is a triangle with its peak at `mode`.
 * @example nd.random.seed(0); nd.random.triangular(-3, 0, 8).toFixed(4) // '1.6989'
 */
export const triangular = onGlobalState('triangular');

/**
 * Von Mises angles from -π to π, with the mode `mu` and the concentration `kappa`.
 * @example nd.random.seed(0); nd.random.vonmises(0, 4).toFixed(4) // '0.5664'
 */
export const vonmises = onGlobalState('vonmises');

/**
 * Wald, or inverse Gaussian, samples with this `mean` and `scale`.
 * @example nd.random.seed(0); nd.random.wald(3, 2).toFixed(4) // '0.4605'
 */
export const wald = onGlobalState('wald');

/**
 * The successes in `n` trials that each have the chance `p`.
 * @example nd.random.seed(0); nd.random.binomial(10, 0.5) // 5
 */
export const binomial = onGlobalState('binomial');

/**
 * The failures before the `n`th success, in trials that each have the chance `p`.
 * @example nd.random.seed(0); nd.random.negativeBinomial(5, 0.25) // 29
 */
export const negativeBinomial = onGlobalState('negativeBinomial');

/**
 * The trials up to and including the first success, if each has the chance `p`.
 * @example nd.random.seed(0); nd.random.geometric(0.1) // 8
 */
export const geometric = onGlobalState('geometric');

/**
 * The good items among `nsample` that are taken from `ngood` good and `nbad` bad ones, without replacement.
 * @example nd.random.seed(0); nd.random.hypergeometric(20, 30, 12) // 6
 */
export const hypergeometric = onGlobalState('hypergeometric');

/**
 * Poisson counts with the mean `lam` (1).
 * @example nd.random.seed(0); nd.random.poisson(5) // 9
 */
export const poisson = onGlobalState('poisson');

/**
 * Counts from 1 on, where the chance of `k` is proportional to `p ** k / k`.
 * @example nd.random.seed(0); nd.random.logseries(0.99) // 16
 */
export const logseries = onGlobalState('logseries');

/**
 * Counts from 1 on, where the chance of `k` is proportional to `k ** -a`.
 * @example nd.random.seed(0); nd.random.zipf(1.5) // 6
 */
export const zipf = onGlobalState('zipf');

/**
 * Vectors of shares that add up to 1, along a last axis, with the concentrations `alpha`.
 * @example nd.random.dirichlet([10, 5, 3], 20).shape // [20, 3]
 */
export const dirichlet = onGlobalState('dirichlet');

/**
 * How often each outcome comes up in `n` trials with the chances `pvals`, along a last axis.
 * @example nd.random.seed(0); nd.random.multinomial(20, [0.5, 0.25, 0.25]) // [10n, 6n, 4n]
 */
export const multinomial = onGlobalState('multinomial');

/**
 * Random bytes. They are not for cryptography.
 * @example nd.random.seed(0); nd.random.bytes(3) // [172, 10, 127]
 */
export const bytes = onGlobalState('bytes');
