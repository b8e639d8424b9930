// What real-dtypes.test.js needs besides the cases of the benchmark's sweep. Calls are written as those cases are.

/** Functions that the sweep leaves out, members of Tensor, and arguments that bear on a result's dtype. */
export const CALLS = [
  ...['T', 'mT', 'real', 'imag', 'flatten()', 'get(0)', 'reshape(-1)', 'transpose()', 'compress([true])'].map(
    (member) => `m.${member}`,
  ),
  ...['item()', 'valueOf()', 'toNumber()', 'toTypedArray()'].map((method) => `x.get(0).${method}`),
  "x.view('u1')",
  'x.view()',
  'nd.add.reduceat(y, [0, 2])',
  "nd.arange('2024-01', '2024-03', { dtype: 'datetime64' })",
  "nd.array(['2024-01']).astype('datetime64')",
  'nd.arange(new Date(0), new Date(5))',
  'nd.topk(x, 2)',
  'nd.softmax(x)',
  'nd.logsumexp(x)',
  'nd.hashCode(x)',
  'nd.array([x, y])',
  'nd.concatenate([x, y, signed])',
  'nd.append(x, y)',
  'nd.select([mask, bits], [x, y], signed)',
  'nd.select([mask], [x], { default: y })',
  'nd.choose(bits, [x, y])',
  'nd.clip(x, y, signed)',
  'nd.clip(x, null, y)',
  'nd.clip(x, y, { max: signed })',
  'nd.clip(x, { min: y })',
  'nd.clip(x, 0, 1)',
  'nd.diff(x, { prepend: y })',
  'nd.diff(x, 1, 0, { append: y })',
  'nd.gradient(x, { axis: 0 })',
  'nd.gradient(x, 2, { axis: 0 })',
  'nd.trapezoid(x, y)',
  'nd.trapezoid(x, { x: y })',
  'nd.trapezoid(x, { dx: y.get(0) })',
  'nd.trapezoid(x, null, 2)',
  'nd.unwrap(x, { period: 4 })',
  'nd.unwrap(x, { period: y.get(0) })',
  'nd.average(x, { weights: y })',
  'nd.average(x, null, y, { returned: true })',
  'nd.bincount(digits, y)',
  'nd.bincount(digits, { weights: y })',
  'nd.bincount(digits, { minlength: 20 })',
  'nd.histogram(x, { weights: y })',
  'nd.histogram(x, { bins: 4, density: true })',
  'nd.histogram(x, knots)',
  "nd.histogram(x, { bins: 'auto' })",
  'nd.histogram2d(x, y, { bins: 2 })',
  'nd.cov(x, y)',
  'nd.cov(x, { y })',
  'nd.quantile(x, knots)',
  'nd.quantile(x, [0.5])',
  'nd.quantile(x, 1)',
  'nd.percentile(x, 50)',
  "nd.quantile(x, 0.5, { method: 'lower' })",
  'nd.linspace(v, knots, 3)',
  'nd.logspace(v, knots, 3)',
  'nd.geomspace(aboveOne, y, 3)',
  'nd.arange(x.get(0), aboveOne.get(0))',
  'nd.arange(0n, 3n)',
  'nd.arange(0, 9, aboveOne.get(0))',
  ...['eye(2', 'tri(2', 'linspace(0, 1', 'logspace(0, 1'].map((start) => `nd.${start}, digits.get(0))`),

  'nd.arange(0n, 2.5)',
  'nd.arange(0n, { stop: 3n, step: 0.5 })',
  'nd.ldexp(x, 2)',
  'nd.linalg.matrixPower(square, -1)',
  'nd.fft.ifft(nd.fft.fft(x))',
  'nd.fft.irfft(nd.fft.rfft(x))',
  ...['add', 'subtract', 'multiply', 'divide', 'maximum', 'logicalAnd', 'hypot'].flatMap((name) => [
    `nd.${name}.reduce(y)`,
    `nd.${name}.accumulate(y)`,
    `nd.${name}.outer(x, y)`,
  ]),
];

/** Calls that are made with every pair of dtypes. */
export const FOR_ALL_PAIRS = ['nd.add(x, y)'];

/** The functions and members of Tensor that no call has, by the reason. */
export const WITHOUT_CALL = {
  'it gives no tensor': `configure ready runtime shutdown setPrintoptions arrayNamespaceInfo digest toImageData save savez
    savezCompressed constructor dispose set fill withData toString toJSON dtype shape strides ndim size itemsize nbytes
    fieldNames`,
  'its dtype comes from data or a callback, and dtypes.ts checks the type':
    'load loadNpz open openNpz field fuse scope fromImageData',
};

/** How the calls start whose type is true, but may name further dtypes. By the reason. */
export const IMPRECISE = {
  'values or text decide': ['nd.roots(', 'nd.mgrid(', 'nd.ogrid(', 'nd.parseNpy(', 'nd.expr', 'nd.evaluate('],
  'the number of axes decides': ['nd.gradient(signed)', 'nd.histogram(x, knots)'],
  'the type of a list does not say which of its dtypes occur': ['nd.array([x, y])'],
  'each part has a rule of its own': ['nd.ix(', 'nd.histogram2d(', 'nd.histogramdd('],
};
