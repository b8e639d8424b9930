// The distributions that random.mjs leaves out, and the functions of the global RandomState.
import { comparing, each, pair } from '../notation.mjs';

export const inputs = { die: 'nd.divide(nd.ones(6), 6)', urn: 'rng.integers(20, 80, 4)' };

const inBothClasses = (space, python) => [
  ...each('standardExponential standardCauchy bytes', 'n', space),
  ...each('standardGamma chisquare pareto weibull power rayleigh zipf', '3, n', space),
  ...each('f noncentralChisquare laplace gumbel logistic vonmises wald', '2, 3, n', space),
  ...each('geometric logseries', '0.3, n', space),
  ...each('hypergeometric', '20, 30, 5, n', space),
  ...each('hypergeometric', '200, 300, 50, n', space),
  pair(`${space}.standardT(3, n)`, `${python}.standard_t(3, n)`),
  pair(`${space}.noncentralF(2, 3, 4, n)`, `${python}.noncentral_f(2, 3, 4, n)`),
  `${space}.triangular(0, 1, 3, n)`,
  `${space}.negativeBinomial(5, 0.3, n)`,
  `${space}.dirichlet(die, height)`,
  `${space}.multinomial(20, die, height)`,
  ...each('standardNormal normal uniform exponential', '', space),
];

export const cases = [
  ...inBothClasses('rng', 'rng'),
  'rng.permuted(m, { axis: 1 })',
  'rng.multivariateHypergeometric(urn, 30, height)',

  ...inBothClasses('nd.random', 'np.random'),
  ...each('rand randn random', '', 'nd.random'),
  ...each('rand randn random randomSample standardNormal permutation', 'n', 'nd.random'),
  ...each('uniform normal lognormal gamma beta', '2, 3, n', 'nd.random'),
  ...each('exponential poisson', '3, n', 'nd.random'),
  ...each('randint randomIntegers', '0, 1000, n', 'nd.random'),
  'nd.random.randint(0, 1000)',
  'nd.random.binomial(20, 0.3, n)',
  'nd.random.choice(x, n)',
  'nd.random.shuffle(target)',
  'nd.random.multivariateNormal([0, 1], [[2, 1], [1, 3]], n)',
  comparing('nd.random.rand(3)', 'nd.random.seed(1)'),
  comparing('r[1]', 'nd.random.getState()'),
  comparing('nd.random.rand(3)', 'nd.random.setState(nd.random.getState())'),
];
