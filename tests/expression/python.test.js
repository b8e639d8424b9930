// The same text, handed to ndwasm and to Python.
const nd = require('ndwasm');
const { floats, grid, matchesNumpy, py, sample, samples, spelled, STANDARD } = require('../oracle');
const { AS_IN_PYTHON, inReference, lines } = require('./support');

const VARIABLES = {
  a: sample('float64', [3, 4], { values: 'whole' }),
  v: sample('float32', [4], { values: 'whole' }),
  i: sample('int16', [3, 4], { values: 'whole' }),
  image: sample('uint8', [2, 4, 3]),
  z: sample('complex64', [4], { values: 'whole' }),
  mask: py('np.array([True, False, True, True])'),
  square: py('np.array([[4., 1, 0], [1, 5, 2], [0, 2, 7]])'),
  x: floats(2),
  half: 0.5,
  n: 3n,
  yes: true,
  c: { re: 1, im: -2 },
  nothing: null,
  name: 'F',
};

const row = (title, texts, options) =>
  matchesNumpy(`evaluate, ${title}`, grid(texts, [VARIABLES]), {
    ...AS_IN_PYTHON,
    python: inReference('evaluate_valid'),
    ...options,
  });

row(
  'literals',
  lines`
    2
    2.0
    2.
    .5e-3
    1E+2
    2j
    1_0.2_5e1_0J
    09.5
    0x_fF + 0o17 + 0B101 + 1_000 + 00
    9223372036854775808
    1e999
    True
    -0.0
    [1, 2]
    [1, 2.0]
    [True, 2]
    [[1, 2j], [True, 0.5]]
    [2 ** 53 + 1, 1.0]
    []
    (1,)
    1, (2.0, True),
    'it\'s' == "it's"
    'a\tb\x41\101é\U0001F600\q\\'
    1 + 2  # a comment`,
);

row(
  'arithmetic on Python scalars',
  lines`
    -2 ** 2, 2 ** -1, 2 ** 3 ** 2, -2 ** -2 * 3, ~5, +True, -True, - - 1
    1 | 6 ^ 3 & 5 << 1 + 1, 1 < 2 | 4, 7 - 2 - 1, 64 >> 1 >> 2
    7 // 2, -7 // 2, 7 // -2, -7 % 2, 7 % -2, -6 % 3, -5 >> 1, -5 & 12
    7.5 // 2, -7.5 // 2, -7.5 % 2, 7.5 % -2, 6.0 % -3, 1 // 0.1, 1 % 0.1, -1 % inf
    True + True, True & False, True | 2, True ^ True, True / True, True << True
    2 ** 100 // 2 ** 98, (2 ** 200 + 5) % 7, 2 ** 64 - 1, 1 << 70 >> 68, 3 ** 200 > 3.0 ** 199
    10 ** 400 / 10 ** 399, (2 ** 53 + 1) / 3, -(10 ** 30) / 7, 1 / 10 ** 310, 0 / -(10 ** 30), 0 / -1, 3 ** 90 / -(5 ** 70)
    2 ** 53 + 1 == 2.0 ** 53, 2 ** 53 + 1 > 2.0 ** 53, nan == nan, nan != nan, 1 == True, 1 + 0j == 1
    (-1) ** (10 ** 30 + 1), 0 ** 0, 0 ** 10 ** 30, 0 << 10 ** 3, 1 >> 10 ** 10, 0.0 ** -inf
    10 ** -3, 10.0 ** 22, 10 ** -7, 2 ** 0.5, 1.1 ** 2, (-2.0) ** 3
    (1 + 2j) * (3 - 1j), 1 - 2j, -(2j), 1j ** 2, (1 + 2j) / 2, (3 + 4j).imag, x.real, n.imag
    abs(-3), abs(-2.5), abs(3 + 4j), abs(True), int(-2.7), float(n), complex(2), int(i.max()), float(v.sum())
    pi, np.e, inf, -np.inf, nan`,
);

