const nd = require('ndwasm');
const {
  matchesNumpy,
  callPython,
  samples,
  py,
  spelled,
  floats,
  grid,
  LAYOUTS,
  STANDARD,
  TYPICAL,
} = require('../../oracle');

const ABSTRACT =
  'generic number integer signedinteger unsignedinteger inexact floating complexfloating flexible character';
const types = [
  ...ABSTRACT.split(' ').map((name) => spelled(nd[name], `np.${name}`)),
  ...[...STANDARD, 'U3', 'U5', 'S2', 'datetime64[s]', 'datetime64[D]', 'timedelta64[s]'],
  spelled('record', 'np.void'),
];
matchesNumpy('issubdtype', [...grid(types, types), ['float31', 'int8']], { widen: false });

test('the narrow dtypes that NumPy lacks have their place in the hierarchy', () => {
  for (const dtype of ['bfloat16', 'float8_e4m3fn', 'float8_e5m2']) expect(nd.issubdtype(dtype, 'floating')).toBe(true);
  expect(['complexfloating', 'floating'].map((kind) => nd.issubdtype('complex32', kind))).toEqual([true, false]);
});

const edges = [7n, 8n, 15n, 16n, 31n, 32n, 63n].flatMap((bits) => [
  2n ** bits - 1n,
  2n ** bits,
  -(2n ** bits),
  -(2n ** bits) + 1n,
]);
matchesNumpy(
  'minScalarType',
  [
    ...[...edges, 0, 300, -129, -32769, 2n ** 64n - 1n, true],
    ...[0.5, -0, 64999.5, 65000.5, 3.39e38, -3.4e38, 1e300, Infinity, NaN].flatMap((x) => [
      floats(x),
      { re: x, im: 1 },
      { re: 1, im: x },
    ]),
    ...samples({ dtypes: STANDARD, shapes: [[], [1], [0]] }),
    ...samples({ dtypes: STANDARD, shapes: [[]], values: 'wide' }),
    ...[py('np.float32(3.402e38)'), py('np.float16(65504)'), py('np.datetime64("2020")')],
  ],
  { widen: false },
);

test('minScalarType of an integer beyond 64 bits is an OverflowError', () => {
  for (const x of [2n ** 64n, -(2n ** 63n) - 1n]) expect(() => nd.minScalarType(x)).toThrow(nd.OverflowError);
});

const values = [
  1,
  0.5,
  2n,
  true,
  'a',
  { re: 1, im: 0 },
  [[1, 2]],
  [[{ re: 1, im: 0 }]],
  [[]],
  ...samples({ shapes: [[], [1]] }),
];
matchesNumpy(
  'iscomplexobj',
  values.map((x) => [x].flat()),
);
matchesNumpy(
  'isrealobj',
  values.map((x) => [x].flat()),
);
matchesNumpy(
  'isscalar',
  [
    ...values,
    null,
    spelled(nd.float(2), '2.0'),
    spelled(new Date(0), 'np.datetime64(0, "ms")'),
    spelled(Math.abs, 'abs'),
  ].map((x) => [x].flat()),
  // A tensor without axes stands for a NumPy scalar.
  { python: 'lambda x: np.isscalar(x[()] if isinstance(x, np.ndarray) else x)' },
);

const views = [
  ...samples({ shapes: [[], [0], [2, 3]] }),
  ...samples({ dtypes: TYPICAL, shapes: [[2, 3, 4]], layouts: LAYOUTS }),
];
matchesNumpy('asfortranarray', [...views, ...grid(samples({ dtypes: TYPICAL.slice(0, 3) }), ['float32'])]);
matchesNumpy(
  'asfortranarray lays out by columns',
  samples({ dtypes: ['int16'], shapes: [[2, 3, 4]], layouts: LAYOUTS }),
  {
    js: (a) => [nd.asfortranarray(a).strides, nd.sharesMemory(a, nd.asfortranarray(a))],
    python: 'lambda a: (np.asfortranarray(a).strides, np.shares_memory(a, np.asfortranarray(a)))',
  },
);
matchesNumpy('asarrayChkfinite', [
  ...views,
  ...samples({ shapes: [[700]], values: 'special' }),
  ...samples({ shapes: [[700]], values: 'finiteSpecial' }),
  ...grid([py('np.array([1e300])')], ['float32', { dtype: 'float64', order: 'F' }]),
  py('np.array(["a"])'),
]);

test("the constants are NumPy's", () => {
  expect([nd.eulerGamma, nd.littleEndian]).toEqual(callPython('lambda: (np.euler_gamma, np.little_endian)'));
  for (const dtype of STANDARD)
    expect(nd.zeros([1], nd[dtype]).dtype).toBe(callPython(`lambda: np.dtype(np.${dtype})`));
});
