// Dtypes, layouts, domains and special values, against SciPy. accuracy.test.js holds the tails to tighter bounds.
const nd = require('ndwasm');
const special = require('ndwasm/special');
const { fromFile, grid, LAYOUTS, matchesNumpy, py, sample, samples } = require('../../oracle');

/** The ulps allowed, which are mostly for SciPy's own error, and the range of each operand. */
const ROWS = {
  erf: [4, [-5, 5]],
  erfc: [32, [-5, 5]],
  erfinv: [8, [-1, 1]],
  ndtr: [32, [-5, 5]],
  ndtri: [8, [0, 1]],
  expit: [4, [-30, 30]],
  logit: [8, [0, 1]],
  xlogy: [4, [-3, 3], [0, 9]],
  gamma: [16, [-6, 12]],
  gammaln: [16, [2.5, 60]],
  digamma: [16, [2, 60]],
  beta: [64, [0, 12], [0, 12]],
  gammainc: [256, [0, 12], [0, 12]],
  gammaincc: [256, [0, 12], [0, 12]],
  stdtr: [128, [1, 30], [-5, 5]],
  betainc: [256, [0, 12], [0, 12], [0, 1]],
};
const DTYPES = ['bool', 'uint8', 'int16', 'int32', 'int64', 'float16', 'float32', 'float64'];
const EDGES = '[0.0, -0.0, 1, -1, 2, -2, 3, -3, 0.5, -0.5, -2.5, np.inf, -np.inf, np.nan]';

/** SciPy's value in double precision, in the dtype that it would give. Its own float32 loops can lose digits. */
const inDouble = (name) =>
  `lambda *a, f=scipy.special.${name}: f(*a, dtype=float).astype(scipy.special.${name === 'logit' ? 'erf' : name}(*a).dtype)`;

for (const [name, [ulps, ...ranges]] of Object.entries(ROWS)) {
  const operands = (dtype, shape, layout) =>
    ranges.map((values, seed) => sample(dtype, shape, { values, layout, seed }));
  const options = { python: inDouble(name), ulps, widen: false, ignore: 'zeroSign' };
  const cases = [
    ...DTYPES.map((dtype) => operands(dtype, [37])),
    ...[[], [0], [1], [5000]].map((shape) => operands('float64', shape)),
    ...LAYOUTS.map((layout) => operands('float32', [3, 2, 19], layout)),
  ];
  matchesNumpy(`special.${name}`, cases, options);
  const everyMix = ranges.map((_, axis) => py(`np.array(${EDGES}).reshape(-1, *[1] * ${axis})`));
  matchesNumpy(`special.${name} at the edges of its domain`, [everyMix], options);
}

const huge = py('np.array([1e6, 1e9, 1e15, 1e300])[:, None]');
matchesNumpy(
  'special.gammainc of huge parameters',
  [
    [huge, huge],
    [huge, py('np.array([1e-300, 1, 1e308])')],
  ],
  { ulps: 16 },
);
const shape = 'np.array([1e6, 9e7, 2e8, 1e12])';
matchesNumpy(
  'special.betainc of huge parameters',
  [[py(shape), py(`3 * ${shape}`), py(`0.25 + np.array([-1, 0, 1e-5, 0.3])[:, None] / ${shape} ** 0.5`)]],
  // SciPy's own error there is up to 1e-9.
  { python: fromFile(`${__dirname}/exact.py`, 'betainc_of_huge'), ulps: 5000 },
);
matchesNumpy(
  'special.beta of large negative numbers',
  [[py('np.array([-200.5, -3.25, 500.5])[:, None]'), py('np.array([190.25, -0.25, 2])')]],
  { ulps: 1e4 },
);
matchesNumpy('special.beta of tiny numbers', grid([py('np.array([1e-310, 1e-30])')], [1e-310, 1e-25, 3.5]), {
  ulps: 64,
});
matchesNumpy('special.stdtr of nearly no freedom', [[1e-310, py('np.array([-1.0, 1])')]], { ulps: 128 });
matchesNumpy('special.ndtri of subnormal numbers', [py('np.array([5e-324, 1e-310])')], { ulps: 8 });
matchesNumpy('special.xlogy to out', [[sample('float64', [5]), 2.5, { out: py('np.zeros((2, 5))') }]], { ulps: 4 });

test('the functions fuse', () => {
  const formula = (x) => special.betainc(2, 3, special.expit(special.erf(x).multiply(4))).sum();
  const x = nd.linspace(-3, 3, 50_000);
  expect(nd.fuse(formula)(x).item()).toBe(formula(x).item());
});

test('complex numbers are a TypeError', () => {
  expect(() => special.erf({ re: 0, im: 1 })).toThrow(new TypeError('erf: not supported for complex128'));
});

matchesNumpy(
  'special.logSoftmax',
  [
    ...grid(
      samples({ dtypes: ['int32', 'float32', 'float64'], shapes: [[3, 2, 19]], layouts: LAYOUTS, values: [-40, 40] }),
      [null, 0, -1, [0, 2]],
    ),
    [py('np.array([[1000, 0, -np.inf], [np.inf, 1, 2], [np.nan, 0, 0], [-np.inf] * 3])'), 1],
  ],
  { ulps: 8, scale: 'largest' },
);
matchesNumpy('special.logSoftmax refuses', [[sample('float64', [3]), 1], [sample('float64', [0])]], { raises: true });
