const nd = require('ndwasm');
const { matchesNumpy, sample, samples, py, grid, LAYOUTS, NUMERIC, REAL } = require('../../oracle');

const BOUND = { ulps: 8, scale: 'largest', precise: true };
const ALONG_AXIS = ['fft', 'ifft', 'rfft', 'irfft', 'hfft', 'ihfft'];
const OVER_AXES = ['fft', 'ifft', 'rfft', 'irfft'].flatMap((name) => [`${name}2`, `${name}n`]);
const NORMS = ['backward', 'ortho', 'forward', null].map((norm) => ({ norm }));
const readsReals = (name) => /^(rfft|ihfft)/.test(name);
const dtypesOf = (name) => (readsReals(name) ? ['float32', 'float64'] : ['complex64', 'complex128']);

// The last few reach, in turn: a long smooth row, the largest radix, a prime, twice a prime, a prime beside a smooth
// factor, two large primes, and odd smooth and even smooth rows that are shared between threads.
const LENGTHS = [...Array.from({ length: 300 }, (_, i) => i + 1), 4096, 97 * 89, 10007, 2 * 4099, 105 * 211, 101 * 103];
const LONG = [131071, 3 ** 4 * 7 * 125, 200000];
const values = [-1, 1];

for (const name of ['fft', 'ifft', 'rfft', 'irfft']) {
  const rows = (lengths, count) =>
    grid(dtypesOf(name), lengths).map(([dtype, n]) => [
      sample(dtype, [...count, name === 'irfft' ? (n >> 1) + 1 : n], { values }),
      n,
    ]);
  matchesNumpy(`fft.${name} of one row, at every length`, rows([...LENGTHS, ...LONG], []), BOUND);
  if (name !== 'ifft') matchesNumpy(`fft.${name} of several rows, at every length`, rows(LENGTHS, [5]), BOUND);
}

for (const name of ALONG_AXIS) {
  const [, double] = dtypesOf(name);
  matchesNumpy(`fft.${name} of each dtype`, samples({ shapes: [[3, 12], [9]] }), BOUND);
  matchesNumpy(
    `fft.${name} of views along each axis`,
    grid(
      samples({ dtypes: dtypesOf(name), shapes: [[6, 19, 3], [2, 202], [360]], layouts: LAYOUTS }),
      [0, 1, -1].map((axis) => ({ axis })),
    ).filter(([a, { axis }]) => axis < 1 || !a.source.includes('[360]')),
    BOUND,
  );
  matchesNumpy(
    `fft.${name} cut, padded and scaled`,
    grid(samples({ dtypes: [double, 'int16'], shapes: [[5, 10]] }), [1, 2, 7, 10, 11, 32], [0, -1], NORMS),
    BOUND,
  );
  matchesNumpy(
    `fft.${name} of empty tensors`,
    [[sample(double, [0, 8])], [sample(double, [3, 0, 4])], [sample(double, [3, 0])], [sample('float64', [0]), 4]],
    { ...BOUND, python: `lambda a, n=None: np.fft.${name}(a if a.size or not n else np.zeros(1), n)` },
  );
  matchesNumpy(
    `fft.${name} of bad input`,
    [
      ...[{ n: 0 }, { n: -3 }, { n: 2.5 }, { norm: 'unit' }, { out: sample('complex128', [3]) }].map((options) => [
        sample(double, [8]),
        options,
      ]),
      [sample(double, [8]), { n: 8, axis: 1 }],
      [sample(double, [8]), { n: 14, out: sample('int32', [readsReals(name) ? 8 : 14]) }],
    ],
    { raises: true },
  );
}

matchesNumpy(
  'fft.fft of long real rows, and of long columns',
  grid(
    [sample('float32', [70001, 2]), sample('float64', [5000, 17]), sample('complex128', [300, 20, 7])],
    [{ axis: 0 }],
  ),
  BOUND,
);
matchesNumpy(
  'fft.fft into out',
  LAYOUTS.slice(0, 4).map((layout) => [
    sample('complex128', [4, 6]),
    { out: sample('complex128', [4, 6], { layout }) },
  ]),
  { ulps: 8, scale: 'largest' },
);

