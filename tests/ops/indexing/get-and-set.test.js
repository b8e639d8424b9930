const fc = require('fast-check');
const nd = require('ndwasm');
const { expectMatch, matchesNumpy, sample, samples, py, spelled, floats, grid, ...oracle } = require('../../oracle');
const { holds } = require('../../support/properties');

const { LARGE_SHAPE, LAYOUTS, WRITABLE_LAYOUTS } = oracle;

const GET = { js: (a, index) => a.get(...index), python: `lambda a, index: a[as_index(index)]` };
const SET = {
  js: (a, index, value) => a.set(...index, value),
  python: 'lambda a, index, value: a.__setitem__(as_index(index), value)',
  inPlace: true,
};

const matches = ({ js, python, ...options }, args) => expectMatch(js, python, args, options);

const shapes = fc.array(fc.constantFrom(0, 1, 2, 3, 3, 4, 4, 5, 5, 5), { maxLength: 4 });
const dtypes = fc.constantFrom('uint8', 'int16', 'float32', 'int64', 'complex128');
const tensorOf = (shape, layouts) =>
  fc.tuple(dtypes, fc.constantFrom(...layouts)).map(([dtype, layout]) => sample(dtype, shape, { layout }));

const bound = fc.oneof(fc.constant(''), fc.integer({ min: -7, max: 7 }));
const slices = fc
  .oneof(fc.tuple(bound, bound), fc.tuple(bound, bound, fc.constantFrom('', 1, 2, 3, -1, -2)))
  .map((parts) => parts.join(':'));
const positions = (length) => fc.integer({ min: -length, max: Math.max(length - 1, 0) });
const basicPart = (length) => fc.oneof(slices, positions(length));

function advancedPart(length) {
  const indexTensors = fc
    .tuple(
      fc.constantFrom('int8', 'uint8', 'int32', 'int64'),
      fc.constantFrom([], [1], [3], [2, 1], [2, 3]),
      fc.constantFrom(...LAYOUTS),
    )
    .map(([dtype, shape, layout]) => sample(dtype, shape, { layout, values: [-length, Math.max(length - 1, 0)] }));
  const lists = fc.array(positions(length), { minLength: 3, maxLength: 3 });
  return fc.oneof(basicPart(length), basicPart(length), lists, indexTensors, fc.constant(sample('bool', [length])));
}

/** Parts for the axes of `shape`, with some left out at the end or under an ellipsis, and with new axes. */
function indexOf(shape, part) {
  const place = fc.nat(shape.length);
  return fc
    .tuple(fc.tuple(...shape.map(part)), place, place, fc.boolean(), fc.array(place, { maxLength: 2 }))
    .map(([parts, from, count, ellipsis, newAxes]) => {
      const index = ellipsis ? parts.toSpliced(from, count, '...') : parts.slice(0, from + count);
      return newAxes.reduce((list, at) => list.toSpliced(at, 0, null), index);
    });
}

/** A mask over a run of axes, with slices before it. */
const maskOf = (shape) =>
  fc
    .tuple(fc.nat(shape.length), fc.nat(3), slices, fc.constantFrom(...LAYOUTS))
    .map(([from, count, slice, layout]) => [
      ...Array(from).fill(slice),
      sample('bool', shape.slice(from, from + count), { layout }),
    ]);

const KINDS = {
  basic: (shape) => indexOf(shape, basicPart),
  advanced: (shape) => indexOf(shape, advancedPart),
  mask: maskOf,
};

describe.each(Object.entries(KINDS))('%s indexing', (_, indices) => {
  const indexed = (layouts) => shapes.chain((shape) => fc.tuple(tensorOf(shape, layouts), indices(shape)));

  test('get', () => holds(indexed(LAYOUTS), (args) => matches(GET, args)));

  test('set of a scalar', () => holds(indexed(WRITABLE_LAYOUTS), (args) => matches(SET, [...args, 7])));

  test('set of a tensor of the selected shape', () => {
    const js = (a, index) => a.set(...index, a.get(...index).negative());
    const python = 'lambda a, index: a.__setitem__(as_index(index), -a[as_index(index)])';
    holds(indexed(WRITABLE_LAYOUTS), (args) => matches({ js, python, inPlace: true }, args));
  });

  test('a write to the result reaches the tensor only if the result is a view', () => {
    // NumPy gives a scalar for one element, where we give a 0-d tensor.
    const js = (a, index) => (a.get(...index).ndim > 0 ? a.get(...index).set('...', 7) : undefined);
    const python = 'lambda a, index: a[as_index(index)].ndim > 0 and a[as_index(index)].fill(7)';
    holds(indexed(WRITABLE_LAYOUTS), (args) => matches({ js, python, inPlace: true }, args));
  });
});

