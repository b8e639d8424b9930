const nd = require('ndwasm');
const { matchesNumpy, sample, samples, py, floats, grid, LAYOUTS, STANDARD } = require('../../oracle');

const points = (shape, options) => sample('float64', shape, { values: [-3, 3], ...options });
const REALS = STANDARD.filter((dtype) => !/bool|complex|float16/.test(dtype));

matchesNumpy(
  'histogramdd',
  [
    ...grid(samples({ dtypes: REALS, shapes: [[60, 3]], values: 'whole' }), [4]),
    ...grid(
      LAYOUTS.map((layout) => points([40, 2], { layout })),
      [{}],
    ),
    ...grid(
      [[50], [50, 1], [0, 2], [1, 3], [200, 5], [70001, 3]].map((shape) => points(shape)),
      [3],
    ),
    [[points([30]), points([30]), points([30])], 2],
    [floats([1, 2, 2, 4]), 3],
    ...grid(
      [points([80, 3])],
      [2, [2, 3, 4], [floats([-3, 0, 0.5, 2]), 2, floats([-Infinity, 0, Infinity])]],
      [null, [floats([-1, 1]), null, floats([0, 2])]],
      [
        {},
        { density: true },
        { weights: points([80]) },
        { density: true, weights: sample('int32', [80], { values: [1, 5] }) },
      ],
    ),
    [py('np.array([[0, np.nan], [np.inf, 1], [1, 1], [0, 0]])'), 2, [floats([0, 1]), floats([0, 1])]],
  ],
  { ulps: 16 },
);
matchesNumpy(
  'histogramdd of bad input',
  [
    ...[
      [3, 0],
      [3, 2, 2],
    ].map((shape) => [points(shape)]),
    ...grid(
      [points([9, 3])],
      [0, 2.5, [2, 2], [2, 2, floats([1, 0])], { range: [floats([0, 1])] }, { weights: points([8]) }],
    ),
    [py('np.array([[0, np.nan], [1, 1]])')],
  ],
  { raises: true },
);

test('a grid that cannot exist is refused', () => {
  expect(() => nd.histogramdd(nd.zeros([1, 12]))).toThrow(nd.MemoryError);
  expect(() => nd.histogramdd(nd.zeros([1, 33]), 1)).toThrow(nd.ValueError);
});
