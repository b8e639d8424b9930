// The elementwise functions, whose loops are in cpp/kernels/special.
import type * as nd from 'ndwasm';
import { binary, native, unary } from '../../internals';

const ofOne = (name: string): nd.Unary<'single'> => unary<'single'>(`special.${name}`, name);
const ofTwo = (name: string): nd.Binary<'single'> => binary<'single'>(`special.${name}`, name);

/**
 * The error function.
 * @example special.erf([0, Infinity]) // [0, 1]
 */
export const erf = ofOne('erf');

/**
 * `1 - erf(x)`, without losing the digits of a small result.
 * @example special.erfc([0, -Infinity]) // [1, 2]
 */
export const erfc = ofOne('erfc');

/**
 * The inverse of `erf`, for values from -1 to 1.
 * @example special.erfinv([0, 1]) // [0, Infinity]
 */
export const erfinv = ofOne('erfinv');

/**
 * The probability that a standard normal variable is at most `x`.
 * @example special.ndtr(0) // 0.5
 */
export const ndtr = ofOne('ndtr');

/**
 * The inverse of `ndtr`: the quantiles of the standard normal distribution.
 * @example special.ndtri(0.975).round(2) // 1.96
 */
export const ndtri = ofOne('ndtri');

/**
 * The gamma function, which is `(x - 1)!` for whole numbers.
 * @example special.gamma([1, 5]) // [1, 24]
 */
export const gamma = ofOne('gamma');

/**
 * The logarithm of `|gamma(x)|`.
 * @example special.gammaln([1, 2]) // [0, 0]
 */
export const gammaln = ofOne('gammaln');

/**
 * The derivative of `gammaln`.
 * @example special.digamma(1).round(4) // -0.5772
 */
export const digamma = ofOne('digamma');

/**
 * The beta function, `gamma(a) gamma(b) / gamma(a + b)`.
 * @example special.beta(1, 4) // 0.25
 */
export const beta = ofTwo('beta');

/**
 * The regularised lower incomplete gamma function of `a` and `x`: the distribution function of a gamma variable.
 * @example special.gammainc(2, [0, Infinity]) // [0, 1]
 */
export const gammainc = ofTwo('gammainc');

/**
 * `1 - gammainc(a, x)`, without losing the digits of a small result.
 * @example special.gammaincc(2, [0, Infinity]) // [1, 0]
 */
export const gammaincc = ofTwo('gammaincc');

/**
 * The probability that Student's variable with `df` degrees of freedom is at most `t`, as `stdtr(df, t)`.
 * @example special.stdtr(1, [0, 1]).round(6) // [0.5, 0.75]
 */
export const stdtr = ofTwo('stdtr');

/**
 * The regularised incomplete beta function: the distribution function of a beta variable.
 * @example special.betainc(1, 2, 0.5).round(6) // 0.75
 */
export const betainc = native<
  <A extends nd.TensorLike, B extends nd.TensorLike, X extends nd.TensorLike, C extends nd.DTypeLike = never>(
    a: A,
    b: B,
    x: X,
    options?: nd.ElementwiseOptions<C>,
  ) => nd.Result<'single', nd.Promoted<A, B> | nd.Promoted<A, X> | nd.Promoted<B, X>, C>
>('special.betainc', 'betainc');

/**
 * The logistic sigmoid, `1 / (1 + exp(-x))`.
 * @example special.expit([0, 1000]) // [0.5, 1]
 */
export const expit = ofOne('expit');

/**
 * The inverse of `expit`: the logarithm of the odds.
 * @example special.logit([0.5, 1]) // [0, Infinity]
 */
export const logit = ofOne('logit');

/**
 * `x log(y)`, and 0 where `x` is 0, unless `y` is NaN.
 * @example special.xlogy([0, 3], [0, 1]) // [0, 0]
 */
export const xlogy = ofTwo('xlogy');