test('set from an overlapping view of the same tensor', () => {
  const run = fc.tuple(fc.nat(40), fc.constantFrom(1, 1, 2, -1, -2));
  const slice = ([start, step], count) => {
    const first = step > 0 ? start : 100 - start;
    return `${first}:${first + step * count}:${step}`;
  };
  const js = (a, to, from) => a.set(to, a.get(from));
  const python = 'lambda a, to, source: a.__setitem__(as_index([to]), a[as_index([source])].copy())';
  holds(tensorOf([101], WRITABLE_LAYOUTS), run, run, fc.nat(29), (a, to, from, count) =>
    matches({ js, python, inPlace: true }, [a, slice(to, count), slice(from, count)]),
  );
});

const matrix = sample('int32', [4, 5]);
const numbers = (list) => spelled(list, JSON.stringify(list));
matchesNumpy('Tensor get of every dtype', grid(samples(), [[1, 2], ['::-2', [3, 0]], [sample('bool', [5, 19])]]), GET);
matchesNumpy(
  'Tensor get with lists',
  grid(
    [matrix],
    [
      [[true, false, true, true]],
      [
        [[0], [3]],
        [1, 2],
      ],
      [numbers([])],
      [':', numbers([])],
    ],
  ),
  GET,
);
const emptyMasks = [[0], [0, 5], [4, 0], [0, 0], [3, 0], [0, 0, 0]].map((shape) => sample('bool', shape));
const withEmptyMasks = emptyMasks.flatMap((mask) => [[mask], [':', mask], [mask, 1], [mask, [2]], ['...', mask, null]]);
matchesNumpy('Tensor get with a mask that has an empty axis', grid([matrix], withEmptyMasks), GET);
matchesNumpy('Tensor set with a mask that has an empty axis', grid([matrix], withEmptyMasks, [7]), SET);
matchesNumpy('Tensor get with floats of whole value', [[matrix, [py('np.array([3.0, -1.0])')]]], {
  ...GET,
  python: 'lambda a, index: a[index[0].astype(int)]',
});
matchesNumpy(
  'Tensor get with a bad index',
  grid(
    [matrix],
    [
      [4],
      [-5],
      [0, 5],
      [0, 0, 0],
      ['...', '...'],
      ['::0'],
      [0.5],
      [[0, 4]],
      [
        [0, 1],
        [0, 1, 2],
      ],
      [sample('bool', [5])],
      [py('np.array([0.5])')],
      [py('np.array([2**32])')],
      [2 ** 32],
    ],
  ),
  { ...GET, raises: true },
);

const large = sample('float32', LARGE_SHAPE);
const largeIndices = [
  [sample('bool', LARGE_SHAPE)],
  [sample('int32', [400], { values: [-301, 300] })],
  [':', sample('int64', [500], { values: [0, 466] })],
];
matchesNumpy('Tensor get of a large tensor', grid([large], largeIndices), GET);
matchesNumpy('Tensor set of a large tensor', grid([large], largeIndices, [0.5]), SET);

const VALUES = [
  2.7,
  true,
  5n,
  floats([1, 2, 3, 4, 5]),
  sample('int8', [2, 1]),
  sample('int64', [1, 1, 5]),
  sample('int8', [3]),
];
matchesNumpy(
  'Tensor set broadcasts and casts',
  grid(samples({ dtypes: oracle.STANDARD, shapes: [[4, 5]] }), [['1:3'], [[3, 0]]], VALUES),
  SET,
);
matchesNumpy('Tensor set of a scalar out of range', grid([sample('uint8', [3])], [[0], [':']], [256, -1]), {
  ...SET,
  raises: true,
});
matchesNumpy(
  'Tensor set keeps the last value for a repeated index',
  [[sample('float64', [50]), [sample('int32', [200000], { values: [0, 49] })], sample('float64', [200000])]],
  SET,
);
matchesNumpy('Tensor set from itself', [sample('int32', [70, 70])], {
  js(a) {
    a.set('...', a.T);
    a.set([3, 0, 1, 2], a.get(':4'));
  },
  python: 'lambda a: (np.copyto(a, a.T.copy()), a.__setitem__([3, 0, 1, 2], a[:4].copy()))',
  inPlace: true,
});

