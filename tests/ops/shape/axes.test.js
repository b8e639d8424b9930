const fc = require('fast-check');
const nd = require('ndwasm');
const { matchesNumpy, expectMatch, samples, floats, grid, DEGENERATE_SHAPES } = require('../../oracle');
const { holds } = require('../../support/properties');
const { NONNUMERIC, plain, views, writable } = require('../layout-inputs');

const cubes = [...views([2, 3, 4]), ...plain([3, 0, 2])];
const anyShape = [
  ...samples({ shapes: [[2, 3]] }),
  ...views([5], [2, 3, 4]),
  ...plain(...DEGENERATE_SHAPES),
  ...NONNUMERIC,
];

matchesNumpy('moveaxis', grid(cubes, [0, -1, [0, 1], [2, 0], [], [0, 0], 3], [1, -1, [2, 0], []]));
matchesNumpy('swapaxes', grid(cubes, [0, -1, 3], [0, 1]));
for (const name of ['matrixTranspose', 'flip', 'fliplr', 'flipud', 'rot90', 'diagonal']) matchesNumpy(name, anyShape);
matchesNumpy('matrixTranspose as mT', anyShape, { js: (a) => a.mT, python: 'lambda a: a.mT' });
matchesNumpy('flip along axes', grid(cubes, [0, -1, [0, 2], [], { axis: 1 }, [1, 1], 3]));
matchesNumpy(
  'rot90 in any plane',
  grid(cubes.slice(-3), [0, 1, 2, 3, 4, -1, -2, 7], [[0, 1], [2, 0], [-1, 1], [1, -2], [0, 3], [0]]),
);
matchesNumpy('diagonal of any axes', grid(cubes.slice(2), [0, 1, -1, 3, -5], [0, -1, 3], [1, 0]));
for (const name of ['atleast1d', 'atleast2d', 'atleast3d']) {
  matchesNumpy(name, [...anyShape, [], [floats(2)], plain([], [2], [2, 3], [1, 2, 3, 4])], {
    python: `np.${name.replace(/\d/, '_$&')}`,
  });
}
matchesNumpy('broadcastArrays', [
  [],
  ...grid(views([3, 1]), plain([4], [], [2, 1, 0], [2, 2])),
  [NONNUMERIC[0], ...plain([3], [4, 1, 1])],
]);
matchesNumpy(
  'slidingWindowView',
  [
    ...grid([...views([4, 5]), ...NONNUMERIC], [[2, 3], [4, 5], [0, 1], [5, 1], [-1, 1], 2]),
    ...grid(views([4, 5]), [2, [2, 3]], [0, -1, [1, 0], [1, 1], 2]),
  ],
  { python: 'np.lib.stride_tricks.sliding_window_view' },
);

const VIEWS = {
  moveaxis: [(a) => nd.moveaxis(a, 0, 1), 'np.moveaxis(a, 0, 1)'],
  flip: [(a) => nd.flip(a), 'np.flip(a)'],
  rot90: [(a) => nd.rot90(a), 'np.rot90(a)'],
  atleast3d: [(a) => nd.atleast3d(a), 'np.atleast_3d(a)'],
  split: [(a) => nd.split(a, 2)[1], 'np.split(a, 2)[1]'],
  unstack: [(a) => nd.unstack(a)[1], 'np.unstack(a)[1]'],
  trimZeros: [(a) => nd.trimZeros(a), 'np.trim_zeros(a)'],
  diagonal: [(a) => a.diagonal(), 'a.diagonal()'],
  slidingWindowView: [(a) => nd.slidingWindowView(a, [1, 2]), 'np.lib.stride_tricks.sliding_window_view(a, (1, 2))'],
  tile: [(a) => nd.tile(a, 1), 'np.tile(a, 1)'],
  roll: [(a) => nd.roll(a, 0), 'np.roll(a, 0)'],
  repeat: [(a) => a.repeat(1, 0), 'a.repeat(1, 0)'],
  resize: [(a) => nd.resize(a, [4, 3]), 'np.resize(a, (4, 3))'],
  round: [(a) => a.round(), 'a.round()'],
  pad: [(a) => nd.pad(a, 0), 'np.pad(a, 0)'],
  block: [(a) => nd.block(a), 'np.block(a)'],
};
for (const [name, [js, python]] of Object.entries(VIEWS)) {
  matchesNumpy(`${name} is a view, a read-only view or a copy, as in NumPy`, writable([4, 3]), {
    js: (a) => js(a).fill(7),
    python: `lambda a: ${python}.fill(7)`,
    inPlace: true,
    raises: 'maybe',
  });
}

matchesNumpy('sharesMemory', [...grid(plain([3]), plain([3]))]);
test('sharesMemory is exact for any two views', () => {
  const bound = fc.option(fc.integer({ min: -7, max: 7 }), { nil: '', freq: 2 });
  const slice = fc.tuple(bound, bound, fc.constantFrom(1, 1, 2, 3, -1, -2)).map((parts) => parts.join(':'));
  const view = fc.tuple(fc.constantFrom([6, 10], [10, 6], [4, 15]), slice, slice, fc.constantFrom('real', 'imag', 'T'));
  const js = (...both) => {
    const base = nd.zeros(60, 'complex64');
    return nd.sharesMemory(...both.map(([shape, rows, columns, part]) => base.reshape(shape).get(rows, columns)[part]));
  };
  const python = `lambda *both: (lambda base: np.shares_memory(
    *(getattr(base.reshape(shape)[as_index(index)], part) for shape, *index, part in both)))(np.zeros(60, "c8"))`;
  holds(view, view, (a, b) => expectMatch(js, python, [a, b]));
});

const LANE_FUNCTIONS = [
  [(lane) => lane.max(), 'lambda lane: lane.max()'],
  [(lane) => lane.get('::-2'), 'lambda lane: lane[::-2]'],
  [(lane) => nd.diag(lane), 'np.diag'],
  [(lane) => [lane.size / 8, 0.5], 'lambda lane: [lane.size / 8, 0.5]'],
];
for (const [js, python] of LANE_FUNCTIONS) {
  matchesNumpy(`applyAlongAxis with ${python}`, grid([0, 1, -1, 3], [...cubes.slice(0, 3), ...plain([4], [0, 0, 2])]), {
    js: (axis, a) => nd.applyAlongAxis(js, axis, a),
    python: `lambda axis, a: np.apply_along_axis(${python}, axis, a)`,
  });
}

test('applyAlongAxis takes records from its function', () => {
  const records = nd.applyAlongAxis((row) => ({ top: row.max().item() }), 1, [
    [1, 5],
    [7, 2],
  ]);
  expect(records.tolist()).toEqual([{ top: 5 }, { top: 7 }]);
});

test('applyAlongAxis passes further arguments on, and errors back', () => {
  expect(nd.applyAlongAxis((lane, n) => lane.add(n), 0, [1, 2], 10).tolist()).toEqual([11, 12]);
  expect(() => nd.applyAlongAxis((lane) => lane.reshape(5), 0, [1, 2])).toThrow(/^reshape: /);
  expect(() => nd.applyAlongAxis(() => undefined, 0, [1, 2])).toThrow(TypeError);
  expect(() => nd.applyAlongAxis('sum', 0, [1, 2])).toThrow('applyAlongAxis: expected a function');
});
