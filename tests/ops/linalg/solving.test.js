const nd = require('ndwasm');
const { matchesNumpy, callPython, sample, py, floats, grid, LAYOUTS, NUMERIC, TYPICAL } = require('../../oracle');
const { inPython, operands, matrices, everyMatrix, DOUBLES } = require('./operands');

const CLOSE = { ulps: 256, scale: 'largest' };
const NUMBERS = NUMERIC.filter((dtype) => dtype !== 'bool');
const regular = (shapes, dtypes = DOUBLES, options = {}) => everyMatrix(['regular'], dtypes, shapes, options);
const views = (shape) => LAYOUTS.flatMap((layout) => regular([shape], DOUBLES, { layout }));
// Repeating the last axis makes a matrix singular, with a pivot that rounding may or may not leave at zero.
const regularViews = views('2x4x4').filter(({ layout }) => layout !== 'broadcastLast');
const squares = [
  ...regular(['2x4x4'], NUMBERS),
  ...regular(['1x1', '2x2', '17x17', '25x25', '131x131', '900x3x3', '0x0', '2x0x0', '0x3x3']),
  ...regularViews,
  py('np.eye(3, dtype=bool)[::-1]'),
];
const singular = [
  ...everyMatrix(['zeros', 'ones', 'nilpotent'], DOUBLES, ['2x2', '60x60']),
  py('np.eye(2) * [[[1]], [[0]]]'),
];
const notSquare = [...operands(['float64'], ['()', '3', '2x3', '4x3x2']), [py('np.array([["a"]])')]];
const allNan = py('np.full((3, 3), np.nan)');

matchesNumpy('linalg.inv', [...squares, allNan], CLOSE);
matchesNumpy('linalg.inv of what has no inverse', [...singular, ...notSquare], { raises: true });

// NumPy exponentiates a sum of logarithms, which multiplies its error by the size of that sum.
const DETERMINANT = {
  ulps: 64,
  scale: 'lambda a: abs(np.linalg.det(a)) * (1 + abs(np.nan_to_num(np.linalg.slogdet(a)[1], neginf=0)))',
};
const outOfRange = ['[1e200, 1e200, -1e-300]', '[1e-200, 1e-200, 1e300]'].map((diagonal) => py(`np.diag(${diagonal})`));
matchesNumpy('linalg.det', [...squares, ...singular, ...outOfRange, ...notSquare], DETERMINANT);
matchesNumpy('linalg.det beyond the range of floats', [py('-1e200 * np.eye(3)'), py('1e-200 * np.eye(2)'), allNan]);
matchesNumpy('linalg.slogdet', [...squares, ...singular, ...outOfRange, ...notSquare, allNan], CLOSE);

const systems = (dtypes, rows) =>
  grid(dtypes, rows).map(([dtype, row]) => {
    const [shape, sides] = row.split(' ');
    return [matrices('regular', dtype, shape), ...operands([dtype], [sides])[0]];
  });
const SYSTEMS = [
  '4x4 4',
  '4x4 4x9',
  '3x4x4 4',
  '3x4x4 4x2',
  '4x4 2x3x4x2',
  '1x1x4x4 3x4x2',
  '2x1x4x4 3x4x2',
  '900x3x3 900x3x1',
  '203x203 203',
  '101x101 101x77',
  '0x0 0',
  '0x0 0x2',
  '3x3 3x0',
  '3x3 0x3x2',
  '0x3x3 3',
];
matchesNumpy('linalg.solve', systems(DOUBLES, SYSTEMS), CLOSE);
matchesNumpy(
  'linalg.solve of mixed dtypes',
  grid(
    regular(['4x4'], NUMBERS),
    TYPICAL.map((dtype) => sample(dtype, [4], { values: 'whole' })),
  ),
  CLOSE,
);
matchesNumpy(
  'linalg.solve of views',
  grid(
    regularViews,
    LAYOUTS.map((layout) => sample('float64', [2, 4, 3], { layout })),
  ),
  CLOSE,
);
matchesNumpy(
  'linalg.solve of bad systems',
  [
    ...systems(['float64'], ['3x3 4', '3x3 ()', '3x3 2x3', '2x3x3 4x3x1', '3x2 3']),
    ...singular.slice(0, 1).flatMap((a) => [
      [a, floats([1, 2])],
      [a, sample('float64', [3, 2, 1])],
    ]),
  ],
  { raises: true },
);

