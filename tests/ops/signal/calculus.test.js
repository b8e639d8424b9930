const nd = require('ndwasm');
const { matchesNumpy, sample, samples, py, floats, grid } = require('../../oracle');
const { DEGENERATE_SHAPES, FLOATS, LARGE_SHAPE, LAYOUTS, NUMERIC, SIGNED, STANDARD, TYPICAL } = require('../../oracle');

const AXES = [0, 1, -1].map((axis) => ({ axis }));
const views = (options) => samples({ dtypes: ['float64', 'int16'], shapes: [[4, 7, 5]], layouts: LAYOUTS, ...options });
const special = samples({ dtypes: ['float32', 'float64'], shapes: [[200]], values: 'special' });
const uneven = (length, dtype = 'float64') => py(`np.cumsum(1 + np.arange(${length}) % 3).astype('${dtype}')`);

matchesNumpy('diff', [
  ...grid(samples(), [0, 1, 2, 5, 19, 25]),
  ...grid(views(), [1, 3], AXES),
  ...samples({ dtypes: TYPICAL, shapes: [...DEGENERATE_SHAPES, [1], LARGE_SHAPE] }),
  ...special,
]);
matchesNumpy(
  'diff with prepend and append',
  grid(samples({ dtypes: STANDARD, shapes: [[3, 4]] }), [
    { prepend: 0 },
    { append: 1.5, n: 2 },
    { prepend: true, append: false, axis: 0 },
    { prepend: sample('int8', [3, 2]), append: sample('uint8', []) },
  ]),
);
matchesNumpy(
  'diff of bad input',
  grid([sample('float64', [3, 4])], [{ n: -1 }, { axis: 2 }, { prepend: sample('float64', [4]) }, { n: 1.5 }]),
  { raises: true },
);

test('diff stops when nothing is left', () => {
  expect(nd.diff([1, 2, 3], 2 ** 50).shape).toEqual([0]);
});

const ORDERS = [{}, { edgeOrder: 2 }];
const COMPLEX_DIVISION = { complexUlps: 4, ignore: 'zeroSign' };
matchesNumpy(
  'gradient',
  [
    ...grid(samples({ shapes: [[3, 9], [2], [3]] }), ORDERS),
    ...grid(views(), [...AXES, { axis: [2, 0], edgeOrder: 2 }, { axis: [1] }]),
    ...grid(special, ORDERS),
    ...samples({ dtypes: ['float32'], shapes: [...DEGENERATE_SHAPES, [1], LARGE_SHAPE] }),
  ],
  COMPLEX_DIVISION,
);
matchesNumpy(
  'gradient with spacings',
  grid(
    samples({ dtypes: ['uint8', 'float16', 'float32', 'float64', 'complex128'], shapes: [[5, 6]] }),
    [
      [0.3],
      [2, -0.7],
      [uneven(5), 0.1],
      [uneven(5, 'uint8'), uneven(6, 'int32')],
      [py('np.arange(5) * 3'), sample('float64', [])],
      [floats([0, 1, 1.5, 4, 4.25]), sample('float64', [6])],
    ],
    ORDERS,
  ).map(([f, spacings, options]) => [f, ...spacings, options]),
  { complexUlps: 4, scale: 'largest' },
);
matchesNumpy(
  'gradient of bad input',
  [[1, 2, 3], [uneven(5)], [uneven(4), 1], [sample('float64', [5, 1]), 1], [{ edgeOrder: 3 }], [{ axis: [0, 0] }]].map(
    (rest) => [sample('float64', [5, 6]), ...rest],
  ),
  { raises: true },
);

matchesNumpy(
  'trapezoid',
  [
    ...grid(samples({ values: 'whole' }), [{}, { dx: 0.25 }, { dx: 3 }, { x: uneven(19) }, { x: uneven(19, 'int8') }]),
    ...grid(views({ values: 'whole' }), AXES),
    ...grid(views({ values: 'whole' }), [sample('float32', [4, 7, 5], { values: 'whole' })], AXES),
    [sample('float64', [4, 7], { values: 'whole' }), uneven(4), { axis: 0 }],
    [sample('float64', [7], { values: 'whole' }), sample('float64', [3, 7], { values: 'whole' })],
    ...samples({ dtypes: ['float64'], shapes: [[0], [3, 0, 2], [1]] }),
    ...special,
    [sample('float64', [7]), uneven(5)],
  ],
  { ignore: 'zeroSign' },
);
matchesNumpy('trapezoid of many samples', samples({ dtypes: FLOATS.slice(-2), shapes: [[100000]], values: [0, 1] }), {
  ulps: 4,
  precise: true,
});

test('trapezoid refuses an axis out of range', () => {
  expect(() => nd.trapezoid([1, 2], { axis: 1 })).toThrow(nd.AxisError);
  expect(() => nd.trapezoid(1)).toThrow(nd.AxisError);
});

matchesNumpy('unwrap', [
  ...samples({ dtypes: NUMERIC }),
  ...grid(views(), AXES),
  ...grid(samples({ dtypes: ['float32', 'float64', 'int32'], values: 'whole' }), [
    { period: 4 },
    { period: 5 },
    { period: 2.5 },
    { period: 4, discont: 6 },
    { discont: 1 },
  ]),
  ...grid(samples({ dtypes: [...SIGNED, 'uint8'], values: 'whole' }), [{ period: 6 }, { period: 7 }]),
  ...samples({ dtypes: ['float64'], shapes: [...DEGENERATE_SHAPES, [1]] }),
  py('np.arange(-6, 7)[::-1] % 3 * np.pi'),
  floats([0, 7, NaN, 1]),
  [sample('float64', [3]), { axis: 1 }],
]);
