const { matchesNumpy, sample, samples, floats, grid, ...oracle } = require('../../oracle');

const { DEGENERATE_SHAPES, LARGE_SHAPE, LAYOUTS, NUMERIC, TYPICAL } = oracle;

const mask = (shape, layout) => sample('bool', shape, { layout });
matchesNumpy('where', [
  ...grid([mask([2, 19])], samples({ shapes: [[19]] }), samples({ shapes: [[2, 1]] })),
  ...grid(NUMERIC, LAYOUTS).map(([dtype, layout]) => [
    mask([5, 67], layout),
    sample(dtype, [5, 67], { layout }),
    sample(dtype, [5, 67]),
  ]),
  ...grid(samples({ values: 'special' }), [floats(1)], [floats(0)]),
  ...[...DEGENERATE_SHAPES, LARGE_SHAPE].map((shape) => [mask(shape), sample('float32', shape), sample('int8', shape)]),
  [mask([4]), 1n, 0n],
  [mask([4]), sample('int8', [3]), 0],
]);
matchesNumpy('where with a weak scalar', grid([mask([5, 19])], samples(), [3, 0.1, NaN]));

const BOUNDS = [
  [1, 5],
  [5, 1],
  [null, 3],
  [2, null],
  [0.5, 2.5],
  [-1000, 1000],
  [NaN, 1],
];
matchesNumpy(
  'clip',
  [
    ...grid(samples({ shapes: [[67]] }), BOUNDS).map((row) => row.flat()),
    ...grid(samples({ dtypes: oracle.REAL, values: 'special' }), [1], [2]),
    ...grid(samples({ dtypes: TYPICAL, layouts: LAYOUTS }), [sample('int8', [19])], [sample('int8', [5, 1])]),
    ...grid(samples({ dtypes: ['float32'], shapes: [...DEGENERATE_SHAPES, LARGE_SHAPE] }), [-1], [1]),
  ],
  { ignore: 'zeroSign' },
);