for (const name of OVER_AXES) {
  const [, double] = dtypesOf(name);
  const dtypes = readsReals(name) ? REAL : NUMERIC;
  matchesNumpy(`fft.${name} of each dtype`, samples({ dtypes, shapes: [[3, 6, 5]] }), BOUND);
  matchesNumpy(
    `fft.${name} with s, axes and norm`,
    grid(samples({ dtypes: [double], shapes: [[4, 6, 5]], layouts: ['contiguous', 'transposed', 'stepped'] }), [
      ...NORMS,
      { axes: [2, 0] },
      { axes: [1] },
      { axes: [0, 0, 1] },
      { s: [3, 9] },
      { s: [8, -1], axes: [1, 0] },
      { s: [2, 7, 4], axes: [0, 1, 2], norm: 'ortho' },
    ]),
    BOUND,
  );
  matchesNumpy(`fft.${name} of an image`, samples({ dtypes: dtypesOf(name), shapes: [[211, 330]] }), BOUND);
  matchesNumpy(
    `fft.${name} of bad input`,
    grid(
      [sample(double, [4, 6])],
      [{ s: [2], axes: [0, 1] }, { s: [0, 2] }, { s: [2, 2], axes: [0, 2] }, { norm: '' }],
    ),
    { raises: true },
  );
}

test.each(['fft', 'rfft', 'irfft'])('fft.%s keeps a NaN, an infinity or a huge value to its own row', (name) => {
  for (const n of [12, 15, 101, 5000]) {
    const clean = nd.sin(nd.arange(6 * n)).reshape([6, n]);
    const spoilt = clean.copy();
    spoilt.set([0, 2, 4], 1, [NaN, Infinity, 1e300]);
    const [expected, actual] = [clean, spoilt].map((a) => nd.fft[name](a));
    expect(nd.arrayEqual(actual.get('1::2'), expected.get('1::2'))).toBe(true);
    expect(nd.isnan(actual.get(0)).any().item()).toBe(true);
  }
});

test.each([6, 7, 101, 202, 1000, 1001, 808])('the ends of a half spectrum of %d points are exactly real', (n) => {
  const imaginary = nd.imag(nd.fft.rfft(sample('float64', [n]).tensor()));
  expect(
    imaginary
      .get(n % 2 === 0 ? [0, -1] : [0])
      .any()
      .item(),
  ).toBe(false);
});

test('the result has the same bits on one thread', async () => {
  const inputs = [[200000], [65537], [300, 500]].map((shape) => sample('float64', shape).tensor());
  const hashes = () => inputs.map((a) => nd.hashCode(nd.fft.fftn(a)));
  const { threads } = nd.runtime();
  const threaded = hashes();
  nd.configure({ threads: 1 });
  expect(hashes()).toEqual(threaded);
  nd.configure({ threads });
  await nd.ready();
});

test('an axis out of range is always an AxisError', () => {
  for (const name of ALONG_AXIS) expect(() => nd.fft[name]([[1, 2]], { axis: -3 })).toThrow(nd.AxisError);
  for (const name of OVER_AXES) expect(() => nd.fft[name]([[1, 2]], { axes: [0, 2] })).toThrow(nd.AxisError);
  for (const name of ['fft', 'rfft2']) expect(() => nd.fft[name](1)).toThrow(nd.AxisError);
});

test('text, and a length that no tensor can have, are refused', () => {
  expect(() => nd.fft.fft(py('np.array(["a", "b"])').tensor())).toThrow(TypeError);
  expect(() => nd.fft.fft([1, 2], 2 ** 40)).toThrow(nd.MemoryError);
  expect(() => nd.fft.rfft([{ re: 1, im: 1 }])).toThrow('fft.rfft: the input must be real, got complex128');
});
