const {
  binaryMatchesNumpy,
  matchesNumpy,
  sample,
  samples,
  py,
  floats,
  grid,
  LAYOUTS,
  NUMERIC,
} = require('../../oracle');

const COMPARISONS = ['equal', 'notEqual', 'less', 'lessEqual', 'greater', 'greaterEqual'];
for (const name of [...COMPARISONS, 'logicalAnd', 'logicalOr', 'logicalXor']) {
  binaryMatchesNumpy(name, { values: ['whole', 'whole'] });
}
for (const name of ['bitwiseAnd', 'bitwiseOr', 'bitwiseXor']) binaryMatchesNumpy(name);
for (const name of ['leftShift', 'rightShift']) binaryMatchesNumpy(name, { values: ['mixed', [0, 12]] });

// Their common dtype is float64, which would make neighbouring values equal.
const signed = py('np.array([[-1], [2**53 + 1], [2**63 - 1]])');
const unsigned = py('np.array([2**53, 2**53 + 1, 2**63, 2**64 - 1], "uint64")');
for (const name of COMPARISONS) {
  matchesNumpy(`${name} of int64 and uint64 is exact`, [
    [signed, unsigned],
    [unsigned, signed],
  ]);
}

const twins = (dtypes, options) => dtypes.map((dtype) => sample(dtype, [5, 19], { seed: 0, ...options }));
const withNan = py('np.array([1, np.nan, np.inf])');
const PAIRS = [
  ...grid(NUMERIC, LAYOUTS).map(([dtype, layout]) => [...twins([dtype], { layout }), ...twins([dtype])]),
  ...NUMERIC.map((dtype) => [sample(dtype, [70]), sample(dtype, [70])]),
  ...grid([withNan], [withNan], [{}, { equalNan: true }]),
  [py('np.arange(5)'), py('np.arange(5.0)')],
  [py('np.ones((2, 3))'), py('np.ones(3)')],
  [py('np.ones(2)'), py('np.ones(3)')],
  [py('np.ones(0)'), py('np.ones(0)')],
  [py('np.zeros(2)'), py('-np.zeros(2)')],
  [py('np.arange(200001)'), py('np.arange(200001).clip(max=199999)')],
  [floats([1, 2]), floats([1, 2])],
];
matchesNumpy('arrayEqual', PAIRS);

const tolerances = [{}, { rtol: 1e-3 }, { rtol: 0, atol: 0.2 }, { rtol: 0, atol: 0 }, { rtol: 0.095 }];
const near = [1, 1 + 1e-6, 1.0001, 1.1, 1e-9, 0, Infinity, -Infinity].map((x) => floats([x]));
matchesNumpy('allclose', [
  ...PAIRS,
  ...grid(near, near, tolerances),
  ...grid(samples({ dtypes: ['float32'] }), [0], [0], [1, 1000]),
]);
