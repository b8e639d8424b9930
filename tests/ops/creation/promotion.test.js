const nd = require('ndwasm');
const { matchesNumpy, sample, samples, floats, grid, NUMERIC, STANDARD } = require('../../oracle');

const PROMOTION = { python: 'result_type', widen: false };
matchesNumpy('promoteTypes', grid(NUMERIC, NUMERIC), PROMOTION);
matchesNumpy(
  'resultType of dtypes, tensors and scalars',
  [
    ...grid(NUMERIC),
    ...grid(samples({ shapes: [[]] }), NUMERIC),
    ...grid(samples({ shapes: [[2]] }), [true, 1, 1n, 0.5]),
    ...grid(STANDARD, STANDARD, ['uint8', 'int16', 'float16']),
  ],
  PROMOTION,
);

test.each([
  ['bfloat16', 'float16', 'float32'],
  ['bfloat16', 'uint8', 'bfloat16'],
  ['bfloat16', 'int16', 'float32'],
  ['bfloat16', 'int32', 'float64'],
  ['float8_e4m3fn', 'float8_e5m2', 'float16'],
  ['float8_e4m3fn', 'int8', 'float16'],
  ['float8_e5m2', 'bool', 'float8_e5m2'],
  ['float8_e5m2', 'bfloat16', 'bfloat16'],
  ['complex32', 'float16', 'complex32'],
  ['complex32', 'bfloat16', 'complex64'],
  ['complex32', 'float64', 'complex128'],
])('%s and %s promote to %s, the narrowest dtype that holds both', (a, b, expected) => {
  expect([nd.promoteTypes(a, b), nd.promoteTypes(b, a)]).toEqual([expected, expected]);
});

const CASTINGS = ['no', 'equiv', 'safe', 'same_kind', 'unsafe'];
matchesNumpy(
  'canCast',
  [
    ...grid(STANDARD, STANDARD),
    ...grid(STANDARD, STANDARD, CASTINGS),
    ['int8', 'int16', { casting: 'no' }],
    [sample('int16', [2]), 'float32'],
    ['int8', 'int8', 'careful'],
  ],
  { widen: false },
);
matchesNumpy('canCast safely where promotion would', grid(NUMERIC, NUMERIC), {
  python: 'lambda a, b: result_type(a, b) == b',
  widen: false,
});

const KINDS = ['signed integer', 'unsigned integer', 'integral', 'real floating', 'complex floating', 'numeric'];
matchesNumpy('isdtype', grid(NUMERIC, [...KINDS, 'bool', 'int8', ['integral', 'complex floating'], 'fractional']));
matchesNumpy('isdtype of a dtype', grid(NUMERIC, NUMERIC), { python: 'lambda a, b: a == b', widen: false });

const SCALARS = [
  true,
  0,
  -0,
  1,
  -1,
  127,
  128,
  255,
  300,
  -129,
  2 ** 31,
  2 ** 53 - 1,
  2 ** 53,
  0.1,
  1e300,
  NaN,
  Infinity,
];
const BIGINTS = [1n, -1n, 2n ** 63n - 1n, 2n ** 63n, 2n ** 64n - 1n, 2n ** 64n, -(2n ** 63n) - 1n];
const tensors = (dtypes) => samples({ dtypes, shapes: [[9]], values: 'whole' });
for (const name of ['add', 'multiply', 'less', 'equal', 'bitwiseAnd']) {
  const cases = grid(tensors(NUMERIC), [...SCALARS, ...BIGINTS]).flatMap(([a, x]) => [
    [a, x],
    [x, a],
  ]);
  matchesNumpy(`${name} with a weak scalar`, cases, { weak: true, complexUlps: name === 'multiply' ? 4 : 0 });
}
matchesNumpy('divide of integers by a scalar out of their range', grid(tensors(['int8', 'uint8']), [255, 256, -1000]));
matchesNumpy(
  'add with a complex scalar',
  grid(tensors([...STANDARD, 'bfloat16', 'complex32']), [{ re: 0.1, im: -2 }]),
  { weak: true },
);
matchesNumpy(
  'add with a 0-d tensor, which is not weak',
  grid(tensors(NUMERIC), samples({ dtypes: ['int64', 'float64'], shapes: [[]] })),
);
matchesNumpy('add with a list, which is float64', grid(tensors(NUMERIC), [floats([1])]));
matchesNumpy('add of scalars alone', [
  [floats(1), floats(2)],
  [1n, 2n],
  [1n, 0.5],
  [true, true],
]);
