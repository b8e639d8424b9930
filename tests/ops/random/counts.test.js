const nd = require('ndwasm');
const { sample, py, floats, grid } = require('../../oracle');
const { SIZES, BAD, positive, withMany, sampled } = require('./cases');
const { streamMatchesNumpy, bothMatchNumpy } = require('./streams');

bothMatchNumpy('binomial', [
  ...withMany(...grid([0, 1, 10, 60, 61, 200, 5000, 1e7, 2 ** 40], [0, 0.003, 0.3, 0.5, 0.9, 1])),
  [sample('int32', [40, 1], { values: [0, 300] }), sample('float64', [50], { values: [0, 1] })],
  [9, 0.5],
  ...grid([9], [0.5], SIZES),
]);
bothMatchNumpy(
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

bothMatchNumpy('poisson', [
  ...withMany(0, 0.1, 3, 9.99, 10, 47.5, 1e4, 1e8),
  [sample('float64', [40, 50], { values: [0, 30] })],
  [],
  [1e18],
  ...grid([2], SIZES),
]);
bothMatchNumpy('poisson of bad input', [[-1], [NaN], [Infinity], [1e19], [floats([1, -1])]], BAD);

const chances = (shape) => sample('float64', shape, { values: [0.05, 0.95] });
const counts = (shape, values) => sample('int32', shape, { values });

bothMatchNumpy('negativeBinomial', [
  ...sampled(...grid([0.5, 1, 5, 1000], [0.01, 0.5, 1])),
  [positive([30, 1]), chances([20])],
]);
bothMatchNumpy(
  'negativeBinomial of bad input',
  [
    [0, 0.5],
    [1, -0.1],
    [1, 1.1],
    [1, NaN],
  ],
  BAD,
);
const OVERFLOWING = [
  [1, 0],
  [NaN, 0.5],
  [Infinity, 0.5],
  [1e18, 0.01],
];
streamMatchesNumpy('negativeBinomial beyond an int64', OVERFLOWING, BAD);

bothMatchNumpy('geometric', [...sampled(1e-6, 0.1, 0.333, 1 / 3, 0.5, 1), [chances([30, 20])], ...grid([0.5], SIZES)]);
streamMatchesNumpy('geometric beyond an int64', sampled(1e-30));
bothMatchNumpy('geometric of bad input', [0, -0.1, 1.1, NaN, floats([0.5, 0])], BAD);

bothMatchNumpy('logseries', [...sampled(0, 0.1, 0.6, 0.99, 1 - 1e-6), [chances([30, 20])]]);
bothMatchNumpy('logseries of bad input', [1, -0.1, NaN, floats([0.5, 1])], BAD);

bothMatchNumpy('zipf', [...sampled(1.5, 2, 4.5, 100, 1024), [sample('float64', [30, 20], { values: [1.5, 4] })]]);
bothMatchNumpy('zipf close to 1', [
  [1.001, { size: 100 }],
  [1.1, { size: 100 }],
]);
streamMatchesNumpy('zipf of a large exponent', sampled(1025, Infinity));
bothMatchNumpy('zipf of bad input', [1, 0, NaN, floats([2, 1])], BAD);

// Both classes change method at about 10 items, and count the rarer color and the smaller part.
const URNS = [
  [0, 30],
  [30, 0],
  [1, 29],
  [12, 18],
  [18, 12],
  [15, 15],
];
bothMatchNumpy('hypergeometric', [
  ...sampled(...URNS.flatMap((urn) => [1, 9, 10, 11, 20, 21, 30].map((taken) => [...urn, taken]))),
  ...sampled([3, 2, 4], [500, 300, 700], [1e6, 2e6, 1e5], [1e9 - 1, 1e9 - 1, 5]),
  [counts([10, 1, 1], [10, 200]), counts([9, 1], [30, 200]), counts([20], [1, 40])],
]);
bothMatchNumpy(
  'hypergeometric at the limits of each class',
  sampled([5, 5, 0], [0, 0, 0], [1e9, 1e9, 5], [2 ** 40, 5, 5]),
  { raises: 'maybe' },
);
bothMatchNumpy(
  'hypergeometric of bad input',
  [
    [-1, 5, 1],
    [5, -1, 1],
    [5, 5, -1],
    [5, 5, 11],
    [py('[5, 1]'), 1, 3],
  ],
  BAD,
);

test('a count that is not whole is refused, where NumPy would cut it', () => {
  const rng = nd.random.defaultRng(0);
  expect(() => rng.binomial(2.5, 0.5)).toThrow(nd.ValueError);
  expect(() => rng.binomial(2n ** 53n + 1n, 0.5)).toThrow(nd.ValueError);
  expect(() => rng.hypergeometric(5, 2.5, 1)).toThrow('hypergeometric: nbad must be a whole number');
});

test("where NumPy's RandomState overflows or never returns, ours does as a Generator does", () => {
  const rs = new nd.random.RandomState(0);
  for (const [n, p] of OVERFLOWING) expect(() => rs.negativeBinomial(n, p)).toThrow(nd.ValueError);
  expect(rs.geometric(1e-30)).toBe(2n ** 63n - 1n);
  expect(rs.zipf([1025, Infinity]).tolist()).toEqual([1n, 1n]);
  expect(
    rs
      .zipf(1 + 1e-14, 100)
      .min()
      .item(),
  ).toBeGreaterThanOrEqual(1n);
});
