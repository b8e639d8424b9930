// Results that are not unique are checked by reconstruction and orthogonality, in reference.py.
const nd = require('ndwasm');
const { matchesNumpy, callPython, sample, py, grid, LAYOUTS, NUMERIC, STANDARD } = require('../../oracle');
const { inPython, operands, matrices, everyMatrix, inAnyOrder, DOUBLES } = require('./operands');

const { linalg } = nd;
const CLOSE = { ulps: 256, scale: 'largest' };

const ANY_SHAPE = [
  'random',
  'illConditioned',
  'deficient',
  'repeated',
  'graded',
  'sparse',
  'huge',
  'tiny',
  'zeros',
  'ones',
  'identity',
  'hilbert',
  'lower',
  'jordan',
  'cyclic',
  'wilkinson',
];
const SQUARE_ONLY = ['clustered', 'nilpotent', 'permutation', 'hiddenNilpotent', 'hiddenJordan'];
// On both sides of the sizes at which the blocked and the divide-and-conquer algorithms take over.
const SQUARES = ['1x1', '2x2', '3x3', '7x7', '17x17', '50x50', '131x131'];
const OBLONGS = ['1x5', '5x1', '9x4', '3x40', '60x21', '21x60', '110x17', '55x300'];
const EMPTY_SQUARES = ['0x0', '2x0x0', '0x3x3'];
const EMPTY = [...EMPTY_SQUARES, '0x3', '3x0', '2x3x0'];

const hardSquares = everyMatrix([...ANY_SHAPE, ...SQUARE_ONLY], DOUBLES, SQUARES);
const hardOblongs = everyMatrix(ANY_SHAPE, DOUBLES, OBLONGS);
const ofDtypes = (shape, dtypes = NUMERIC, kind = 'regular') => everyMatrix([kind], dtypes, [shape]);
const NUMPY_DTYPES = STANDARD.filter((dtype) => dtype !== 'float16');
const views = (shape, kind = 'random') =>
  LAYOUTS.flatMap((layout) => everyMatrix([kind], DOUBLES, [shape], { layout }));
const stacks = (shapes, kind = 'random') => everyMatrix([kind], DOUBLES, shapes);
const ordinarySquares = [
  ...ofDtypes('2x5x5', NUMPY_DTYPES),
  ...views('2x4x4'),
  ...stacks([...EMPTY_SQUARES, '700x3x3', '2x3x20x20']),
];

function holds(title, inputs, options = {}) {
  const [name] = title.split(' ');
  test(`linalg.${title}`, () => {
    const faults = inputs.flatMap((input) => {
      const results = [linalg[name](input.tensor(), options)].flat();
      return callPython(inPython(`check_${name}`), input, results, options).map((fault) => `${input}: ${fault}`);
    });
    expect(faults).toEqual([]);
  });
}

holds('svd reconstructs hard matrices', [...hardSquares, ...hardOblongs], { fullMatrices: false });
holds('svd reconstructs with full matrices', [
  ...ordinarySquares,
  ...everyMatrix(['random', 'deficient'], DOUBLES, [...OBLONGS, ...EMPTY]),
]);
holds(
  'svd reconstructs Hermitian matrices',
  [...stacks([...EMPTY_SQUARES, '3x6x6']), ...stacks(['9x9'], 'clustered'), ...stacks(['3x3'], 'zeros')],
  { hermitian: true },
);
holds('qr reconstructs hard matrices', [...hardSquares, ...hardOblongs]);
holds('qr reconstructs in complete mode', [...ordinarySquares, ...stacks([...OBLONGS, ...EMPTY])], {
  mode: 'complete',
});
holds('eigh reconstructs hard matrices', [...hardSquares, ...ordinarySquares]);
holds('eigh reads the upper triangle', ordinarySquares, { UPLO: 'U' });
holds('eig reconstructs hard matrices', [...hardSquares, ...ordinarySquares]);
holds('eig balances items of very different sizes without overflow', stacks(['300x8x8'], 'scattered'));

