const { matchesNumpy, sample, samples, grid, py, spelled, LAYOUTS } = require('../../oracle');

const list = (...indices) => spelled(indices, `[${indices}]`);
const STARTS = list(0, 3, 3, 1, 4);
const whole = { shapes: [[6, 21]], values: 'whole' };
const AXES = [{}, { axis: -1 }];
const x = sample('float64', [6, 21], whole);

for (const name of ['add', 'maximum', 'subtract', 'logicalOr', 'bitwiseXor']) {
  matchesNumpy(`${name}.reduceat`, grid(samples(whole), [STARTS], AXES), { ignore: 'zeroSign' });
}
for (const name of ['minimum', 'fmax']) {
  const special = samples({ dtypes: ['float32', 'float64'], shapes: [[6, 21]], values: 'special' });
  matchesNumpy(`${name}.reduceat of special values`, grid(special, [STARTS], AXES), { ignore: 'zeroSign' });
}
matchesNumpy(
  'add.reduceat in every layout',
  grid(
    samples({ dtypes: ['int16', 'float64'], shapes: [[5, 6, 7]], values: 'whole', layouts: LAYOUTS }),
    [STARTS],
    [0, 1, 2],
  ),
  { ignore: 'zeroSign' },
);
matchesNumpy('add.reduceat with odd arguments', [
  ...grid([x], [list(), list(5), list(6), list(-1), py('np.array([4, 2], "u1")'), py('[0.5]'), py('[[1]]'), 1]),
  ...grid(
    [x],
    [STARTS],
    [{ axis: 2 }, { dtype: 'int8' }, { out: sample('float32', [5, 21]) }, { out: sample('float64', [4, 21]) }],
  ),
  [sample('int8', []), list(0)],
  [sample('int8', [0]), list(0)],
  [sample('int8', [3, 0]), list(0, 2)],
  [sample('int8', [0, 3]), list(0, 2), 1],
  [py('["a", "b"]'), list(0), { dtype: 'int8' }],
  [py('np.array([1, 2, -2**63, 4, 5, 6], "m8[s]")'), STARTS],
]);
matchesNumpy('add.reduceat of long parts stays accurate', [[py('np.full(500000, 0.1, "f4")'), list(0, 10, 400000)]], {
  ulps: 8,
  precise: true,
});
matchesNumpy('power.reduceat refuses negative exponents', [
  [py('[-2, 3, -1, 2]'), list(0, 2)],
  [py('[-2, 3, -1, 2]'), list(0, 3)],
]);
matchesNumpy('less.reduceat cannot feed its results back', [[x, STARTS]], { raises: true });