test('solve leaves a small residual for an ill-conditioned matrix', () => {
  for (const [kind, dtype, size] of grid(
    ['illConditioned', 'graded', 'hilbert', 'huge', 'tiny', 'jordan', 'cyclic', 'unbalanced'],
    DOUBLES,
    [5, 90],
  )) {
    const a = matrices(kind, dtype, `${size}x${size}`);
    const b = a.tensor().sum(1);
    expect([kind, ...callPython(inPython('check_solve'), a, [nd.linalg.solve(a.tensor(), b)], { b })]).toEqual([kind]);
  }
});

const folded = (dtype, shape) => py(`${matrices('regular', dtype, '6x6')}.reshape(${shape})`);
matchesNumpy(
  'linalg.tensorinv',
  ['float32', ...DOUBLES].flatMap((dtype) => [
    [folded(dtype, [2, 3, 6])],
    [folded(dtype, [6, 3, 2]), 1],
    [folded(dtype, [2, 3, 6]), { ind: 1 }],
    [folded(dtype, [6, 6]), 0],
  ]),
  CLOSE,
);
matchesNumpy(
  'linalg.tensorsolve',
  ['float32', ...DOUBLES].flatMap((dtype) => [
    [folded(dtype, [2, 3, 3, 2]), sample(dtype, [2, 3])],
    [folded(dtype, [3, 2, 6]), sample(dtype, [6]), { axes: [1, 0] }],
    [folded(dtype, [2, 3, 6]), sample(dtype, [2])],
  ]),
  CLOSE,
);

const FITS = [
  '9x4 9',
  '9x4 9x3',
  '4x9 4x2',
  '5x5 5',
  '300x20 300x2',
  '20x70 20',
  '0x3 0',
  '3x0 3',
  '3x0 3x2',
  '0x0 0',
  '5x3 5x0',
];
const LSTSQ = { ...CLOSE, indices: true };
matchesNumpy(
  'linalg.lstsq',
  [
    ...systems(DOUBLES, FITS),
    ...systems(NUMBERS, ['9x4 9x2']),
    ...grid(views('9x4'), [sample('complex64', [9], { layout: 'stepped' })]),
  ],
  LSTSQ,
);
// A tall system is first shortened by QR, in blocks of rows if it has very many.
const nanAndNumbers = py('np.stack([np.full(300, np.nan), np.cos(np.arange(300))], axis=1)');
matchesNumpy(
  'linalg.lstsq of tall systems',
  [
    ...systems(['float32', ...DOUBLES], ['64x1 64', '100x7 100x7', '100x7 100x8', '70x3 70x0', '4500x31 4500']),
    ...grid(
      views('300x20').filter(({ layout }) => !layout.startsWith('broadcast')),
      [sample('int32', [300], { values: 'whole' }), sample('complex64', [300])],
    ),
    ...grid(everyMatrix(['repeated', 'zeros', 'ones'], DOUBLES, ['2100x31']), [sample('float64', [2100])], [1e-9]),
  ],
  LSTSQ,
);
matchesNumpy('linalg.lstsq keeps a NaN to its own right side', grid(regular(['300x20']), [nanAndNumbers]), {
  ...CLOSE,
  js: (a, b) => nd.linalg.lstsq(a, b)[0].get(':', 1),
  python: 'lambda a, b: np.linalg.lstsq(a, b[:, 1])[0]',
});
const deficient = everyMatrix(['repeated', 'zeros', 'ones'], DOUBLES, ['30x20', '30x40']);
matchesNumpy(
  'linalg.lstsq of deficient rank',
  grid(deficient, [sample('float64', [30])], [null, 1e-9, { rcond: 0.75 }]),
  LSTSQ,
);
matchesNumpy(
  'linalg.lstsq takes a tolerance out of range as epsilon',
  grid(regular(['6x3']), [sample('float64', [6])], [-1, 0, 2]),
  LSTSQ,
);
matchesNumpy(
  'linalg.lstsq of bad input',
  [...operands(['float64'], ['3x2 4', '3 3', '2x3x2 3', '3x2 ()', '3x2 3x1x1']), [allNan, floats([1, 2, 3])]],
  { raises: true },
);

