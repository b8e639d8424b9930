const nd = require('ndwasm');
const signal = require('ndwasm/signal');
const { floats, grid, matchesNumpy, py, sample } = require('../../oracle');
const { within } = require('./support');

const BANDS = [
  ...grid([0.01, 0.85], ['low', 'highpass']),
  ...grid(
    [
      [0.1, 0.3],
      [0.02, 0.9],
      [0.6, 0.62],
    ],
    ['bandpass', 'stop'],
  ),
];
const OUTPUTS = ['ba', 'sos', 'zpk'].map((output) => ({ output }));
const designs = (orders, ...ripple) =>
  grid(orders, BANDS, OUTPUTS).map(([N, band, options]) => [N, ...ripple, ...band, options]);

/** The order within a pair of poles follows the sign of a zero. The gain is a number, which would be compared exactly. */
const inAnyForm = (design) =>
  within(1024, {
    js: (...args) => {
      const filter = signal[design](...args);
      if (args.at(-1).output !== 'zpk') return filter;
      return [filter[0], filter[1].take(nd.argsort(nd.imag(filter[1]), { stable: true })), nd.array(filter[2])];
    },
    python: `lambda *args, output: (lambda f: (f[0], f[1][np.argsort(f[1].imag, stable=True)], f[2]) if output == 'zpk' else f)(
      scipy.signal.${design}(*args, output=output))`,
  });

matchesNumpy('signal.butter', designs([1, 2, 3, 4, 7]), inAnyForm('butter'));
// Multiplying out so many roots cancels digits, on both sides, so the form 'ba' has no one right answer.
matchesNumpy(
  'signal.butter of a high order',
  designs([12, 25]).filter((args) => args.at(-1).output !== 'ba'),
  inAnyForm('butter'),
);
matchesNumpy('signal.cheby1', [...designs([1, 4, 9], 0.5), ...designs([2, 3], 6)], inAnyForm('cheby1'));
matchesNumpy(
  'signal.butter with fs, analog or of order 0',
  [
    [4, [5, 15], { btype: 'band', fs: 360, output: 'sos' }],
    [2, 40, 'hp', { fs: 1000 }],
    ...grid(
      [1, 2, 5],
      [
        [20, 'low'],
        [3.5, 'high'],
        [[2, 30], 'band'],
        [[2, 3], 'stop'],
      ],
    ).map(([N, band]) => [N, ...band, true]),
    [0, 0.2],
    [0, 0.2, { output: 'sos' }],
  ],
  within(64),
);
matchesNumpy(
  'signal.butter refuses',
  [
    ...grid([4], [0, 1, 1.5, -0.1]),
    [4, 200, { fs: 360 }],
    [4, [0.3, 0.2], 'band'],
    [4, [0.2, 0.3]],
    [4, 0.2, 'band'],
    [4, 0.2, 'notch'],
    [4, 0.2, { output: 'ss' }],
    [4, 2, { analog: true, fs: 10 }],
    [-1, 0.2],
    [2.5, 0.2],
  ],
  { raises: true },
);
matchesNumpy('signal.cheby1 refuses', [[4, -1, 0.2]], { raises: true });

test('a design that SciPy would fill with NaN or zeros is an error', () => {
  expect(() => signal.butter(2, NaN)).toThrow(/^butter: Wn must lie between 0 and the Nyquist frequency/);
  expect(() => signal.butter(400, 0.001, { output: 'sos' })).toThrow(nd.OverflowError);
});

matchesNumpy(
  'signal.iirnotch',
  [
    [0.3, 5],
    [60, 30, 1000],
    [50, 2.5, { fs: 360 }],
    [1, 3],
  ],
  within(8),
);
matchesNumpy(
  'signal.iirnotch refuses',
  [
    [1.1, 5],
    [-1, 5],
    [60, 30, 100],
  ],
  { raises: true },
);

matchesNumpy(
  'signal.firwin',
  [
    ...grid(
      [1, 2, 31, 64],
      [0.3, [0.2, 0.5], [0.1, 0.3, 0.6, 0.8]],
      [{}, { passZero: false }, { window: 'hann', scale: false }, { window: ['kaiser', 6] }],
    ),
    ...grid(
      [21, 101],
      [100],
      [10, 30, 200].map((width) => ({ width, fs: 1000 })),
    ),
    ...grid(
      [21],
      [0.3, [0.2, 0.4]],
      ['lowpass', 'highpass', 'bandpass', 'bandstop'].map((passZero) => ({ passZero })),
    ),
  ],
  within(64),
);
matchesNumpy(
  'signal.firwin refuses',
  [
    [0, 0.2],
    [9, 1],
    [9, []],
    [9, [0.4, 0.4]],
    [9, 60, { fs: 100 }],
  ],
  { raises: true },
);

const [b, a] = [0, 1].map((i) => py(`scipy.signal.butter(3, 0.3)[${i}]`));
matchesNumpy(
  'signal.freqz',
  [
    [b, a],
    ...grid(
      [b, sample('float64', [40]), sample('complex128', [5])],
      [a, 1, 2.5],
      [0, 1, 7, 64, floats([0, 0.5, 3]), 1.5],
      [{}, { whole: true }, { fs: 360 }, { includeNyquist: true }],
    ),
  ],
  // SciPy makes the frequencies complex if the coefficients are.
  within(256, { python: 'lambda *args, **options: (lambda w, h: (w.real, h))(*scipy.signal.freqz(*args, **options))' }),
);
matchesNumpy('signal.freqz refuses', [[b, a, -1]], { raises: true });
