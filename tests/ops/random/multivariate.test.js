const nd = require('ndwasm');
const { floats, grid, py } = require('../../oracle');
const { SIZES, BAD, NEAR_LARGEST } = require('./cases');
const { streamMatchesNumpy, legacyMatchesNumpy, bothMatchNumpy } = require('./streams');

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

/** Wishart matrices, whose singular values lie far apart or close together, and some with structure. */
const covariancesOf = (n) => [
  ...grid([0, 1, 2, 3, 4, 5], [n, 5 * n]).map(
    ([seed, width]) => `(lambda a: a @ a.T)(np.random.default_rng(${seed}).normal(size=(${n}, ${width})))`,
  ),
  `np.zeros((${n}, ${n}))`,
  `np.eye(${n}) * 1e-200`,
  `np.diag(np.arange(${n}) * 5 % 3 + 1.0)`,
  `np.diag(np.arange(${n}) + 1.0) + 0.4 * (np.eye(${n}, k=1) + np.eye(${n}, k=-1))`,
];

legacyMatchesNumpy(
  'multivariateNormal',
  [
    ...[1, 2, 3, 4, 7, 25].flatMap((n) => covariancesOf(n).map((cov) => [py(`np.zeros(${n})`), py(cov), 5])),
    ...grid([floats(MEAN)], [floats(COVARIANCE)], [null, 0, 1000, [2, 3]]),
    ...[-0.9, 0.5, 0.8].map((r) => [
      floats([1, 2]),
      floats([
        [1, r],
        [r, 1],
      ]),
      5,
    ]),
    [floats(MEAN), floats(COVARIANCE), { method: 'svd' }],
  ],
  { ulps: 1024, scale: 'largest' },
);

bothMatchNumpy(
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

const vectors = (...lists) => lists.map((list) => [floats(list), { size: 2001 }]);

bothMatchNumpy(
  'dirichlet',
  [
    ...vectors([10, 5, 3], [0.5, 1, 0.1], [7], [], [NaN, 1], [NaN, 0.01]),
    // If all are below 0.1, a Generator breaks a stick.
    ...vectors([0.05, 0.099, 0.02], [0.05], [0.05, 0.1]),
    ...grid([py('np.arange(1, 9, dtype=np.int8)[::2]')], [null, ...SIZES]),
  ],
  NEAR_LARGEST,
);
const WITH_ZEROS = vectors([0, 1, 2], [-0, 1], [0, 0], [0, 0.01, 0.02, 0, 0], [1e-200, 2e-200, 0]);
streamMatchesNumpy('dirichlet with zeros', WITH_ZEROS, NEAR_LARGEST);
legacyMatchesNumpy('dirichlet with zeros', WITH_ZEROS, BAD);
bothMatchNumpy('dirichlet of bad input', [...vectors([1, -1], [[1, 1]]), [floats([1, 1]), -1]], BAD);

const DIE = floats(Array(6).fill(1 / 6));
const ODDS = [[0.2, 0.7, 0.1], [0, 0.5, 0, 0.5, 0], [1, 0, 0], [0.5, 0.6], [1], [0.1, 0.2, 0.7, 0]];
bothMatchNumpy('multinomial', [
  ...grid([0, 1, 20, 5000, 2 ** 40], [DIE, ...ODDS.map(floats)], [{ size: 1001 }]),
  ...grid([20], [DIE], [null, ...SIZES]),
  [1000, py('np.full(100001, 1e-5)')],
]);
const BROADCAST_TRIALS = [
  [py('[[10], [200], [0]]'), py('[[0.2, 0.8], [0.9, 0.1]]')],
  [py('[10, 200]'), DIE, [3, 2]],
  [9, py('np.array([[0.2, 0.9], [0.8, 0.1]]).T'), [5, 2]],
];
streamMatchesNumpy('multinomial of parameters that broadcast', [
  ...BROADCAST_TRIALS,
  [py('[1, 2]'), DIE, 3],
  [1, floats([])],
]);
legacyMatchesNumpy('multinomial of parameters that broadcast', BROADCAST_TRIALS, BAD);
bothMatchNumpy(
  'multinomial of bad input',
  [
    [-1, DIE],
    [1, DIE, -1],
    ...[
      [0.5, 0.6, 0],
      [0.5, NaN],
      [0.5, 2],
      [-0.1, 1],
    ].map((p) => [3, floats(p)]),
  ],
  BAD,
);

const colors = (list) => py(`np.array(${JSON.stringify(list)}, dtype=int)`);
const METHODS = ['marginals', 'count'];
streamMatchesNumpy('multivariateHypergeometric', [
  ...grid([[16, 8, 4], [0, 20, 0, 8, 0], [28], [300, 500, 1, 200]].map(colors), [0, 1, 14, 15, 28], [501], METHODS),
  ...grid([colors([300, 500, 1, 200])], [700], [null, [], [2, 0], [3, 4]], METHODS),
  ...grid([[], [0, 0]].map(colors), [0], [2], METHODS),
]);
streamMatchesNumpy(
  'multivariateHypergeometric of bad input',
  [
    [colors([3, 4]), 8],
    [colors([3, 4]), -1],
    [colors([3, -1]), 1],
    [colors([[3, 4]]), 1],
    [floats([1.5]), 1],
    [colors([5e8, 5e8]), 1],
    [colors([3, 4]), 1, { method: 'urn' }],
  ],
  BAD,
);