row('powers that are rounded', ['(-8) ** (1 / 3)', '2.5 ** 1.7', '2 ** 1j'], { ulps: 4 });

row(
  'tuples and lists',
  lines`
    a.shape + (1,), 2 * a.shape, (0,) * -1
    [1, 2] + [3], [0] * 3, [[1, 2]] * 2
    image.shape[0], image.shape[-1], image.shape[1:], image.shape[::-1], image.shape[:-1]
    (0, 1, 2, 3, 4, 5)[4:0:-2], (0, 1, 2, 3)[-2::-1], (0, 1, 2, 3)[9:-9:-1], (0, 1, 2, 3)[1::2], (0, 1)[:-1:-1]
    a.shape == (3, 4), a.shape != [3, 4], a.shape == i.shape, (1, (2, 3)) == (1, (2, 4))
    len(a), len(a.shape), len([1]), len('né')
    a.reshape(*a.shape[::-1], 1), (*v, 1), [*a.shape, 2]
    [v, a]`,
);

const OPERATORS = ['+', '-', '*', '//', '%', '&', '|', '^', '<<', '>>', '<', '<=', '>', '>=', '==', '!='];
const SCALARS = ['2', '2.0', 'x', 'n', 'yes', '300', '-1', '(1 + 1)', '(4 / 2)', '[1, 2, 3]', '(1.0, 2.0, 3.0)'];
const vectors = samples({ dtypes: STANDARD, shapes: [[3]], values: 'whole' }).map((t) => ({
  t,
  x: floats(2),
  n: 3n,
  yes: true,
}));
matchesNumpy(
  'evaluate, each operator between each dtype and a scalar',
  grid(
    [
      ...OPERATORS.flatMap((sign) => [`t ${sign} 3`, `2.0 ${sign} t`]),
      ...SCALARS.map((scalar) => `t + ${scalar}`),
      ...['t / 2', 't ** 2', '-t', '+t', '~t', 'abs(t)', 't @ t', 't * 2j', 't + abs(-1)', 't + np.abs(-1)'],
    ],
    vectors,
  ),
  { ...AS_IN_PYTHON, complexUlps: 2, ulps: 0, scale: 'largest' },
);

row(
  'subscripts',
  lines`
    a[0], a[-1, 2], a[:, 1], a[1:], a[::-1, ::2], a[-2:, :-1:], a[:], a[()]
    a[None], a[..., np.newaxis], a[:, newaxis, 0], image[..., 0], a[...], a[nothing]
    a[[0, 2]], a[[0, 2], [1, 3]], a[(0, 2)], a[(0, 2),], a[[]], a[True], a[[True, False, True]]
    a[:, mask], a[a > 0], a[np.nonzero(a)], a[np.where(a > 0)], a[np.ix_([0, 2], [1, 3])], v[np.argsort(v)]
    a[n - 1], a[:n - 1], a[:len(a) // 2], a[:10 ** 30], a[:mask.sum()], a[v.argmax() % 3], a[0][1]
    ((image - 127.0) / 128.0).transpose(2, 0, 1)[None]
    np.mgrid[0:1:5j], np.mgrid[0:2.0, :3], np.ogrid[0:1:3j, -1.0:x]`,
);

