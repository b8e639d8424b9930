const nd = require('ndwasm');
const { matchesNumpy, sample, samples, grid, LARGE_SHAPE, WRITABLE_LAYOUTS } = require('../oracle');

const whole = (dtype, shape, layout) => sample(dtype, shape, { values: 'whole', layout });
const outs = (shape, dtypes = ['bool', 'uint8', 'int32', 'float32', 'float64', 'complex128']) =>
  samples({ dtypes, shapes: [shape], layouts: WRITABLE_LAYOUTS }).map((out) => ({ out }));
const inputs = ['uint8', 'int32', 'float32', 'float64'].map((dtype) => whole(dtype, [5, 19]));

for (const name of ['negative', 'sqrt']) matchesNumpy(`${name} with out`, grid(inputs, outs([5, 19])));
matchesNumpy('isnan with out', grid(inputs, outs([5, 19])), {
  // NumPy's own SIMD loop leaves parts of a reversed out unwritten.
  python: 'lambda a, out: np.logical_or(np.isnan(a), False, out=out)',
});
for (const name of ['add', 'divide', 'less']) {
  matchesNumpy(`${name} with out`, grid(inputs, [whole('int32', [19]), 2], outs([5, 19])));
}
matchesNumpy('clip with out', grid(inputs, [1], [5], outs([5, 19])));
matchesNumpy('matmul with out', grid(inputs, [whole('uint8', [19, 7])], outs([5, 7])));
matchesNumpy('multiply with a large out', grid([whole('float32', LARGE_SHAPE)], [3], outs(LARGE_SHAPE, ['float64'])));
matchesNumpy(
  'add broadcasts to out, and never out itself',
  grid(
    [whole('float64', [1, 19])],
    [1],
    [[5, 19], [2, 1, 19], [19], [1, 1], [1, 20]].flatMap((shape) => outs(shape, ['float64'])),
  ),
);
matchesNumpy('add refuses a read-only out', [[inputs[3], 1, { out: whole('float64', [5, 19], 'broadcast') }]], {
  raises: true,
});

const OUT_DTYPES = {
  sum: 'float64',
  prod: 'float64',
  mean: 'float64',
  var: 'float64',
  std: 'float64',
  max: 'float64',
  min: 'float64',
  any: 'bool',
  all: 'bool',
  argmax: 'int32',
  argmin: 'int32',
};
for (const [name, dtype] of Object.entries(OUT_DTYPES)) {
  const into = (shape, options) => outs(shape, [dtype]).map((out) => ({ ...options, ...out }));
  const options = [
    ...into([19], { axis: 0 }),
    ...into([4, 1], { axis: 1, keepdims: true }),
    ...into([], {}),
    ...into([18], { axis: 0 }),
  ];
  matchesNumpy(`${name} with out`, grid([sample('float64', [4, 19], { values: [1, 3] })], options), { ulps: 64 });
}

describe('an out that overlaps an operand', () => {
  const vectors = [[70], [200000]].map((shape) => whole('float64', shape));
  const square = [whole('float32', [37, 37])];
  const overlapping = (title, cases, js, python) => matchesNumpy(title, cases, { js, python, inPlace: true });

  overlapping('add in place', vectors, (a) => nd.add(a, a, { out: a }), 'lambda a: np.add(a, a, out=a)');
  overlapping(
    'add, shifted',
    vectors,
    (a) => nd.add(a.get(':-1'), 1, { out: a.get('1:') }),
    'lambda a: np.add(a[:-1], 1, out=a[1:])',
  );
  overlapping(
    'negative, reversed',
    vectors,
    (a) => nd.negative(a.get('::-1'), { out: a }),
    'lambda a: np.negative(a[::-1], out=a)',
  );
  overlapping(
    'subtract of the first row',
    square,
    (a) => nd.subtract(a, a.get(0), { out: a }),
    'lambda a: np.subtract(a, a[0], out=a)',
  );
  overlapping('add of the transpose', square, (a) => nd.add(a, a.T, { out: a }), 'lambda a: np.add(a, a.T, out=a)');
  overlapping('matmul in place', square, (a) => nd.matmul(a, a, { out: a }), 'lambda a: np.matmul(a, a, out=a)');
  overlapping(
    'sum into a row',
    square,
    (a) => nd.sum(a, { axis: 1, out: a.get(5) }),
    'lambda a: np.sum(a, axis=1, out=a[5])',
  );
});
