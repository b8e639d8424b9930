const nd = require('ndwasm');
const { sample, floats, grid } = require('../../oracle');
const { MANY, SIZES, BAD, NEAR, positive, sampled } = require('./cases');
const { streamMatchesNumpy, legacyMatchesNumpy } = require('./streams');

const STANDARD_CASES = [
  ...grid([...SIZES, MANY, { size: 200001 }], ['float32', 'float64']).map(([size, dtype]) => [{ ...size, dtype }]),
  [5, 'float32'],
  [{ dtype: 'int32' }],
  [{ dtype: 'float16' }],
  [{ size: 3, out: sample('float64', [4]) }],
  [{ out: sample('float32', [4]) }],
];
streamMatchesNumpy('random', [[], ...STANDARD_CASES]);

const [DOUBLES, OTHERS] = [true, false].map((isDouble) =>
  STANDARD_CASES.filter(([{ dtype }]) => (dtype === 'float64') === isDouble),
);
const byInversion = (cases) =>
  cases.map((args) => (args.length > 1 ? [...args, 'inv'] : [{ ...args[0], method: 'inv' }]));

streamMatchesNumpy('standardNormal', [[], ...DOUBLES], NEAR);
streamMatchesNumpy('standardNormal of float32', OTHERS, { ulps: 1 });
streamMatchesNumpy('standardExponential', [[], ...DOUBLES], NEAR);
// The last digit of a layer's width may differ, which is up to two in its product with a position.
streamMatchesNumpy('standardExponential of float32', OTHERS, { ulps: 2 });
streamMatchesNumpy('standardExponential by inversion', byInversion(STANDARD_CASES), { ulps: 1 });

const SHAPES = [0, 0.01, 0.5, 1, 1.01, 2.5, 300, Infinity, NaN];
const GAMMAS = [
  ...sampled(...SHAPES),
  [positive([3, 4], { layout: 'stepped' })],
  [positive([4]), [3, 4]],
  ...grid([2], SIZES),
];
const BAD_GAMMAS = [[-1], [floats([1, -0])], [positive([3]), 2], [{ re: 1, im: 1 }]];
streamMatchesNumpy('standardGamma', GAMMAS, { ulps: 1024 });
streamMatchesNumpy(
  'standardGamma of float32',
  [...grid([...SHAPES, 1e-50], [{ size: 5001, dtype: 'float32' }]), [positive([3, 4]), null, 'float32']],
  { ulps: 4, scale: 'largest' },
);
streamMatchesNumpy(
  'standardGamma of bad input',
  [...BAD_GAMMAS, [2, { dtype: 'int32' }], [positive([2]), { out: sample('float64', [3]) }]],
  BAD,
);

const PLAIN_CASES = [[], [5], ...SIZES, MANY, { size: -1 }, { dtype: 'float32' }, [3, 'float64']];
const LENGTHS = [[], [0], [1], [5001], [2, 3, 4], [-1], [2.5], [[2, 3]]];
for (const name of ['random', 'randomSample', 'ranf', 'sample']) legacyMatchesNumpy(name, PLAIN_CASES);
legacyMatchesNumpy('rand', LENGTHS);
legacyMatchesNumpy('randn', LENGTHS, { ulps: 2 });
legacyMatchesNumpy('standardNormal', PLAIN_CASES, { ulps: 2 });
legacyMatchesNumpy('standardExponential', PLAIN_CASES, { ulps: 1 });
legacyMatchesNumpy('standardGamma', [...GAMMAS, ...BAD_GAMMAS], NEAR);

test('an unknown method is refused, where NumPy would take it for inversion', () => {
  expect(() => nd.random.defaultRng(1).standardExponential({ method: 'box' })).toThrow(nd.ValueError);
});

test('standardGamma fills an out, and returns it', () => {
  const out = nd.zeros([2, 3], 'float32');
  expect(nd.random.defaultRng(1).standardGamma([1, 2, 9], { out, dtype: 'float32' })).toBe(out);
  expect(out.tolist()).toEqual(nd.random.defaultRng(1).standardGamma([1, 2, 9], [2, 3], 'float32').tolist());
});

test.each(['random', 'standardNormal', 'standardExponential'])(
  '%s fills out in the order of its memory, and returns it',
  (method) => {
    const expected = nd.random.defaultRng(1)[method]([3, 4]);
    const out = nd.zeros([3, 4]);
    for (const view of [out, out.T]) {
      out.set('...', 0);
      expect(nd.random.defaultRng(1)[method]({ out: view })).toBe(view);
      expect(out.tolist()).toEqual(expected.tolist());
    }
  },
);
