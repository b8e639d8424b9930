// Sizes at which copies, sums and stacks of small matrices take paths of their own.
const { matchesNumpy, sample, samples, grid, py, INTEGERS, LAYOUTS } = require('../oracle');

const OUT_OF_CACHE = samples({
  dtypes: ['uint8', 'float32', 'complex128'],
  shapes: [[1031, 1033]],
  layouts: ['transposed'],
});
matchesNumpy('copy out of the cache', OUT_OF_CACHE, { python: 'lambda a: a.copy()' });
matchesNumpy('add out of the cache', grid(OUT_OF_CACHE, [sample('float32', [1031, 1033], { layout: 'reversed' })]));

const extremes = INTEGERS.flatMap((dtype) =>
  ['min', 'max'].map((end) => py(`np.full((3, 70001), np.iinfo("${dtype}").${end}, "${dtype}")`)),
);
matchesNumpy('sum of extreme integers', grid(extremes, [{}, { axis: 1 }, { axis: 0 }]));
matchesNumpy('mean of extreme integers', grid(extremes, [{}, { axis: 1 }]), { ulps: 4, precise: true });

const SIDES = [1, 2, 3, 4, 5, 8, 9, 48];
const whole = (dtype, shape, layout) => sample(dtype, shape, { values: 'whole', layout });
matchesNumpy(
  'matmul of stacks of small matrices',
  [
    ...grid(['int32', 'int64', 'float32', 'float64'], SIDES, SIDES).map(([dtype, m, n]) => [
      whole(dtype, [7, m, 5]),
      whole(dtype, [7, 5, n]),
    ]),
    ...LAYOUTS.map((layout) => [whole('float32', [3, 1001, 4, 4], layout), whole('float32', [1001, 4, 4], layout)]),
  ],
  { ignore: 'zeroSign' },
);
