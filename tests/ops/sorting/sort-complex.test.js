const { matchesNumpy, samples, DEGENERATE_SHAPES, LAYOUTS, STANDARD, TYPICAL } = require('../../oracle');

matchesNumpy(
  'sortComplex',
  [
    ...samples({ dtypes: STANDARD, shapes: [...DEGENERATE_SHAPES, [3, 40]], values: 'whole' }),
    ...samples({ dtypes: TYPICAL, layouts: LAYOUTS }),
    ...samples({ dtypes: ['float32', 'float64', 'complex128'], shapes: [[700]], values: 'special' }),
  ],
  { widen: false, ignore: 'zeroSign' },
);
