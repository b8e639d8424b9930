const nd = require('ndwasm');
const {
  matchesNumpy,
  sample,
  samples,
  py,
  floats,
  grid,
  callPython,
  LAYOUTS,
  WRITABLE_LAYOUTS,
  TYPICAL,
} = require('../../oracle');
const { BAD } = require('./cases');
const { streamMatchesNumpy, bothMatchNumpy } = require('./streams');

const POSITIONS = { indices: [0] };
const chances = (count) => py(`(lambda p: p / p.sum())(np.arange(${count}) % 7 ** 2 * 1.0)`);
const words = py('np.array(["a", "bc", "def", "g"])');
const blocks = (layouts) => samples({ dtypes: ['int16'], shapes: [[4, 5, 6]], layouts });
const AXES = [0, 1, -1].map((axis) => ({ axis }));

bothMatchNumpy(
  'choice of positions',
  [
    [9],
    [9, { p: chances(9) }],
    [9, { replace: false }],
    ...grid([1, 12, 1000], [0, 1, [], [3, 4]], [true, false]),
    ...grid([12, 1000], [0, 1, [2, 5]], [true, false]).map((args) => [...args, chances(args[0])]),
    [1000, 900, false, chances(1000)],
    [0, 0],
    // NumPy changes its method at a fiftieth of a large population, or without `shuffle` at a twentieth.
    ...grid([10000, 10001], [200, 201, 500, 501, 10000], [true, false]).map(([n, size, shuffle]) => [
      n,
      { size, replace: false, shuffle },
    ]),
    [10001, 10001, false],
    [10001, 0, false],
    [3, 5, { p: py('np.float32([0.1, 0.2, 0.7001])') }],
  ],
  POSITIONS,
);
streamMatchesNumpy('choice of positions beyond int32', grid([2 ** 31 + 1, 2 ** 45], [6], [true, false]));
bothMatchNumpy('choice of items', [
  ...grid(samples({ dtypes: TYPICAL, shapes: [[9], [9, 2]] }), [null, 4, [2, 3]], [true, false]),
  ...grid(blocks(LAYOUTS), [null, [2, 2]], AXES),
  [words, 9, { p: floats([0.5, 0, 0.25, 0.25]) }],
  [sample('float64', [0]), 0],
]);
bothMatchNumpy(
  'choice of bad input',
  [
    [0],
    [-2],
    [2.5],
    [sample('float64', [0])],
    [3, 4, false],
    [3, -1],
    ...[[0.5, 0.5], [0.5, 0.6, -0.1], [0.3, 0.3, 0.3], [NaN, 0.5, 0.5], [[0.5, 0.25, 0.25]]].map((p) => [
      3,
      { p: floats(p) },
    ]),
    [3, 3, false, floats([0.5, 0.5, 0])],
  ],
  BAD,
);

test('choice refuses an axis out of range', () => {
  expect(() => nd.random.defaultRng(5).choice([1, 2], { axis: 1 })).toThrow(nd.AxisError);
});

bothMatchNumpy('permutation of positions', [0, 1, 2, 17, 100000, -1], POSITIONS);
bothMatchNumpy('permutation of items', [
  ...samples({ dtypes: TYPICAL, shapes: [[9], [9, 2], [0], [3, 0]] }),
  ...grid(blocks(LAYOUTS), AXES),
  words,
  [2.5],
  [sample('float64', [3]), 1],
]);

streamMatchesNumpy('permuted', [
  ...samples({ dtypes: TYPICAL, shapes: [[9], [9, 2], [0], [3, 0]] }),
  ...grid(blocks(LAYOUTS), [{}, ...AXES]),
  words,
  [sample('float64', [3]), { axis: 1 }],
  [sample('float64', [])],
]);

test.each(WRITABLE_LAYOUTS)('permuted fills a %s out, which may be its input, as NumPy does', (layout) => {
  const [block] = blocks([layout]);
  for (const axis of [null, 1]) {
    const out = block.tensor();
    expect(nd.random.defaultRng(5).permuted(out, { axis, out })).toBe(out);
    const python = 'lambda a, axis: np.random.default_rng(5).permuted(a, axis=axis, out=a).tolist()';
    expect(out.tolist()).toEqual(callPython(python, block, axis));
  }
});

test('permuted refuses an out of another shape, or that cannot hold the values', () => {
  const rng = nd.random.defaultRng(5);
  expect(() => rng.permuted([1, 2], { out: nd.zeros([3, 2]) })).toThrow(nd.ValueError);
  expect(() => rng.permuted([1, 2], { out: nd.zeros([2], 'float32') })).toThrow(TypeError);
});

matchesNumpy('random.shuffle', [...blocks(WRITABLE_LAYOUTS), words, sample('int8', [0]), [words, 0]], {
  js: (...args) => (nd.random.seed(5), nd.random.shuffle(...args)),
  python: 'lambda *args: (np.random.seed(5), np.random.shuffle(*args))[1]',
  inPlace: true,
});

test.each(WRITABLE_LAYOUTS)('shuffle of a %s tensor is in place and as in NumPy', (layout) => {
  for (const axis of [0, 1, -1]) {
    const [block] = blocks([layout]);
    const tensor = block.tensor();
    const rng = nd.random.defaultRng(5);
    expect(rng.shuffle(tensor, { axis })).toBeUndefined();
    const python =
      'lambda a, axis: (rng := np.random.default_rng(5), rng.shuffle(a, axis), a.tolist(), rng.random())[2:]';
    expect([tensor.tolist(), rng.random()]).toEqual(callPython(python, block, axis));
  }
});

test.each([
  ['default_rng', nd.random.defaultRng],
  ['RandomState', (seed) => new nd.random.RandomState(seed)],
])('shuffle of an array or a typed array is as %s shuffles a list', (name, make) => {
  const expected = callPython(`lambda: (a := list(range(20)), np.random.${name}(5).shuffle(a))[0]`);
  for (const list of [[...Array(20).keys()], Uint8Array.from(Array(20).keys())]) {
    make(5).shuffle(list);
    expect([...list]).toEqual(expected);
  }
});

test('shuffle refuses what it cannot change', () => {
  const rng = nd.random.defaultRng(5);
  expect(() => rng.shuffle(nd.broadcastTo([1, 2], [3, 2]))).toThrow(nd.ValueError);
  expect(() => rng.shuffle(nd.zeros([3]), 1)).toThrow(nd.AxisError);
  for (const args of [[5], ['text'], [nd.array(1)], [[[1, 2]], 1]])
    expect(() => rng.shuffle(...args)).toThrow(TypeError);
});
