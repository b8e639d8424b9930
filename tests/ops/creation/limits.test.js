const nd = require('ndwasm');
const { matchesNumpy, sample, COMPLEX, FLOATS, INTEGERS } = require('../../oracle');

const dtypesAndTensors = (dtypes) => dtypes.flatMap((dtype) => [[dtype], [sample(dtype, [2])]]);

matchesNumpy('finfo', dtypesAndTensors([...FLOATS, ...COMPLEX]), {
  widen: false,
  js(x) {
    const f = nd.finfo(x);
    return [
      f.dtype,
      f.bits,
      f.resolution,
      f.eps,
      f.max,
      f.min,
      f.tiny,
      f.smallestNormal,
      f.smallest_normal,
      f.smallestSubnormal,
    ];
  },
  python: `lambda x: (lambda f: (f.dtype, f.bits, float(f"1e-{f.precision}"), *map(float,
    (f.eps, f.max, f.min, f.tiny, f.smallest_normal, f.smallest_normal, f.smallest_subnormal)
  )))(ml_dtypes.finfo(real_dtype(result_type(x))))`,
});

matchesNumpy('iinfo', dtypesAndTensors(INTEGERS), {
  js: (x) => ['dtype', 'bits', 'min', 'max'].map((key) => nd.iinfo(x)[key]),
  python: 'lambda x: (lambda i: (i.dtype, i.bits, i.min, i.max))(np.iinfo(result_type(x)))',
});

test('integer limits are bigints at 64 bits only', () => {
  expect(nd.iinfo('uint64')).toMatchObject({ min: 0n, max: 2n ** 64n - 1n });
  expect(nd.iinfo('uint32')).toMatchObject({ min: 0, max: 2 ** 32 - 1 });
});

test('bool has integer limits', () => {
  expect(nd.iinfo('bool')).toMatchObject({ dtype: 'bool', bits: 8, min: 0, max: 1 });
});

test('limits print', () => {
  expect(String(nd.finfo('float16'))).toBe(
    'finfo(resolution=0.001, min=-65504, max=65504, eps=0.0009765625, ' +
      'smallest_normal=0.00006103515625, tiny=0.00006103515625)',
  );
  expect(String(nd.iinfo('int8'))).toBe('iinfo(min=-128, max=127, dtype=int8)');
  expect(String(nd.iinfo('uint64'))).toBe('iinfo(min=0, max=18446744073709551615, dtype=uint64)');
});

test.each([
  ['finfo', 'int32'],
  ['finfo', 'bool'],
  ['iinfo', 'bfloat16'],
  ['iinfo', 'complex64'],
])('%s of %s is a TypeError that names the dtype', (name, dtype) => {
  expect(() => nd[name](dtype)).toThrow(TypeError);
  expect(() => nd[name](nd.zeros([1], dtype))).toThrow(new RegExp(`^${name}: .*${dtype}`));
});
