const nd = require('ndwasm');
const { matchesNumpy, unaryMatchesNumpy, samples, py, COMPLEX, LARGE_SHAPE, LAYOUTS, REAL } = require('../../oracle');

unaryMatchesNumpy('fabs');

// NumPy's own error is several ulps, and more in float32, so it is given doubles.
const I0 = { python: 'lambda x: np.i0(x.astype(np.result_type(x, float))).astype(np.result_type(x, 1.0))', ulps: 32 };
matchesNumpy(
  'i0',
  [
    ...samples({ dtypes: REAL, shapes: [[], [0], [67]], values: 'whole' }),
    ...samples({ dtypes: ['float32', 'float64'], layouts: LAYOUTS }),
    ...samples({ dtypes: ['float64'], shapes: [LARGE_SHAPE], values: [-40, 40] }),
    ...samples({ dtypes: ['float32', 'float64'], shapes: [[700]], values: [0, 709] }),
    ...samples({ dtypes: ['float16', 'float32', 'float64'], shapes: [[100]], values: 'special' }),
    ...samples({ dtypes: COMPLEX }),
  ],
  I0,
);
matchesNumpy('i0 where only the exponential overflows', [py('np.array([710, -713.9, 714])')], {
  python: 'lambda x: scipy.special.i0e(x) * np.exp(abs(x) / 2) * np.exp(abs(x) / 2)',
  ulps: 8,
});

test.each(
  Object.entries({
    amax: 'max',
    amin: 'min',
    around: 'round',
    fix: 'trunc',
    degrees: 'rad2deg',
    radians: 'deg2rad',
    trueDivide: 'divide',
    bitwiseNot: 'invert',
    asanyarray: 'asarray',
  }),
)('%s is another name for %s', (alias, name) => expect(nd[alias]).toBe(nd[name]));
