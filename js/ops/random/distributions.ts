import { scope } from '../../core/scope';
import { ValueError } from '../../runtime/errors';
import { calling, describe, fail } from '../../runtime/failure';
import { Stream } from './stream';
import type { Dirichlet, Distribution, Integers, Multinomial } from './types';

/** The methods that `Generator` and `RandomState` have in common. Each class has its own streams. */
export abstract class Distributions extends Stream {
  /**
   * Uniform floats from `low` (0) up to `high` (1).
   * @example nd.random.defaultRng(42).uniform(0, 100).toFixed(4) // '77.3956'
   */
  readonly uniform = this.method<Distribution<['low', 'high']>>('random.uniform');

  /**
   * Normal samples with the mean `loc` (0) and the standard deviation `scale` (1).
   * @example nd.random.defaultRng(42).normal(100, 10).toFixed(4) // '103.0472'
   */
  readonly normal = this.method<Distribution<['loc', 'scale']>>('random.normal');

  /**
   * Samples whose logarithms are normal, with this `mean` (0) and the standard deviation `sigma` (1).
   * @example nd.random.defaultRng(42).lognormal().toFixed(4) // '1.3562'
   */
  readonly lognormal = this.method<Distribution<['mean', 'sigma']>>('random.lognormal');

  /**
   * Exponential samples with the mean `scale` (1).
   * @example nd.random.defaultRng(42).exponential().toFixed(4) // '2.4042'
   */
  readonly exponential = this.method<Distribution<['scale']>>('random.exponential');

  /**
   * Gamma samples with this `shape` and `scale` (1).
   * @example nd.random.defaultRng(42).gamma(2).toFixed(4) // '2.0918'
   */
  readonly gamma = this.method<Distribution<['shape', 'scale']>>('random.gamma');

  /**
   * Beta samples, with positive `a` and `b`.
   * @example nd.random.defaultRng(42).beta(2, 2).toFixed(4) // '0.4245'
   */
  readonly beta = this.method<Distribution<['a', 'b']>>('random.beta');

  /**
   * Chi-square samples with `df` degrees of freedom.
   * @example nd.random.defaultRng(42).chisquare(3).toFixed(4) // '3.0554'
   */
  readonly chisquare = this.method<Distribution<['df']>>('random.chisquare');

  /**
   * Chi-square samples with `df` degrees of freedom and the noncentrality `nonc`.
   * @example nd.random.defaultRng(42).noncentralChisquare(3, 20).toFixed(4) // '16.5881'
   */
  readonly noncentralChisquare = this.method<Distribution<['df', 'nonc']>>('random.noncentralChisquare');

  /**
   * Samples of Fisher's F, with these degrees of freedom in the numerator and the denominator.
   * @example nd.random.defaultRng(42).f(3, 20).toFixed(4) // '0.8353'
   */
  readonly f = this.method<Distribution<['dfnum', 'dfden']>>('random.f');

  /**
   * Samples of Fisher's F whose numerator has the noncentrality `nonc`.
   * @example nd.random.defaultRng(42).noncentralF(3, 20, 2).toFixed(4) // '1.3529'
   */
  readonly noncentralF = this.method<Distribution<['dfnum', 'dfden', 'nonc']>>('random.noncentralF');

  /**
   * Samples of Student's t with `df` degrees of freedom.
   * @example nd.random.defaultRng(42).standardT(10).toFixed(4) // '0.4100'
   */
  readonly standardT = this.method<Distribution<['df']>>('random.standardT');

  /**
   * Cauchy samples with a median of 0 and a scale of 1.
   * @example nd.random.defaultRng(42).standardCauchy().toFixed(4) // '-0.2930'
   */
  readonly standardCauchy = this.method<Distribution<[]>>('random.standardCauchy');

  /**
   * Pareto samples of the second kind (Lomax), which start at 0, with the shape `a`.
   * @example nd.random.defaultRng(42).pareto(3).toFixed(4) // '1.2287'
   */
  readonly pareto = this.method<Distribution<['a']>>('random.pareto');

  /**
   * Weibull samples with the shape `a` and a scale of 1.
   * @example nd.random.defaultRng(42).weibull(5).toFixed(4) // '1.1918'
   */
  readonly weibull = this.method<Distribution<['a']>>('random.weibull');

  /**
   * Samples from 0 to 1 whose density is proportional to `x ** (a - 1)`.
   * @example nd.random.defaultRng(42).power(5).toFixed(4) // '0.9812'
   */
  readonly power = this.method<Distribution<['a']>>('random.power');

  /**
   * Rayleigh samples with the mode `scale` (1).
   * @example nd.random.defaultRng(42).rayleigh(3).toFixed(4) // '6.5784'
   */
  readonly rayleigh = this.method<Distribution<['scale']>>('random.rayleigh');