row(
  'attributes and methods',
  lines`
    a.T, image.mT, z.real, z.imag, a.ndim, a.size, a.itemsize, a.nbytes, a.strides, v.dtype
    v.dtype == np.float32, a.dtype == float, i.dtype != 'int16', a.dtype == v.dtype
    v.dtype == 'f4', v.dtype != '<f4', 'f8' == v.dtype, v.dtype == 'no dtype', 'f4' == 'float32', v.dtype == 4
    i.astype(str), np.array([1, 20], str)
    a.reshape(2, 6), a.reshape((2, -1)), a.reshape(-1), a.reshape([4, 3], order=name), a.reshape(n, 4)
    image.transpose(2, 0, 1), image.transpose((1, 0, 2)), image.transpose(), a.swapaxes(0, 1), a.flatten('F')
    a.sum(), a.sum(0), a.sum(axis=(0, 1), keepdims=True), a.max(1), i.sum(1, np.int16), a.mean(0), a.cumsum(1)
    a.astype(np.int8), a.astype('float32'), i.astype(float), v.astype(int), i.astype(complex), a.astype(bool)
    i.astype(v.dtype), a.clip(-1, 1), i.clip(max=2), a.round(), z.conj(), a.dot(v), a.take([1, 0], 1), a.copy()
    v.view(np.uint8), np.add.reduceat(v, [0, 2]), a.sum(where=a > 0), np.zeros(2, 'f4'), np.size(a), np.shape(a)
    a.item(0) * i, i.item(1, 1) * i, i.tolist(), v.tolist(), mask.item(1), z.item(0)`,
);

row(
  'functions',
  lines`
    np.array([1, 2]), np.array([1, 2.0]), np.array(1), np.array([1, 2], dtype=float), array([[1], [0]], bool)
    np.arange(3), np.arange(3.0), np.arange(x), np.arange(1, 7, 2), np.arange(3, dtype=np.uint8), np.arange(8) & 1
    np.zeros(3), np.ones((2, 1), np.int8), np.full(2, 7), np.full((2,), 7.0), np.eye(2, M=3, k=1), np.tri(N=2)
    np.linspace(0, 1, 5), np.linspace(0, 8, 4, False), np.linspace(0, 4, 3, retstep=True)
    np.where(mask, 1, 0), np.where(mask, 1, 0.0), np.where(mask, v, 0), np.select([mask], [v], default=1)
    np.maximum(i, 0), np.maximum(i, 0.0), numpy.add(1, 2), sqrt(4), np.sqrt(4) * v, np.pi * v, np.mod(i, 3)
    np.clip(a, 0, None), np.clip(a, a_min=0, a_max=1), np.nan_to_num(a), np.atleast_2d(v), np.expand_dims(v, 0)
    np.concatenate([a, a], 1), np.concatenate((v, [1])), np.stack([v, v], axis=-1), np.append(i, 1), np.split(v, 2)
    np.pad(i, 1), np.pad(v, (1, 2), 'constant', constant_values=9), np.roll(a, 1, 0), np.tile(v, (2, 1)), np.delete(v, 0)
    np.take_along_axis(a, np.argsort(a, 1, kind='stable'), 1), np.diff(a, 1, 0), np.gradient(a, 2.0, axis=1)
    np.einsum('ij,j->i', a, v), np.tensordot(a, a, ([0], [0])), np.convolve(v, [1, 1], 'same'), np.meshgrid(v, v)
    np.add.outer(v, v), np.maximum.accumulate(a, 1), np.multiply.reduce(i, axis=None), np.divmod(i, 3)
    np.allclose(a, a), np.array_equal(a, i), np.broadcast_shapes(a.shape, (2, 1, 1)), np.result_type(i, 1.0)
    np.float32(0.1) * a, np.uint8(200) + image, np.double(1), np.bool_(2), np.complex64([1, 2]), float32(x)
    np.finfo(np.float32).eps, np.finfo(float).max, np.finfo(v.dtype).bits, np.iinfo(np.uint8).max + image * 0
    np.iinfo(int).min, np.finfo(np.half).smallest_normal, np.median(a, 0), np.percentile(a, [25, 50]), np.unique(i)
    np.lib.stride_tricks.sliding_window_view(v, 2)
    v * c, a * half, image * x, image * n, image + yes`,
);

