const nd = require('ndwasm');
const { sample, py, floats, grid, INTEGERS, LAYOUTS } = require('../../oracle');
const { streamMatchesNumpy } = require('./streams');

const MANY = { size: 50000 };
const SIZES = [1, 7, [], [0], [2, 0, 3], [3, 4]].map((size) => ({ size }));
const positive = (shape, options) => sample('float64', shape, { values: [0.1, 4], ...options });
const withMany = (...parameters) => parameters.map((values) => [values, MANY].flat());
const BAD = { raises: true };

/** Two parameters that broadcast, as views and of other dtypes. */
const BROADCASTS = [
  ...LAYOUTS.map((layout) => [positive([3, 4], { layout }), 5]),
  [positive([3, 1]), sample('int8', [4], { values: [5, 9] })],
  [sample('float32', [4], { values: [1, 2] }), sample('float16', [], { values: [3, 4] }), { size: [2, 4] }],
  ...grid([1], [2], SIZES),
];
const BAD_SHAPES = [
  [positive([3]), floats([5, 6])],
  [positive([3]), 5, { size: 4 }],
  [positive([3, 1]), 5, { size: 3 }],
  [1, 2, { size: -1 }],
  [1, 2, { size: [2, -5] }],
  [1, 2, { size: 2.5 }],
  [{ re: 1, im: 1 }, 2],
];

// The layers of the ziggurats are computed, and differ from NumPy's tables in their last digits.
const NEAR = { ulps: 256 };
const NEAR_LARGEST = { ulps: 256, scale: 'largest' };

const STANDARD_CASES = [
  ...grid([...SIZES, MANY, { size: 200001 }], ['float32', 'float64']).map(([size, dtype]) => [{ ...size, dtype }]),
  [5, 'float32'],
  [{ dtype: 'int32' }],
  [{ dtype: 'float16' }],
  [{ size: 3, out: sample('float64', [4]) }],
  [{ out: sample('float32', [4]) }],
];
streamMatchesNumpy('random', [[], ...STANDARD_CASES]);
streamMatchesNumpy(
  'standardNormal',
  STANDARD_CASES.filter(([{ dtype }]) => dtype === 'float64'),
  NEAR,
);
streamMatchesNumpy(
  'standardNormal of float32',
  STANDARD_CASES.filter(([{ dtype }]) => dtype !== 'float64'),
  { ulps: 1 },
);

test.each(['random', 'standardNormal'])('%s fills out in the order of its memory, and returns it', (method) => {
  const expected = nd.random.defaultRng(1)[method]([3, 4]);
  const out = nd.zeros([3, 4]);
  for (const view of [out, out.T]) {
    out.set('...', 0);
    expect(nd.random.defaultRng(1)[method]({ out: view })).toBe(view);
    expect(out.tolist()).toEqual(expected.tolist());
  }
});

streamMatchesNumpy('uniform', [
  [],
  [-1, 1],
  [3, 3, 2],
  [{ high: 9, size: 2 }],
  ...withMany([-2.5, 1e9]),
  ...BROADCASTS,
]);
streamMatchesNumpy('uniform of bad input', [[2, 1], [0, Infinity], [NaN], [-1e308, 1e308], ...BAD_SHAPES], BAD);

