const nd = require('ndwasm');
const { sample, floats, grid } = require('../../oracle');
const { SIZES, BROADCASTS, BAD_SHAPES, BAD, NEAR, NEAR_LARGEST, positive, withMany, sampled } = require('./cases');
const { streamMatchesNumpy, bothMatchNumpy } = require('./streams');

bothMatchNumpy('uniform', [[], [-1, 1], [3, 3, 2], [{ high: 9, size: 2 }], ...withMany([-2.5, 1e9]), ...BROADCASTS]);
bothMatchNumpy(
  'uniform from the higher bound',
  [
    [2, 1],
    [floats([0, 2]), 1, { size: [300, 2] }],
    [0, -0],
  ],
  { raises: 'maybe' },
);
bothMatchNumpy(
  'uniform of bad input',
  [[floats([0, NaN]), 1, { size: [0, 2] }], [0, Infinity], [NaN], [-1e308, 1e308], ...BAD_SHAPES],
  BAD,
);

bothMatchNumpy('normal', [...withMany([3, 0.5], [-1, 0], [NaN, 1], [0, NaN]), ...BROADCASTS], NEAR_LARGEST);
bothMatchNumpy('lognormal', [[{ size: 9 }], ...withMany([0.5, 0.25]), ...BROADCASTS], { ulps: 1024 });
bothMatchNumpy('exponential', [[{ size: 9 }], ...withMany(1, 0, 2.5, NaN), [positive([3, 2])]], NEAR);
bothMatchNumpy('exponential of bad input', [[-1], [floats([1, -0])], [positive([3]), 2]], BAD);
bothMatchNumpy('gamma', [...withMany(1.01, [2.5, 3], 1e6, Infinity, NaN), ...BROADCASTS], NEAR_LARGEST);
// With small shapes most samples are far below the largest, so each is compared at its own size.
bothMatchNumpy('gamma of a small shape', withMany(0, 0.001, 0.01, 0.5, 1), NEAR);
bothMatchNumpy('beta of small shapes', withMany([0.01, 0.5], [0.01, 3], [0.5, 0.5]), NEAR);
bothMatchNumpy(
  'beta',
  [...withMany([0.5, 0.5], [1, 1], [0.001, 0.002], [1e-200, 2e-200], [0.5, 3], [2, 5], [NaN, 1]), ...BROADCASTS],
  NEAR_LARGEST,
);
for (const method of ['normal', 'lognormal', 'gamma', 'beta']) {
  bothMatchNumpy(`${method} of bad input`, [[1, -1], [1, floats([1, -2])], ...BAD_SHAPES], BAD);
}
bothMatchNumpy('gamma of a negative shape', [[-1]], BAD);
bothMatchNumpy(
  'beta of zero',
  [
    [0, 1],
    [1, 0],
  ],
  BAD,
);

const ONE_BROADCASTS = [[positive([3, 4], { layout: 'stepped' })], [positive([4]), [3, 4]], ...grid([2], SIZES)];
const NOT_POSITIVE = [[0], [-1], [floats([1, -0])], [positive([3]), 2], []];
const NOT_BOTH_POSITIVE = [[0, 1], [1, 0], [1, floats([1, -2])], [1], ...BAD_SHAPES];

for (const method of ['chisquare', 'standardT', 'pareto', 'power']) {
  bothMatchNumpy(method, [...sampled(0.5, 1, 2, 7.5, 1e4, Infinity, NaN), ...ONE_BROADCASTS], {
    ulps: 1024,
    scale: 'largest',
  });
  bothMatchNumpy(`${method} of bad input`, NOT_POSITIVE, BAD);
}
for (const method of ['weibull', 'rayleigh']) {
  bothMatchNumpy(method, [...sampled(0, 0.5, 1, 7.5, Infinity, NaN), ...ONE_BROADCASTS], NEAR_LARGEST);
  bothMatchNumpy(`${method} of bad input`, NOT_POSITIVE.slice(1, -1), BAD);
}
bothMatchNumpy('standardCauchy', [[], ...SIZES, { size: 5001 }, { size: -1 }], NEAR);

