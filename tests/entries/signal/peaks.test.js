const { grid, LAYOUTS, matchesNumpy, py, sample, samples } = require('../../oracle');
const { REAL_DTYPES } = require('./support');

const python = `lambda *args, **options: (lambda peaks, found: (peaks, {
  name.split('_')[0] + ''.join(word.title() for word in name.split('_')[1:]): values for name, values in found.items()
}))(*scipy.signal.find_peaks(*args, **options))`;

const NOISE = sample('float64', [300]);
const WITH_PLATEAUS = sample('float64', [300], { values: 'whole' });
const DEGENERATE = [
  '[]',
  '[1]',
  '[1, 2]',
  '[1, 2, 1]',
  '[2, 2, 2]',
  '[0, 1, 1]',
  '[0, 2, np.nan, 3, 1, 4, 0, np.nan]',
  '[0, np.inf, np.inf, 0, 1, 0]',
];
const EVERYTHING = { height: [null, null], threshold: [null, null], width: [null, null], plateauSize: [null, null] };
const CONDITIONS = [
  {},
  EVERYTHING,
  { height: 1 },
  { height: [-1, 4] },
  { height: sample('float64', [300], { seed: 7 }) },
  { height: [null, sample('float64', [300], { seed: 7 })] },
  { threshold: 1 },
  { threshold: [0, 6] },
  { plateauSize: 2 },
  { prominence: 3 },
  ...[1.5, 3, 4, 20.5].map((wlen) => ({ prominence: [0, 9], wlen })),
  ...[0, 0.5, 1, 2].map((relHeight) => ({ width: 1.2, relHeight })),
];

matchesNumpy(
  'signal.findPeaks',
  [
    ...grid([NOISE, WITH_PLATEAUS], CONDITIONS),
    ...grid(
      [NOISE],
      [1, 2.5, 10, 1000].map((distance) => ({ distance, height: 0, prominence: 1 })),
    ),
    ...grid(
      DEGENERATE.map((list) => py(`np.array(${list}, float)`)),
      [{}, { height: 0, prominence: 0, plateauSize: 0 }],
    ),
    ...grid(samples({ dtypes: ['bool', ...REAL_DTYPES], shapes: [[50]], values: 'whole' }), [EVERYTHING]),
    ...grid(samples({ dtypes: ['float64'], shapes: [[50]], layouts: LAYOUTS }), [EVERYTHING]),
  ],
  { python, indices: true, ignore: 'zeroSign' },
);

matchesNumpy(
  'signal.findPeaks refuses',
  [
    sample('float64', [3, 3]),
    ...grid(
      [NOISE],
      [{ distance: 0.5 }, { prominence: 1, wlen: 1 }, { width: 1, relHeight: -1 }, { height: sample('float64', [5]) }],
    ),
  ],
  { raises: true },
);