row(
  'functions that round',
  lines`
    (a - a.mean(axis=0)) / np.maximum(a.std(0), 1e-9)
    np.linalg.norm(a), linalg.norm(a, 1, 0), np.linalg.norm(v, ord=np.inf), np.linalg.matrix_power(square, 3)
    np.linalg.solve(square, [1, 2, 3]), np.linalg.svd(square).S, np.linalg.eigh(square, UPLO='U').eigenvalues
    fft.fft2(a), np.fft.irfft(np.fft.rfft(v), 4), np.fft.fftfreq(4, 0.5), np.exp(-a ** 2 / 2), np.log1p(image)
    np.polyfit([0, 1, 2], [1, 3, 7], 1), np.interp(0.5, [0, 1], [2, 4]), a.var(0, None, None, 1)`,
  { ulps: 64, scale: 'largest' },
);

describe('indices and counts', () => {
  const COUNTS = lines`
    a.argmax()
    np.nanargmin(a, 0)
    np.argsort(v, stable=True)[::-1]
    np.nonzero(a)[0]
    np.where(a)[1]
    np.flatnonzero(a)
    np.argwhere(a).T
    np.count_nonzero(a, 0)
    np.bincount(image.ravel())
    np.histogram(image)[0]
    np.unique(i, return_counts=True)[1]
    np.unique_all(i).inverse_indices
    np.intersect1d(i, i, return_indices=True)[2]
    np.searchsorted([1, 2], v)
    np.digitize(v, [0, 1])
    np.lexsort(a)
    np.indices((2, 2))
    np.triu_indices(3)[0]
    np.unravel_index(5, (2, 3))[0]
    np.ravel_multi_index(([1], [2]), (2, 3))
    np.linalg.matrix_rank(square)
    np.mgrid[:2, :3]`;
  row('are int32 as results', COUNTS, { indices: true });
  row(
    'are int64 to compute with',
    COUNTS.map((text) => `${text} * 2 ** 30`),
  );
  row('leave other int32 results alone', ['np.unique(i.astype(np.int32), return_counts=True)[0] + 1']);
  row('do not wrap', ['(np.histogram(np.zeros(100_000))[0] ** 2).sum()']);
});

row(
  'errors',
  lines`
    1 / 0
    1 // 0
    1.5 % 0
    0 ** -1
    1j / 0
    1 << -1
    1.0 << 1
    ~1.0
    2.0 ** 5000
    10 ** 400 * 1.0
    10 ** 400 / 3
    1 @ 2
    1j < 2
    1j // 2
    None + 1
    -None
    [1] * 2.0
    [1] + (1,)
    [1] - [1]
    (1, 2)[2]
    (1, 2)[::0]
    (1, 2)[0.5]
    len(a.sum())
    len(1)
    len(a, a)
    float(1j)
    a + v[:3]
    a[3]
    a[0, 0, 0]
    a[::0]
    a[0.5:]
    a[0, '1:']
    n[0]
    a()
    a.sum(2)
    a.sum(axes=0)
    a.sum(0, axis=0)
    np.add(a, np.add)
    image + 256
    i ** -1
    a & 1`,
  { ...AS_IN_PYTHON, raises: true },
);

const ASSIGNMENTS = lines`
  a[0] = 1
  a[...] = 2.5
  a[1:, ::2] = b[1:, ::2] * 2
  a[a > 0] = 0
  a[[0, 0, 1], [1, 1, 2]] += 1
  a[0] = 1, 2, 3, 4
  a[1:] = a[:-1]
  a[1:] += a[:-1]
  a[0][1] = True
  a.T[0] = 7
  a[0, 0] += 1.5
  a[0, 0, ...] += 1.5
  a[a > 0] *= 1.5
  a[1:-1] += x * (a[:-2] - 2 * a[1:-1] + a[2:])
  a[0] = 300
  a[5] = 0
  a @= b.T[:, :1] * np.ones(4, a.dtype)
  a **= 2
  a += 1.0
  a -= b
  a /= 2
  a //= 2
  a %= 3
  a <<= 1
  a >>= 1
  a &= 6
  a |= 1
  a ^= b
  a.sort(0)
  a.fill(3)
  np.add(a, 1, out=a)
  np.add(a, 1, a)
  np.add.at(a, (0, [1, 1]), 1)
  np.add.at(a, [0, 0, 1], 1)
  np.fill_diagonal(a, 0)`;