for (const method of ['laplace', 'gumbel', 'logistic']) {
  const cases = [...sampled([], [3, 0.5], [-1, 0], [NaN, 1], [0, NaN], [0, Infinity]), ...BROADCASTS];
  bothMatchNumpy(method, cases, { ulps: 2, scale: 'largest' });
  bothMatchNumpy(`${method} of bad input`, [[1, -1], [1, floats([1, -0])], ...BAD_SHAPES], BAD);
}

bothMatchNumpy('f', [...sampled([1, 1], [2, 2], [0.5, 9], [30, 4.5], [NaN, 3]), ...BROADCASTS], { ulps: 1024 });
bothMatchNumpy('f of bad input', NOT_BOTH_POSITIVE, BAD);

// Up to one degree of freedom there is a Poisson count, whose method changes at a mean of 10.
const NONCENTRAL = grid([0.5, 1, 1.5, 8], [0, 3, 50, NaN]);
bothMatchNumpy('noncentralChisquare', [...sampled(...NONCENTRAL, [NaN, 1]), ...BROADCASTS], NEAR_LARGEST);
bothMatchNumpy('noncentralChisquare of bad input', [[0, 1], [1, -1], ...BAD_SHAPES], BAD);
bothMatchNumpy(
  'noncentralF',
  [
    ...sampled(...NONCENTRAL.map(([df, nonc]) => [df, 9, nonc])),
    [positive([2, 1, 1]), positive([3, 1]), positive([4])],
  ],
  NEAR_LARGEST,
);
bothMatchNumpy(
  'noncentralF of bad input',
  [
    [0, 1, 1],
    [1, 0, 1],
    [1, 1, -1],
    [1, 1],
  ],
  BAD,
);

bothMatchNumpy('triangular', [
  ...sampled([-3, 0, 8], [0, 0, 1], [0, 1, 1], [NaN, 1, 2], [0, 1, Infinity]),
  [sample('int8', [2, 1], { values: [-9, 0] }), positive([3]), 5, { size: [4, 2, 3] }],
]);
bothMatchNumpy(
  'triangular of bad input',
  [
    [1, 0, 2],
    [0, 3, 2],
    [1, 1, 1],
    [0, floats([1, 3]), 2, { size: [0, 2] }],
  ],
  BAD,
);

const CONCENTRATIONS = [0, 9e-9, 1e-8, 9e-6, 1e-5, 0.5, 40, NaN];
bothMatchNumpy('vonmises', [...sampled(...grid([0, -20], CONCENTRATIONS), [NaN, 1]), ...BROADCASTS], {
  ulps: 1024,
  scale: 'lambda *args, **keywords: np.pi',
});
// The angle comes from its cosine, so one ulp of that moves an angle of 1e-6 by 1e-10.
bothMatchNumpy('vonmises of a high concentration', sampled(...grid([3.1415, -3.1415, 10], [1e6, 1.1e6])), {
  ulps: 2 ** 18,
});
streamMatchesNumpy('vonmises of no spread', sampled([1, 1e300], [1, Infinity]));
bothMatchNumpy('vonmises of bad input', [[0, -1], [0, -0], ...BAD_SHAPES], BAD);

test("a concentration at which NumPy's RandomState never returns gives angles close to the mode", () => {
  const angles = new nd.random.RandomState(1).vonmises(1, [1e17, 1e300, Infinity]);
  expect(nd.allclose(angles, 1, { rtol: 0, atol: 1e-7 })).toBe(true);
});

const WALDS = [...sampled([3, 2], [1, 1e4], [0.01, 1], [NaN, 1], [Infinity, 1], [1, Infinity]), ...BROADCASTS];
bothMatchNumpy('wald', WALDS, { ulps: 1024, scale: 'largest' });
bothMatchNumpy('wald of bad input', NOT_BOTH_POSITIVE, BAD);

test.each(['uniform', 'normal', 'lognormal', 'exponential'])(
  '%s gives the same bits one at a time as in bulk',
  (method) => {
    const parameters = method === 'exponential' ? [0.7] : [0.3, 0.7];
    const [rng, twin] = [8, 8].map((seed) => nd.random.defaultRng(seed));
    expect(Array.from({ length: 1000 }, () => rng[method](...parameters))).toEqual(
      twin[method](...parameters, 1000).tolist(),
    );
  },
);
