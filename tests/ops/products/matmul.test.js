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
