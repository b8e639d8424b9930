const nd = require('ndwasm');
const signal = require('ndwasm/signal');
const { floats, grid, LARGE_SHAPE, LAYOUTS, matchesNumpy, py, sample, samples } = require('../../oracle');
const { alongEveryAxis, DTYPES, within } = require('./support');

const polynomials = (design, dtype = 'float64') =>
  [0, 1].map((i) => py(`scipy.signal.${design}[${i}].astype('${dtype}')`));
const sections = (order, dtype = 'float64') =>
  py(`scipy.signal.butter(${order}, 0.3, output='sos').astype('${dtype}')`);

const LOW_PASS = polynomials('butter(3, 0.3)');
const FIR = [sample('float64', [7]), 2.5];
const POLYNOMIALS = [
  ...[1, 2, 3, 6].map((order) => polynomials(`butter(${order}, 0.3)`)),
  FIR,
  [floats([2]), floats([4])],
  [floats([1]), floats([2, -1, 0.5])],
  [floats([1, 2, 3, 4, 5]), floats([2, 1])],
  [sample('complex128', [3]), [1, { re: 0.3, im: -0.4 }]],
];
const SECTIONS = [
  ...[1, 2, 3, 6, 8, 9, 19].map((order) => [sections(order)]),
  [py('np.array([[1, 1j, 0, 1, .5j, .1]])')],
];

const lines = (...lengths) => samples({ dtypes: ['float64'], shapes: lengths.map((length) => [length]) });
const cases = (filters, ...rest) => grid(filters, ...rest).map(([filter, ...args]) => [...filter, ...args]);
const everyAxis = (filter, shape) => alongEveryAxis(shape, LAYOUTS).map((args) => [...filter, ...args]);
// Small integers, since SciPy's odd extension wraps round where ours does not.
const everyDType = samples({ dtypes: DTYPES, shapes: [[3, 40]], values: [40, 60] });
const large = [sample('float64', LARGE_SHAPE)];

matchesNumpy(
  'signal.lfilter',
  [
    ...cases(POLYNOMIALS, lines(1, 2, 255, 257, 600)),
    ...cases([LOW_PASS, FIR, polynomials('butter(2, 0.3)', 'float32')], everyDType),
    ...[LOW_PASS, FIR].flatMap((filter) => everyAxis(filter, [5, 3, 19])),
    ...cases([LOW_PASS, FIR], large, [0, 1]),
    [...LOW_PASS, sample('float64', [0])],
    [...LOW_PASS, sample('float64', [0, 4])],
    ...cases([LOW_PASS, FIR], [py('np.r_[np.ones(20), np.nan, np.ones(20)]')]),
  ],
  within(64),
);

matchesNumpy(
  'signal.lfilter with zi',
  [
    ...[
      [LOW_PASS, 3],
      [FIR, 6],
    ].flatMap(([filter, order]) => [
      ...cases([filter], lines(2, 300), [-1], samples({ dtypes: ['float64', 'complex128'], shapes: [[order]] })),
      [
        ...filter,
        sample('float32', [4, 9, 3]),
        { axis: 1, zi: sample('float64', [4, order, 3], { layout: 'transposed' }) },
      ],
      [...filter, sample('float64', [9, 3]), { axis: 0, zi: sample('float64', [order, 1]) }],
    ]),
  ],
  within(64),
);

matchesNumpy(
  'signal.lfilter refuses',
  [
    [[1], [0, 1], ...lines(5)],
    [[], [1, 2], ...lines(5)],
    [[[1, 2]], [1, 2], ...lines(5)],
    [...LOW_PASS, 1.5],
    [...LOW_PASS, ...lines(5), 1],
    [...LOW_PASS, ...lines(5), -1, ...lines(2)],
    [...LOW_PASS, sample('float64', [2, 5]), -1, ...lines(3)],
  ],
  { raises: true },
);

