const nd = require('ndwasm');
const { matchesNumpy, sample, samples, spelled, floats, grid, ...oracle } = require('../../oracle');

const { DEGENERATE_SHAPES, LARGE_SHAPE, LAYOUTS, NUMERIC, STANDARD, TYPICAL } = oracle;
const SHAPES = [...DEGENERATE_SHAPES, 5, [2, 3], [67]];
const asOption = (dtypes) => dtypes.map((dtype) => ({ dtype }));
const views = samples({ shapes: [[3, 2, 19]], layouts: LAYOUTS });

const TYPED_ARRAYS = {
  int8: Int8Array,
  int16: Int16Array,
  int32: Int32Array,
  int64: BigInt64Array,
  uint8: Uint8Array,
  uint16: Uint16Array,
  uint32: Uint32Array,
  uint64: BigUint64Array,
  float32: Float32Array,
  float64: Float64Array,
};
const typedArrays = [...Object.entries(TYPED_ARRAYS), ['uint8', Uint8ClampedArray], ['uint8', Buffer]].map(
  ([dtype, Type]) =>
    spelled(
      Type.from(dtype.endsWith('int64') ? [9n, 1n, 2n, 3n] : [9, 1, 2, 3]).subarray(1),
      `np.array([1, 2, 3], "${dtype}")`,
    ),
);

for (const name of ['array', 'asarray']) {
  matchesNumpy(`${name} of JavaScript values`, [
    ...[
      7,
      -0,
      [],
      [[], []],
      [1, 2.5, NaN, -Infinity],
      [
        [[1], [2]],
        [[3], [4]],
      ],
    ].map(floats),
    ...grid([
      true,
      5n,
      { re: 1, im: -0 },
      [true, false],
      [1n, -(2n ** 63n)],
      [true, 2n],
      [1n, 0.5],
      [{ re: 1, im: 2 }, 3],
    ]),
    ...grid(typedArrays, [{}, { dtype: 'float32' }]),
    [[typedArrays[0], typedArrays[0]]],
    [[sample('float32', [3]), sample('float32', [3], { layout: 'reversed' })]],
    [[[1, 2], [3]]],
    [[1, [2]]],
  ]);
  matchesNumpy(`${name} with dtype`, [
    ...grid(
      [
        [
          [0, 1],
          [100, 3],
        ],
        [0.1, 2.7],
        [true, false],
        [5n],
      ],
      [...NUMERIC, ...asOption(TYPICAL)],
    ),
    ...grid([[300], [-1], [2n ** 63n], [2n ** 64n - 1n], [2n ** 53n + 1n]], ['uint8', 'int64', 'uint64', 'float64']),
    ...grid(samples({ dtypes: ['int16'] }), asOption(NUMERIC)),
  ]);
}

for (const name of ['array', 'asarray', 'ascontiguousarray', 'copy']) {
  matchesNumpy(`${name} of a tensor`, [
    ...views,
    ...samples({ dtypes: TYPICAL, shapes: DEGENERATE_SHAPES }),
    sample('int16', LARGE_SHAPE, { layout: 'transposed' }),
  ]);
}

test.each([
  ['array', 0],
  ['copy', 0],
  ['asarray', 1],
  ['ascontiguousarray', 1],
])('after a write of 1 to %s of a contiguous tensor of zeros, that tensor holds %i', (name, expected) => {
  const original = nd.zeros([2]);
  nd[name](original).set(0, 1);
  expect(original.get(0).item()).toBe(expected);
});

test.each([[[1, 2]], [Float64Array.of(1, 2)]])('%p cannot become a tensor without a copy', (values) => {
  expect(() => nd.asarray(values, { copy: false })).toThrow(/cannot avoid a copy/);
  nd.array(values).set(0, 7);
  expect(values[0]).toBe(1);
});

matchesNumpy('array of an empty list has strides of 0', [[[]], [[[], []]]], {
  js: (list) => nd.array(list).strides,
  python: 'lambda a: np.array(a).strides',
});

matchesNumpy('ascontiguousarray has C strides', views, {
  js: (a) => nd.ascontiguousarray(a).strides,
  python: 'lambda a: np.ascontiguousarray(a).strides',
  widen: false,
});

