const nd = require('ndwasm');
const { matchesNumpy, sample, samples, floats, grid, NUMERIC, STANDARD } = require('../../oracle');
const { NONNUMERIC, list, mask, plain, positions, views } = require('../layout-inputs');

const OFFSETS = [0, 1, -1, 2, -4, 9];

matchesNumpy('identity', [0, 1, 3, -1, ...grid([2], NUMERIC)]);
for (const name of ['diag', 'diagflat', 'tril', 'triu']) {
  matchesNumpy(name, [
    ...samples({ shapes: [[3], [3, 4]] }),
    ...grid([...views([3], [4, 3]), ...plain([0], [0, 3], [2, 3, 4])], OFFSETS),
    ...plain([]),
    ...NONNUMERIC,
  ]);
}
matchesNumpy('tril of NaN', samples({ dtypes: ['float64'], shapes: [[9, 9]], values: 'special' }));
matchesNumpy('tri', [0, 3, -1, ...grid([1, 4], [0, 3, 40, null], OFFSETS), ...NUMERIC.map((dtype) => [3, { dtype }])]);
for (const name of ['trilIndices', 'triuIndices']) {
  matchesNumpy(name, [0, 3, ...grid([1, 4], OFFSETS, [0, 3, 6, null])], { indices: true });
}
matchesNumpy('diagIndices', [0, 3, [2, 3], [2, { ndim: 1 }], [2, 0]], { indices: true });
matchesNumpy('vander', [
  ...samples({ dtypes: STANDARD, shapes: [[5]], values: 'whole' }),
  ...grid([...views([4]), ...plain([0], [2, 2], [])], [0, 1, 2, 7, -1], [true, false]),
]);

const ends = (dtype, shape) => sample(dtype, shape, { values: [1, 3] });
const SPACINGS = [{}, { num: 0 }, { num: 1 }, { num: 7, endpoint: false }, { num: 4, dtype: 'float32' }, { num: -1 }];
const spaced = [
  ...grid([floats(1), -2.5], [floats(3), -0.5], SPACINGS),
  ...grid(['int32', 'float16', 'float32', 'float64', 'complex128'], [0, 1, -1, 3]).map(([dtype, axis]) => [
    ends(dtype, [2, 1]),
    ends(dtype, [3]),
    { num: 5, axis },
  ]),
];
matchesNumpy(
  'logspace',
  [
    ...spaced,
    ...grid(
      [ends('float64', [3])],
      [4],
      grid([2, 0.5, ends('float32', [3]), ends('float64', [2, 1])], [0, -1]).map(([base, axis]) => ({
        base,
        axis,
        num: 4,
      })),
    ),
  ],
  { ulps: 4, complexUlps: 32 },
);
// The logarithms' rounding is magnified by the power.
matchesNumpy('geomspace', [...spaced, [0, 1], [1, 0], [{ re: 0, im: 1 }, { re: 0, im: 1000 }, 4]], { ulps: 32 });
matchesNumpy('geomspace through powers of ten is exact', [
  [1, 1e6, 7],
  [-1000, -1, 4],
  [1, 1000, { num: 4, dtype: 'int32' }],
]);

const MESHES = grid(['xy', 'ij', 'yx'], [true, false], [true, false]).map(([indexing, sparse, copy]) => ({
  indexing,
  sparse,
  copy,
}));
const VECTORS = [[], plain([3]), plain([3], [0]), [...plain([2, 2], []), sample('int8', [3], { layout: 'reversed' })]];
matchesNumpy('meshgrid', [
  ...VECTORS,
  ...grid(VECTORS, MESHES).map(([vectors, options]) => [...vectors, options]),
  NONNUMERIC.slice(0, 2),
]);
matchesNumpy('indices', grid([[], [3], [2, 3], [2, 0, 3], [2, -1]], [{}, { dtype: 'float32' }, { dtype: 'uint8' }]), {
  indices: true,
});
matchesNumpy('indices, sparse', grid([[], [3], [2, 0, 3]], [{ sparse: true }]), { indices: true });
matchesNumpy(
  'ix',
  [[], [list([0, 2]), list([1])], [mask([5]), positions([3], 0, 9, 'uint8'), list([])], plain([2, 2]), plain([])],
  {
    python: 'np.ix_',
    indices: true,
  },
);

const SLICES = [
  ['0:3'],
  [':4'],
  ['5:0:-2'],
  ['3:0'],
  ['0:1:0.1'],
  ['0.5:3'],
  ['0:1:5j'],
  ['2:9:1j'],
  ['0:1:0j'],
  ['0:3', '-1:6:2'],
  ['0:3', '0:1:5j'],
  ['1:2:.3', ' 0 : 1e1 : 4 ', '0:0'],
  ['-1:1:7j', '0:2.'],
];
for (const name of ['mgrid', 'ogrid']) {
  const python = `lambda *slices: eval("np.${name}[" + ", ".join(slices) + "]", {"np": np})`;
  matchesNumpy(name, SLICES, { python, indices: true });
  test(`${name} refuses what is no slice`, () => {
    for (const text of ['3', '0:', 'a:b', '0:3:0', '0:1:2:3', '0j:3'])
      expect(() => nd[name](text)).toThrow(nd.ValueError);
    expect(() => nd[name](3)).toThrow(`${name}: each slice must be a string`);
    expect(() => nd[name]('2147483640:2147483650')).toThrow(nd.OverflowError);
    expect(() => nd[name]('0:1:9999999999j')).toThrow(nd.MemoryError);
  });
}