// Faults that need an exact cancellation show in only a few of a thousand such matrices.
const GRAPHS = ['adjacency', 'skew', 'nearlyAdjacency', 'gradedAdjacency', 'hiddenNilpotent'];
const manyGraphs = everyMatrix(GRAPHS, DOUBLES, ['1000x4x4', '3000x6x6', '1000x9x9', '40x30x30']);
const scaledGraphs = grid(stacks(['1000x6x6'], 'adjacency'), [1e300, 1e-290]).map(([a, by]) => py(`${a} * ${by}`));
for (const name of ['eig', 'eigh', 'svd', 'qr']) {
  holds(`${name} reconstructs thousands of sparse and defective matrices`, [...manyGraphs, ...scaledGraphs]);
}
const skewEdges = '[0, 3, 5, 1, 7, 3, 7, 7, 6, 6], [4, 1, 1, 6, 2, 5, 3, 4, 4, 5]';
holds('eig converges for a skew matrix whose diagonal stays zero', [
  py(
    `(lambda a: a - a.T)(np.bincount(np.ravel_multi_index((${skewEdges}), (8, 8)), minlength=64).reshape(8, 8) * 1.0)`,
  ),
]);
const edges = '[0, 0, 0, 2, 3, 4, 5], [1, 3, 5, 4, 5, 0, 0]';
holds('eig finds a real vector for a defective eigenvalue beside a complex pair', [
  py(`np.bincount(np.ravel_multi_index((${edges}), (6, 6)), minlength=36).reshape(6, 6) * 1.0`),
]);

holds(
  'cholesky reconstructs Gram matrices of graphs, at any scale',
  grid(stacks(['500x6x6', '10x40x40'], 'adjacency'), [1, 1e300, 1e-290]).map(([a, by]) =>
    py(`(lambda a: (a @ a.mT + 1e-9 * np.eye(a.shape[-1])) * ${by})(${a})`),
  ),
);
holds('cholesky reconstructs matrices that are barely positive', stacks(SQUARES, 'barelyPositive'));

const anyShape = [...ofDtypes('2x5x4'), ...views('2x4x3'), ...stacks([...SQUARES, ...OBLONGS, ...EMPTY])];
const square = [...ofDtypes('2x5x5'), ...views('2x4x4'), ...stacks([...SQUARES, ...EMPTY_SQUARES])];
const VALUES = { ulps: 64, scale: 'largest' };

matchesNumpy('linalg.svdvals', anyShape, VALUES);
matchesNumpy(
  'linalg.svd without vectors',
  grid(square, [{ computeUv: false }, { computeUv: false, hermitian: true }]),
  VALUES,
);
matchesNumpy('linalg.svd gives its values', anyShape, {
  ...VALUES,
  js: (a) => linalg.svd(a, false).S,
  python: 'lambda a: np.linalg.svd(a, False).S',
});
matchesNumpy('linalg.eigvalsh', grid(square, ['L', 'U']), VALUES);
matchesNumpy('linalg.eigh gives its values', square, {
  ...VALUES,
  js: (a) => linalg.eigh(a).eigenvalues,
  python: 'np.linalg.eigvalsh',
});

// With LAPACK's choice of reflectors, the factors of a matrix of full rank are unique.
const fullRank = [
  ...ofDtypes(
    '2x5x4',
    NUMERIC.filter((dtype) => dtype !== 'bool'),
  ),
  ...stacks([...SQUARES, ...OBLONGS, ...EMPTY], 'regular'),
];
matchesNumpy('linalg.qr', grid(fullRank, ['reduced', 'complete', 'r', { mode: 'raw' }]), CLOSE);

const positive = [
  ...ofDtypes('2x5x5', NUMERIC.slice(1), 'positive'),
  ...stacks([...SQUARES, ...EMPTY_SQUARES, '700x3x3', '300x300'], 'positive'),
];
const halfFilled = DOUBLES.map((dtype) =>
  py(`(np.arange(16).reshape(4, 4) * (1 + 1j * ~np.eye(4, dtype=bool)) + 99 * np.eye(4)).astype("${dtype}")`),
);
matchesNumpy(
  'linalg.cholesky',
  grid([...positive, ...halfFilled, ...views('2x4x4', 'positive')], [{}, { upper: true }]),
  CLOSE,
);

