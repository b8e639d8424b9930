const nd = require('ndwasm');
const { floats, grid } = require('../../oracle');
const { streamMatchesNumpy } = require('./streams');

const MEAN = [1, -2, 30];
const COVARIANCE = [
  [4, 1.2, -0.5],
  [1.2, 1, 0.1],
  [-0.5, 0.1, 2],
];
const INDEFINITE = [
  [1, 2],
  [2, 1],
];

streamMatchesNumpy(
  'multivariateNormal by Cholesky',
  grid([floats(MEAN)], [floats(COVARIANCE)], [null, 0, 1000, [2, 3]], [{ method: 'cholesky' }]),
  { ulps: 256, scale: 'largest' },
);

streamMatchesNumpy(
  'multivariateNormal of bad input',
  [
    [[0, 0], COVARIANCE, {}],
    [[MEAN], COVARIANCE, {}],
    [MEAN, MEAN, {}],
    [MEAN, COVARIANCE, { method: 'qr' }],
    [MEAN, COVARIANCE, { checkValid: 'maybe' }],
    [MEAN, COVARIANCE, { size: -1 }],
    [[0, 0], INDEFINITE, { checkValid: 'raise' }],
    [[0, 0], INDEFINITE, { checkValid: 'raise', method: 'eigh' }],
    [[0, 0], INDEFINITE, { method: 'cholesky' }],
  ].map(([mean, cov, options]) => [floats(mean), floats(cov), options]),
  { raises: true },
);

/** The Kolmogorov-Smirnov distance of samples from a distribution function, times the root of their number. */
function scaledDistance(samples, cdf) {
  const levels = samples.toTypedArray().sort().map(cdf);
  const n = levels.length;
  return Math.sqrt(n) * levels.reduce((most, level, i) => Math.max(most, level - i / n, (i + 1) / n - level), 0);
}

/** A right distribution stays below this 999 times in 1000. */
const CRITICAL_DISTANCE = 1.95;

describe.each(['svd', 'eigh'])('multivariateNormal by %s', (method) => {
  test('fits its distribution', () => {
    const samples = nd.random.defaultRng(11).multivariateNormal(MEAN, COVARIANCE, { size: 40000, method });
    const white = nd.linalg.solve(nd.linalg.cholesky(COVARIANCE), samples.subtract(MEAN).T);
    // Two independent standard normals have a uniform angle, and half their squared length is exponential.
    for (const pair of ['0:2', '1:3', '::2']) {
      const [x, y] = white.get(pair);
      expect(scaledDistance(nd.arctan2(y, x), (angle) => 0.5 + angle / (2 * Math.PI))).toBeLessThan(CRITICAL_DISTANCE);
      expect(scaledDistance(nd.hypot(x, y), (r) => 1 - Math.exp(-(r * r) / 2))).toBeLessThan(CRITICAL_DISTANCE);
    }
  });

  test('takes one normal for each element, as NumPy does', () => {
    const [rng, twin] = [4, 4].map((seed) => nd.random.defaultRng(seed));
    rng.multivariateNormal(MEAN, COVARIANCE, { size: 7, method });
    twin.standardNormal(21);
    expect(rng.random()).toBe(twin.random());
  });

  test('keeps to the line of a singular covariance', () => {
    const [x, y] = nd.random.defaultRng(4).multivariateNormal([0, 0], nd.outer([1, 2], [1, 2]), { size: 99, method }).T;
    expect(nd.allclose(y, x.multiply(2), { atol: 1e-6 })).toBe(true);
    expect(x.std().item()).toBeGreaterThan(0.5);
  });

  test('refuses what is no covariance, unless told to ignore that', () => {
    const rng = nd.random.defaultRng(4);
    for (const cov of [INDEFINITE, nd.triu(INDEFINITE), nd.full([2, 2], NaN)]) {
      expect(() => rng.multivariateNormal([0, 0], cov, { method })).toThrow(nd.ValueError);
    }
    expect(rng.multivariateNormal([0, 0], INDEFINITE, { method, checkValid: 'ignore' }).shape).toEqual([2]);
  });
});
