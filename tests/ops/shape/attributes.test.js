const nd = require('ndwasm');
const {
  matchesNumpy,
  sample,
  samples,
  py,
  spelled,
  grid,
  DEGENERATE_SHAPES,
  LAYOUTS,
  NUMERIC,
  TYPICAL,
} = require('../../oracle');

const tensors = [
  ...samples({ dtypes: TYPICAL, shapes: [...DEGENERATE_SHAPES, [3], [1, 3]] }),
  ...samples({
    dtypes: ['int16'],
    shapes: [
      [2, 3, 4],
      [1, 4],
    ],
    layouts: LAYOUTS,
  }),
];
const values = [
  ...tensors,
  3,
  'abc',
  [
    [
      [1, 2],
      [3, 4],
      [5, 6],
    ],
  ],
  [[]],
  [[[1], [2, 3]]],
];
for (const name of ['ndim', 'shape', 'size']) matchesNumpy(name, values);
matchesNumpy('size along axes', grid([sample('int8', [2, 3, 4])], [0, -1, 3, null, { axis: [0, 2] }, [], [1, 1]]));
matchesNumpy('isfortran', tensors);

test('isfortran takes only a tensor', () => {
  expect(() => nd.isfortran([1])).toThrow(/^isfortran: a must be a tensor/);
});

matchesNumpy('rollaxis', [
  ...grid([sample('float32', [2, 3, 4])], [-4, -3, -1, 0, 1, 2, 3], [{}, -4, -3, -1, 1, { start: 2 }, 3, 4]),
  ...grid(tensors, [-1]),
]);

const SLICES = ['0:4', '4:8', '3:5', '::2', '1::2', '::-1', '2:2'];
matchesNumpy('mayShareMemory', grid([sample('int32', [8])], SLICES, SLICES), {
  js: (a, first, second) => [a, a.copy()].map((b) => nd.mayShareMemory(a.get(first), b.get(second))),
  python:
    'lambda a, first, second: [np.may_share_memory(eval(f"a[{first}]"), eval(f"b[{second}]")) for b in (a, a.copy())]',
});

matchesNumpy('ndindex', [[], [3], [2, 3], [[2, 1, 2]], [2, 0], [[]], [-1], [1.5]], {
  js: (...shape) => [...nd.ndindex(...shape)],
  python: 'lambda *shape: list(np.ndindex(*shape))',
});
matchesNumpy('ndenumerate', [...tensors, py('np.array([["a"], ["bc"]])')], {
  js: (a) => [...nd.ndenumerate(a)],
  python: 'lambda a: [(position, item.item()) for position, item in np.ndenumerate(a)]',
});

const FUNCTIONS = [
  spelled(nd.max, 'np.max'),
  spelled((a, axis) => a.min({ axis, keepdims: true }), 'lambda a, axis: a.min(axis, keepdims=True)'),
  spelled(nd.flip, 'np.flip'),
  spelled((a) => a.max(), 'lambda a, axis: a.max()'),
];
matchesNumpy('applyOverAxes', [
  ...grid(FUNCTIONS, [sample('float64', [2, 3, 4])], [0, -1, [0, 2], [-1, 1, 1], [], 3, 0.5]),
  ...grid([FUNCTIONS[0]], samples({ dtypes: NUMERIC, shapes: [[2, 3, 4]] }), [[0, 2]]),
  ...grid([FUNCTIONS[0]], samples({ dtypes: ['float32'], values: 'special', layouts: LAYOUTS }), [1]),
  [3, sample('float64', [2]), 0],
]);
