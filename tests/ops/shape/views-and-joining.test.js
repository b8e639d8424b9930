const nd = require('ndwasm');
const { matchesNumpy, sample, samples, floats, grid, ...oracle } = require('../../oracle');

const { DEGENERATE_SHAPES, LARGE_SHAPE, LAYOUTS, NUMERIC } = oracle;
const views = (...shapes) => samples({ dtypes: ['uint8', 'float32', 'complex128'], shapes, layouts: LAYOUTS });
const cubes = views([2, 3, 4]);

const NEW_SHAPES = [24, -1, [24], [4, 6], [6, -1], [2, 3, 2, 2], [1, 24, 1], [-1, 1, 4], [5, 5], [-1, -1], [5, -1], []];
matchesNumpy('reshape', [
  ...grid(cubes, NEW_SHAPES),
  ...grid(views(...DEGENERATE_SHAPES, [1, 1]), [[], [1], [-1], [0, 5], [0, -1]]),
]);
matchesNumpy('ravel', [...samples({ layouts: LAYOUTS }), ...views(...DEGENERATE_SHAPES)]);

const ORDERS = [
  [1, 2, 0],
  [0, 1, 2],
  [-1, 0, 1],
  [0, 1],
  [0, 0, 1],
  [0, 1, 3],
];
matchesNumpy('transpose', [
  ...views([2, 3, 4], [5], ...DEGENERATE_SHAPES),
  ...grid(cubes, [...ORDERS, { axes: [1, 0, 2] }]),
]);
matchesNumpy('permuteDims', grid(cubes, ORDERS));
matchesNumpy('squeeze', [
  ...views([1, 3, 1], [1], ...DEGENERATE_SHAPES),
  ...grid(views([1, 3, 1]), [0, -1, [0, 2], { axis: 2 }, 1, 3, [0, 0]]),
]);
matchesNumpy('expandDims', grid(views([2, 3], [], [0]), [0, 1, -1, 2, -3, [0, 2], [0, -1], [1, 1], 3]));
matchesNumpy(
  'broadcastTo',
  grid(views([3, 1], [], [1], [0]), [[3, 4], [2, 3, 1], [3, 0], [0], [], 4, [4, 4], [-1, 1]]),
);
matchesNumpy('broadcastShapes', [
  [],
  [[2, 3]],
  [3, [2, 1]],
  [[0], [1]],
  [[0], [2]],
  [[5, 1, 1], [4, 1], [3]],
  [
    [2, 3],
    [3, 2],
  ],
]);

const VIEWS = {
  reshape: [(a) => a.reshape([6, 2, 2]), 'a.reshape(6, 2, 2)'],
  ravel: [(a) => a.ravel(), 'a.ravel()'],
  transpose: [(a) => a.transpose([1, 2, 0]), 'a.transpose(1, 2, 0)'],
  expandDims: [(a) => nd.expandDims(a, 1), 'np.expand_dims(a, 1)'],
  squeeze: [(a) => a.get(':1').squeeze(), 'a[:1].squeeze()'],
};
for (const [name, [js, python]] of Object.entries(VIEWS)) {
  matchesNumpy(
    `${name} is a view where NumPy's is`,
    samples({ dtypes: ['int32'], shapes: [[2, 3, 4]], layouts: oracle.WRITABLE_LAYOUTS }),
    {
      js: (a) => js(a).set('...', 0),
      python: `lambda a: ${python}.fill(0)`,
      inPlace: true,
    },
  );
}

test('a broadcast view, and a view of it, are read-only', () => {
  const view = nd.broadcastTo(nd.zeros([3]), [2, 3]);
  expect(view.strides).toEqual([0, 8]);
  expect(() => view.set(0, 0, 1)).toThrow(nd.ValueError);
  expect(() => view.get(0).set(0, 1)).toThrow(nd.ValueError);
});

const lists = (...shapeLists) =>
  grid(shapeLists, LAYOUTS).map(([shapes, layout]) => shapes.map((shape) => sample('float32', shape, { layout })));
const mixedDtypes = grid(NUMERIC, NUMERIC).map((dtypes) => [dtypes.map((dtype) => sample(dtype, [2, 3]))]);
const common = [
  ...mixedDtypes,
  [[]],
  [[floats([1, 2]), floats([3, 4])]],
  [[sample('int16', LARGE_SHAPE), sample('float32', LARGE_SHAPE, { layout: 'transposed' })], 1],
];
const joinable = lists(
  [[2, 3]],
  [
    [2, 3],
    [2, 3],
    [2, 3],
  ],
  [
    [2, 3],
    [4, 3],
  ],
  [
    [2, 19],
    [2, 0],
    [2, 1],
  ],
  [[2, 3], [3]],
  [[], []],
);
matchesNumpy('concatenate', [...common, ...grid(joinable, [0, 1, -1, 2, { axis: 1 }, { axis: null }])]);
matchesNumpy('stack', [...common, ...grid(joinable, [0, 1, -1, 3, { axis: 2 }])]);
