const nd = require('ndwasm');
const { cdist, pdist } = require('ndwasm/spatial');
const { grid, LAYOUTS, matchesNumpy, py, sample, samples } = require('../../oracle');

const METRICS = ['euclidean', 'sqeuclidean', 'cityblock', 'chebyshev'];
const SHAPES = [
  [0, 3],
  [1, 1],
  [2, 0],
  [4, 4],
  [7, 5],
  [9, 2],
  [13, 33],
];
const dtypes = ['uint8', 'int64', 'float32', 'float64'];
const inScipy = (name) => `scipy.spatial.distance.${name}`;

const points = [
  ...samples({ dtypes, shapes: SHAPES }),
  ...samples({ dtypes: ['float64'], shapes: [[6, 7]], layouts: LAYOUTS }),
  // More columns than one block of the kernel holds, and enough work for threads.
  sample('float64', [301, 130]),
  py('1e9 + np.arange(12.0).reshape(4, 3) / 7'),
  py('np.array([[0, 0], [0, 0], [1, np.inf], [np.nan, 2], [-1, 1e200], [3, np.nan]])'),
];
const pairs = [
  ...grid(dtypes, SHAPES, [0, 1, 6]).map(([dtype, shape, count]) => [
    sample(dtype, shape),
    sample('float64', [count, shape[1]]),
  ]),
  ...points.slice(-3).map((each) => [each, each]),
];
// 1 minus a cosine has an absolute error.
const COSINE = { ulps: 16, scale: 'lambda *args: np.float64(1)' };

for (const [name, cases] of [
  ['cdist', pairs],
  ['pdist', points.map((each) => [each])],
]) {
  const using = (metric) => cases.map((args) => [...args, metric]);
  matchesNumpy(`spatial.${name}`, [...cases, ...METRICS.flatMap(using)], { python: inScipy(name), ulps: 16 });
  matchesNumpy(`spatial.${name} by cosine`, using('cosine'), { python: inScipy(name), ...COSINE });
}

const matrix = sample('float64', [3, 2]);
matchesNumpy('spatial.cdist to out', [[matrix, matrix, { out: py('np.zeros((3, 3))') }]], {
  python: inScipy('cdist'),
  ulps: 2,
});
matchesNumpy(
  'spatial.cdist refuses',
  [
    [matrix, sample('float64', [3, 3])],
    [matrix, sample('float64', [2])],
    [matrix, matrix, 'nearest'],
  ],
  { python: inScipy('cdist'), raises: true },
);
matchesNumpy('spatial.pdist refuses', [sample('float64', [4]), sample('float64', [2, 2, 2])], {
  python: inScipy('pdist'),
  raises: true,
});

test('what is left out is an error that says so', () => {
  expect(() => pdist([[1]], { w: [1] })).toThrow("pdist: SciPy's option w is not supported");
  expect(() => cdist([[1]], [[1]], 'hamming')).toThrow(/cdist: the metric 'hamming' is not supported/);
  expect(() => pdist([[{ re: 0, im: 1 }]])).toThrow(TypeError);
});

test('a result that cannot fit is refused', () => {
  const many = nd.broadcastTo(0, [100_000, 1]);
  expect(() => pdist(many)).toThrow(nd.MemoryError);
  expect(() => cdist(many, many)).toThrow(nd.MemoryError);
});

const symmetric = py('(lambda a: (a + a.T) * (1 - np.eye(5, dtype=int)))(np.arange(25).reshape(5, 5))');
matchesNumpy(
  'spatial.squareform',
  [
    ...samples({ dtypes: ['bool', ...dtypes], shapes: [[0], [1], [3], [21]], layouts: ['contiguous', 'stepped'] }),
    py('np.array([np.nan, np.inf, -0.0])'),
    py('np.zeros((1, 1))'),
    symmetric,
    [symmetric, 'tovector'],
    [sample('float32', [4, 4]), { checks: false }],
  ],
  { python: inScipy('squareform') },
);
matchesNumpy(
  'spatial.squareform refuses',
  [
    ...samples({ dtypes: ['float64'], shapes: [[2], [3, 3], [2, 3], [1, 1, 1]] }),
    py('np.eye(2)'),
    [symmetric, 'tomatrix'],
    [sample('float64', [3]), 'tovector'],
  ],
  { python: inScipy('squareform'), raises: true },
);
