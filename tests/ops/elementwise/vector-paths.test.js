// The vector loops that only some operands reach, and the borders at which they hand over to scalar code.
const nd = require('ndwasm');
const { matchesNumpy, sample, py, grid, INTEGERS } = require('../../oracle');

const WIDE_FLOATS = ['float32', 'float64'];
const bitsOf = (dtype) => Number(dtype.match(/\d+/)[0]);

/** 0, every power of two with its neighbours, and their negatives, wrapped to the dtype. */
const aroundPowersOfTwo = (dtype) => `np.array([sign * (2**bit + step) % 2**64
  for bit in range(${bitsOf(dtype)}) for step in (-1, 0, 1) for sign in (1, -1)], "uint64").astype("${dtype}")`;
const limitsAndOthers = (dtype) =>
  `np.concatenate([${aroundPowersOfTwo(dtype)}, draw("${dtype}", [99], "wide", 0), draw("${dtype}", [99], "mixed", 0)])`;

// A column against a row gives each run of the loop one repeated second operand, which a scalar would too.
const eachAgainstAll = (dtype, column) => [py(limitsAndOthers(dtype)), py(`${column}[:, None]`)];
const everyByte = (dtype) => `np.arange(256).astype("${dtype}")`;
const everyPairOfBytes = ['int8', 'uint8'].map((dtype) => [py(everyByte(dtype)), py(`${everyByte(dtype)}[:, None]`)]);

for (const name of ['floorDivide', 'remainder']) {
  matchesNumpy(`${name} by one divisor`, [
    ...INTEGERS.map((dtype) => eachAgainstAll(dtype, limitsAndOthers(dtype))),
    ...everyPairOfBytes,
  ]);
  const aroundMultiples = (dtype, divisor) =>
    py(`(lambda x: np.stack([x - 1, x, x + 1]))(${limitsAndOthers(dtype)} // ${divisor} * ${divisor})`);
  matchesNumpy(
    `${name} around multiples of a scalar`,
    grid(INTEGERS, [3, 7, 10, 127]).map(([dtype, divisor]) => [aroundMultiples(dtype, divisor), divisor]),
  );
}

for (const name of ['leftShift', 'rightShift']) {
  const counts = (dtype) => `np.concatenate([np.arange(70).astype("${dtype}"), ${aroundPowersOfTwo(dtype)}])`;
  matchesNumpy(`${name} by every count`, [
    ...INTEGERS.map((dtype) => eachAgainstAll(dtype, counts(dtype))),
    ...INTEGERS.map((dtype) => [py(`${limitsAndOthers(dtype)}[:, None]`), py(counts(dtype))]),
  ]);
}

const everyBinade = (dtype) => `(lambda i: np.ldexp(np.array([[1], [-1], [1 + i.eps], [i.eps - 2]], "${dtype}"),
  np.arange(i.minexp - i.nmant - 1, i.maxexp + 1)))(np.finfo("${dtype}"))`;
const binades = WIDE_FLOATS.map((dtype) => py(everyBinade(dtype)));
matchesNumpy('frexp in every binade', binades);
matchesNumpy(
  'ldexp around the largest power of two',
  grid(binades, [-1075, -1024, -1023, -1022, -150, -128, -127, -126, 126, 127, 128, 1022, 1023, 1024]),
);
for (const name of ['cbrt', 'arctan', 'arcsinh', 'arccosh']) {
  matchesNumpy(`${name} in every binade`, binades, { ulps: name === 'cbrt' ? 1 : 3, precise: true });
}
matchesNumpy(
  'cbrt of cubes is exact',
  [py('np.arange(-20000., 20000) ** 3'), py('(np.arange(-256, 257) ** 3).astype("float32")')],
  { python: 'lambda x: np.rint(np.cbrt(x))' },
);

const aroundHalfAndOne = (dtype) =>
  py(
    `(np.array([[0.5], [1], [-0.5], [-1], [2]]) * (1 + np.arange(-9, 10) * np.finfo("${dtype}").eps)).astype("${dtype}")`,
  );
