const { matchesNumpy, sample, samples, py, grid, LAYOUTS, NUMERIC, TYPICAL } = require('../../oracle');
const { operands, everyMatrix, DOUBLES } = require('./operands');

const CLOSE = { ulps: 32 };
const VECTOR_ORDERS = [null, 0, 1, 2, 3, -1, 0.5, Infinity, -Infinity];
const MATRIX_ORDERS = [null, 'fro', 'nuc', 1, -1, 2, -2, Infinity, -Infinity];
const regular = (shapes, dtypes = DOUBLES) => everyMatrix(['regular'], dtypes, shapes);
const of = (shapes, dtypes = DOUBLES) => samples({ dtypes, shapes });
const options = (lists) =>
  grid(...Object.values(lists)).map((row) => Object.fromEntries(Object.keys(lists).map((key, i) => [key, row[i]])));
const special = ['np.nan', 'np.inf', '1e200'].map((value) => py(`np.array([[1, ${value}], [0, -2]])`));

matchesNumpy(
  'linalg.norm of everything',
  samples({ dtypes: TYPICAL, shapes: [[], [0], [3, 4, 5], [40, 21]], layouts: LAYOUTS }),
  CLOSE,
);
matchesNumpy('linalg.norm across threads', grid(of([[3000, 70]]), options({ axis: [null, 0, 1] })), { ulps: 64 });
matchesNumpy('linalg.norm of vectors', grid(of([[7], [0]], NUMERIC), VECTOR_ORDERS), CLOSE);
matchesNumpy(
  'linalg.norm along an axis',
  grid(of([[3, 4, 20]]), options({ ord: VECTOR_ORDERS, axis: [0, -1], keepdims: [false, true] })),
  CLOSE,
);
matchesNumpy(
  'linalg.norm of matrices',
  grid(
    [
      ...regular(['4x3'], NUMERIC.slice(1)),
      ...of([
        [0, 3],
        [3, 0],
      ]),
    ],
    MATRIX_ORDERS,
  ),
  CLOSE,
);
matchesNumpy(
  'linalg.norm over two axes',
  grid(
    of([[2, 9, 3, 4]]),
    options({
      ord: MATRIX_ORDERS,
      axis: [
        [0, 1],
        [-1, 1],
        [2, 0],
      ],
      keepdims: [false, true],
    }),
  ),
  { ulps: 32, scale: 'largest' },
);
matchesNumpy(
  'linalg.norm of values that are not finite or overflow',
  grid(special, options({ ord: [null, 1, Infinity], axis: [null, 0] })),
  CLOSE,
);
matchesNumpy(
  'linalg.norm of bad orders and axes',
  operands(
    ['float64'],
    [
      ['3', 'fro'],
      ['3x3', 3],
      ['3x3', 'max'],
      ['3x3', 0],
      ['2x2x2', 1],
      ['()', 1],
      ['3x3', { axis: [0, 0] }],
      ['3x3', { axis: 2 }],
      ['2x2x2', { axis: [0, 1, 2] }],
    ],
  ),
  { raises: true },
);

matchesNumpy(
  'linalg.vectorNorm',
  grid(
    of([[3, 4, 5]], ['int8', 'float32', 'complex128']),
    options({ ord: VECTOR_ORDERS.slice(1), axis: [null, 1, [2, 0], []], keepdims: [false, true] }),
  ),
  CLOSE,
);
matchesNumpy('linalg.vectorNorm of few elements', of([[], [0], [2, 0]]), CLOSE);
matchesNumpy(
  'linalg.matrixNorm',
  grid(
    [...regular(['2x4x3']), sample('float64', [3])],
    [{}, ...options({ ord: MATRIX_ORDERS, keepdims: [false, true] })],
  ),
  CLOSE,
);

matchesNumpy(
  'linalg.cond',
  grid([...regular(['2x4x4'], TYPICAL.slice(1)), ...regular(['30x30', '5x3', '0x2x2'])], MATRIX_ORDERS),
  { ulps: 64 },
);
matchesNumpy(
  'linalg.cond of singular matrices',
  grid([py('np.zeros((2, 2))'), py('np.eye(2) * [[[1, 2]], [[1, 0]]]'), ...special.slice(0, 2)], MATRIX_ORDERS),
  CLOSE,
);
matchesNumpy('linalg.cond of bad input', operands(['float64'], ['3', '0x0', '2x0', ['2x3', 1], ['2x2', 3]]), {
  raises: true,
});
