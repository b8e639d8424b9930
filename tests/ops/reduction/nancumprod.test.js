const { matchesNumpy, samples, py, grid, DEGENERATE_SHAPES, FLOATS, LAYOUTS } = require('../../oracle');

const gappy = (dtype, layout) =>
  py(`cast(np.array([[2, np.nan, -3], [np.nan, np.nan, 0.5]]), np.dtype('${dtype}'))`, { layout });
matchesNumpy(
  'nancumprod',
  [
    ...grid(samples({ shapes: [...DEGENERATE_SHAPES, [2, 3]], values: 'whole' }), [{}, 0, { axis: -1 }, 4]),
    ...grid(
      grid([...FLOATS, 'complex128'], LAYOUTS).map((row) => gappy(...row)),
      [{}, 0, 1],
    ),
    ...grid(samples({ dtypes: ['float32', 'float64'], shapes: [[50, 2]], values: 'special' }), [1]),
    [gappy('float32'), { dtype: 'float64' }],
  ],
  { ignore: 'zeroSign' },
);