for (const name of ['arcsin', 'arccos', 'arctan']) {
  matchesNumpy(`${name} where its formula changes`, WIDE_FLOATS.map(aroundHalfAndOne), { ulps: 2, precise: true });
}

matchesNumpy(
  'power of whole numbers is exact',
  grid(WIDE_FLOATS, [3, 4, 5, 7, 14]).map(([dtype, exponent]) => {
    const largest = Math.min(5000, Math.floor(2 ** ((dtype === 'float32' ? 24 : 53) / exponent)));
    return [py(`np.arange(-${largest}, ${largest + 1}, dtype="${dtype}")`), exponent];
  }),
  { python: 'lambda x, n: (x.astype("int64") ** n).astype(x.dtype)' },
);
matchesNumpy(
  'power of two is exact, up to overflow and underflow',
  WIDE_FLOATS.map((dtype) => [2, py(`np.arange(-1100, 1100, dtype="${dtype}")`)]),
  { python: 'lambda _, n: np.ldexp(np.ones_like(n), n.astype(int))' },
);
matchesNumpy(
  'power of bases near 1 to large exponents',
  grid(WIDE_FLOATS, [1e-2, 1e-5, 1e-13]).map(([dtype, distance]) => [
    sample(dtype, [2051], { values: [1 - distance, 1 + distance] }),
    sample(dtype, [2051], { values: [-1, 1].map((end) => (end * (dtype === 'float32' ? 110 : 760)) / distance) }),
  ]),
  { ulps: 1, precise: true },
);
matchesNumpy(
  'power of negative bases needs whole exponents',
  WIDE_FLOATS.map((dtype) => [
    py(`np.array([[-1], [-1.5], [-0.0], [-1 - 2**-20]], "${dtype}")`),
    py(
      `(np.array([[[0]], [[2**22]], [[2**23]], [[2**51]], [[2**52]], [[-2**53]]]) + np.arange(-4, 4, 0.5)).astype("${dtype}")`,
    ),
  ]),
  { ulps: 1, precise: true },
);

test('a complex power is the same for a scalar exponent as for a tensor of them', () => {
  const kinds = ['mixed', 'special', 'extreme', 'wide'];
  for (const [dtype, values, exponent] of grid(['complex64', 'complex128'], kinds, [1, 2, 3, 6, 99, 100, -2])) {
    const base = sample(dtype, [600], { values }).tensor();
    expect(base.power(exponent).tolist()).toEqual(base.power(nd.full([600], exponent, { dtype })).tolist());
  }
});
matchesNumpy(
  'power of complex whole numbers is exact',
  grid([sample('complex128', [67], { values: 'whole' })], [1, 2, 3, 5, 8, 13]),
  { ignore: 'zeroSign' },
);

for (const name of ['max', 'min', 'nanmax', 'nanmin']) {
  // Row i has the unusual value at place i.
  const oneAmong = (dtype, one, others) => py(`np.where(np.eye(83), ${one}, ${others}).astype("${dtype}")`);
  const values = ['np.nan', 'np.inf', '-np.inf', '2.5'];
  matchesNumpy(
    `${name} with one NaN or infinity at any place`,
    grid(WIDE_FLOATS, values, values).map((choice) => [oneAmong(...choice), { axis: 1 }]),
  );
}

for (const bitorder of ['big', 'little']) {
  const lengths = [1, 15, 16, 17, 33, 257];
  matchesNumpy(
    `packbits of whole blocks and tails, in ${bitorder} order`,
    lengths.map((bytes) => [sample('bool', [8 * bytes]), { bitorder }]),
  );
  matchesNumpy(
    `unpackbits of whole blocks and tails, in ${bitorder} order`,
    lengths.map((bytes) => [sample('uint8', [bytes], { values: 'wide' }), { bitorder }]),
  );
}

matchesNumpy('power of integers to a scalar 2 wraps', [
  ...['bool', ...INTEGERS].map((dtype) => [sample(dtype, [67], { values: 'special' }), 2]),
  ...grid(['uint8', 'int32'], INTEGERS).map(([base, exponent]) => [
    sample(base, [67]),
    py(`np.array(2, "${exponent}")`),
  ]),
]);
