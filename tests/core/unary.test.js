const { unaryMatchesNumpy } = require('../oracle');

const EXACT = ['negative', 'positive', 'floor', 'ceil', 'trunc', 'rint', 'real', 'imag', 'conj', 'invert'];
const PREDICATES = ['isnan', 'isinf', 'isfinite', 'signbit', 'logicalNot'];
for (const name of [...EXACT, ...PREDICATES]) unaryMatchesNumpy(name);

for (const name of ['abs', 'sign', 'square', 'sqrt']) unaryMatchesNumpy(name, { complexUlps: 4 });

unaryMatchesNumpy('reciprocal', {
  complexUlps: 4,
  // For an integer 0, NumPy casts an infinity, which is undefined. Integer division by zero gives 0.
  python: 'lambda a: np.reciprocal(a) * (a != 0) if a.dtype.kind in "biu" else np.reciprocal(a)',
});

const MATHS = { ulps: 4, complexUlps: 8 };
const EXPONENTIALS = ['exp', 'expm1', 'log', 'log1p', 'log2', 'log10'];
const TRIGONOMETRY = ['sin', 'cos', 'tan', 'sinh', 'cosh', 'tanh', 'arctan', 'arcsinh', 'arccosh'];
for (const name of [...EXPONENTIALS, ...TRIGONOMETRY]) unaryMatchesNumpy(name, MATHS);
for (const name of ['arcsin', 'arccos', 'arctanh']) unaryMatchesNumpy(name, { ...MATHS, values: [-1.1, 1.1] });