matchesNumpy(
  'signal.sosfilt',
  [
    ...cases(SECTIONS, lines(1, 255, 600)),
    ...cases([[sections(4)], [sections(4, 'float32')]], everyDType),
    ...everyAxis([sections(5)], [5, 3, 19]),
    ...cases([[sections(4)]], large, [0, 1]),
    [sections(5), ...lines(300), -1, sample('float64', [3, 2])],
    [sections(5), sample('float32', [4, 9, 5]), { axis: 1, zi: sample('float64', [3, 4, 2, 5]) }],
  ],
  within(64),
);

matchesNumpy(
  'signal.sosfilt refuses',
  [
    [floats([[1, 1, 0, 2, 0, 0]]), ...lines(5)],
    [floats([[1, 1, 0, 1, 0]]), ...lines(5)],
    [sections(4), ...lines(5), -1, ...lines(2)],
    [sections(4), ...lines(5), -1, sample('float64', [1, 2])],
  ],
  { raises: true },
);

test('a signal that is filtered in blocks gives the same bits as the whole', () => {
  const sos = signal.butter(10, 0.2, { output: 'sos' });
  const x = nd.random.defaultRng(1).standardNormal([3, 1000]);
  let zi = nd.zeros([5, 3, 2]);
  const blocks = nd.arraySplit(x, [1, 1, 300], 1).map((block) => {
    const [y, zf] = signal.sosfilt(sos, block, { zi });
    zi = zf;
    return y;
  });
  expect(nd.concatenate(blocks, 1).tolist()).toEqual(signal.sosfilt(sos, x).tolist());
});

const INTEGRATOR = [floats([1, 1]), floats([1, -1])];
matchesNumpy('signal.lfilterZi', [...POLYNOMIALS, polynomials('butter(2, 0.3)', 'float32'), INTEGRATOR], within(64));
matchesNumpy('signal.sosfiltZi', [...SECTIONS, [sections(4, 'float32')]], within(64));

const PADDINGS = [
  {},
  { padtype: 'even' },
  { padtype: 'constant', padlen: 5 },
  { padtype: null },
  { padlen: 0 },
  { padlen: 99 },
];

matchesNumpy(
  'signal.filtfilt',
  [
    ...cases(POLYNOMIALS, lines(100), PADDINGS),
    ...cases([LOW_PASS, FIR], everyDType),
    ...[LOW_PASS, FIR].flatMap((filter) => everyAxis(filter, [22, 23, 24])),
  ],
  within(256),
);

matchesNumpy(
  'signal.sosfiltfilt',
  [
    ...cases(SECTIONS, lines(100), PADDINGS),
    ...cases([[sections(4)]], everyDType),
    ...cases([[sections(2, 'float32')]], samples({ dtypes: ['int16', 'float32', 'complex64'], values: [40, 60] })),
    ...everyAxis([sections(3)], [13, 14, 15]),
    ...cases([[sections(4)]], large, [0, 1]),
  ],
  within(256),
);

matchesNumpy(
  'signal.filtfilt refuses',
  [
    [...LOW_PASS, ...lines(12)],
    [...LOW_PASS, ...lines(0)],
    [...LOW_PASS, ...lines(50), { padtype: 'wrap' }],
    [...LOW_PASS, ...lines(50), { method: 'other' }],
    [...INTEGRATOR, ...lines(50)],
  ],
  { raises: true },
);
matchesNumpy(
  'signal.sosfiltfilt refuses',
  [
    [sections(3), ...lines(12)],
    [floats([[1, 1, 0, 1, -1, 0]]), ...lines(50)],
  ],
  {
    raises: true,
  },
);

test('an odd extension of integers does not wrap round', () => {
  const x = nd.arange(40).multiply(6).astype('uint8');
  const sos = signal.butter(2, 0.3, { output: 'sos' });
  expect(signal.sosfiltfilt(sos, x).tolist()).toEqual(signal.sosfiltfilt(sos, x.astype('float64')).tolist());
});
