const nd = require('ndwasm');
const { matchesNumpy, sample, samples, py, grid, ...oracle } = require('../../oracle');

const { COMPLEX, FLOATS, INTEGERS, LAYOUTS, NARROW_FLOATS, NUMERIC, TYPICAL } = oracle;
const INEXACT = [...FLOATS, ...COMPLEX];
const CAST = { python: 'cast', widen: false };

/** NumPy leaves a cast to an integer undefined unless the value is in range. */
function inputFor(from, to, shape, { layout, values }) {
  const range = to.startsWith('u') ? [0, 100] : [-100, 100];
  return sample(from, shape, { layout, values: INEXACT.includes(from) && INTEGERS.includes(to) ? range : values });
}
const casts = (dtypes, shapes, kinds) =>
  grid(dtypes, dtypes, shapes, kinds).map(([from, to, shape, kind]) => [inputFor(from, to, shape, kind), to]);

const values = ['mixed', 'wide', 'special'].map((values) => ({ values }));
matchesNumpy('astype between every pair of dtypes', casts(NUMERIC, [[3], [2051]], values), CAST);
matchesNumpy(
  'astype of views',
  casts(
    TYPICAL,
    [[3, 2, 19]],
    LAYOUTS.map((layout) => ({ layout })),
  ),
  CAST,
);
matchesNumpy(
  'astype of degenerate and large tensors',
  casts(TYPICAL, [...oracle.DEGENERATE_SHAPES, oracle.LARGE_SHAPE], [{}]),
  CAST,
);

const everyValue = (dtype) =>
  `np.arange(256 ** ${dtype.includes('16') ? 2 : 1}, dtype="u${dtype.includes('16') ? 2 : 1}").view("${dtype}")`;
matchesNumpy(
  'astype of every narrow float',
  grid(
    NARROW_FLOATS.map((dtype) => py(everyValue(dtype))),
    [...INEXACT, 'bool'],
  ),
  CAST,
);

// Rounding through float32 first would move the neighbours of a tie onto it.
const aroundTies = (from, to) =>
  py(`(lambda v: (lambda ties: np.stack([np.nextafter(ties, -np.inf), ties, np.nextafter(ties, np.inf)]))(
    (v[:-1] / 2 + v[1:] / 2).astype("${from}")))(np.unique(${everyValue(to)}.astype("float64")))`);
matchesNumpy(
  'astype rounds once, to nearest even',
  grid(['float32', 'float64'], NARROW_FLOATS).map(([from, to]) => [aroundTies(from, to), to]),
  CAST,
);

const integerTies = (dtype, top) =>
  py(`np.array([2**${top} + 2**(${top} - bits) + step for bits in (8, 24) for step in (-1, 0, 1)], "${dtype}")`);
matchesNumpy(
  'astype rounds a wide integer once',
  grid(
    [integerTies('int32', 30), integerTies('uint32', 31), integerTies('int64', 62), integerTies('uint64', 63)],
    ['bfloat16', 'float32', 'float64', 'complex64'],
  ),
  CAST,
);

const insideRange = (from, to) =>
  py(`(lambda i: np.nextafter(np.array([i.min, i.max + 1.0], "${from}"), 1).repeat(19))(np.iinfo("${to}"))`);
matchesNumpy(
  'astype to the ends of an integer range',
  grid(['float32', 'float64'], INTEGERS).map(([from, to]) => [insideRange(from, to), to]),
  CAST,
);

// Each value fills whole blocks of the vector loop, which takes only some magnitudes.
const blocksAroundPowersOfTwo = (dtype, integers) =>
  py(`(lambda i: np.repeat([v for bit in range(64) for step in (-1, 0, 1) for v in (2**bit + step, -2**bit - step)
    if i.min / 2 <= v <= i.max / 2], 150).astype("${dtype}"))(np.iinfo("${integers}"))`);
matchesNumpy(
  'astype between floats and integers of every magnitude',
  grid(['float32', 'float64'], INTEGERS).flatMap(([float, integer]) => [
    [blocksAroundPowersOfTwo(float, integer), integer],
    [blocksAroundPowersOfTwo(integer, integer), float],
  ]),
  CAST,
);

test('a cast of NaN or of a value out of range to an integer does not trap', () => {
  for (const [input, to] of grid(samples({ dtypes: INEXACT, values: 'special', shapes: [[99]] }), INTEGERS)) {
    const result = input.tensor().astype(to);
    expect([result.dtype, result.shape]).toEqual([to, [99]]);
  }
});

test('a cast to the same dtype is a copy', () => {
  const original = nd.zeros([2]);
  original.astype('float64').set(0, 1);
  expect(original.tolist()).toEqual([0, 0]);
});
