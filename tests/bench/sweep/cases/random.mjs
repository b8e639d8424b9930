import { comparing, each } from '../notation.mjs';

export const cases = [
  comparing('r.random(3)', 'nd.random.defaultRng(1)'),
  comparing('r[1].random(3)', 'rng.spawn(2)'),
  'rng.random()',
  ...each('random standardNormal permutation', 'n', 'rng'),
  ...each('uniform normal lognormal gamma beta', '2, 3, n', 'rng'),
  ...each('exponential poisson', '3, n', 'rng'),
  'rng.integers(0, 1000, n)',
  'rng.binomial(20, 0.3, n)',
  'rng.choice(x, n)',
  'rng.shuffle(target)',
  "rng.multivariateNormal([0, 1], [[2, 1], [1, 2]], n, { method: 'cholesky' })",
];
