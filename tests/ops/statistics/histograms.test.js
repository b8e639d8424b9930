const nd = require('ndwasm');
const { matchesNumpy, sample, samples, py, floats, grid, ...oracle } = require('../../oracle');
const { rng, nonnumeric, withHoles } = require('../value-inputs');

const { INTEGERS, REAL, LAYOUTS, LARGE_SHAPE } = oracle;
const RULES = ['auto', 'doane', 'fd', 'rice', 'scott', 'sqrt', 'stone', 'sturges'];

const labels = (dtype, length, layout) => sample(dtype, [length], { values: [0, 20], layout });
matchesNumpy(
  'bincount',
  [
    ...grid(
      ['bool', ...INTEGERS].map((dtype) => labels(dtype, 50)),
      [{}, { minlength: 30 }],
    ),
    ...LAYOUTS.map((layout) => [labels('int32', 50, layout), sample('float32', [50], { layout })]),
    ...grid([labels('int32', 0)], [{}, { minlength: 3 }]),
    [labels('uint8', 200001)],
    [labels('int64', 200001), { weights: sample('float64', [200001]) }],
    [[1, 3, 1]],
    ...[[1, -1], [1.5], [[1]]].map((x) => [x]),
    ...grid([[1, 2]], [{ minlength: -1 }, { weights: [1] }, { weights: sample('complex64', [2]) }]),
  ],
  { indices: true },
);

test('a count of bins too large to hold is a MemoryError', () => {
  expect(() => nd.bincount([2 ** 40])).toThrow(nd.MemoryError);
  expect(() => nd.bincount([Infinity])).toThrow(nd.MemoryError);
  expect(() => nd.histogram([1, 2], 2 ** 40)).toThrow(nd.MemoryError);
  expect(() => nd.histogram2d([1, 2], [1, 2], 50000)).toThrow(nd.MemoryError);
});

test('a NaN among the edges is a ValueError', () => {
  expect(() => nd.histogram([1, 2], [0, NaN, 3])).toThrow(nd.ValueError);
});

const EDGES = floats([-5, -1, 0, 0, 2.5, 8]);
const normal = (dtype, length) => py(`(${rng(length)}.gamma(2, 9, ${length})).astype("${dtype}")`);
const pair = floats([1, 2]);
const CASES = [
  ...grid(samples({ dtypes: REAL }), [{}, { bins: 7, range: [-3, 4.5] }, { bins: EDGES }]),
  ...grid(samples({ dtypes: REAL, values: 'whole' }), [16]),
  ...grid(samples({ dtypes: ['float32', 'int8'], shapes: [[], [0], [1], LARGE_SHAPE] }), [3, EDGES]),
  ...samples({ dtypes: ['float64'], layouts: LAYOUTS }),
  ...grid(
    [withHoles('float32', [99]), sample('float64', [99], { values: 'special' })],
    [{}, { range: [0, 3] }, { bins: EDGES }],
  ),
  // Each value lies on an edge, or a rounding away from one.
  ...grid([py('np.arange(101) / 100'), py('np.float32(np.arange(101) * 0.07)')], [10, 100, 35]),
  ...grid([pair], [{ range: [1, 1] }, { bins: floats([1]) }, { bins: floats([]) }]),
  [nonnumeric([30])[2], py('np.array(["1900", "1970", "2024-03-01"], "M8[s]")')],
  ...grid([pair], [0, 1.5, 'best', floats([2, 1]), floats([[1, 2]])]),
  ...grid(
    [pair],
    [[2, 1], [0, Infinity], [1], [1, 1 + 2 ** -52]].map((range) => ({ range: floats(range) })),
  ),
  ...grid([pair], [{ weights: floats([1]) }, { weights: pair, bins: 'auto' }]),
];
const BY_RULE = [
  ...grid(
    grid(['uint8', 'float32', 'float64'], [1, 2, 27, 100, 1000]).map(([dtype, length]) => normal(dtype, length)),
    RULES,
  ),
  ...grid([normal('float64', 300), normal('float32', 64), py('np.ones(9)'), py('np.zeros(0)')], RULES, [
    [5, 30.5],
    null,
  ]),
  ...grid([py('np.arange(500) % 3'), py('np.append(np.zeros(99), 1)'), py('np.int8([-128, 127, -60, 60, 0])')], RULES),
];
matchesNumpy('histogram', CASES, { indices: [0] });
matchesNumpy('histogram by each rule', BY_RULE, { indices: [0] });
matchesNumpy('histogramBinEdges', [...CASES, ...BY_RULE]);

// The edges have the dtype that the values and the range promote to. NumPy's own float16 shows which that is.
const halves = py('np.float16([0.5, 1, 2, 3])');
const RANGES = ['float32', 'float64', 'int16'].map((dtype) => py(`np.array([0.1, 4.3]).astype("${dtype}")`));
const UNWIDENED = { widen: false };
matchesNumpy('histogram of float16 in a wider range', grid([halves], [7], RANGES), { ...UNWIDENED, indices: [0] });
matchesNumpy('histogramBinEdges of float16 in a wider range', grid([halves], [7], RANGES), UNWIDENED);
matchesNumpy(
  'histogram2d of float16 in a wider range',
  RANGES.map((range) => [halves, halves, 7, [range, range]]),
  UNWIDENED,
);

const values = sample('float64', [200], { values: 'whole' });
const weightsOf = (dtype) => sample(dtype, [200], { values: 'whole' });
const STRICT_EDGES = floats([-5, -1, 0, 2.5, 8]);
matchesNumpy(
  'histogram with weights',
  grid(['int32', 'int64', 'float32', 'float64', 'complex128'], [5, EDGES]).map(([dtype, bins]) => [
    values,
    { bins, weights: weightsOf(dtype) },
  ]),
  { ignore: 'zeroSign' },
);
matchesNumpy(
  'histogram as a density',
  grid([null, weightsOf('float64')], [5, STRICT_EDGES]).map(([weights, bins]) => [
    values,
    { bins, weights, density: true },
  ]),
  { ulps: 2 },
);

const points = (dtype, length, layout) => [0, 1].map(() => sample(dtype, [length], { values: 'whole', layout }));
const PLANE_OPTIONS = [
  { bins: 4 },
  { bins: [3, 5] },
  { bins: STRICT_EDGES },
  { bins: [STRICT_EDGES, 2] },
  { bins: [2, floats([0, 1])] },
  {
    range: [
      [-2, 2],
      [0, 9.5],
    ],
  },
  { range: [null, [0, 4]] },
  { weights: weightsOf('float32') },
  { bins: [STRICT_EDGES, 3], density: true },
  { bins: 0 },
  { bins: floats([3, 2, 1]) },
  { range: [[0, 1]] },
  { weights: pair },
];
matchesNumpy('histogram2d', [
  ...REAL.filter((dtype) => dtype !== 'bool' && !oracle.NARROW_FLOATS.includes(dtype)).map((dtype) =>
    points(dtype, 99),
  ),
  ...LAYOUTS.map((layout) => points('float64', 50, layout)),
  ...[0, 1, 70001].map((length) => points('float64', length)),
  ...grid(['float32', 'int16'], PLANE_OPTIONS).map(([dtype, options]) => [...points(dtype, 200), options]),
  [
    withHoles('float64', [200]),
    values,
    {
      range: [
        [-3, 3],
        [-3, 3],
      ],
    },
  ],
  [withHoles('float64', [200]), values],
  [pair, floats([1])],
]);
