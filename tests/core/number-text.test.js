const { inspect } = require('node:util');
const nd = require('ndwasm');
const {
  matchesNumpy,
  callPython,
  samples,
  py,
  floats,
  grid,
  DEGENERATE_SHAPES,
  LAYOUTS,
  STANDARD,
} = require('../oracle');

const INTEGERS = [0, 1, -1, 5, -5, 127, 128, -128, -129, 255, 2n ** 64n, -(3n ** 70n), py('np.int8(-3)')];
matchesNumpy('binaryRepr', [...grid(INTEGERS, [{}, null, 0, 1, 8, { width: 200 }]), [1.5], ['1'], [1, 8.5]]);
matchesNumpy('baseRepr', grid(INTEGERS, [2, 7, 16, 36, 1, 37], [{}, { padding: 3 }]));

const NUMBERS = [
  ...[
    0,
    -0,
    1,
    0.1,
    0.3,
    0.5,
    -2.5,
    1.2001,
    1.1996,
    9.9996,
    1.0001,
    0.00012,
    0.0007,
    12345,
    1e23,
    5e-324,
    2 ** -20,
    NaN,
    -Infinity,
    Infinity,
  ].map(floats),
  ...[py('np.float32(0.1)'), py('np.float32(123456789)'), py('np.float16(65504)'), py('np.int32(7)'), 3n],
];
const DIGITS = [
  ...[{}, { precision: 0 }, { precision: 1 }, { precision: 3 }, { precision: 30 }],
  ...[0, 3, 25].flatMap((count) => [{ precision: count, unique: false }, { minDigits: count }]),
  { precision: 4, minDigits: 2 },
];
const cases = (...more) => grid(NUMBERS, DIGITS, more).map(([x, digits, rest]) => [x, { ...digits, ...rest }]);
const TRIMS = ['.', '0', '-'].map((trim) => ({ trim }));
const BAD = [
  { unique: false },
  { precision: -1 },
  { precision: 1.5 },
  { trim: 'x' },
  { precision: 2, minDigits: 3 },
  { padLeft: -1 },
];
const bad = [...grid([1.5], BAD), ['1'], [py('np.ones(2)')]];

/** All cases go to Python in one request, which is far cheaper than a row of thousands. */
function formatsAsNumpy(name, counterpart, all) {
  // A tensor without axes stands for a NumPy scalar.
  const python = `(lambda x, *rest, **options: ${counterpart}(x[()] if isinstance(x, np.ndarray) else x, *rest, **options))`;
  matchesNumpy(name, [...grid(NUMBERS, [{}, 2]), ...bad], { python, widen: false });
  test(`${name} with every mix of options`, () => {
    const keywords =
      '{"".join("_" + c.lower() if c.isupper() else c for c in key): value for key, value in options.items()}';
    const expected = callPython(`lambda cases: [${python}(x, **${keywords}) for x, options in cases]`, all);
    const actual = all.map(([x, options]) => nd[name](x.tensor?.() ?? x.value ?? x, options));
    const faults = all
      .map((args, i) => `${inspect(args, { breakLength: Infinity })}: ${actual[i]} for ${expected[i]}`)
      .filter((_, i) => actual[i] !== expected[i]);
    expect(faults.slice(0, 12)).toEqual([]);
  });
}

formatsAsNumpy('formatFloatPositional', 'np.format_float_positional', [
  ...cases({}, ...TRIMS, { sign: true, padLeft: 4, padRight: 5 }, { trim: '-', padRight: 2 }),
  ...cases({ fractional: false }, { fractional: false, trim: '0' }).filter(([, { precision }]) => precision !== 0),
]);
formatsAsNumpy(
  'formatFloatScientific',
  'np.format_float_scientific',
  cases({}, ...TRIMS, { sign: true, padLeft: 4, expDigits: 4 }, { expDigits: 1 }),
);

test('a float may be an nd.float, and a flag must be a boolean', () => {
  expect(nd.formatFloatPositional(nd.float(2))).toBe('2.');
  expect(() => nd.formatFloatScientific(2, { unique: 'no' })).toThrow(/unique must be a boolean/);
});

test('a width that would exhaust memory is refused', () => {
  expect(() => nd.binaryRepr(1, 2 ** 40)).toThrow(/^binaryRepr: width must be/);
  expect(() => nd.formatFloatPositional(1, { padLeft: 1e9 })).toThrow(nd.ValueError);
});

const tensors = [
  ...samples({ dtypes: STANDARD, shapes: [...DEGENERATE_SHAPES, [2, 9]] }),
  ...samples({
    dtypes: ['float32'],
    shapes: [
      [3, 4],
      [40, 40],
    ],
    values: 'special',
    layouts: LAYOUTS,
  }),
  py('np.array([1e-9, 2])'),
];
for (const name of ['arrayRepr', 'arrayStr']) {
  matchesNumpy(name, grid(tensors, [{}, 30, { precision: 2, suppressSmall: true }]), { widen: false });
}

const shared =
  'lambda: {key: value for key, value in np.get_printoptions().items() if key not in ("formatter", "legacy", "override_repr")}';
matchesNumpy('getPrintoptions', [[]], { python: shared });
matchesNumpy('printoptions', [{ precision: 2 }, { suppress: true, sign: '+' }, { sign: 'x' }], {
  js: (options) => [nd.printoptions(options, nd.getPrintoptions), nd.getPrintoptions()],
  python: `lambda **options: [np.printoptions(**options)(${shared})(), (${shared})()]`,
});

test('print options come back after an error, and a copy of them changes nothing', () => {
  expect(() => nd.printoptions({ precision: 1 }, () => nd.zeros([-1]))).toThrow(/^zeros: /);
  expect(() => nd.printoptions({ precision: 1 }, async () => {})).toThrow(/must be synchronous/);
  nd.getPrintoptions().precision = 2;
  expect(String(nd.array([0.125]))).toBe('[0.125]');
});
