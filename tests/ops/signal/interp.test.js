const {
  matchesNumpy,
  sample,
  samples,
  py,
  floats,
  grid,
  DEGENERATE_SHAPES,
  LAYOUTS,
  NUMERIC,
} = require('../../oracle');

const knots = (count, layout) => py(`np.sort(draw('float64', [${count}], (-20, 20), 7))`, { layout });
const queries = sample('float64', [5, 40], { values: [-25, 25] });
const BOUND = { widen: false, complexUlps: 4, scale: 'largest' };

matchesNumpy(
  'interp',
  [
    ...samples({ dtypes: NUMERIC.filter((dtype) => dtype !== 'complex32') }).map((x) => [
      x,
      knots(9),
      sample('float64', [9]),
    ]),
    ...samples({ dtypes: NUMERIC.filter((dtype) => dtype !== 'complex32'), shapes: [[9]] }).map((fp) => [
      queries,
      knots(9),
      fp,
    ]),
    ...LAYOUTS.map((layout) => [
      sample('float32', [4, 9], { layout }),
      knots(9, layout),
      sample('int32', [9], { layout }),
    ]),
    ...[1, 2, 3, 1000].map((count) => [queries, knots(count), sample('float64', [count])]),
    ...DEGENERATE_SHAPES.map((shape) => [sample('float64', shape), knots(4), sample('float64', [4])]),
    [py('np.linspace(-30, 30, 100000)'), knots(5000), sample('float64', [5000])],
    [2.5, floats([1, 2, 3]), floats([3, 2, 0])],
  ],
  BOUND,
);

matchesNumpy(
  'interp with left, right and period',
  grid([queries], [knots(7)], samples({ dtypes: ['float64', 'complex64'], shapes: [[7]] }), [
    { left: -1 },
    { left: NaN, right: 0.5 },
    { period: 11 },
    { period: -6.5, left: 3 },
  ]),
  BOUND,
);

matchesNumpy(
  'interp at ties, NaN and infinities',
  grid(
    [floats([-Infinity, -1, 0, 0.5, 1, 1.5, 2, 2.5, 3, Infinity, NaN])],
    [
      [0, 1, 1, 3],
      [-Infinity, 1, 2, Infinity],
      [0, 1, 2, 3],
    ].map(floats),
    [
      [1, 2, 5, 7],
      [Infinity, Infinity, 1, -Infinity],
      [1, NaN, 2, 2],
      [3, 3, 3, 3],
    ].map(floats),
  ).concat([[floats([NaN, 0, 1, 2]), floats([1]), floats([5]), 4, 6]]),
);

matchesNumpy(
  'interp of bad input',
  [
    [queries, knots(3), sample('float64', [4])],
    [queries, knots(0), sample('float64', [0])],
    [queries, sample('float64', [2, 2]), sample('float64', [2, 2])],
    [queries, knots(3), sample('float64', [3]), { period: 0 }],
    [queries, knots(3), sample('float64', [3]), { left: { re: 1, im: 1 } }],
    [queries, sample('complex128', [3]), sample('float64', [3])],
  ],
  { raises: true },
);
