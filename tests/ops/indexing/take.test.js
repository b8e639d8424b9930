const nd = require('ndwasm');
const { matchesNumpy, sample, samples, floats, grid, ...oracle } = require('../../oracle');
const { NONNUMERIC, list, mask, ofEverySize, plain, positions, views, writable } = require('../layout-inputs');

const { DEGENERATE_SHAPES, INTEGERS, LARGE_SHAPE, LAYOUTS, TYPICAL } = oracle;
const MODES = ['raise', 'wrap', 'clip'].map((mode) => ({ mode }));
const matrices = [...samples({ shapes: [[2, 3]] }), ...NONNUMERIC];
const inPlace = { inPlace: true, widen: false };

matchesNumpy('take', [
  ...grid(views([3, 4, 5]), [1, -3, list([]), positions([2, 3], -3, 2), 60], [null, 0, 1, -1, 3]),
  ...grid(matrices, [[1, 0, 1]], [null, 1]),
  ...grid(views([3, 4]), [positions([9], -30, 30)], [null, 0], [...MODES, { mode: 'nearest' }]),
  ...grid(
    plain([5]),
    [...INTEGERS, 'bool'].map((dtype) => positions([4], 0, 4, dtype)),
  ),
  ...grid(plain([], [0]), [0, list([])], [null, 0], MODES),
  [sample('float32', LARGE_SHAPE), positions([999], 0, 300), 0],
  [sample('float32', [4]), [1, 2], { out: sample('float32', [2]) }],
  [sample('float32', [4]), [1, 2], { out: sample('float32', [3]) }],
]);

const LANES = [[3, 4], [3, 9], [1, 2], [3, 1], [3, 0], [2, 2], [5]].map((shape) => positions(shape, -3, 2));
matchesNumpy('takeAlongAxis', [
  ...grid([...views([3, 4]), ...plain([1, 4])], [...LANES, positions([3, 4], 4, 9), mask([3, 4])], [0, 1, null, 2]),
  ...grid(matrices, [positions([2, 5], 0, 2, 'int64')]),
]);
matchesNumpy('putAlongAxis', grid(writable([3, 4]), LANES, [7, sample('int8', [3, 1])], [0, -1]), inPlace);
test('putAlongAxis without an axis writes to the tensor in C order', () => {
  const a = nd.zeros([2, 2]);
  nd.putAlongAxis(a.T, [1], 5, null);
  expect(a.tolist()).toEqual([
    [0, 0],
    [5, 0],
  ]);
});

matchesNumpy('compress', [
  ...grid([mask([3]), mask([0]), list([0, 2]), list([0, 0, 0, 0, 1]), mask([3, 1])], views([3, 4]), [null, 0, 1]),
  ...grid([mask([2])], matrices, [0]),
]);
matchesNumpy('compress as a method', grid(views([3, 4]), [mask([3])], [0, { axis: 1 }]), {
  js: (a, ...rest) => a.compress(...rest),
  python: 'np.ndarray.compress',
});
matchesNumpy(
  'extract',
  grid(
    [mask([2, 3], 'transposed'), mask([4]), mask([30]), sample('float32', [6], { values: 'special' })],
    [...views([2, 3]), ...NONNUMERIC],
  ),
);

const CHOICES = [
  plain([4], [4], [4]),
  [sample('int8', [2, 1]), 5, sample('uint8', [4])],
  [sample('float32', []), 0.5, 1],
  sample('int16', [3, 4], { layout: 'transposed' }),
  floats([1, 2, 3]),
  plain([4], [3], [4]),
  [],
];
matchesNumpy('choose', [
  ...grid([positions([4], 0, 2), positions([3, 1, 1], 0, 2), positions([4], -5, 5), mask([4]), 1], CHOICES, MODES),
  ...matrices.map((a) => [mask([3]), a]),
]);
matchesNumpy('select', [
  ...grid([[mask([4]), mask([2, 1]), mask([4])]], CHOICES.filter(Array.isArray), [
    {},
    { default: 9 },
    { default: 0.5 },
    { default: sample('int16', [4]) },
  ]),
  ...grid(samples({ dtypes: TYPICAL, shapes: [[4]] }), samples({ dtypes: TYPICAL, shapes: [[4]] })).map((pair) => [
    [mask([4]), mask([4])],
    pair,
  ]),
  [[sample('int8', [4])], [1]],
  [[], []],
]);