matchesNumpy(
  'evaluate, assignments and writes',
  ['int8', 'float32'].flatMap((dtype) => {
    const operand = sample(dtype, [3, 4], { values: 'whole' });
    return ASSIGNMENTS.map((text) => [operand, text, { b: operand, x: floats(2) }]);
  }),
  {
    js: (a, text, variables) => nd.evaluate(text, { a, ...variables }),
    python: inReference('execute'),
    inPlace: true,
    ignore: 'zeroSign',
  },
);

matchesNumpy(
  'evaluate, records, text and times',
  [
    ['r["x"] + r["y"][:, 0]', { r: py('np.array([(1, [2, 3])], [("x", "i2"), ("y", "f4", 2)])') }],
    ['np.datetime64("2020-02-28") + np.timedelta64(n, "D") + 1', { n: 2n }],
    ['s[s != "b"]', { s: py('np.array(["a", "b"])') }],
    ['t[t > t[0]].astype("datetime64[s]")', { t: py('np.array(["2020-01-01", "2021-05-06"], "M8[D]")') }],
  ],
  AS_IN_PYTHON,
);

matchesNumpy(
  'evaluate, arrays as variables',
  grid(
    ['p * 2', 'p + p', 'p[0]', 'p[::-1]', 'p.mean()', 'p.shape', 'len(p)', 'p', '-p', 'np.cumsum(p)'],
    [
      { p: spelled([1, 2], 'np.array([1., 2.])') },
      { p: spelled([[1n], [2n]], 'np.array([[1], [2]])') },
      { p: spelled(Uint8Array.of(1, 200), 'np.array([1, 200], "u1")') },
    ],
  ),
  AS_IN_PYTHON,
);

matchesNumpy('expr', grid(samples({ dtypes: ['uint8', 'float32'] }), [floats(127), 0.5, 3n]), {
  js: (image, mean) => nd.expr`
    (${image} - ${mean})[::-1]  # over several lines
      * 2`,
  python: 'lambda image, mean: (image - mean)[::-1] * 2',
});

describe('float', () => {
  const OPERANDS = grid(samples({ shapes: [[5]], values: 'whole' }), [floats(127), floats(-0), 0.5]);
  matchesNumpy('float as an operand', OPERANDS, {
    js: (a, x) => a.subtract(nd.float(x)),
    python: 'lambda a, x: a - x',
    weak: true,
  });
  matchesNumpy('float in other places', samples({ dtypes: ['uint8', 'float32'] }), {
    js: (a) => [
      nd.where(a.greater(1), a, nd.float(0)),
      a.clip(nd.float(1), nd.float(2n)),
      nd.fuse((t) => t.subtract(nd.float(127)).multiply(nd.float(2)))(a),
      a.max(nd.float(1)),
      a.get(nd.float(1)),
      nd.array([1n, nd.float(2)]),
      nd.array([{ re: 0, im: 1 }, nd.float(2)]),
    ],
    python: `lambda a: (np.where(a > 1, a, 0.), a.clip(1., 2.), (a - 127.) * 2., a.max(1), a[1], np.array([1, 2.]),
      np.array([1j, 2.]))`,
    widen: false,
  });
});

test('an array is not added to a tuple or a list, since Python might join them', () => {
  const { shape } = nd.zeros([2, 3]);
  for (const text of ['shape + (3,)', '(1,) + shape', 'shape[:-1] + (3,)', 'shape + [1, 2]']) {
    expect(() => nd.evaluate(text, { shape })).toThrow(/could be joined or added/);
  }
  expect(nd.evaluate('np.zeros((*shape, 4))', { shape }).shape).toEqual([2, 3, 4]);
  expect(nd.evaluate('np.array(shape) + (1, 2)', { shape }).tolist()).toEqual([3, 5]);
});