describe('one element', () => {
  const VALUES = [0, -0, 1, -1, 0.1, 127, 128, 255, 256, -129, 2 ** 15, 2 ** 16, 2 ** 31, 2 ** 32, 2 ** 53, 1e300];
  const OTHERS = [NaN, Infinity, true, 5n, 2n ** 63n - 1n, 2n ** 63n, -(2n ** 63n), { re: 1, im: 2 }];
  const outcomeOf = (tensor, index, value) => {
    try {
      tensor.set(...index, value);
      return [...tensor.tobytes()];
    } catch (error) {
      return error.name;
    }
  };

  test.each(oracle.NUMERIC)('of %s is written as a slice of one element is', (dtype) => {
    const matrix = () => sample(dtype, [3, 4], { layout: 'reversed' }).tensor();
    const scalars = ['float32', 'int64', dtype].flatMap((from) => [
      ...sample(from, [12], { values: 'special' }).tensor(),
    ]);
    for (const value of [...VALUES, ...OTHERS, ...scalars]) {
      expect(outcomeOf(matrix(), [1, -2], value)).toEqual(outcomeOf(matrix(), ['1:2', '2:3'], value));
    }
  });

  const matrices = samples({ shapes: [[3, 4]], layouts: ['transposed'], values: 'special' });
  matchesNumpy('Tensor gives one element', grid(matrices, grid([0, -1], [1, -4])), GET);
  matchesNumpy('Tensor computes with one element', matrices, {
    js: (a) => nd.stack([a.get(1, 2), a.get(2, 1), ...a.get(0)]),
    python: 'lambda a: np.stack([a[1, 2], a[2, 1], *a[0]])',
  });

  test('is a copy, which can be written to', () => {
    const a = nd.arange(4);
    const element = a.get(2);
    a.set(2, 7);
    element.set(element.add(1));
    expect([element.item(), a.item(2)]).toEqual([3, 7]);
  });

  test('takes no room in the heap, and nor does a view', () => {
    const a = nd.zeros([4, 4]);
    const before = nd.runtime().liveBytes;
    a.set(0, 0, a.get(1, 1));
    const made = [a.get(1, 1), ...a.get(0), a.T, a.get('1:', null, '::-2'), a.reshape(-1)];
    expect([made[0].item(), a.item(1, 1), nd.runtime().liveBytes]).toEqual([0, 0, before]);
  });
});

const ODD_SLICES = ['1', '', '-:', '1-:', '--1:', '1:2:3:4', '::0', '::-0', 'a:', '1.5:'];
test.each(ODD_SLICES)('%j is no slice', (text) => {
  expect(() => nd.arange(4).get(text)).toThrow(/^get: .*(not a slice|must not be zero)/);
});

const FAR = [2 ** 31 - 1, 2 ** 31, 2 ** 32 + 1, 2n ** 70n].flatMap((far) => [far, -far]);
matchesNumpy(
  'Tensor takes slices with far bounds and steps',
  grid(
    [sample('int16', [5])],
    FAR.flatMap((far) => [[`${far}:`], [`:${far}`], [`::${far}`], [`${far}::-1`]]),
  ),
  GET,
);

// A mask is read in tiles of 16,384 flags, and those in words of 64.
const LONG_MASKS = grid([[63], [64], [65], [16384], [150001], [700, 301], [60000, 3]], [0, 0.002, 0.5, 1]).map(
  ([shape, share]) => [sample('int32', shape), [py(`np.random.default_rng(0).random([${shape}]) < ${share}`)]],
);
matchesNumpy('Tensor gets through a long mask', LONG_MASKS, GET);
matchesNumpy(
  'Tensor sets through a long mask',
  LONG_MASKS.map((args) => [...args, -7]),
  SET,
);
for (const name of ['nonzero', 'flatnonzero', 'countNonzero']) {
  const python = name === 'countNonzero' ? { python: 'lambda a: np.int64(np.count_nonzero(a))' } : {};
  matchesNumpy(
    `${name} of a long mask`,
    LONG_MASKS.map(([, mask]) => mask),
    { indices: true, ...python },
  );
}