const VALUES = [
  7,
  list([1, 2]),
  sample('int8', [2, 9]),
  sample('int16', [0]),
  sample('float32', [3], { values: 'whole' }),
];
const targets = [...writable([3, 4]), ...ofEverySize([3, 4])];
matchesNumpy(
  'put',
  [
    ...grid(targets, [3, list([]), positions([2, 4], -12, 11)], VALUES),
    ...grid(writable([3, 4]), [positions([9], -40, 40)], [list([1, 2])], MODES),
    ...NONNUMERIC.map((a) => [a, [5, 0], a]),
    ...grid(plain([], [0]), [0], [1]),
    [sample('uint8', [3]), 0, 300],
  ],
  inPlace,
);
for (const name of ['putmask', 'place']) {
  matchesNumpy(
    name,
    [
      ...grid(targets, [mask([3, 4], 'transposed'), sample('int8', [12], { values: [0, 2] }), mask([4])], VALUES),
      ...NONNUMERIC.map((a) => [a, mask([2, 3]), a]),
    ],
    inPlace,
  );
}
matchesNumpy(
  'copyto',
  [
    ...grid(
      writable([3, 4]),
      [5, ...views([4], [1, 3, 4], [3])],
      [{}, { where: mask([3, 4]) }, { where: mask([4]) }, { where: false }],
    ),
    ...grid(
      samples({ dtypes: TYPICAL, shapes: [[3]] }),
      [1, 300, 0.5, true, ...samples({ dtypes: ['int8', 'float64'], shapes: [[3]], values: [0, 9] })],
      [{}, { casting: 'safe' }, { casting: 'unsafe' }],
    ),
    ...grid(
      writable([3]).slice(0, 1),
      [list([1, 2, 3]), list([1, 2.5, 3])],
      [{}, { where: mask([2, 3]) }, { where: sample('int8', [3]) }],
    ),
  ],
  inPlace,
);
matchesNumpy(
  'fillDiagonal',
  [
    ...grid(writable([3, 3], [7, 2], [2, 5], [3, 3, 3]), [5, list([1, 2]), sample('int8', [3, 3])], [false, true]),
    ...grid(plain([3], [0, 3], [3, 0], [1, 1], [4, 1], [2, 3, 3]), [5], [false, true]),
  ],
  inPlace,
);

test('a write that fails changes nothing', () => {
  const a = nd.array(
    [
      [1, 2],
      [3, 4],
    ],
    'uint8',
  );
  expect(() => a.put([0, 4], 9)).toThrow(nd.IndexError);
  expect(() => a.put([0, 1.5], 9)).toThrow(nd.IndexError);
  expect(() => a.put([0, 1], [9, 256])).toThrow(nd.OverflowError);
  expect(() => nd.putAlongAxis(a, [[0], [2]], 9, 1)).toThrow(nd.IndexError);
  expect(() => nd.fillDiagonal(a, [9, -1])).toThrow(nd.OverflowError);
  expect(() => nd.put(a.diagonal(), 0, 9)).toThrow(nd.ValueError);
  expect(() => nd.copyto([1], 9)).toThrow(TypeError);
  expect(a.tolist()).toEqual([
    [1, 2],
    [3, 4],
  ]);
});

test('values that overlap the target are read first', () => {
  const a = nd.arange(4);
  a.put([1, 2, 3], a);
  expect(a.tolist()).toEqual([0, 0, 1, 2]);
  nd.copyto(a, nd.flip(a), { where: [true, true, true, false] });
  expect(a.tolist()).toEqual([2, 1, 0, 2]);
});

const sparse = [
  ...samples({ values: 'special' }),
  ...samples({ dtypes: ['bool', 'float32'], values: 'whole', shapes: [[3, 2, 19]], layouts: LAYOUTS }),
  ...samples({ dtypes: ['bool'], shapes: [...DEGENERATE_SHAPES, LARGE_SHAPE] }),
  ...NONNUMERIC,
];
for (const name of ['nonzero', 'flatnonzero', 'argwhere', 'countNonzero'])
  matchesNumpy(name, sparse, { indices: true });
matchesNumpy('countNonzero along axes', grid(sparse.slice(0, -1), [{ axis: 0 }, { axis: [0, -1], keepdims: true }]), {
  indices: true,
});

const ORDERS = [{}, { order: 'F' }, { order: 'K' }];
matchesNumpy(
  'ravelMultiIndex',
  [
    ...grid(
      [
        [1, 2],
        [positions([5], 0, 2), positions([2, 1], 0, 3, 'uint8')],
        positions([2, 5], 0, 2),
        positions([2, 0], 0, 2),
        [1],
        [3, 0],
        [-1, 0],
      ],
      [[3, 4]],
      ORDERS,
    ),
    ...grid(
      [positions([2, 9], -9, 9)],
      [
        [3, 4],
        [3, 0],
      ],
      [...MODES, { mode: ['clip', 'wrap'] }, { mode: ['clip', 'wrap', 'clip'] }],
    ),
  ],
  { indices: true },
);
matchesNumpy(
  'unravelIndex',
  grid(
    [0, 23, 24, -1, positions([2, 5], 0, 23, 'int64'), positions([0], 0, 1)],
    [24, [2, 3, 4], [1, 24], [], [46340, 46340]],
    ORDERS,
  ),
  { indices: true },
);

test('positions that int32 cannot hold are refused', () => {
  expect(() => nd.ravelMultiIndex([65535, 65535], [65536, 65536])).toThrow(nd.ValueError);
  expect(() => nd.unravelIndex(2 ** 31, [65536, 65536])).toThrow(nd.ValueError);
});

const METHODS = {
  take: [[2, 0], 1],
  choose: [floats([10, 20, 30])],
  nonzero: [],
  repeat: [2, { axis: 1 }],
  diagonal: [1],
  swapaxes: [0, 1],
  round: [-1],
};
for (const [name, rest] of Object.entries(METHODS)) {
  matchesNumpy(`${name} as a method`, [[positions([3, 4], 0, 2), ...rest]], {
    js: (a, ...args) => a[name](...args),
    python: `np.ndarray.${name}`,
    indices: name === 'nonzero',
  });
}
