const nd = require('ndwasm');
const {
  matchesNumpy,
  sample,
  samples,
  py,
  floats,
  grid,
  COMPLEX,
  LAYOUTS,
  NUMERIC,
  REAL,
  STANDARD,
  TYPICAL,
} = require('../../oracle');
const { everyMatrix, DOUBLES } = require('./operands');

const CLOSE = { ulps: 64, scale: 'largest' };
const VIEWS = LAYOUTS.slice(0, 5);
const whole = (dtype, length, layout) => sample(dtype, [length], { values: 'whole', layout });
const positive = (dtype, length, layout) => sample(dtype, [length], { values: [1, 3], layout });
const arrays = (...sources) => sources.map((source) => py(`np.array(${source})`));

function pairs(make, lengths, dtypes = NUMERIC) {
  return [
    ...grid(dtypes, lengths).map(([dtype, [m, n]]) => [make(dtype, m), make(dtype, n)]),
    ...grid(TYPICAL, TYPICAL).map(([a, b]) => [make(a, 4), make(b, 2)]),
    ...VIEWS.map((layout) => [make('float64', 5, layout), make('float64', 3, layout)]),
    ...[3, 0.5].flatMap((x) => [
      [make('float64', 3), x],
      [x, make('float64', 3)],
    ]),
  ];
}

const LENGTHS = grid([1, 5], [1, 3, 5]);
const special = grid(
  arrays('[np.inf, 1, -0.]', '[np.nan, 0, 2]', '[0, 0, 1.]', '[0., 0]', '[]'),
  arrays('[2, -0.]', '[0, 1.]'),
);
for (const name of ['polyadd', 'polysub', 'polymul']) {
  matchesNumpy(name, [...pairs(whole, LENGTHS), ...special], { ignore: name === 'polymul' ? 'zeroSign' : undefined });
}

// In single precision, rounding decides whether a complex term cancels, so those dtypes get only exact divisions.
matchesNumpy(
  'polydiv',
  pairs(
    positive,
    [
      [2, 2],
      [5, 2],
      [2, 4],
      [4, 3],
    ],
    [...REAL, 'complex128'],
  ),
  CLOSE,
);
matchesNumpy(
  'polydiv of complex numbers',
  grid(COMPLEX, ['[2j]', '[1, 2 - 1j, 3]']).map(([dtype, divisor]) => [
    whole(dtype, 5),
    py(`np.array(${divisor}, 'complex64')`),
  ]),
  { ignore: 'zeroSign' },
);
matchesNumpy(
  'polydiv with cancellation, zeros and NaNs',
  [
    arrays('[1., -3, 2]', '[1., -1]'),
    arrays('[1, 1, 1e-9, 1]', '[1., 1, 0]'),
    arrays('[0., 0]', '[2.]'),
    arrays('[1., 2, 3]', '[0., 1]'),
    arrays('[1, np.nan, 3]', '[1., 1]'),
    arrays('[1., 2]', '[]'),
    arrays('[]', '[1.]'),
  ],
  { ignore: 'zeroSign' },
);

const polynomials = [
  ...samples({ shapes: [[0], [1], [6]], values: 'whole' }),
  ...samples({ dtypes: ['float64'], shapes: [[6]], layouts: VIEWS }),
  ...samples({ dtypes: ['float32', 'float64'], shapes: [[30]], values: 'special' }),
];
matchesNumpy('polyder', grid(polynomials, [{}, 0, { m: 3 }, 9, -1]));
matchesNumpy('polyint', grid(polynomials, [{}, 0, { m: 3 }, -1]), { ulps: 4 });
matchesNumpy(
  'polyint with constants',
  grid(
    [whole('int32', 3), whole('complex64', 3)],
    [1, 3],
    [5, floats([1, 2]), floats([1, 2, 3, 4]), { re: 1, im: 2 }, py('np.zeros(0)')],
  ).map(([p, m, k]) => [p, { m, k }]),
  { ulps: 4 },
);

matchesNumpy(
  'poly of roots',
  [
    ...samples({ dtypes: STANDARD.filter((dtype) => dtype !== 'bool'), shapes: [[1], [5]], values: 'whole' }),
    ...samples({ dtypes: DOUBLES, shapes: [[12]], values: [0, 2], layouts: VIEWS }),
    ...arrays('[1 + 2j, 3, 1 - 2j]', '[1j, 1j, -1j]', '[True, False]', '[1, np.nan]'),
  ],
  { ...CLOSE, widen: false },
);
matchesNumpy('poly of no roots', [py('np.zeros(0)')], { python: 'lambda a: np.array(np.poly(a))' });
matchesNumpy(
  'poly of matrices',
  everyMatrix(['random', 'cyclic', 'identity'], ['int32', 'float32', ...DOUBLES], ['1x1', '4x4']).filter(
    // Whether complex eigenvalues pair up exactly depends on their rounding.
    ({ source }) => !/cyclic', 'complex/.test(source),
  ),
  CLOSE,
);
matchesNumpy(
  'poly of bad shapes',
  samples({
    dtypes: ['float64'],
    shapes: [
      [2, 3],
      [0, 0],
      [2, 2, 2],
    ],
  }),
  { raises: true },
);

test.each(['polyadd', 'polysub', 'polymul', 'polydiv', 'polyder', 'polyint'])('%s takes vectors of numbers', (name) => {
  expect(() => nd[name](nd.ones([2, 2]), 1)).toThrow(nd.ValueError);
  expect(() => nd[name](['a'], 1)).toThrow(TypeError);
});
