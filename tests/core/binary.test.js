const { binaryMatchesNumpy, matchesNumpy, sample, grid, INTEGERS, SIGNED } = require('../oracle');

for (const name of ['add', 'subtract', 'floorDivide', 'remainder', 'copysign']) binaryMatchesNumpy(name);
for (const name of ['multiply', 'divide']) binaryMatchesNumpy(name, { complexUlps: 4 });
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
binaryMatchesNumpy('power', {
  ulps: 4,
  values: ['whole', [0, 5]],
  scale: 'lambda a, b: abs(a**b) * (1 + abs(b * np.log(a + 0j))) if np.iscomplexobj(a**b) else None',
});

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
