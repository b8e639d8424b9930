const nd = require('ndwasm');
const { matchesNumpy, callPython, fromFile, samples, py, grid, LAYOUTS, NUMERIC } = require('../../oracle');
const { operands, matrices, everyMatrix, DOUBLES } = require('./operands');

// Like every function of nd.linalg, it computes in double precision and rounds once.
const python = `lambda a: scipy.linalg.expm(a.astype(np.result_type(a, float))).astype(np.result_type(a, 1.0))`;
const CLOSE = { python, ulps: 256, scale: 'largest' };
const inReference = (name) => fromFile(`${__dirname}/exponential_reference.py`, name);
const times = (factor, matrix) => py(`${factor} * ${matrix.source}`);

matchesNumpy('linalg.expm', samples({ dtypes: NUMERIC, shapes: [[2, 3, 3]], values: [0, 1] }), CLOSE);
matchesNumpy(
  'linalg.expm of views and stacks',
  [
    ...samples({ dtypes: DOUBLES, shapes: [[2, 4, 4]], values: [-1, 1], layouts: LAYOUTS }),
    ...everyMatrix(['random'], DOUBLES, ['1x1', '3x1x1', '0x0', '2x0x0', '0x3x3']),
    ...samples({ dtypes: DOUBLES, shapes: [[900, 3, 3]], values: [-1, 1] }),
    ...everyMatrix(['random'], DOUBLES, ['17x17', '70x70']),
    ...[py('np.array(2.)'), py('np.array([2.])')],
  ],
  CLOSE,
);
matchesNumpy(
  'linalg.expm at each degree and scaling',
  grid([1e-300, 1e-9, 0.01, 0.2, 0.5, 1, 2, 5], everyMatrix(['random'], DOUBLES, ['5x5'])).map((row) => times(...row)),
  CLOSE,
);
matchesNumpy(
  'linalg.expm of singular and structured matrices',
  everyMatrix(
    ['zeros', 'ones', 'identity', 'deficient', 'nilpotent', 'lower', 'cyclic', 'skew', 'hilbert', 'sparse'],
    DOUBLES,
    ['2x2', '3x9x9'],
  ),
  CLOSE,
);
matchesNumpy(
  'linalg.expm of triangles, element by element',
  [
    '[[1, 1e200], [0, -1]]',
    '[[1, 0], [1e8, -1]]',
    '[[-500, 1], [0, 3]]',
    '[[2, 5], [0, 2]]',
    '[[2, 5], [0, 2 + 1e-12]]',
    '[[40j, 1], [0, -1 - 3j]]',
  ].map((source) => py(`1.0 * np.array(${source})`)),
  // SciPy's own error is larger than this.
  { python: inReference('exact_expm'), ulps: 8 },
);
matchesNumpy(
  'linalg.expm of infinities and NaNs',
  [
    '[[np.nan, 1], [1, 1]]',
    '[[1, np.inf], [1, 1]]',
    '[[-np.inf, 1], [0, 1]]',
    '[[1e3, 1], [1, 1]]',
    'np.diag([-np.inf, 0, 800])',
  ].map((source) => py(`np.array(${source})`)),
  { python },
);
matchesNumpy('linalg.expm of what is not square', operands(['float64'], ['3', '2x3', '4x3x2']), {
  python,
  raises: true,
});

test('expm of text is a TypeError', () => {
  expect(() => nd.linalg.expm([['a']])).toThrow(TypeError);
});

test('expm gives each matrix of a stack the bits that it has alone', () => {
  const stack = nd.concatenate(
    ['random', 'lower', 'identity', 'jordan', 'ones'].map((kind) => matrices(kind, 'float64', '1x4x4').tensor()),
  );
  const scaled = nd.concatenate([stack.multiply(1e3), stack.divide(0), stack, stack.multiply(1e-3)]);
  const alone = nd.stack([...scaled].map((matrix) => nd.linalg.expm(matrix)));
  expect(nd.linalg.expm(scaled).tolist()).toEqual(alone.tolist());
});

const HARD = [
  ...everyMatrix(['jordan', 'unbalanced', 'graded', 'hiddenJordan', 'nearlyAdjacency'], DOUBLES, ['5x5']),
  ...everyMatrix(['hiddenNilpotent', 'nilpotent', 'lower', 'skew', 'random'], DOUBLES, ['6x6']).map((a) =>
    times(60, a),
  ),
  ...[
    // Moler and Van Loan's, on which a Taylor series cancels.
    '[[-49, 24], [-64, 31]]',
    `${matrices('random', 'float64', '900x3x3').source}[576]`,
    '[[1, 1e8], [1e-8, -1]]',
    '[[1, 1e17], [1e-20, 1]]',
    '[[1e4, 1e4], [-1e4, -1e4]]',
    '[[0, 1e3], [-1e3, 0]]',
    '[[-1e5, 1e5, 0], [1, -2, 1], [0, 1e-3, -1e-3]]',
    '[[0, 1e-8, 0], [-2e10 - 4e8 / 6, -3, 2e10], [200 / 3, 0, -200 / 3]]',
    '[[-1, 1e4, 1e4, 1e4], [0, -2, 1e4, 1e4], [0, 0, -3, 1e4], [1e-12, 0, 0, -4]]',
    '1e6 * np.eye(6, k=1) + 1e-30 * np.eye(6, k=-5)',
    '[[-1e30, 0, 0], [1e30, -1, 0], [0, 1, -2]]',
  ].map((source) => py(`np.array(${source}, float)`)),
];

test.each(HARD.map((a) => [a.source.replace(/module\(.*?\)\./, ''), a]))(
  'expm of %s is as accurate as SciPy',
  (_, a) => {
    const [ours, theirs] = callPython(inReference('errors'), a, nd.linalg.expm(a.tensor()));
    expect(ours).toBeLessThan(10 * (theirs + 4));
  },
);
