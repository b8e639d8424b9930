const { matchesNumpy, unaryMatchesNumpy, samples, py, grid, COMPLEX, LAYOUTS, TYPICAL } = require('../../oracle');

unaryMatchesNumpy('iscomplex');
unaryMatchesNumpy('isreal');

const nearlyReal = grid(
  ['complex64', 'complex128'],
  ['0', '1e-15', '-2e-14', '3e-14', '1e-6', '2e-5', '0.4', 'np.nan'],
).map(([dtype, im]) => py(`np.array([complex(2, ${im}), 3], '${dtype}')`));
matchesNumpy('realIfClose', [
  ...samples({ shapes: [[], [0], [3]] }),
  ...samples({ dtypes: [...TYPICAL, ...COMPLEX], layouts: LAYOUTS }),
  ...grid(nearlyReal, [{}, 1000, { tol: 0.5 }, 1, 0]),
]);
