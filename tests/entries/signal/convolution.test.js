const { floats, grid, LARGE_SHAPE, LAYOUTS, matchesNumpy, sample, samples } = require('../../oracle');
const { alongEveryAxis, DTYPES, REAL_DTYPES, within } = require('./support');

const MODES = ['full', 'same', 'valid'];
const shaped = (...shapes) => samples({ dtypes: ['float64'], shapes });
const everyDType = (shape) => samples({ dtypes: DTYPES, shapes: [shape], values: [0, 100] });

matchesNumpy(
  'signal.fftconvolve',
  [
    ...grid(shaped([1], [8], [97]), shaped([1], [4], [9]), MODES),
    ...grid(shaped([6, 7], [1, 7], [3, 2]), shaped([3, 4], [2, 1], [7, 3]), MODES),
    ...grid(shaped([3, 9, 4]), shaped([3, 4, 1], [1, 2, 4]), MODES, [1, [1, -1], [0, 1]]),
    ...grid(shaped([1, 9]), shaped([3, 4]), MODES, [1]),
    ...everyDType([12]).map((x) => [x, x]),
    ...grid(samples({ dtypes: ['int16', 'complex128'] }), shaped([2, 3])),
    [sample('float32', [12]), sample('complex64', [5])],
    ...grid(samples({ dtypes: ['float64'], layouts: LAYOUTS }), shaped([2, 3])),
    [...shaped([]), ...shaped([])],
    [...shaped([0]), ...shaped([3])],
  ],
  within(32),
);

matchesNumpy(
  'signal.fftconvolve refuses',
  [
    [...shaped([4]), ...shaped([2, 2])],
    [...shaped([4]), ...shaped([2]), 'middle'],
    ...grid(shaped([4, 5]), shaped([2, 2]), ['full'], [0, 2, [], [1, -1]]),
  ],
  { raises: true },
);

matchesNumpy(
  'signal.convolve2d',
  [
    ...grid(shaped([5, 30], [2, 3], [1, 1]), shaped([1, 1], [3, 3], [2, 4], [4, 1], [6, 7]), MODES, [
      'fill',
      'wrap',
      'symm',
    ]),
    ...grid(
      everyDType([4, 30]),
      samples({ dtypes: ['uint8', 'int64', 'float32', 'complex128'], shapes: [[2, 3]], values: [0, 9] }),
    ),
    ...grid(
      samples({ dtypes: ['float64'], layouts: LAYOUTS }),
      samples({ dtypes: ['float64'], shapes: [[2, 3]], layouts: LAYOUTS }),
    ),
    ...grid(samples({ dtypes: ['int32', 'float64'] }), samples({ dtypes: ['int32'], shapes: [[3, 2]] }), [
      { fillvalue: 2.5 },
    ]),
    [floats([[1, NaN, 2, 3]]), floats([[0, 1]])],
    [...shaped(LARGE_SHAPE), ...shaped([3, 5]), 'same'],
  ],
  within(16),
);

matchesNumpy(
  'signal.convolve2d refuses',
  [
    [...shaped([4]), ...shaped([2])],
    ...grid(shaped([4, 4]), shaped([2, 2]), [{ boundary: 'edge' }, { mode: 'all' }, { fillvalue: [1, 2] }]),
  ],
  { raises: true },
);

const PADTYPES = 'constant mean median minimum maximum line edge wrap symmetric reflect antireflect'.split(' ');
const RATIOS = [
  [1, 2],
  [2, 1],
  [2, 3],
  [7, 3],
  [4, 6],
  [160, 441],
];

matchesNumpy(
  'signal.resamplePoly',
  [
    ...grid(shaped([1], [2], [50], [1001]), [...RATIOS, [3, 3]]).map(([x, ratio]) => [x, ...ratio]),
    ...grid(shaped([120], [45, 2]), RATIOS, PADTYPES).map(([x, ratio, padtype]) => [x, ...ratio, { padtype }]),
    ...grid(everyDType([40]), [3], [2]),
    ...grid(
      shaped([40]),
      [3],
      [2],
      [{ cval: 2.5 }, { window: 'hann' }, ...shaped([1], [8], [9]).map((window) => ({ window }))],
    ),
    ...alongEveryAxis([9, 4, 11], LAYOUTS).map(([x, options]) => [x, 2, 3, options]),
    ...grid(shaped(LARGE_SHAPE, [100_000], [0]), [2], [5]),
  ],
  within(64),
);

matchesNumpy(
  'signal.resamplePoly refuses',
  [
    ...grid(shaped([20]), [0, 1.5], [2]),
    ...grid(
      shaped([20]),
      [3],
      [2],
      [{ padtype: 'other' }, { padtype: 'mean', cval: 1 }, { window: sample('float64', [2, 2]) }],
    ),
  ],
  { raises: true },
);

matchesNumpy(
  'signal.hilbert',
  [
    ...shaped([1], [2], [3], [64], [101]),
    ...samples({ dtypes: ['bool', ...REAL_DTYPES] }),
    ...grid(shaped([20]), [1, 7, 33, 64]),
    ...alongEveryAxis([4, 5, 6], LAYOUTS),
  ],
  within(16),
);
matchesNumpy('signal.hilbert refuses', [...shaped([0]), [...shaped([4]), 0], sample('complex128', [4])], {
  raises: true,
});
