const { fromFile, grid, LAYOUTS, matchesNumpy, py, sample, samples } = require('../../oracle');
const { alongEveryAxis, DTYPES, within } = require('./support');

const line = (length) => sample('float64', [length]);
const LINES = [line(100), line(77), sample('complex128', [60])];
const everyDType = samples({ dtypes: DTYPES, shapes: [[2, 50]] });
const withOptions = (cases, more) => cases.map(([x, options]) => [x, { ...more, ...options }]);

const TRANSFORMS = [
  { fs: 360 },
  { window: 'hamming' },
  { window: ['kaiser', 5], nfft: 128 },
  { nfft: 101 },
  { detrend: false },
  { detrend: 'constant' },
  { detrend: 'linear' },
  { returnOnesided: false },
];
const SEGMENTS = [
  { nperseg: 15 },
  { noverlap: 0 },
  { noverlap: 15 },
  { noverlap: -3 },
  { window: sample('float64', [16], { values: [0, 1] }) },
];

const segmented = (...more) => [
  ...withOptions(grid(LINES, [...TRANSFORMS, ...SEGMENTS, ...more]), { nperseg: 16 }),
  ...grid(everyDType, [{ nperseg: 16 }]),
  ...withOptions(alongEveryAxis([9, 10, 11], LAYOUTS), { nperseg: 4 }),
  line(1000),
  // A signal that is shorter than a segment, and two that take several blocks.
  line(100),
  line(70_000),
  sample('float64', [30, 3000]),
];

const REFUSED = grid(
  [line(50)],
  [
    { nperseg: 0 },
    { nperseg: 8, noverlap: 8 },
    { nperseg: 8, nfft: 7 },
    { nperseg: 8, window: line(9) },
    { nperseg: 60, window: line(60) },
    { nperseg: 8, window: 'unknown' },
    { nperseg: 8, scaling: 'other' },
    { nperseg: 8, detrend: 'cubic' },
  ],
);

matchesNumpy(
  'signal.periodogram',
  [
    ...grid(LINES, [...TRANSFORMS, { scaling: 'spectrum' }, { nfft: 20 }, { window: null }]),
    ...everyDType,
    ...withOptions(alongEveryAxis([9, 10, 11], LAYOUTS), { detrend: false }),
    [line(16), 2, line(16)],
    line(0),
  ],
  within(64),
);

matchesNumpy(
  'signal.welch',
  [
    ...segmented({ scaling: 'spectrum' }, { average: 'median' }, { average: 'median', noverlap: 3 }),
    [line(300), 100, 'hann', 64],
    line(0),
  ],
  within(64),
);
matchesNumpy('signal.welch refuses', [...REFUSED, [line(50), { nperseg: 8, average: 'mode' }]], { raises: true });

matchesNumpy(
  'signal.spectrogram',
  segmented({ scaling: 'spectrum' }, { mode: 'complex' }, { mode: 'magnitude' }),
  within(64),
);
// The bins at 0 and at the Nyquist frequency of a real signal have an angle of π or -π, as rounding falls.
matchesNumpy(
  'signal.spectrogram of angles',
  grid(
    [sample('complex128', [60])],
    ['angle', 'phase'].map((mode) => ({ mode, nperseg: 16 })),
  ),
  within(1024),
);
matchesNumpy('signal.spectrogram refuses', [...REFUSED, [line(50), { mode: 'power' }], line(0)], { raises: true });

const BOUNDARIES = ['even', 'odd', 'constant', null].map((boundary) => ({ boundary }));
matchesNumpy('signal.stft', segmented({ scaling: 'psd', fs: 8 }, { padded: false }, ...BOUNDARIES), within(64));
matchesNumpy('signal.stft refuses', [...REFUSED, [line(50), { boundary: 'wrap' }]], { raises: true });

// Any spectrum will do, and not only one that a signal has.
const spectrum = (shape) => sample('complex128', shape);
matchesNumpy(
  'signal.istft',
  [
    ...grid(
      [spectrum([9, 7]), spectrum([9, 1])],
      [
        {},
        { fs: 50, scaling: 'psd' },
        { nperseg: 17 },
        { nperseg: 10 },
        { nperseg: 10, nfft: 17 },
        { noverlap: 13 },
        { inputOnesided: false },
        { window: 'hamming', boundary: false },
        { window: py('np.ones(16)'), noverlap: 0 },
      ],
    ),
    ...samples({ dtypes: DTYPES, shapes: [[5, 6]] }),
    ...samples({ dtypes: ['complex128'], shapes: [[5, 6]], layouts: LAYOUTS }),
  ],
  within(64),
);

// For more axes, SciPy's times count the first axis of the result, whichever that is.
matchesNumpy(
  'signal.istft along other axes',
  grid(
    [spectrum([5, 3, 9])],
    [
      [-1, -2],
      [0, 1],
      [1, 0],
      [0, 2],
      [1, 2],
      [2, 0],
    ].map(([timeAxis, freqAxis]) => ({ timeAxis, freqAxis })),
  ),
  within(64, {
    js: (...args) => require('ndwasm/signal').istft(...args)[1],
    python: 'lambda *args, **options: scipy.signal.istft(*args, **options)[1]',
  }),
);
matchesNumpy(
  'signal.istft refuses',
  [
    spectrum([9]),
    ...grid(
      [spectrum([9, 7])],
      [{ timeAxis: 0 }, { nperseg: 20 }, { noverlap: 16 }, { window: line(5) }, { scaling: 'density' }],
    ),
  ],
  { raises: true },
);

matchesNumpy(
  'signal.melFilters',
  grid(
    [16000, 22050],
    [400, 511],
    [
      {},
      { nMels: 40, htk: true },
      { nMels: 1 },
      { nMels: 20, fmin: 1200, fmax: 7000, norm: null },
      { nMels: 8, fmin: 20, fmax: 900 },
    ],
  ),
  within(1024, { python: fromFile(`${__dirname}/reference.py`, 'mel_filters') }),
);
