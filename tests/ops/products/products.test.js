const nd = require('ndwasm');
const { matchesNumpy, sample, py, grid, LAYOUTS, NUMERIC, TYPICAL } = require('../../oracle');
const { operands } = require('../linalg/operands');

const BOUND = { ulps: 16, scale: 'magnitudes' };
// Sums of small whole numbers are exact in any order, so one missed or repeated term shows.
const WHOLE = { values: 'whole' };
const EXACT = { ignore: 'zeroSign' };
const FEW = ['int32', 'float32', 'complex128'];
const withNan = py('np.where(np.arange(9).reshape(3, 3) == 5, np.nan, 2.0)');
const text = py('np.array(["a", "b", "c"])');

const PRODUCTS = {
  dot: {
    fitting: ['4x3 3x5', '3 3', '3 3x2', '2x3 3', '2x4x3 3x5', '2x4x3 5x3x2', '3 2x3x4', '() 2x3', '2x3 ()', '() ()'],
    empty: ['0 0', '2x0 0x3', '0x3 2x3x4', '2x0 3x0x4'],
    unfit: ['3 4', '2x3 2x3', '2x1 4x3x2'],
  },
  vdot: { fitting: ['2x3 3x2', '40 40', '() 1'], empty: ['0 0x3'], unfit: ['3 4', '1 3'] },
  inner: {
    fitting: ['4x3 5x3', '3 3', '40 40', '2x4x3 5x2x3', '() 3', '2x3 ()'],
    empty: ['2x0 3x0'],
    unfit: ['3 4', '2x1 3'],
  },
  outer: { fitting: ['2x3 4x2', '3 4', '() 3'], empty: ['0 3', '2 3x0'] },
  kron: { fitting: ['2x3 4x2', '3 4', '2x1x3 4x2', '3 2x2x1', '() 2x2', '() ()'], empty: ['2x0 3x2'] },
  tensordot: {
    fitting: [
      '2x3x4 3x4x5',
      ['2x3 4', 0],
      ['2x3 3x4', 1],
      [
        '3x4x5 4x3x2',
        {
          axes: [
            [1, 0],
            [0, 1],
          ],
        },
      ],
      ['2x3 3x4', [-1, 0]],
      [
        '2x1x3 3x1',
        [
          [1, -1],
          [1, 0],
        ],
      ],
    ],
    empty: ['2x0x3 0x3x4', ['0x3 3x2', 1]],
    unfit: [
      '2x3 3x2',
      ['2x1 3x2', 1],
      [
        '2x2 2x2',
        [
          [0, 0],
          [0, 1],
        ],
      ],
      ['2x2 2x2', [[0], [0, 1]]],
      ['2 2', 2],
      ['2 2', [1, 0]],
    ],
  },
  vecdot: {
    fitting: [
      '4x3 4x3',
      '5x40 5x40',
      '3 3',
      '2x1x3 4x3',
      '4x1 1',
      ['3x4 3x1', { axis: 0 }],
      ['2x3x4 3x4', { axis: -2, keepdims: true }],
    ],
    empty: ['2x0 0', '0x3 3'],
    unfit: ['3 4', '3 1', '() 1', '2x3 4x3', ['3 3', { axis: 1 }]],
  },
  matvec: {
    fitting: ['4x3 5x3', '4x3 3', '2x4x3 2x3', '2x1x4x3 5x3'],
    empty: ['2x0 0', '0x3 3'],
    unfit: ['3 3', '2x3 1', '2x4x3 5x3'],
  },
  vecmat: { fitting: ['5x3 3x4', '3 3x4', '2x3 2x3x4', '5x3 2x1x3x4'], empty: ['0 0x2'], unfit: ['3 3', '1 3x2'] },
};

for (const [name, { fitting, empty, unfit }] of Object.entries(PRODUCTS)) {
  const [first] = fitting;
  matchesNumpy(`${name} of every dtype`, operands(NUMERIC, [first]), BOUND);
  matchesNumpy(`${name} of many shapes`, operands(TYPICAL, [...fitting, ...empty], WHOLE), EXACT);
  matchesNumpy(
    `${name} of views`,
    LAYOUTS.flatMap((layout) => operands(FEW, fitting.slice(0, 4), { ...WHOLE, layout })),
    EXACT,
  );
  const mixed = grid(TYPICAL, TYPICAL).map(([a, b]) => [
    operands([a], [first], WHOLE)[0][0],
    operands([b], [first], WHOLE)[0][1],
  ]);
  matchesNumpy(`${name} of mixed dtypes`, mixed, EXACT);
  matchesNumpy(`${name} with a NaN`, [[withNan, sample('float64', [3, 3], WHOLE)]], EXACT);
  if (unfit) matchesNumpy(`${name} of shapes that do not fit`, operands(['float32'], unfit), { raises: true });
  test(`${name} refuses text`, () => {
    const square = nd.broadcastTo(text.tensor(), [3, 3]);
    expect(() => nd[name](square, square)).toThrow(TypeError);
  });
}

