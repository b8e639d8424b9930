const { join } = require('node:path');
const nd = require('ndwasm');
const { matchesNumpy, fromFile, samples, py, ...oracle } = require('../../oracle');

const { DEGENERATE_SHAPES, LARGE_SHAPE, LAYOUTS, TYPICAL } = oracle;
const python = fromFile(join(__dirname, 'hash_reference.py'), 'hash_code');

const aroundBlocks = [1, 16, 17, 31, 32, 33, 512, 513, 1023, 1024, 1025, 32768, 32769].map((length) => [length]);
matchesNumpy('hashCode', samples({ shapes: [...aroundBlocks, ...DEGENERATE_SHAPES] }), { python });
matchesNumpy('hashCode of special values', samples({ values: 'special' }), { python });
matchesNumpy('hashCode of views', samples({ shapes: [[7, 5, 37]], layouts: LAYOUTS }), { python });
matchesNumpy(
  'hashCode of large tensors',
  [
    ...samples({ dtypes: TYPICAL, shapes: [LARGE_SHAPE], layouts: ['contiguous', 'transposed', 'window'] }),
    ...samples({ dtypes: ['int8'], shapes: [[32 ** 4 + 1]] }),
  ],
  { python },
);

const nans = (dtype, bits, patterns) => py(`np.array([${patterns}], "uint${bits}").view("${dtype}")`);
matchesNumpy(
  'hashCode counts every NaN alike',
  [
    nans('float16', 16, ['0x7c01', '0xfe00']),
    nans('bfloat16', 16, ['0x7f81', '0xffc0']),
    nans('float32', 32, ['0x7f800001', '0xffc00000']),
    nans('complex128', 64, ['0x7ff0000000000001', '0xfff8000000000000']),
  ],
  { python },
);

test('hashCode is a bigint: 31 * r + value, from r = 1', () => {
  expect(nd.hashCode(nd.zeros([0]))).toBe(1n);
  expect(nd.hashCode(nd.array([-40], 'int32'))).toBe(31n - 40n);
  expect(nd.hashCode(nd.array([2, 3], 'uint8'))).toBe(31n * (31n + 2n) + 3n);
});