streamMatchesNumpy('normal', [...withMany([3, 0.5], [-1, 0], [NaN, 1], [0, NaN]), ...BROADCASTS], NEAR_LARGEST);
streamMatchesNumpy('lognormal', [[{ size: 9 }], ...withMany([0.5, 0.25]), ...BROADCASTS], { ulps: 1024 });
streamMatchesNumpy('exponential', [[{ size: 9 }], ...withMany(1, 0, 2.5, NaN), [positive([3, 2])]], NEAR);
streamMatchesNumpy('exponential of bad input', [[-1], [floats([1, -0])], [positive([3]), 2]], BAD);
streamMatchesNumpy('gamma', [...withMany(1.01, [2.5, 3], 1e6, Infinity, NaN), ...BROADCASTS], NEAR_LARGEST);
// With small shapes most samples are far below the largest, so each is compared at its own size.
streamMatchesNumpy('gamma of a small shape', withMany(0, 0.001, 0.01, 0.5, 1), NEAR);
streamMatchesNumpy('beta of small shapes', withMany([0.01, 0.5], [0.01, 3], [0.5, 0.5]), NEAR);
streamMatchesNumpy(
  'beta',
  [...withMany([0.5, 0.5], [1, 1], [0.001, 0.002], [1e-200, 2e-200], [0.5, 3], [2, 5], [NaN, 1]), ...BROADCASTS],
  NEAR_LARGEST,
);
for (const method of ['normal', 'lognormal', 'gamma', 'beta']) {
  streamMatchesNumpy(`${method} of bad input`, [[1, -1], [1, floats([1, -2])], ...BAD_SHAPES], BAD);
}
streamMatchesNumpy('gamma of a negative shape', [[-1]], BAD);
streamMatchesNumpy(
  'beta of zero',
  [
    [0, 1],
    [1, 0],
  ],
  BAD,
);

streamMatchesNumpy('binomial', [
  ...withMany(...grid([0, 1, 10, 60, 61, 200, 5000, 1e7, 2 ** 40], [0, 0.003, 0.3, 0.5, 0.9, 1])),
  [sample('int32', [40, 1], { values: [0, 300] }), sample('float64', [50], { values: [0, 1] })],
  [9, 0.5],
  ...grid([9], [0.5], SIZES),
]);
streamMatchesNumpy(
  'binomial of bad input',
  [
    [-1, 0.5],
    [3, -0.1],
    [3, 1.1],
    [3, NaN],
    [py('[1, -1]'), 0.5],
  ],
  BAD,
);

streamMatchesNumpy('poisson', [
  ...withMany(0, 0.1, 3, 9.99, 10, 47.5, 1e4, 1e8),
  [sample('float64', [40, 50], { values: [0, 30] })],
  [],
  [1e18],
  ...grid([2], SIZES),
]);
streamMatchesNumpy('poisson of bad input', [[-1], [NaN], [Infinity], [1e19], [floats([1, -1])]], BAD);

const rangeOf = (dtype) => [nd.iinfo(dtype).min, nd.iinfo(dtype).max].map(BigInt);
streamMatchesNumpy('integers', [
  ...[...INTEGERS, 'bool'].flatMap((dtype) => {
    const [min, max] = rangeOf(dtype);
    const bounds = [
      [min, max],
      [min, max - 1n],
      [max, max],
      [0, 1],
      [0, 5],
      [max / 3n, max],
      [min - 1n, 0],
      [0, max + 1n],
    ];
    return [
      ...bounds.map(([low, high]) => [low, high, { size: 1001, dtype, endpoint: true }]),
      [min, max + 1n, { size: 9, dtype }],
      [py('[[0], [1]]'), sample(dtype, [33], { values: [1, 100] }), { dtype, endpoint: true }],
    ];
  }),
  ...[2 ** 32 - 1, 2 ** 32, 2 ** 32 + 1, 3 * 2 ** 30, 3n * 2n ** 61n].map((high) => [high, { size: 1001 }]),
  [py('[1, 2**20, 2**40, 2**32, 7]'), { size: [3, 5] }],
  ...grid([-3], [4], SIZES),
  [0, 0, 0],
]);
streamMatchesNumpy('integers, one at a time', [[6], [-3, 4], [2n ** 62n], [2, { dtype: 'bool' }]], {
  python: 'lambda result: result.item()',
});
streamMatchesNumpy(
  'integers of bad input',
  [[0], [3, 3], [4, 3, { endpoint: true }], [py('[1, 5]'), 3], [NaN], [5, { dtype: 'float32' }], [5, { size: -1 }]],
  BAD,
);

test('a count or a bound that is not whole is refused, where NumPy would cut it', () => {
  const rng = nd.random.defaultRng(0);
  expect(() => rng.integers(2.5)).toThrow('integers: high must be a whole number, got 2.5');
  expect(() => rng.binomial(2.5, 0.5)).toThrow(nd.ValueError);
  expect(() => rng.binomial(2n ** 53n + 1n, 0.5)).toThrow(nd.ValueError);
});