const eigenvalues = inAnyOrder(linalg.eigvals, 'np.linalg.eigvals');
matchesNumpy(
  'linalg.eigvals',
  [...ofDtypes('2x5x5', NUMERIC.slice(1)), ...stacks([...SQUARES, ...EMPTY_SQUARES], 'regular')],
  { ...eigenvalues, ...CLOSE },
);
matchesNumpy('linalg.eigvals balances the matrix', stacks(['3x3', '20x20'], 'unbalanced'), {
  ...eigenvalues,
  ...CLOSE,
});
matchesNumpy(
  'linalg.eigvals of a triangle are its diagonal',
  everyMatrix(['lower', 'jordan', 'nilpotent'], DOUBLES, ['30x30']),
  { ...eigenvalues, ignore: 'zeroSign' },
);
matchesNumpy(
  'linalg.eig scales its complex vectors as LAPACK does',
  [py('np.array([[1., -9], [2, 3]])'), py('np.array([[5, 1j], [0, 2j]])')],
  { ...CLOSE, ignore: 'sign' },
);

const notSquare = operands(['float64'], ['()', '3', '2x3', '0x2', '4x3x2']);
const withItem = (value, size) =>
  py(`np.where(np.arange(${size}**2).reshape(${size}, ${size}) == ${size}, ${value}, 1.0)`);
const notFinite = grid(['np.nan', 'np.inf'], [3, 40]).map((row) => withItem(...row));
const text = py('np.array([["a"]])');
for (const name of ['cholesky', 'eig', 'eigvals', 'eigh', 'eigvalsh']) {
  matchesNumpy(`linalg.${name} of what is not a square matrix`, [...notSquare, text], { raises: true });
}
for (const name of ['qr', 'svd', 'svdvals']) {
  matchesNumpy(`linalg.${name} of what is not a matrix`, notSquare.slice(0, 2), { raises: true });
}
for (const name of ['svd', 'svdvals', 'eig', 'eigvals']) {
  matchesNumpy(`linalg.${name} of what is not finite`, notFinite, { raises: true });
}
matchesNumpy(
  'linalg.cholesky of what is not positive definite',
  [...everyMatrix(['zeros', 'ones', 'random'], DOUBLES, ['3x3', '70x70']), py('np.eye(2) * [[[1]], [[-1]]]')],
  { raises: true },
);
matchesNumpy('linalg.qr in an unknown mode', [[sample('float64', [2, 2]), 'thin']], { raises: true });
matchesNumpy('linalg.eigh of an unknown triangle', [[sample('float64', [2, 2]), 'X']], { raises: true });

test.each(notFinite)('eigh refuses, and qr passes on, %s', (input) => {
  expect(() => linalg.eigh(input.tensor())).toThrow(nd.LinAlgError);
  expect(() => linalg.eigvalsh(input.tensor())).toThrow(/linalg.eigvalsh: the matrix holds an infinity or a NaN/);
  expect(nd.isfinite(linalg.qr(input.tensor()).R).all().item()).toBe(false);
});

test.each(['qr', 'svd', 'svdvals'])('%s refuses text', (name) => {
  expect(() => linalg[name](text.tensor())).toThrow(TypeError);
});

test('tuples have the names of NumPy’s', () => {
  const a = matrices('random', 'float64', '3x3').tensor();
  for (const name of ['svd', 'qr', 'eig', 'eigh', 'slogdet']) {
    const result = linalg[name](a);
    const fields = callPython(`lambda a: np.linalg.${name}(a)._fields`, a);
    expect(fields.map((field) => result.indexOf(result[field]))).toEqual([...result.keys()]);
  }
  expect(linalg.qr(a, 'raw').Q).toBeUndefined();
});

test('a matrix gives the same bits on any number of threads and at any place in a stack', async () => {
  const stack = matrices('positive', 'float64', '4x151x151').tensor();
  const names = ['svd', 'qr', 'eig', 'eigh', 'inv', 'cholesky'];
  const hashes = (a, ...index) =>
    names.map((name) => [linalg[name](a)].flat().map((part) => nd.hashCode(part.get(...index))));
  const results = [];
  for (const threads of [1, 3]) {
    nd.configure({ threads });
    await nd.ready();
    results.push(hashes(stack.get(1), '...'), hashes(stack, 1));
  }
  expect(results).toEqual(Array(4).fill(results[0]));
});