const bytes = Uint8Array.from({ length: 49 }, (_, i) => i);
matchesNumpy(
  'frombuffer',
  [
    ...grid([bytes.subarray(1), bytes.subarray(0, 0), bytes.subarray(0, 7)], NUMERIC.slice(1)),
    [spelled(bytes.slice(0, 16).buffer, 'bytes(range(16))'), { dtype: 'int16' }],
    [bytes.subarray(0, 16)],
  ],
  { widen: false },
);

const creations = [
  ...grid(SHAPES),
  ...grid(SHAPES, NUMERIC),
  [[2], { dtype: 'int8' }],
  [LARGE_SHAPE, 'float32'],
  [[2, -1]],
];
const likes = [
  ...views,
  ...samples({ shapes: DEGENERATE_SHAPES }),
  ...grid([sample('int16', [2, 3])], asOption(NUMERIC)),
];
for (const name of ['zeros', 'ones']) {
  matchesNumpy(name, creations);
  matchesNumpy(`${name}Like`, likes);
}

function cleared(tensor) {
  tensor.set('...', 0);
  return tensor;
}
matchesNumpy('empty', creations, { js: (...args) => cleared(nd.empty(...args)), python: 'np.zeros' });
matchesNumpy('emptyLike', likes, { js: (...args) => cleared(nd.emptyLike(...args)), python: 'np.zeros_like' });

test('zeros clears memory that was used before', () => {
  nd.ones([5000]).dispose();
  expect(nd.zeros([5000]).any().item()).toBe(false);
});

matchesNumpy('full', [
  ...grid(SHAPES, [floats(7), -0, NaN, 7n, true, { re: 1, im: 2 }, sample('int8', [])]),
  ...grid([[2, 3]], [7, 2.7, true, floats([1, 2, 3])], NUMERIC),
  [[2], 2n ** 64n - 1n, { dtype: 'uint64' }],
  [[2], 300, 'uint8'],
  [[2, 3], floats([1, 2])],
]);
matchesNumpy('fullLike', [...grid(samples(), [7, 2.7]), ...grid([sample('int16', [2, 3])], [2.7], asOption(NUMERIC))]);

const RANGES = [[5], [0], [-3], [2, 9], [9, 2], [9, 2, -2], [0, 1, 0.1], [1, 2.5], [-1, 1, 0.3], [0.1, 20000, 0.1]];
matchesNumpy('arange', [
  ...RANGES.map((range) => range.map(floats)),
  [5n],
  [10n, -10n, -3n],
  [2n ** 60n, 2n ** 60n + 3n],
  [0, NaN],
  ...grid([2], [100], [7], asOption(NUMERIC.slice(1))),
  [5, { dtype: 'int32' }],
]);

matchesNumpy('linspace', [
  [0, 1],
  ...grid([0, -2.5], [1, -2.5, 1e10], [0, 1, 2, 7, 1001, -1], [{}, { endpoint: false }]),
  ...grid([0], [10], [7], asOption(NUMERIC)),
  [-10, 10, { num: 7, dtype: 'int32' }],
]);
matchesNumpy('linspace with retstep', grid([0], [1], [1, 7], [{ retstep: true }, { retstep: true, endpoint: false }]), {
  python: 'lambda *a, **k: (lambda values, step: (values, float(step)))(*np.linspace(*a, **k))',
});

matchesNumpy('eye', [
  ...grid([0, 1, 3, -1]),
  ...grid(
    [3],
    [0, 2, 5],
    [-4, -1, 0, 1, 4].map((k) => ({ k })),
  ),
  ...grid([3], asOption(NUMERIC)),
  [3, 4, 1, 'int8'],
]);

const saved = samples({ dtypes: STANDARD, shapes: [[], [0], [3, 5]], layouts: ['contiguous', 'reversed'] });

matchesNumpy('serializeNpy', saved, { python: 'npy_bytes', widen: false });
matchesNumpy('parseNpy', saved, {
  js: (a) => nd.parseNpy(oracle.callPython('npy_bytes', a)),
  python: 'lambda a: a',
});

for (const name of ['zeros', 'ones', 'eye', 'identity', 'tri']) {
  matchesNumpy(`${name} with a null dtype`, [[2, { dtype: null }]]);
}

// These are made in blocks of 1,024, on several threads.
matchesNumpy(
  'arange of many',
  grid(
    [0, 5],
    [100001],
    [1, 3],
    ['int32', 'int64', 'float32', 'complex128'].map((dtype) => ({ dtype })),
  ),
);
