const nd = require('ndwasm');
const { matchesNumpy, sample, samples, py, floats, grid, ...oracle } = require('../../oracle');
const { nonnumeric, withHoles } = require('../value-inputs');

const { NUMERIC, REAL, TYPICAL, LAYOUTS, DEGENERATE_SHAPES, LARGE_SHAPE } = oracle;
const EVERYTHING = { returnIndex: true, returnInverse: true, returnCounts: true };
const records = py('np.array([(i % 3, "ab"[i % 2]) for i in range(20)], "i2, U1")');

// Which of 0 and -0 stands for both is left open by NumPy.
const INPUTS = [
  ...samples({ values: 'whole', shapes: [[5, 19], ...DEGENERATE_SHAPES] }),
  ...samples({ dtypes: REAL, values: 'special', shapes: [[150]] }),
  ...samples({ dtypes: ['float32'], values: 'whole', layouts: LAYOUTS }),
  ...samples({ dtypes: ['uint8', 'float32'], shapes: [LARGE_SHAPE] }),
  ...nonnumeric([6, 9]),
  records,
];
const ignore = 'zeroSign';

// Asked for the values alone, NumPy hashes them, and so leaves them unsorted and merges NaTs.
const DISTINCT_NANS = { python: 'lambda x, **k: np.unique_counts(x).values', ignore };

matchesNumpy('unique', INPUTS, { ignore });
matchesNumpy('unique with distinct NaNs', grid(INPUTS, [{ equalNan: false }]), DISTINCT_NANS);
matchesNumpy('unique with all results', grid(INPUTS, [EVERYTHING]), { ignore, indices: [1, 2, 3] });
matchesNumpy(
  'unique with one more result',
  grid(
    [withHoles('float64', [4, 9], { values: '"whole"' }), withHoles('complex64', [30])],
    [...Object.keys(EVERYTHING).map((key) => ({ [key]: true })), { returnCounts: true, equalNan: false }],
  ),
  { ignore, indices: [1] },
);
matchesNumpy(
  'unique along an axis',
  grid(
    [
      ...samples({ values: [0, 1], dtypes: TYPICAL, shapes: [[40, 3], [5, 2, 2], [0, 2], [7]] }),
      ...samples({ values: [0, 2], dtypes: ['int16'], shapes: [[30, 3]], layouts: LAYOUTS }),
      sample('uint8', [70001, 3], { values: [0, 15] }),
      py('np.array([[1, np.nan], [0, 2], [1, np.nan], [-0.0, 2]])'),
      ...nonnumeric([30, 2]),
    ],
    [0, -1, 3].map((axis) => ({ axis, ...EVERYTHING })),
  ),
  { ignore, indices: [1, 2, 3] },
);
matchesNumpy('uniqueAll', INPUTS, { ignore, indices: [1, 2, 3] });
matchesNumpy('uniqueCounts', INPUTS, { ignore, indices: [1] });
// NumPy sorts these unstably, which shuffles the NaNs among their places.
matchesNumpy('uniqueInverse', INPUTS, { python: 'lambda x: np.unique_all(x)[::2]', ignore, indices: [1] });
matchesNumpy('uniqueValues', INPUTS, DISTINCT_NANS);

test('the results of the Array API have names', () => {
  const lists = (parts, ...names) => names.map((name) => parts[name].tolist());
  const x = [7, 5, 7, 7];
  const [values, indices, inverseIndices, counts] = nd.uniqueAll(x).map((part) => part.tolist());
  expect(lists(nd.uniqueAll(x), 'values', 'indices', 'inverseIndices', 'counts')).toEqual([
    values,
    indices,
    inverseIndices,
    counts,
  ]);
  expect(lists(nd.uniqueCounts(x), 'values', 'counts')).toEqual([values, counts]);
  expect(lists(nd.uniqueInverse(x), 'values', 'inverseIndices')).toEqual([values, inverseIndices]);
});

const whole = (dtype, shape, layout) => sample(dtype, shape, { values: 'whole', layout });
const special = (dtype, shape) => sample(dtype, shape, { values: 'special', seed: 0 });
const PAIRS = [
  ...NUMERIC.map((dtype) => [whole(dtype, [3, 5]), whole(dtype, [9])]),
  ...REAL.map((dtype) => [special(dtype, [90]), special(dtype, [7])]),
  ...grid(TYPICAL, TYPICAL).map(([a, b]) => [whole(a, [12]), whole(b, [2, 4])]),
  ...grid([[0], [], [5]], [[0], [], [5]]).map(([a, b]) => [whole('int8', a), whole('int8', b)]),
  ...LAYOUTS.map((layout) => [whole('int32', [3, 4], layout), whole('int32', [2, 3], layout)]),
  ...nonnumeric([9]).map((a, i) => [a, nonnumeric([5], { seed: 1 })[i]]),
  [py('np.array(["a", "bc", "bcd"])'), py('np.array(["bc", "z"])')],
  [floats([1, NaN, NaN, 2]), floats([NaN, 2])],
  [sample('int32', [70001], { values: [0, 99999] }), sample('int32', [30000], { values: [0, 99999] })],
];
const DISTINCT = [[floats([5, 1, 4, 9]), floats([4, 7, 5]), { assumeUnique: true }]];

matchesNumpy('isin', [
  ...PAIRS.flatMap((pair) => [pair, [...pair, { invert: true }]]),
  ...DISTINCT,
  [py('np.array([2**63 - 1, -1, 5])'), py('np.uint64([2**63, 2**64 - 1, 5])')],
  [py('np.uint8([44, 255, 3])'), py('np.array([300, -1, 3])')],
  [whole('uint8', [9]), [1, 2, 300]],
  ...oracle.INTEGERS.map((dtype) => [special(dtype, [99]), py(`np.iinfo('${dtype}').max - np.${dtype}([0, 2])`)]),
  [3, [1, 3]],
  ...grid(
    [whole('int8', [9]), whole('float32', [9])],
    [whole('int8', [4])],
    [{ kind: 'sort' }, { kind: 'table' }, { kind: 'x' }],
  ),
]);
for (const name of ['intersect1d', 'setxor1d']) matchesNumpy(name, [...PAIRS, ...DISTINCT], { ignore });
for (const name of ['intersect1d', 'setxor1d']) {
  const ids = py('np.array([2**53 + 1, 1, 2])');
  matchesNumpy(`${name} with a scalar`, [
    [ids, 1],
    [2, ids],
    [whole('uint8', [3]), 300],
  ]);
}
matchesNumpy('union1d', [...PAIRS, [whole('uint8', [3]), 100n]], { ignore });
// The second operand has no part in the dtype of the result.
matchesNumpy('setdiff1d', [...PAIRS, ...DISTINCT], {
  python:
    'lambda a, b, **k: cast(np.setdiff1d(widened(np.asarray(a)), widened(np.asarray(b)), **k), np.asarray(a).dtype)',
  widen: false,
  ignore,
});
matchesNumpy(
  'intersect1d with indices',
  [...PAIRS, ...DISTINCT].map(([a, b, options]) => [a, b, { ...options, returnIndices: true }]),
  { ignore, indices: [1, 2] },
);
