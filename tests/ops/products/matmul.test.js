const nd = require('ndwasm');
const { matchesNumpy, sample, py, floats, grid, LAYOUTS, NUMERIC, TYPICAL } = require('../../oracle');

const BOUND = { ulps: 16, scale: 'magnitudes' };
const products = (dtypes, shapePairs, options) =>
  grid(dtypes, shapePairs).map(([dtype, shapes]) => shapes.map((shape) => sample(dtype, shape, options)));
const sized = ([m, k, n]) => [
  [m, k],
  [k, n],
];

const RANKS = [
  [[7], [7]],
  [[7], [7, 5]],
  [[5, 7], [7]],
  [[7], [2, 7, 5]],
  [[2, 5, 7], [7]],
  [
    [3, 5, 7],
    [3, 7, 2],
  ],
  [
    [3, 5, 7],
    [7, 2],
  ],
  [
    [2, 1, 5, 7],
    [3, 7, 2],
  ],
  [
    [0, 5, 7],
    [7, 2],
  ],
  [[0], [0]],
  [
    [3, 2, 19],
    [3, 19, 17],
  ],
  ...[
    [13, 37, 19],
    [0, 3, 2],
    [3, 0, 2],
    [3, 2, 0],
  ].map(sized),
];
matchesNumpy('matmul of vectors, matrices and batches', products(NUMERIC, RANKS), BOUND);

const aroundTiles = [1, 3, 4, 5, 8, 9, 17];
const FLOATING = ['float32', 'float64', 'complex64'];
matchesNumpy(
  'matmul at the edges of a tile',
  products(FLOATING, grid(aroundTiles, [1, 2, 9], aroundTiles).map(sized)),
  BOUND,
);

// Sums of small whole numbers are exact in any order, so one missed or repeated term shows.
const LARGE = [
  ...[
    [259, 531, 263],
    [5, 1100, 2100],
    [2100, 70, 6],
    [1, 700, 900],
    [900, 700, 1],
    [3, 70001, 2],
  ].map(sized),
  [[200003], [200003]],
  [
    [3000, 4, 4],
    [3000, 4, 4],
  ],
  [
    [5, 70, 90],
    [90, 80],
  ],
];
matchesNumpy(
  'matmul across blocks and threads',
  products([...FLOATING, 'int32', 'float16'], LARGE, { values: 'whole' }),
  { ignore: 'zeroSign' },
);

const viewed = (dtype, shapes, layouts) => shapes.map((shape, i) => sample(dtype, shape, { layout: layouts[i] }));
matchesNumpy(
  'matmul of views',
  grid(
    TYPICAL,
    [
      sized([13, 37, 19]),
      [
        [2, 5, 7],
        [2, 7, 3],
      ],
      [[9, 21], [21]],
      [[21], [21, 9]],
    ],
    grid(LAYOUTS, LAYOUTS),
  ).map((row) => viewed(...row)),
  { ...BOUND, precise: true },
);

// The kernel, and whether threads share the rows or the depth, depend on the sizes and on the layouts.
const THIN_AND_DEEP = [
  [7, 33001, 1],
  [2101, 67, 1],
  [1, 5003, 51],
  [9001, 3, 1],
  [5, 4099, 1],
  [131, 67, 2],
  [13, 1031, 11],
  [131, 67, 10],
  [131, 10, 133],
  [15, 401, 133],
  [19, 21, 133],
];
const ORDERS = ['contiguous', 'transposed'];
matchesNumpy(
  'matmul of thin and deep operands',
  grid(['float32', 'float64', 'int64', 'complex128'], THIN_AND_DEEP, [
    ...grid(ORDERS, ORDERS),
    ['window', 'reversed'],
  ]).map(([dtype, sizes, layouts]) =>
    sized(sizes).map((shape, i) => sample(dtype, shape, { layout: layouts[i], values: 'whole' })),
  ),
  { ignore: 'zeroSign' },
);

const timesOwnTranspose = { js: (a) => nd.matmul(a, a.T), python: 'lambda a: a @ a.T', ignore: 'zeroSign' };
matchesNumpy(
  'matmul of a matrix and its own transpose',
  [
    ...grid(
      ['float32', 'float64', 'int32'],
      [
        [2, 70],
        [51, 32],
        [133, 401],
        [37, 1031],
      ],
      LAYOUTS,
    ).map(([dtype, shape, layout]) => sample(dtype, shape, { layout, values: 'whole' })),
    sample('float64', [1030, 33], { values: 'whole' }),
    py('np.where(np.arange(4200).reshape(70, 60) == 2000, np.inf, np.tri(70, 60))'),
  ],
  timesOwnTranspose,
);
matchesNumpy('matmul of two parts of one matrix', [sample('float64', [70, 60], { values: 'whole' })], {
  js: (a) => nd.matmul(a.get(':50'), a.T),
  python: 'lambda a: a[:50] @ a.T',
  ignore: 'zeroSign',
});
matchesNumpy(
  'matmul into one of its operands',
  [4, 70].map((size) => sample('float64', [size, size], { values: 'whole' })),
  { ...timesOwnTranspose, js: (a) => ((copy) => nd.matmul(copy, copy.T, { out: copy }))(a.copy()) },
);

matchesNumpy(
  'matmul of every pair of dtypes',
  grid(NUMERIC, NUMERIC).map(([a, b]) => [sample(a, [3, 5]), sample(b, [5, 2])]),
  BOUND,
);
matchesNumpy('matmul of lists', [
  [
    floats([
      [1, 2],
      [3, 4],
    ]),
    floats([5, 6]),
  ],
]);

const withValue = (dtype, value) => py(`np.where(np.arange(99).reshape(9, 11) == 50, ${value}, 1).astype("${dtype}")`);
matchesNumpy(
  'matmul spreads a NaN or an infinity along its row alone',
  grid(['float32', 'float64'], ['np.nan', 'np.inf']).map(([dtype, value]) => [
    withValue(dtype, value),
    py(`np.tri(11, 7, dtype="${dtype}")`),
  ]),
);
// The last row and column stand in for the missing ones of a tile.
const endingIn = (value, rows, columns, layout) =>
  py(`np.append(np.ones(${rows * columns - 1}), ${value}).reshape(${rows}, ${columns})`, { layout });
matchesNumpy(
  'matmul keeps a NaN or an infinity at an edge to its own row and column',
  grid(THIN_AND_DEEP, ORDERS).map(([[m, k, n], layout]) => [
    endingIn('np.inf', m, k, layout),
    endingIn(n > 1 ? 'np.nan' : 1, k, n, layout),
  ]),
);

matchesNumpy(
  'matmul of shapes that do not fit',
  products(
    ['float32'],
    [
      [
        [2, 3],
        [4, 2],
      ],
      [[3], [4]],
      [[], [3]],
      [[2, 2], []],
      [
        [2, 3, 4],
        [3, 4, 2],
      ],
      [
        [2, 1],
        [3, 2],
      ],
    ],
  ),
  { raises: true },
);
