const nd = require('ndwasm');
const { matchesNumpy, reductionMatchesNumpy, sample, samples, py, floats, grid, ...oracle } = require('../../oracle');
const { along, withHoles } = require('../value-inputs');

const { FLOATS, REAL, TYPICAL, LAYOUTS, LARGE_SHAPE } = oracle;
const positive = (dtype, shape, layout) => sample(dtype, shape, { values: [1, 9], layout });

reductionMatchesNumpy('ptp', { large: false });
matchesNumpy('ptp with NaN and out', [
  ...grid([withHoles('float32', [5, 4])], along(null, 0)),
  [sample('int8', [3, 4]), { axis: 0, out: sample('int32', [4]) }],
]);

matchesNumpy(
  'average',
  grid(
    samples({
      values: [1, 9],
      shapes: [
        [3, 19],
        [2, 0],
      ],
    }),
    [{}, { axis: 1 }, { axis: [0, -1], keepdims: true }],
  ),
  { ulps: 16 },
);
matchesNumpy(
  'average with weights',
  [
    ...grid(TYPICAL, TYPICAL).map(([a, w]) => [positive(a, [4, 5]), { weights: positive(w, [4, 5]), returned: true }]),
    ...grid(
      LAYOUTS.map((layout) => positive('float64', [3, 4, 5], layout)),
      [
        { axis: 1, weights: positive('int8', [4]), returned: true },
        { axis: [2, 0], weights: positive('float64', [5, 3]), keepdims: true },
        { axis: -1, weights: positive('float32', [3, 4, 5], 'transposed') },
        { axis: 0, returned: true },
        { weights: positive('int8', [4]) },
        { axis: 0, weights: positive('int8', [4]) },
      ],
    ),
    [withHoles('float64', [5, 4]), 1, floats([1, 2, 3, 4])],
  ],
  { ulps: 16 },
);

const MATRIX = { ulps: 64, scale: 'largest' };
for (const name of ['cov', 'corrcoef']) {
  matchesNumpy(
    name,
    [
      ...samples({ shapes: [[4, 19]], values: 'whole' }),
      ...grid(samples({ dtypes: ['float64'], layouts: oracle.WRITABLE_LAYOUTS }), [{}, { rowvar: false }]),
      ...grid(samples({ dtypes: ['float64'], shapes: [[], [7], [1, 7], [3, 1], [0], [0, 3], [2, 0], [2, 2, 2]] }), [
        {},
        { rowvar: false },
      ]),
      ...grid(
        [sample('int16', [7]), sample('float32', [2, 7])],
        [sample('complex64', [7]), sample('float32', [3, 7]), sample('int8', [6])],
      ),
      ...grid([sample('float64', [7, 2])], [sample('float64', [7]), sample('float64', [7, 3])], [{ rowvar: false }]),
      [sample('float64', [3, 9]), { dtype: 'float32' }],
      withHoles('float64', [4, 6], { share: 0.05 }),
      sample('float32', [40, 3000]),
    ],
    MATRIX,
  );
}
const fweights = positive('int32', [9]);
const aweights = positive('float64', [9]);
matchesNumpy(
  'cov with divisors and weights',
  grid(
    [sample('float32', [3, 9]), sample('complex128', [3, 9])],
    grid([{}, { bias: true }, { ddof: 2 }, { ddof: 0.5 }], [{}, { fweights }, { aweights }, { fweights, aweights }])
      .map((parts) => Object.assign({}, ...parts))
      .concat({ fweights: aweights }, { aweights: py('-np.ones(9)') }),
  ),
  MATRIX,
);

test('weights that sum to zero or do not fit the observations are a ValueError', () => {
  expect(() => nd.average([1, 2], { weights: [1, -1] })).toThrow(nd.ValueError);
  expect(() => nd.cov([1, 2, 3], { fweights: [1, 2] })).toThrow(nd.ValueError);
  expect(() => nd.cov([1, 2], { aweights: [[1, 2]] })).toThrow(nd.ValueError);
});

// The plain formulas, in a type whose range is wide enough for them.
const plainly = (formula) =>
  `lambda a, axis=None, keepdims=False: (lambda e: ${formula})(np.exp(a.astype(np.longdouble)))` +
  '.astype(a.dtype if a.dtype.kind == "f" else float)';
const SOFTMAX = { python: plainly('e / e.sum(axis, keepdims=True)'), ulps: 64 };
const LOGSUMEXP = {
  python: plainly('np.log(e.sum(axis, keepdims=keepdims))'),
  ulps: 8,
  scale: 'lambda a, **k: 1 + abs(a[np.isfinite(a)].astype(float)).max(initial=0)',
};
const exponents = [
  ...grid(samples({ dtypes: REAL, values: [-9, 9] }), along(null, 0, -1)),
  ...grid(samples({ dtypes: ['float32'], values: [-9, 9], shapes: [[3, 4, 5]], layouts: LAYOUTS }), along(1, [0, 2])),
  ...grid(samples({ dtypes: FLOATS.slice(2), values: [5000, 5009] }), along(-1)),
  ...grid(
    samples({ dtypes: ['float64'], values: [-5009, -5000], shapes: [LARGE_SHAPE, [], [0], [2, 0]] }),
    along(null),
  ),
  [py('np.array([[0, -np.inf], [-np.inf, -np.inf], [1, np.nan]])'), { axis: 1 }],
  [sample('float32', [3]), { axis: 1 }],
];
matchesNumpy('softmax', exponents, SOFTMAX);
matchesNumpy(
  'logsumexp',
  [...exponents, [py('np.array([[np.inf, 1], [-np.inf, np.inf], [3, 4]])'), { axis: 1, keepdims: true }]],
  LOGSUMEXP,
);

test('softmax and logsumexp refuse complex numbers', () => {
  for (const run of [nd.softmax, nd.logsumexp]) expect(() => run(nd.zeros([2], 'complex64'))).toThrow(TypeError);
});
