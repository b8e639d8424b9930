const { matchesNumpy, sample, samples, floats, grid, ...oracle } = require('../../oracle');

const { WRITABLE_LAYOUTS } = oracle;

const special = (options) => samples({ values: 'special', shapes: [[5, 19]], ...options });
// The defaults are the limits of the dtype itself, which NumPy does not know for those of ml_dtypes.
matchesNumpy('nanToNum', [...special({ dtypes: oracle.STANDARD }), floats(NaN), sample('float32', [0])], {
  widen: false,
});
matchesNumpy('nanToNum with replacements', [
  ...grid(special(), [{ nan: -1, posinf: 2.5, neginf: 0 }]),
  [floats([NaN, NaN, Infinity]), { nan: floats([1, 2, 3]), posinf: NaN }],
  [floats([NaN]), { nan: floats([1, 2]) }],
  [floats([NaN]), { nan: { re: 0, im: 1 } }],
]);
matchesNumpy(
  'nanToNum in place',
  grid(special({ dtypes: ['int8', 'float32', 'complex128'], layouts: WRITABLE_LAYOUTS }), [{ copy: false }]),
  { inPlace: true },
);