  /**
   * Laplace, or double exponential, samples with the centre `loc` (0) and this `scale` (1).
   * @example nd.random.defaultRng(42).laplace().toFixed(4) // '0.7939'
   */
  readonly laplace = this.method<Distribution<['loc', 'scale']>>('random.laplace');

  /**
   * Gumbel samples with the mode `loc` (0) and this `scale` (1).
   * @example nd.random.defaultRng(42).gumbel().toFixed(4) // '-0.3968'
   */
  readonly gumbel = this.method<Distribution<['loc', 'scale']>>('random.gumbel');

  /**
   * Logistic samples with the centre `loc` (0) and this `scale` (1).
   * @example nd.random.defaultRng(42).logistic().toFixed(4) // '1.2308'
   */
  readonly logistic = this.method<Distribution<['loc', 'scale']>>('random.logistic');

  /**
   * Samples from `left` to `right` whose density is a triangle with its peak at `mode`.
   * @example nd.random.defaultRng(42).triangular(-3, 0, 8).toFixed(4) // '3.5400'
   */
  readonly triangular = this.method<Distribution<['left', 'mode', 'right']>>('random.triangular');

  /**
   * Von Mises angles from -π to π, with the mode `mu` and the concentration `kappa`.
   * @example nd.random.defaultRng(42).vonmises(0, 4).toFixed(4) // '-0.1017'
   */
  readonly vonmises = this.method<Distribution<['mu', 'kappa']>>('random.vonmises');

  /**
   * Wald, or inverse Gaussian, samples with this `mean` and `scale`.
   * @example nd.random.defaultRng(42).wald(3, 2).toFixed(4) // '2.0700'
   */
  readonly wald = this.method<Distribution<['mean', 'scale']>>('random.wald');

  /**
   * The successes in `n` trials that each have the chance `p`.
   * @example nd.random.defaultRng(42).binomial(10, 0.5) // 6
   */
  readonly binomial = this.method<Distribution<['n', 'p'], 'int64'>>('random.binomial');

  /**
   * The failures before the `n`th success, in trials that each have the chance `p`.
   * @example nd.random.defaultRng(42).negativeBinomial(5, 0.25) // 21
   */
  readonly negativeBinomial = this.method<Distribution<['n', 'p'], 'int64'>>('random.negativeBinomial');

  /**
   * The trials up to and including the first success, if each has the chance `p`.
   * @example nd.random.defaultRng(42).geometric(0.1) // 23
   */
  readonly geometric = this.method<Distribution<['p'], 'int64'>>('random.geometric');

  /**
   * The good items among `nsample` that are taken from `ngood` good and `nbad` bad ones, without replacement.
   * @example nd.random.defaultRng(42).hypergeometric(20, 30, 12) // 5
   */
  readonly hypergeometric = this.method<Distribution<['ngood', 'nbad', 'nsample'], 'int64'>>('random.hypergeometric');

  /**
   * Poisson counts with the mean `lam` (1).
   * @example nd.random.defaultRng(42).poisson(5) // 8
   */
  readonly poisson = this.method<Distribution<['lam'], 'int64'>>('random.poisson');

  /**
   * Counts from 1 on, where the chance of `k` is proportional to `p ** k / k`.
   * @example nd.random.defaultRng(42).logseries(0.99) // 2
   */
  readonly logseries = this.method<Distribution<['p'], 'int64'>>('random.logseries');

  /**
   * Counts from 1 on, where the chance of `k` is proportional to `k ** -a`.
   * @example nd.random.defaultRng(42).zipf(1.5) // 19
   */
  readonly zipf = this.method<Distribution<['a'], 'int64'>>('random.zipf');

  /**
   * Vectors of shares that add up to 1, along a last axis, with the concentrations `alpha`.
   * @example nd.random.defaultRng(42).dirichlet([10, 5, 3], 20).shape // [20, 3]
   */
  readonly dirichlet = this.method<Dirichlet>('random.dirichlet');

  /**
   * How often each outcome comes up in `n` trials with the chances `pvals`, along a last axis.
   * @example nd.random.defaultRng(42).multinomial(20, [0.5, 0.25, 0.25]) // [12n, 4n, 4n]
   */
  readonly multinomial = this.method<Multinomial>('random.multinomial');

  /**
   * Random bytes. They are not for cryptography.
   * @example nd.random.defaultRng(42).bytes(3) // [136, 38, 217]
   */
  readonly bytes = (length: number): Uint8Array =>
    calling('bytes', () => {
      if (!Number.isInteger(length)) fail(TypeError, `length must be an integer, got ${describe(length)}`);
      if (length < 0) fail(ValueError, `length must not be negative, got ${length}`);
      // NumPy draws a word even for no bytes.
      const count = Math.ceil(length / 4) || 1;
      const integers = this.method<Integers>('random.integers');
      return scope(() =>
        integers(0, 2 ** 32, count, 'uint32')
          .view('uint8')
          .get(`:${length}`)
          .tobytes(),
      );
    });
}
