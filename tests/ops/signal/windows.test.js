const nd = require('ndwasm');
const { matchesNumpy, grid } = require('../../oracle');

const LENGTHS = [-2, 0, 1, 2, 3, 4, 5, 12, 51, 1024];

for (const name of ['hanning', 'hamming', 'blackman', 'bartlett']) {
  matchesNumpy(name, LENGTHS, { ulps: 2, scale: 'lambda m: 1.0' });
}

// An error of an ulp in the argument of I0 is one of beta ulps in its value.
matchesNumpy('kaiser', grid(LENGTHS, [0, 0.5, 5, -8.6, 14, 19.9, 20.1, 50, 600, NaN]), {
  ulps: 4,
  scale: 'lambda m, beta: np.kaiser(m, beta) * (4 + abs(beta))',
});

test('kaiser works for a beta at which I0 overflows', () => {
  expect(nd.kaiser(3, 5000).tolist()).toEqual([0, 1, 0]);
});

test('a length must be whole, and fit in memory', () => {
  expect(() => nd.hanning(2.5)).toThrow(TypeError);
  expect(() => nd.hamming(2 ** 40)).toThrow(nd.MemoryError);
});
