const nd = require('ndwasm');
const { matchesNumpy, samples, py, spelled, floats, grid, NUMERIC, STANDARD } = require('../../oracle');

const coordinates = spelled((...axes) => axes, 'lambda *axes: axes');
matchesNumpy('fromfunction', [
  ...grid([coordinates], [[], [0], [3], [2, 0], [2, 3, 4], [-1]]),
  ...NUMERIC.filter((dtype) => dtype !== 'bool').map((dtype) => [coordinates, [2, 3], { dtype }]),
  [spelled((i, j) => i.equal(j), 'lambda i, j: i == j'), [3, 3]],
  [3, [2]],
]);

test('fromfunction refuses a function that was written for single elements', () => {
  expect(() => nd.fromfunction((i, j) => i === j, [2, 2])).toThrow(/^fromfunction: .*one boolean.*vectorize/);
  expect(() => nd.fromfunction((i, j) => (i === j ? 1 : 0), [2, 2])).toThrow(TypeError);
});

const squares = spelled(
  {
    [Symbol.toStringTag]: 'Squares',
    *[Symbol.iterator]() {
      for (let i = 0; ; i++) yield i * i;
    },
  },
  '(i * i for i in range(99))',
);
matchesNumpy(
  'fromiter',
  [
    ...grid([[1, 0, 3], [], floats([1.5, 2.5]), [true, false], spelled(new Set([4, 2]), '[4, 2]')], STANDARD),
    ...samples({ dtypes: ['float32', 'int64'], shapes: [[5]] }).map((a) => [a, 'float64']),
    ...grid([squares], ['int16'], [0, 4, { count: 9 }]),
    ...grid([[1, 2]], ['float32'], [1, 3, -1, 0.5]),
    [[1n, 2n ** 62n + 1n], { dtype: 'int64' }],
    [floats([NaN, -0, Infinity]), 'float32'],
    [floats([NaN]), 'int32'],
    [[300], 'uint8'],
    [['a', 'bcd'], 'U2'],
    [py('np.ones((2, 2))'), 'float64'],
    [5, 'float64'],
    [[1]],
  ],
  { widen: false },
);

test('fromiter leaves the rest of an iterator to be read', () => {
  const iterator = squares.value[Symbol.iterator]();
  expect([2, 3].map((count) => nd.fromiter(iterator, 'int32', count).tolist())).toEqual([
    [0, 1],
    [4, 9, 16],
  ]);
});
