const nd = require('ndwasm');
const { matchesNumpy, sample, py, grid, INTEGERS } = require('../../oracle');
const { SIZES, BAD } = require('./cases');
const { streamMatchesNumpy, legacyMatchesNumpy, bothMatchNumpy } = require('./streams');

const rangeOf = (dtype) => [nd.iinfo(dtype).min, nd.iinfo(dtype).max].map(BigInt);

/** `upTo` gives the arguments that include an upper bound. */
const casesOf = (upTo) => [
  ...[...INTEGERS, 'bool'].flatMap((dtype) => {
    const [min, max] = rangeOf(dtype);
    const bounds = [
      [min, max],
      [min, max - 1n],
      [max, max],
      [0n, 1n],
      [0n, 5n],
      [max / 3n, max],
      [min - 1n, 0n],
      [0n, max + 1n],
    ];
    return [
      ...bounds.map(([low, high]) => [low, ...upTo(high, { size: 1001, dtype })]),
      [min, max + 1n, { size: 9, dtype }],
      [py('[[0], [1]]'), sample(dtype, [33], { values: [1, 100] }), ...upTo(1n, { dtype }).slice(1)],
      [py('[[0], [0]]'), py(`np.arange(33) % ${max < 100n ? 2 : 100} + 1`), { dtype }],
    ];
  }),
  ...[2 ** 32 - 1, 2 ** 32, 2 ** 32 + 1, 3 * 2 ** 30, 3n * 2n ** 61n].map((high) => [high, { size: 1001 }]),
  [py('[1, 2**20, 2**40, 2**32, 7]'), { size: [3, 5] }],
  ...grid([-3], [4], SIZES),
  [0, 0, 0],
];
streamMatchesNumpy(
  'integers',
  casesOf((high, options) => [high, { ...options, endpoint: true }]),
);
legacyMatchesNumpy(
  'randint',
  casesOf((high, options) => [high + 1n, options]),
);

const ONE_AT_A_TIME = [[6], [-3, 4], [2n ** 62n], [2, { dtype: 'bool' }]];
streamMatchesNumpy('integers, one at a time', ONE_AT_A_TIME, { python: 'lambda result: result.item()' });
legacyMatchesNumpy('randint, one at a time', ONE_AT_A_TIME, { python: 'lambda result: np.asarray(result).item()' });

const BAD_BOUNDS = [
  [0],
  [3, 3],
  [4, 3, { endpoint: true }],
  [py('[1, 5]'), 3],
  [NaN],
  [5, { dtype: 'float32' }],
  [5, { size: -1 }],
];
streamMatchesNumpy('integers of bad input', BAD_BOUNDS, BAD);
legacyMatchesNumpy('randint of bad input', [...BAD_BOUNDS, [0, 5, 2, 'int8', true]], BAD);

legacyMatchesNumpy('randomIntegers', [
  [6, { size: 99 }],
  [-2, 2, 99],
  [{ low: 3, high: 3, size: 2 }],
  [0, 2n ** 63n - 1n, 9],
  [0, { size: 1 }],
  [5, { dtype: 'int8' }],
]);

matchesNumpy('random.RandomState: tomaxint', [[], [999], ...SIZES], {
  js: (...args) => new nd.random.RandomState(3).tomaxint(...args),
  python: 'lambda *args, **keywords: np.random.RandomState(3).tomaxint(*args, **keywords)',
});

bothMatchNumpy('bytes', [0, 1, 3, 4, 5, 4001]);

test('bytes refuses a length that is negative or not whole', () => {
  expect(() => nd.random.bytes(2.5)).toThrow(TypeError);
  expect(() => nd.random.bytes(-1)).toThrow('bytes: length must not be negative, got -1');
});

test('a bound that is not whole is refused, where NumPy would cut it', () => {
  expect(() => nd.random.defaultRng(0).integers(2.5)).toThrow('integers: high must be a whole number, got 2.5');
  expect(() => nd.random.randint(2.5)).toThrow('randint: high must be a whole number, got 2.5');
});