const oblongs = [
  ...regular(['2x5x3'], NUMBERS),
  ...regular(['3x40', '70x30', '0x3', '2x3x0', '0x2x2']),
  ...regularViews,
  py('np.zeros((0, 2), int)'),
];
const hermitian = everyMatrix(['clustered'], DOUBLES, ['2x6x6']);
const perMatrix = floats([0.01, 0.8]);
matchesNumpy(
  'linalg.pinv',
  [
    ...oblongs,
    ...grid(deficient, [1e-9, { rtol: null }, { rtol: 0.75 }]),
    ...grid(hermitian, [{ hermitian: true, rcond: 1e-9 }]),
    ...grid(regular(['2x5x3']), [perMatrix]),
  ],
  CLOSE,
);
matchesNumpy(
  'linalg.pinv has two default tolerances',
  grid([py('np.diag([1, 2e-15] + [1] * 18)')], [{}, { rtol: null }]),
  CLOSE,
);
matchesNumpy(
  'linalg.pinv of bad input',
  [
    allNan,
    ...notSquare.slice(0, 2),
    [sample('float64', [2, 2]), { rcond: 0.1, rtol: 0.1 }],
    [sample('float64', [2, 2]), perMatrix],
  ],
  { raises: true },
);

const RANK = { python: 'lambda *args, **options: np.int32(np.linalg.matrix_rank(*args, **options))' };
matchesNumpy(
  'linalg.matrixRank',
  [
    ...oblongs,
    ...everyMatrix(['deficient'], ['float32', ...DOUBLES], ['3x8x6', '60x40']),
    ...grid(deficient, [1.5, { rtol: 0.75 }, { tol: 1, rtol: 1 }]),
    ...grid(hermitian, [{ hermitian: true, tol: 1e-9 }]),
    ...grid(regular(['2x5x3']), [{ rtol: perMatrix }, floats([12, 17])]),
    ...[py('np.zeros(3)'), py('np.array(2)'), py('np.array([0, np.nan])'), py('np.zeros(0)'), allNan],
  ],
  RANK,
);

matchesNumpy(
  'linalg.matrixPower of whole numbers',
  grid(operands(TYPICAL, ['2x3x3', '0x0'], { values: 'whole' }).flat(), [0, 1, 2, 3, 4]),
  { ignore: 'zeroSign' },
);
matchesNumpy(
  'linalg.matrixPower wraps integers',
  grid(operands(['int8', 'uint32', 'int64'], ['3x3']).flat(), [77, 2n ** 62n + 5n]),
);
matchesNumpy(
  'linalg.matrixPower of the inverse',
  grid([...regular(['2x4x4'], TYPICAL.slice(1)), ...regularViews], [-1, -3, 5]),
  CLOSE,
);
matchesNumpy(
  'linalg.matrixPower of bad input',
  [...notSquare.slice(0, 4).map(([a]) => [a, 2]), [singular[0], -1], [singular[0], 1.5]],
  { raises: true },
);

const chains = (dtypes, rows) => operands(dtypes, rows, { values: 'whole' }).map((list) => [list]);
matchesNumpy(
  'linalg.multiDot',
  chains(TYPICAL, ['2x3 3x4', '9x2 2x8 8x3', '3 3x4 4x2', '2x3 3x4 4', '3 3x2 2x5 5x2 2', '2x0 0x3 3x2']),
  { ignore: 'zeroSign' },
);
matchesNumpy(
  'linalg.multiDot into out',
  chains(['float64'], ['2x3 3x4 4x5']).map((args) => [...args, { out: sample('float64', [2, 5]) }]),
  { ignore: 'zeroSign' },
);
matchesNumpy(
  'linalg.multiDot of bad chains',
  chains(['float64'], ['2x2', '2x3 3 3x2', '2x3 4x4 4x2', '2x2x2 2x2 2x2']),
  { raises: true },
);

test('multiDot orders its products', () => {
  // Taken from the left, the first two would make a matrix of 80 GB.
  const [tall, wide] = [nd.ones([100000, 1]), nd.ones([1, 100000])];
  expect(nd.linalg.multiDot([tall, wide, tall, wide, tall]).get(0, 0).item()).toBe(1e10);
});
