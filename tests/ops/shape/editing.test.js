const nd = require('ndwasm');
const { matchesNumpy, sample, samples, floats, spelled, py, grid, ...oracle } = require('../../oracle');
const { NONNUMERIC, list, mask, ofEverySize, plain, positions, views } = require('../layout-inputs');

const { DEGENERATE_SHAPES, LARGE_SHAPE, TYPICAL } = oracle;
const matrices = [...views([2, 3]), ...ofEverySize([2, 3]), ...NONNUMERIC];
const anyShape = [...matrices, ...plain([5], [2, 3, 4], ...DEGENERATE_SHAPES)];

matchesNumpy('roll', [
  ...grid(anyShape, [0, 1, -8, [1, 2]]),
  ...grid(
    [...views([2, 3, 4]), ...plain([3, 0, 2])],
    [1, -5, [1, 2], 2 ** 40 + 1],
    [0, -1, [0, 2], [1, 1], [0, 1, 2], 3],
  ),
  [sample('float32', LARGE_SHAPE), [100, -7], [0, 1]],
]);
matchesNumpy('tile', grid(anyShape, [0, 1, 3, [2, 1], [2, 1, 3, 2], []]));
matchesNumpy('tile a negative number of times', grid(plain([3]), [-1, [2, -2]]), { raises: true });
matchesNumpy('repeat', [
  ...grid(anyShape, [0, 1, 3, [2]], [null, 0, -1]),
  ...grid(
    matrices,
    [[2, 0, 1], positions([2], 0, 3, 'uint8'), positions([6], 0, 3), [1, -1, 1], -1, [[1, 2, 3]]],
    [null, 0, 1, 2],
  ),
]);
matchesNumpy('resize', grid(anyShape, [0, 4, [3, 5], [], [2, 0], [2, -1]]));

test('results beyond the limit are refused before any work', () => {
  const calls = [
    () => nd.tile([1, 2], [2 ** 20, 2 ** 20]),
    () => nd.repeat([1, 2], [2 ** 30, 2 ** 30]),
    () => nd.repeat([1, 2], 2 ** 40),
    () => nd.pad([1], 2 ** 30),
    () => nd.diag([1], 2 ** 40),
    () => nd.tri(2 ** 20),
    () => nd.indices([2 ** 20, 2 ** 20]),
    () => nd.arraySplit([1], 2 ** 40),
  ];
  for (const call of calls) expect(call).toThrow(nd.MemoryError);
});

const GROUPS = [
  ...[[], [3], [2, 3], [2, 3, 4], [0], [0, 3]].map((shape) => [
    sample('int8', shape),
    sample('float32', shape, { layout: 'reversed' }),
  ]),
  ...grid(samples({ dtypes: TYPICAL, shapes: [[2]] }), samples({ dtypes: TYPICAL, shapes: [[2]] })),
  ...NONNUMERIC.map((a) => [a, a]),
  plain([3], [2, 3]),
  plain([2], [2, 3]),
  plain([2, 3], [2, 3, 2]),
  [sample('int32', [1]), 5],
  [sample('float32', [1]), 0.5],
  [floats(1), floats([2])],
  sample('int16', [3, 2, 2]),
  [],
];
for (const name of ['vstack', 'hstack', 'dstack', 'columnStack']) matchesNumpy(name, grid(GROUPS));
for (const name of ['vstack', 'hstack']) {
  const options = [{ dtype: 'float64' }, { dtype: 'int8' }, { dtype: 'int8', casting: 'unsafe' }];
  matchesNumpy(`${name} to a dtype`, grid([samples({ dtypes: ['int32', 'float32'], values: 'whole' })], options));
}

const [wide, square, row] = [
  sample('int8', [2, 3]),
  sample('float32', [2, 2], { layout: 'transposed' }),
  sample('uint8', [5]),
];
matchesNumpy(
  'block',
  grid([
    wide,
    [wide, square],
    [[wide, square], [row]],
    [[[wide]], [[wide]]],
    [row, 1, 2.5],
    [[floats(1), floats(2)]],
    [NONNUMERIC[0], NONNUMERIC[0]],
    [[wide], square],
    [wide, [square]],
    [],
    [[wide], []],
    [[wide], [square]],
  ]),
  { python: 'lambda blocks: np.block((f := lambda x: [f(y) for y in x] if isinstance(x, tuple) else x)(blocks))' },
);

matchesNumpy('unstack', [...anyShape, ...grid(views([2, 3, 4]), [{ axis: 1 }, { axis: -1 }, { axis: 3 }])]);
const CUTS = [1, 2, 3, 7, -1, [], [1], [1, 3], [3, 1], [-1, 9], positions([2], 0, 4), py('np.int32(2)')];
for (const name of ['split', 'arraySplit']) {
  matchesNumpy(name, [
    ...grid([...views([6, 4]).slice(0, 3), ...plain([0, 2]), NONNUMERIC[0]], CUTS, [0, -1]),
    [row, 1, 1],
  ]);
}
for (const name of ['hsplit', 'vsplit', 'dsplit']) matchesNumpy(name, grid(plain([], [6], [4, 6], [2, 4, 6]), CUTS));
test('split into no sections is a ValueError', () => expect(() => nd.split([1], 0)).toThrow(nd.ValueError));

matchesNumpy('append', [
  ...grid(views([2, 3]), [...plain([1, 3], [2, 1], [3], [0]), 5, 0.5], [null, 0, 1, 2]),
  ...NONNUMERIC.map((a) => [a, a, 0]),
  [floats([1]), floats(2)],
]);

const slice = (text) => spelled(text, `np.s_[${text}]`);
const PLACES = [
  0,
  2,
  -1,
  9,
  -9,
  list([1]),
  list([]),
  list([2, 0, 2]),
  list([-1, 1, 0]),
  list([0, 9]),
  slice('::2'),
  slice('::-1'),
  slice('1:1'),
  mask([3]),
  positions([3], 0, 3, 'int64'),
];
const edited = [sample('int16', [3, 3], { layout: 'transposed' }), ...plain([3])];
matchesNumpy('insert', [
  ...grid(edited, PLACES, [7, sample('int8', [3]), sample('int8', [3, 1]), sample('int8', [2, 3])], [null, 0, 1]),
  ...grid(matrices, [1, list([0, 2])]).map(([a, places]) => [a, places, a, 0]),
  ...grid(plain([], [0]), [0], [1.5], [null, 0]),
  [row, list([[1]]), 1],
  [row, 1, 300],
]);
matchesNumpy('delete', [
  ...grid(edited, [...PLACES, list([[0], [1]]), true], [null, 0, 1]),
  ...grid(anyShape, [0, list([])], [null, -1]),
]);

const framed = (layout) =>
  py('np.pad(np.array([[1, 0, np.nan], [0, 0, 0], [0, 2, -0.0]]), ((1, 2), (3, 1)))', { layout });
matchesNumpy('trimZeros of nothing', grid([py('np.zeros((0, 5, 7))')], ['fb', 'f', 'b'], [null, 0, 1]));
test('trimZeros does not look along the long axes of an empty tensor', () => {
  expect(nd.trimZeros(nd.zeros([0, 2 ** 30, 2 ** 30], 'int8')).shape).toEqual([0, 0, 0]);
});
matchesNumpy('trimZeros', [
  ...grid(
    [framed('contiguous'), framed('reversed'), py('np.zeros((2, 3))')],
    ['fb', 'f', 'B', 'bf', 'ff', '', 'x'],
    [null, 0, -1, [0, 1], [], 2],
  ),
  ...samples({ values: [0, 1], shapes: [[9], [0], []] }),
  NONNUMERIC[0],
]);
