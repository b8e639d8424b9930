const { grid, matchesNumpy } = require('../../oracle');

const PLAIN =
  `boxcar triang bartlett hann hamming blackman blackmanharris nuttall flattop cosine lanczos tukey parzen bohman
  barthann exponential rect tri hann_symmetric hamming_periodic`.split(/\s+/);
const WITH_PARAMETERS = [
  8.6,
  ['kaiser', 14],
  ['gaussian', 2.5],
  ['general_gaussian', 1.5, 3],
  ['general_hamming', 0.7],
  ['general_cosine', [1, 1.942604, 1.340318]],
  ['exponential', null, 3],
  ...[-1, 0, 0.25, 0.9, 1, 2].map((alpha) => ['tukey', alpha]),
];

matchesNumpy('signal.getWindow', grid([...PLAIN, ...WITH_PARAMETERS], [1, 2, 3, 8, 9, 64, 255], [true, false]), {
  ulps: 16,
  scale: 'lambda *args: np.float64(1)',
});

matchesNumpy(
  'signal.getWindow refuses',
  [...grid(['hanning', 'kaiser', ['hann', 1], ['gaussian']], [8]), ...grid(['hann'], [0, -1, 2.5])],
  { raises: true },
);
