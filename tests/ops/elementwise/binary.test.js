const { binaryMatchesNumpy, matchesNumpy, fromFile, sample, grid, INTEGERS, SIGNED } = require('../../oracle');

const reference = (name) => fromFile(`${__dirname}/complex_reference.py`, name);

for (const name of ['add', 'subtract', 'floorDivide', 'remainder', 'copysign']) binaryMatchesNumpy(name);
binaryMatchesNumpy('multiply', { complexUlps: 4, atExtremes: { python: reference('textbook_product') } });
// A part far below the other may underflow to a zero of either sign.
binaryMatchesNumpy('divide', { complexUlps: 4, atExtremes: { precise: true, ignore: 'zeroSign' } });
for (const name of ['arctan2', 'hypot']) binaryMatchesNumpy(name, { ulps: 4 });

// Which of +0 and -0 NumPy gives depends on the CPU.
for (const name of ['maximum', 'minimum']) binaryMatchesNumpy(name, { ignore: 'zeroSign' });

// This is max(a, b) + log1p(exp(-d)) with d = |a - b|. The terms may cancel, and exp magnifies the rounding of d.
binaryMatchesNumpy('logaddexp', {
  ulps: 4,
  scale: 'lambda a, b: abs(np.maximum(a, b)) + np.nan_to_num((1 + abs(a - b)) * np.exp(-abs(a - b)))',
});

binaryMatchesNumpy('nextafter', { widen: false, python: 'lambda a, b: np.nextafter(*promoted_to_float(a, b))' });

// A complex power is exp(b log a), whose relative error grows with the size of b log a.
const POWER = {
  ulps: 4,
  scale: 'lambda a, b: abs(a**b) * (1 + abs(b * np.log(a + 0j))) if np.iscomplexobj(a**b) else None',
};
binaryMatchesNumpy('power', {
  ...POWER,
  values: ['whole', [0, 5]],
  // With a huge exponent no digit of the angle is right, so the signs are tested in the next rows.
  atExtremes: {
    python: `lambda a, b: ${reference('power')}(a, b).astype(a.dtype)`,
    scale: reference('power_scale'),
    precise: false,
    ignore: 'sign',
  },
});
const extremeBases = grid(['complex64', 'complex128'], ['extreme', 'wide']).map(([dtype, values]) =>
  sample(dtype, [700], { values }),
);
matchesNumpy('power of huge and tiny complex numbers to whole exponents', grid(extremeBases, [2, 3, 7, -1, -2, -5]), {
  ulps: 8,
  precise: true,
  ignore: 'zeroSign',
});
matchesNumpy(
  'power of huge and tiny complex numbers to other exponents',
  grid(extremeBases, [0.5, -0.25, { re: 0.5, im: 2 }]),
  { ...POWER, precise: true },
);

const operands = (dtype, exponents) => [sample(dtype, [99]), sample(dtype, [99], { values: exponents })];
matchesNumpy(
  'power of integers wraps',
  INTEGERS.map((dtype) => operands(dtype, [0, 70])),
);
matchesNumpy(
  'power of floats of mixed size',
  ['float32', 'float64'].map((dtype) => operands(dtype, 'mixed')),
  { ulps: 4, precise: true },
);
matchesNumpy(
  'power of an integer to a negative integer',
  [...SIGNED.map((dtype) => operands(dtype, [-1, 9])), ...grid([sample('int32', [3])], [-1, -2n])],
  { raises: true },
);
