const nd = require('ndwasm');
const {
  matchesNumpy,
  sample,
  samples,
  py,
  floats,
  grid,
  DEGENERATE_SHAPES,
  LAYOUTS,
  TYPICAL,
} = require('../../oracle');

matchesNumpy('ediff1d', [
  ...samples({ shapes: [...DEGENERATE_SHAPES, [1], [3, 7]] }),
  ...samples({ dtypes: TYPICAL, layouts: LAYOUTS }),
  ...samples({ shapes: [[100]], values: 'special' }),
]);

const ENDS = [
  null,
  7,
  0.5,
  [1, 2],
  floats([0.5]),
  py('np.ones((2, 2), np.int8)'),
  py('np.zeros(0, np.int8)'),
  { re: 1, im: 1 },
];
matchesNumpy(
  'ediff1d with ends',
  grid(['int32', 'float32', 'complex128'], [[0], [4]], ENDS).flatMap(([dtype, shape, end]) => [
    [sample(dtype, shape), end, 3],
    [sample(dtype, shape), { toBegin: end }],
  ]),
);

test('an end of ediff1d must fit the dtype', () => {
  expect(nd.ediff1d(Uint8Array.of(1, 3), 5).tolist()).toEqual([2, 5]);
  expect(() => nd.ediff1d(Uint8Array.of(1, 3), 300)).toThrow(nd.OverflowError);
});