for (const name of ['dot', 'inner', 'outer', 'kron']) {
  const tensors = ['uint8', 'float32'].map((dtype) => sample(dtype, [3], WHOLE));
  matchesNumpy(`${name} counts a scalar with 64 bits`, grid(tensors, [300, 0.5, 7n, { re: 1, im: 2 }]), EXACT);
}

const into = (dtype, shape) => ({ out: sample(dtype, shape) });
matchesNumpy(
  'dot into out',
  operands(
    ['float64'],
    [
      ['2x3 3x4', into('float64', [2, 4])],
      ['2x3 5x3x4', into('float64', [2, 5, 4])],
      ['2x3 3', into('float64', [3])],
    ],
  ),
  BOUND,
);
matchesNumpy(
  'outer into out',
  operands(
    ['float32'],
    [
      ['2 3', into('float32', [2, 3])],
      ['2 3', into('int8', [2, 3])],
    ],
  ),
);
matchesNumpy(
  'vecdot with dtype and out',
  operands(
    ['int8'],
    [
      ['2x3 3', { dtype: 'int64' }],
      ['2x3 3', into('int8', [2])],
      ['2x3 3', { dtype: 'bool' }],
    ],
  ),
);
matchesNumpy(
  'matvec with dtype and out',
  operands(
    ['int8'],
    [
      ['2x3 3', { dtype: 'float64' }],
      ['2x3 3', into('int8', [2])],
    ],
  ),
  EXACT,
);
matchesNumpy(
  'vecdot across threads',
  operands(['float32', 'complex64'], ['3000x70 3000x70', '70000x3 70000x3'], WHOLE),
  EXACT,
);
matchesNumpy(
  'tensordot across threads',
  operands(
    ['float32'],
    [
      [
        '30x40x50 50x60x30',
        [
          [0, 2],
          [2, 0],
        ],
      ],
    ],
    WHOLE,
  ),
  EXACT,
);
matchesNumpy(
  'kron of more than 16 axes',
  operands(['int32'], [`${'1x'.repeat(18)}2x3 ${'1x'.repeat(17)}2x1x2`], WHOLE),
);

const CROSSED = [
  '3 3',
  '4x3 3',
  '2x1x3 4x3',
  '0x3 3',
  ['3x4 3x4', { axis: 0 }],
  ['3x4 4x3', { axisa: 0, axisc: 0 }],
  ['3 3x2', { axisb: -2 }],
];
const NUMBERS = NUMERIC.filter((dtype) => dtype !== 'bool');
matchesNumpy(
  'cross',
  [
    ...operands(NUMBERS, CROSSED, WHOLE),
    ...LAYOUTS.flatMap((layout) => operands(FEW, ['4x3 4x3'], { ...WHOLE, layout })),
    [withNan, withNan],
  ],
  EXACT,
);
matchesNumpy(
  'cross of bad input',
  [
    ...operands(['float64'], ['2 2', '3 4', '() 3', '2x3 4x3', ['3 3', { axis: 1 }], ['3 3', { axisc: 1 }]]),
    ...operands(['bool'], ['3 3']),
  ],
  { raises: true },
);

const TRACED = [
  '4x4',
  '3x5x2',
  '0x3',
  ['3x5', 1],
  ['3x5', -2],
  ['3x5', 9],
  ['2x3x4', { axis1: -1, axis2: 1, offset: 1 }],
  ['3x3', { dtype: 'complex128' }],
];
matchesNumpy(
  'trace',
  [
    ...operands(NUMERIC, TRACED, WHOLE),
    ...LAYOUTS.flatMap((layout) => operands(FEW, ['3x4x2'], { ...WHOLE, layout })),
    [withNan, 1],
  ],
  EXACT,
);
matchesNumpy('trace into out', operands(['float64'], [['3x3x2', into('float64', [2])]]), BOUND);
matchesNumpy('trace of bad axes', operands(['int8'], ['3', ['3x3', { axis2: 0 }], ['3x3', { axis2: 2 }]]), {
  raises: true,
});
