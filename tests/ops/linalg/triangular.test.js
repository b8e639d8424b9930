const nd = require('ndwasm');
const { matchesNumpy, callPython, sample, py, grid, LAYOUTS, NUMERIC, TYPICAL } = require('../../oracle');
const { operands, matrices, everyMatrix, DOUBLES } = require('./operands');

const CLOSE = { ulps: 256, scale: 'largest' };
const nonFinite = [py('np.array([[1, np.nan], [0, 1]])'), py('np.array([[1, 0], [np.inf, 1]])')];

// SciPy takes small integers as float32, and nd.linalg takes every integer as float64.
const inexact = 'a.astype(np.result_type(a, 1.0))';
const LU = { python: `lambda a, **options: scipy.linalg.lu(${inexact}, **options)`, ...CLOSE };
const FORMS = [{}, { permuteL: true }, { pIndices: true }];
const SHAPES = ['2x2', '7x3', '3x7', '5x1', '1x5', '37x37', '70x23', '23x70', '2x3x4x5', '700x3x3'];

matchesNumpy('linalg.lu', grid(everyMatrix(['random'], DOUBLES, SHAPES), FORMS), { ...LU, ulps: 1024 });
matchesNumpy('linalg.lu of a large matrix', everyMatrix(['random'], DOUBLES, ['150x150']), { ...LU, ulps: 8192 });
matchesNumpy('linalg.lu of every dtype', everyMatrix(['regular'], NUMERIC, ['2x3x3']), LU);
matchesNumpy(
  'linalg.lu of views',
  LAYOUTS.map((layout) => matrices('random', 'float64', '2x2x3', { layout })),
  LU,
);
matchesNumpy(
  'linalg.lu of empty matrices',
  grid(everyMatrix(['zeros'], DOUBLES, ['0x0', '3x0', '0x3', '0x3x3']), FORMS),
  LU,
);
matchesNumpy('linalg.lu of one element', grid([py('np.array([[0.]])'), py('np.full((2, 1, 1), 3.)')], FORMS), {
  ...LU,
  indices: true,
});
matchesNumpy(
  'linalg.lu of singular and badly scaled matrices',
  [
    ...everyMatrix(['zeros', 'ones', 'nilpotent', 'cyclic', 'jordan'], DOUBLES, ['4x4', '20x20', '12x30', '30x12']),
    ...everyMatrix(['huge', 'tiny', 'graded', 'unbalanced'], DOUBLES, ['6x6', '11x11']),
    py('np.random.default_rng(0).normal(size=(20, 20)) * (np.arange(20) % 7 != 2)'),
  ],
  LU,
);
matchesNumpy('linalg.lu of bad input', [...operands(['float64'], ['()', '3']), ...nonFinite], { ...LU, raises: true });

test('the factors of ill-conditioned matrices multiply to the matrix', () => {
  const residual = 'lambda a, p, l, u: float(abs(p @ l @ u - a).max() / abs(a).max() / np.finfo(float).eps)';
  for (const a of everyMatrix(['deficient', 'hilbert', 'illConditioned', 'sparse'], DOUBLES, [
    '40x40',
    '25x40',
    '40x25',
  ])) {
    expect(callPython(residual, a, ...nd.linalg.lu(a.tensor()))).toBeLessThan(40);
  }
});

test('without checkFinite, a NaN spreads', () => {
  const a = nonFinite[0].tensor();
  expect(nd.linalg.lu(a, { checkFinite: false })[2].item(1, 1)).toBeNaN();
  expect(nd.linalg.solveTriangular(a, [1, 1], { checkFinite: false }).tolist()).toEqual([NaN, 1]);
});

const SOLVE = {
  python: `lambda a, b, *rest, **options: scipy.linalg.solve_triangular(${inexact}, b + 0.0, *rest, **options)`,
  ...CLOSE,
};
/** Each of its triangles is well conditioned, also with ones on the diagonal. */
const dominant = (dtype, shape, options) =>
  py(`(lambda a: a / a.shape[-1] + 2 * np.eye(a.shape[-1]))(${matrices('random', dtype, shape).source})`, options);
const systems = (rows) =>
  grid(DOUBLES, rows).map(([dtype, row]) => [
    dominant(dtype, row.split(' ')[0]),
    ...operands([dtype], [row.split(' ')[1]])[0],
  ]);
const WAYS = grid([0, 1, 'C'], [false, true], [false, true]).map(([trans, lower, unitDiagonal]) => ({
  trans,
  lower,
  unitDiagonal,
}));

matchesNumpy(
  'linalg.solveTriangular',
  grid(systems(['1x1 1', '4x4 4', '4x4 4x11', '61x61 61x3']), [...WAYS, { trans: 'T' }, { trans: 2 }, 'N']).map((row) =>
    row.flat(),
  ),
  SOLVE,
);
matchesNumpy(
  'linalg.solveTriangular of stacks, and of large and empty systems',
  systems([
    '3x4x4 4',
    '3x4x4 4x2',
    '4x4 2x3x4x2',
    '2x1x4x4 3x4x2',
    '300x3x3 300x3x1',
    '203x203 203x90',
    '0x0 0',
    '3x3 3x0',
  ]),
  SOLVE,
);
matchesNumpy(
  'linalg.solveTriangular of mixed dtypes',
  [...grid(NUMERIC, ['float32']), ...grid(TYPICAL, TYPICAL)].map(([a, b]) => [
    sample(a, [3, 3], { values: [1, 1] }),
    sample(b, [3], { values: [0, 1] }),
  ]),
  SOLVE,
);
matchesNumpy(
  'linalg.solveTriangular of views',
  LAYOUTS.map((layout) => [dominant('float64', '4x4', { layout }), sample('float64', [4, 3], { layout })]),
  SOLVE,
);
matchesNumpy(
  'linalg.solveTriangular of badly scaled triangles, element by element',
  [
    [py('np.array([[1e-200, 1], [0, 1e200]])'), py('np.array([1., 3])')],
    [py('np.array([[1e300 + 1e300j, 0], [1, 1e-300j]])'), py('np.array([1e300, 3])'), { lower: true }],
    [py('np.array([[0, 2.], [5, 0]])'), py('np.array([1., 3])'), { unitDiagonal: true }],
  ],
  { python: SOLVE.python, ulps: 4 },
);
matchesNumpy(
  'linalg.solveTriangular of bad input',
  [
    ...operands(['float64'], ['3 3', '2x3 2', '3x3 2', '3x3 4x3', '2x3x3 3x3x1']),
    ...grid([...nonFinite, py('np.array([[1., 1], [1, 0]])')], [py('np.ones(2)')]),
    [py('np.eye(2)'), nonFinite[0]],
  ],
  { ...SOLVE, raises: true },
);

test.each([3, -1, 'X', '', 'NT'])('solveTriangular refuses a trans of %p', (trans) => {
  expect(() => nd.linalg.solveTriangular([[1]], [1], { trans })).toThrow(/^linalg.solveTriangular: trans must/);
});
