const nd = require('ndwasm');
const { matchesNumpy, sample, samples, grid, NUMERIC, STANDARD } = require('../../oracle');
const { NONNUMERIC, plain, views } = require('../layout-inputs');

const WIDTHS = [
  0,
  1,
  [2],
  [2, 0],
  [11, 17],
  [[1, 2]],
  [[1], [2]],
  [
    [0, 7],
    [3, 1],
  ],
];
const MOVING = ['constant', 'edge', 'reflect', 'symmetric', 'wrap'];
const STATISTICS = ['maximum', 'minimum', 'mean', 'median'];
const whole = (dtypes, ...shapes) => samples({ dtypes, shapes, values: 'whole' });

for (const mode of [...MOVING, 'linear_ramp', ...STATISTICS]) {
  // A corner is the mean of means, which may cancel.
  const tolerance = mode === 'mean' ? { ulps: 8, scale: 'largest' } : { ignore: 'zeroSign' };
  matchesNumpy(
    `pad with ${mode}`,
    [
      ...grid(whole(['int32', 'float64'], [3, 4], [1, 2], [0, 2]), WIDTHS, [mode]),
      ...grid([...views([3, 4]), ...whole(NUMERIC, [5]), ...whole(['int8'], [2, 3, 2], [0], [])], [[2, 3]], [{ mode }]),
      ...grid(MOVING.includes(mode) && mode !== 'constant' ? NONNUMERIC : [], [2], [mode]),
    ],
    tolerance,
  );
}

const PER_END = [
  3,
  [1, 2],
  [
    [1, 2],
    [3, 4],
  ],
  [[5], [6]],
];
const each = (option, values) => values.map((value) => ({ [option]: value }));
const matrices = whole(['uint8', 'int64', 'float64'], [4, 4]);

matchesNumpy('pad with constant values', [
  ...grid(matrices, [[1, 2]], each('constantValues', [...PER_END, 2.5, [1, 2, 3]])),
  [sample('float32', [3]), 1, { constantValues: NaN }],
  [NONNUMERIC[0], 1, { constantValues: 'xyz' }],
]);
matchesNumpy('pad with end values', grid(matrices, [[3, 5]], ['linear_ramp'], each('endValues', [...PER_END, 0.5])));
matchesNumpy(
  'pad with a statistic of some elements',
  grid(
    matrices,
    [[1, 2]],
    STATISTICS,
    each('statLength', [
      2,
      [1, 4],
      [
        [2, 1],
        [9, 4],
      ],
      null,
      -1,
    ]),
  ),
);
matchesNumpy(
  'pad with a statistic of NaN or of nothing',
  [
    ...grid(
      samples({ dtypes: ['float64'], shapes: [[9, 5]], values: 'special' }),
      [1],
      ['maximum', 'minimum', 'median'],
    ),
    ...grid(plain([3]), [1], STATISTICS, [{ statLength: 0 }]),
  ],
  { ignore: 'zeroSign' },
);
matchesNumpy(
  'pad with odd reflection',
  grid(
    samples({
      dtypes: STANDARD.filter((dtype) => dtype !== 'float16'),
      shapes: [
        [3, 4],
        [1, 2],
      ],
    }),
    [1, [11, 17]],
    ['reflect', 'symmetric'],
    [{ reflectType: 'odd' }],
  ),
);
matchesNumpy('pad with empty', grid(views([3, 4]), [[1, 2]], ['empty']), {
  js: (...args) => nd.pad(...args).get('1:-2', '1:-2'),
  python: 'lambda *args: np.pad(*args)[1:-2, 1:-2]',
});
matchesNumpy('pad with a function', grid(plain([3, 4]), WIDTHS), {
  js: (a, widths) =>
    nd.pad(a, widths, (lane, [before, after], axis) => lane.set(`:${before}`, lane.max().add(after + axis))),
  python:
    'lambda a, widths: np.pad(a, widths, lambda lane, w, axis, _: lane[: w[0]].fill(lane.max() + int(w[1] + axis)))',
});
matchesNumpy(
  'pad with bad arguments',
  [
    [-1],
    [1.5],
    [[1, 2, 3]],
    [1, 'mirror'],
    [1, 'edge', { constantValues: 1 }],
    [1, { statLength: 1 }],
    [1, 'wrap', { reflectType: 'odd' }],
    [1, 'mean', { endValues: 1 }],
  ].map((rest) => [sample('int8', [2, 2]), ...rest]),
  { raises: true },
);
