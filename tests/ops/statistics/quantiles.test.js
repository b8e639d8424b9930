const nd = require('ndwasm');
const { matchesNumpy, reductionMatchesNumpy, sample, samples, py, floats, grid, ...oracle } = require('../../oracle');
const { along, nonnumeric, withHoles } = require('../value-inputs');

const { FLOATS, REAL, LAYOUTS, LARGE_SHAPE } = oracle;
const CHOOSING = ['inverted_cdf', 'closest_observation', 'lower', 'higher', 'nearest'];
const METHODS = [
  ...CHOOSING,
  ...['linear', 'midpoint', 'averaged_inverted_cdf', 'interpolated_inverted_cdf'],
  ...['hazen', 'weibull', 'median_unbiased', 'normal_unbiased'],
];
const ignore = 'zeroSign';
const AXES = along(null, 0, 1, [0, 2], [-1, 1]);
const holes = [
  ...FLOATS.map((dtype) => withHoles(dtype, [4, 5, 6])),
  ...LAYOUTS.map((layout) => withHoles('float64', [4, 5, 6], { layout, share: 0.05 })),
];

reductionMatchesNumpy('median', { ignore, large: false });
reductionMatchesNumpy('nanmedian', { ignore, large: false, dtypes: ['bool', 'int32', 'float16', 'float64'] });
for (const name of ['median', 'nanmedian']) {
  matchesNumpy(`${name} with NaN`, grid([...holes, withHoles('float32', [4, 5, 6], { share: 0.9 })], AXES), { ignore });
  const large = [sample('float32', LARGE_SHAPE), sample('uint8', LARGE_SHAPE), withHoles('float64', LARGE_SHAPE)];
  matchesNumpy(`${name} of large tensors`, grid(large, along(null, 0)), { ignore });
  matchesNumpy(`${name} with infinities and out`, [
    ...[
      [1, Infinity, Infinity],
      [-Infinity, Infinity],
      [1, Infinity],
    ].map(floats),
    [sample('float64', [3, 4]), { axis: 1, out: sample('float64', [3]), overwriteInput: false }],
  ]);
}

for (const [name, whole] of Object.entries({ quantile: 1, percentile: 100, nanquantile: 1, nanpercentile: 100 })) {
  const levels = (...shares) => floats(shares.map((share) => share * whole));
  const [some, one] = [levels(0, 0.1, 0.5, 0.75, 1), 0.375 * whole];
  // These integers are near enough to each other for NumPy's differences not to overflow.
  const numbers = samples({ dtypes: REAL.slice(1), values: [-50, 50], shapes: [[3, 4, 5]] });
  const views = samples({ dtypes: ['float32'], layouts: LAYOUTS, shapes: [[3, 4, 5]] });
  const row = (title, cases, options) => matchesNumpy(`${name} ${title}`, cases, { ignore, ...options });
  row('of every dtype', grid(numbers, [one, some, whole], along(null, 1)));
  row('of views', grid(views, [some], [...AXES, { axis: [0, 2], keepdims: true }, { keepdims: true }]));
  row('with NaN', grid(holes, [one], AXES));
  row('with several levels and NaN', grid(holes.slice(-4), [some], AXES));
  const sixteenths = `np.append(np.arange(17) / 16, np.arange(11) / 10) * ${whole}`;
  row(
    'by each method',
    grid(
      samples({ dtypes: ['int16', 'float64'], values: [-999, 999], shapes: [[1], [2], [8], [10], [31]] }),
      [py(sixteenths), py(`np.float32(${sixteenths})`)],
      METHODS.map((method) => ({ method })),
    ),
  );
  row('of bools and times', [
    ...grid([sample('bool', [9])], [one], [{}, { method: 'lower' }]),
    ...grid(nonnumeric([3, 4]).slice(2), [one], [{ method: 'higher', axis: 1 }]).filter(() => !name.startsWith('nan')),
  ]);
  row(
    'of large tensors',
    grid([sample('float32', LARGE_SHAPE), withHoles('float64', LARGE_SHAPE)], [some], along(null, 1)),
  );
  row('with a matrix of levels, none, and out', [
    [sample('float64', [9]), py(`np.array([[0.1, 0.2], [0.9, 0.3]]) * ${whole}`)],
    [sample('float64', [9]), py('np.zeros(0)')],
    [sample('float64', [3, 4]), some, { axis: 1, out: sample('float64', [5, 3]) }],
  ]);
  row('of no items', grid(samples({ dtypes: ['float32'], shapes: [[0], [3, 0], [0, 3]] }), [one], along(-1)), {
    raises: 'maybe',
  });
  const method = 'inverted_cdf';
  const weights = (shape) => sample('int32', shape, { values: [0, 5] });
  row(
    'with weights',
    grid(
      [sample('int16', [6, 20]), withHoles('float64', [6, 20], { share: 0.03 })],
      [one, some],
      [
        { method, weights: weights([6, 20]) },
        { method, weights: weights([6, 20]), axis: 1, keepdims: true },
        { method, weights: sample('float64', [6, 20], { values: [0, 1] }), axis: 0 },
        ...(name.startsWith('nan') ? [] : [{ method, weights: weights([20]), axis: 1 }]),
      ],
    ),
  );
  const pair = floats([1, 2]);
  const badWeights = [[1, -1], [0, 0], [1, NaN], [1]].map((values) => ({ method, weights: floats(values) }));
  row(
    'of bad input',
    [
      ...grid([pair], [-0.1, whole + 0.5, NaN, levels(0, 2)]),
      ...grid([pair], [one], [{ method: 'cubic' }, { axis: 1 }, { weights: pair }, ...badWeights]),
      [sample('complex64', [3]), one],
    ],
    { raises: true },
  );
}

test('quantile does not overflow between integers that are far apart', () => {
  expect(nd.quantile(nd.array([-100, 100], 'int8'), [0.25, 0.5]).tolist()).toEqual([-50, 0]);
});

test('nanquantile keeps the axes of q for no items', () => {
  expect(nd.nanquantile([], [0.25, 0.5]).tolist()).toEqual([NaN, NaN]);
});
