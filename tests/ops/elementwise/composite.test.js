const nd = require('ndwasm');
const {
  matchesNumpy,
  unaryMatchesNumpy,
  binaryMatchesNumpy,
  sample,
  samples,
  grid,
  ...oracle
} = require('../../oracle');
const { list } = require('../layout-inputs');

const { DEGENERATE_SHAPES, FLOATS, INTEGERS, LAYOUTS, NUMERIC, REAL, STANDARD, floats, py } = oracle;
const reference = (name) => oracle.fromFile(`${__dirname}/complex_reference.py`, name);

for (const name of ['fmod', 'gcd', 'lcm', 'heaviside']) binaryMatchesNumpy(name);
// Which of +0 and -0 NumPy gives depends on the CPU.
for (const name of ['fmax', 'fmin']) binaryMatchesNumpy(name, { ignore: 'zeroSign' });
matchesNumpy('mod', grid(samples({ dtypes: ['int8', 'float32'] }), [3, -3]));

// The scales are those of logaddexp and power, for the same reasons.
binaryMatchesNumpy('logaddexp2', {
  ulps: 4,
  scale: 'lambda a, b: abs(np.maximum(a, b)) + np.nan_to_num((1 + abs(a - b)) * np.exp2(-abs(a - b)))',
});
binaryMatchesNumpy('floatPower', {
  ulps: 4,
  weak: false,
  values: ['whole', [0, 5]],
  scale:
    'lambda a, b: (lambda p: abs(p) * (1 + abs(b * np.log(a + 0j))) if np.iscomplexobj(p) else None)(np.float_power(a, b))',
  atExtremes: { python: reference('power'), scale: reference('power_scale'), precise: false, ignore: 'sign' },
});

for (const name of ['isposinf', 'isneginf', 'bitwiseCount', 'deg2rad', 'rad2deg', 'modf', 'frexp'])
  unaryMatchesNumpy(name);
unaryMatchesNumpy('spacing', { widen: false, dtypes: NUMERIC.filter((dtype) => dtype !== 'complex32') });
unaryMatchesNumpy('cbrt', { ulps: 4 });
unaryMatchesNumpy('angle', { ulps: 4, precise: false });
matchesNumpy('angle in degrees', grid(samples({ dtypes: ['float32', 'complex64', 'complex128'] }), [{ deg: true }]), {
  ulps: 4,
});
// A complex result is exp(z log 2), whose relative error grows with the size of z.
unaryMatchesNumpy('exp2', {
  ulps: 4,
  scale: 'lambda z: abs(np.exp2(z)) * (1 + abs(z)) if np.iscomplexobj(z) else None',
  // A huge angle depends on the rounding of z log 2, so the reference rounds it as we do, to double precision.
  atExtremes: { python: 'lambda z: np.exp2(z.astype(complex)).astype(z.dtype)', precise: false },
});
matchesNumpy(
  'exp2 of whole numbers is exact',
  [py('np.arange(-1080., 1030)'), py('np.arange(-155, 130, dtype="f4")')],
  { python: 'lambda x: np.ldexp(np.ones_like(x), x.astype(int))' },
);
// The reference must round πx as we do, so it is not computed more precisely.
unaryMatchesNumpy('sinc', {
  ulps: 8,
  complexUlps: 16,
  precise: false,
  // NumPy's division overflows on subnormal numbers.
  atExtremes: { python: 'lambda z: np.where(abs(z) < 1e-30, 1, np.sinc(z))', ignore: 'zeroSign' },
});

const pairs = (dtypes, options) =>
  dtypes.map((dtype) => [sample(dtype, [2500], options), sample(dtype, [2500], options)]);
matchesNumpy('divmod', [
  ...pairs(NUMERIC),
  ...pairs(REAL, { values: 'special' }),
  ...grid(samples({ dtypes: STANDARD }), [3, -0.5]),
]);

test('functions of two results write to out, or leave both alone', () => {
  const [quotient, remainder] = [nd.zeros(2), nd.zeros(2, 'float32')];
  const results = nd.divmod([7, -7], 2, { out: [quotient, remainder] });
  expect([results[0] === quotient, results[1] === remainder]).toEqual([true, true]);
  expect([quotient.tolist(), remainder.tolist()]).toEqual([
    [3, -4],
    [1, 1],
  ]);
  expect(() => nd.modf([0.5, 1.5], { out: [quotient, nd.zeros(3)] })).toThrow(nd.ValueError);
  expect(quotient.tolist()).toEqual([3, -4]);
  nd.frexp([8, 3], { out: [null, remainder] });
  expect(remainder.tolist()).toEqual([4, 2]);
});

const exponents = (dtype, values = [-20, 20]) => sample(dtype, [700], { values });
matchesNumpy(
  'ldexp',
  [
    ...grid(samples({ dtypes: STANDARD, shapes: [[700]] }), [
      ...STANDARD.map((dtype) => exponents(dtype)),
      3,
      -2000,
      0.5,
    ]),
    ...grid(samples({ dtypes: FLOATS, shapes: [[700]], values: 'special' }), [
      exponents('int32', [-1200, 1200]),
      exponents('int32', 'special'),
    ]),
    [sample('float64', [700]), exponents('int64', 'special')],
    [sample('float32', [2]), list([1, -1])],
    [floats(3), sample('int8', [4])],
  ],
  { widen: false },
);

unaryMatchesNumpy('round');
matchesNumpy('round to decimals', [
  ...grid(samples(), [1, 2, 7, -1, { decimals: -2 }]),
  ...grid(
    samples({ dtypes: ['float32', 'float64'], values: 'wide', layouts: ['stepped'] }),
    [15, 23, 40, 300, 400, -25, -400],
  ),
  ...grid(
    samples({ dtypes: ['float64'] }),
    [1],
    samples({ dtypes: ['float64', 'int32'] }).map((out) => ({ out })),
  ),
]);

matchesNumpy('isclose', [
  ...pairs(NUMERIC, { values: 'special' }),
  ...pairs(['float32', 'complex128'], { values: 'special' }).map((pair) => [...pair, { equalNan: true }]),
  ...grid(samples({ layouts: ['transposed'] }), [3, sample('float64', [19])], [{ rtol: 0.5 }, { atol: 2.5, rtol: 0 }]),
]);

const BIT_OPTIONS = grid([null, 0, 1, -1, 3], ['big', 'little']).map(([axis, bitorder]) => ({ axis, bitorder }));
const bytes = samples({ dtypes: ['uint8'], shapes: [[9, 2, 16]], layouts: LAYOUTS });
matchesNumpy('packbits', [
  ...samples({ values: 'whole', shapes: [[5, 19], ...DEGENERATE_SHAPES] }),
  ...grid(
    samples({
      dtypes: ['bool'],
      shapes: [
        [9, 2, 16],
        [3, 0, 2],
      ],
      layouts: ['contiguous', 'reversed'],
    }),
    BIT_OPTIONS,
  ),
  [sample('bool', [9]), { bitorder: 'middle' }],
  [list([1, 0, 2])],
]);
matchesNumpy('unpackbits', [
  ...samples({ dtypes: [...INTEGERS, 'bool', 'float32'], shapes: [[3], [], [0]] }),
  ...grid(bytes, BIT_OPTIONS),
  ...grid(
    bytes.slice(0, 1),
    grid([0, 3, 16, 19, -3, -16, -17], ['big', 'little']).map(([count, bitorder]) => ({ axis: 1, count, bitorder })),
  ),
]);
