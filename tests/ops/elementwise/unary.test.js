const { unaryMatchesNumpy, fromFile } = require('../../oracle');

const reference = (name) => fromFile(`${__dirname}/complex_reference.py`, name);
// NumPy's own steps overflow at the ends of the range, unless it computes in a wider type.
const PRECISE = { precise: true };

const EXACT = ['negative', 'positive', 'floor', 'ceil', 'trunc', 'rint', 'real', 'imag', 'conj', 'invert'];
const PREDICATES = ['isnan', 'isinf', 'isfinite', 'signbit', 'logicalNot'];
for (const name of [...EXACT, ...PREDICATES]) unaryMatchesNumpy(name);

for (const name of ['abs', 'sqrt']) unaryMatchesNumpy(name, { complexUlps: 4, atExtremes: PRECISE });
unaryMatchesNumpy('sign', { complexUlps: 4, python: reference('sign'), atExtremes: PRECISE });
unaryMatchesNumpy('square', {
  complexUlps: 4,
  atExtremes: { python: `lambda z: ${reference('textbook_product')}(z, z)` },
});

unaryMatchesNumpy('reciprocal', {
  complexUlps: 4,
  atExtremes: PRECISE,
  // For an integer 0, NumPy casts an infinity, which is undefined. Integer division by zero gives 0.
  python: 'lambda a: np.reciprocal(a) * (a != 0) if a.dtype.kind in "biu" else np.reciprocal(a)',
});

const MATHS = { ulps: 4, complexUlps: 8 };
const EXPONENTIALS = ['exp', 'log', 'log2', 'log10'];
const TRIGONOMETRY = ['sin', 'cos', 'sinh', 'cosh', 'arctan', 'arcsinh'];
for (const name of [...EXPONENTIALS, ...TRIGONOMETRY]) unaryMatchesNumpy(name, MATHS);
for (const name of ['expm1', 'tan', 'tanh', 'arccosh']) unaryMatchesNumpy(name, { ...MATHS, python: reference(name) });
unaryMatchesNumpy('log1p', { ...MATHS, atExtremes: { python: reference('log1p'), ignore: 'zeroSign' } });
for (const name of ['arcsin', 'arccos', 'arctanh']) unaryMatchesNumpy(name, { ...MATHS, values: [-1.1, 1.1] });
