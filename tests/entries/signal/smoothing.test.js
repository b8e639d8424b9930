const nd = require('ndwasm');
const signal = require('ndwasm/signal');
const { grid, INTEGERS, LARGE_SHAPE, LAYOUTS, matchesNumpy, py, sample, samples } = require('../../oracle');
const { alongEveryAxis, DTYPES, REAL_DTYPES } = require('./support');

const line = (length) => sample('float64', [length]);
const WITH_NAN = py('np.r_[np.nan, np.ones(20)]');

matchesNumpy(
  'signal.savgolFilter',
  [
    ...grid(
      [line(11), line(40)],
      [
        [1, 0],
        [4, 2],
        [5, 2],
        [8, 3],
        [11, 4],
      ],
      [0, 1, 2, 5],
      ['interp', 'mirror', 'nearest', 'wrap', 'constant'],
    ).map(([x, fit, deriv, mode]) => [x, ...fit, { deriv, delta: 0.5, mode, cval: 1.5 }]),
    ...grid(
      [line(3)],
      [9],
      [2],
      ['mirror', 'nearest', 'wrap'].map((mode) => ({ mode })),
    ),
    ...grid(samples({ dtypes: ['bool', ...REAL_DTYPES] }), [5], [2]),
    ...alongEveryAxis([7, 8, 15], LAYOUTS).map(([x, options]) => [x, 5, 3, options]),
    ...grid([sample('float64', LARGE_SHAPE)], [9], [2], [{ axis: 0 }, { axis: 1 }]),
  ],
  // SciPy fits powers of unscaled positions, and so has the larger error.
  { ulps: 4096, scale: 'lambda x, *args, **options: np.abs(x.astype(float)).max()' },
);

test('a wide Savitzky-Golay window of high order keeps its polynomials', () => {
  const x = nd.linspace(-1, 1, 400);
  const y = nd.power(x, 8).subtract(nd.power(x, 3));
  expect(
    nd
      .abs(signal.savgolFilter(y, 201, 8).subtract(y))
      .max()
      .item(),
  ).toBeLessThan(1e-12);
});

matchesNumpy(
  'signal.savgolFilter refuses',
  [
    [line(9), 5, 5],
    [line(9), 11, 2],
    [line(9), 5, 2, { mode: 'edge' }],
    [WITH_NAN, 5, 2],
  ],
  { raises: true },
);

const ODD_SIZES = Array.from({ length: 35 }, (_, i) => 2 * i + 1);
matchesNumpy(
  'signal.medfilt',
  [
    ...samples({ dtypes: [...INTEGERS, 'float32', 'float64'], values: 'whole' }),
    ...grid(samples({ dtypes: ['float32', 'float64'], shapes: [[150]] }), [...ODD_SIZES, 201, 1001]),
    ...grid(samples({ dtypes: ['uint8', 'float64'], shapes: [[5000]], values: 'whole' }), [5, 301]),
    ...grid(samples({ dtypes: ['int16', 'float64'], shapes: [[20, 33]] }), [3, 5, 7, [1, 9], [9, 1], [3, 41], 21]),
    ...grid(samples({ dtypes: ['float64'], shapes: [[4, 6, 5]], layouts: LAYOUTS }), [3, [3, 5, 1], [1, 1, 3]]),
    [sample('float32', LARGE_SHAPE), 3],
    [py('np.array([1, np.inf, -np.inf, np.inf, np.inf, 2])')],
    line(0),
    line(1),
  ],
  { ignore: 'zeroSign' },
);

test('medfilt orders 64-bit integers exactly, and NaN last', () => {
  const big = [1n, 3n, 2n, 5n].map((step) => 2n ** 63n + step);
  expect(signal.medfilt(nd.array(big, 'uint64')).tolist()).toEqual([big[0], big[2], big[1], big[2]]);
  expect(signal.medfilt([1, NaN, 2, NaN, NaN, 3]).tolist()).toEqual([1, 2, NaN, NaN, NaN, 3]);
});

matchesNumpy('signal.medfilt refuses', [[line(9), 4], ...samples({ dtypes: ['bool', 'complex128'] })], {
  raises: true,
});

matchesNumpy(
  'signal.detrend',
  [
    ...grid(samples({ dtypes: DTYPES }), [{}, { type: 'constant' }]),
    ...alongEveryAxis([4, 5, 6], LAYOUTS),
    ...grid([line(1), line(2), line(30)], [{}, { bp: 1 }]),
    ...grid(
      [sample('float64', [30, 2])],
      [
        [10, 20],
        [29, 3, 3],
        [0, 30],
      ].map((bp) => ({ axis: 0, bp })),
    ),
  ],
  { ulps: 32, scale: 'lambda x, **options: np.abs(x + 0.0).max()' },
);
matchesNumpy('signal.detrend refuses', [line(0), WITH_NAN, [line(9), { bp: 10 }], [line(9), { type: 'cubic' }]], {
  raises: true,
});
