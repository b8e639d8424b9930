// The parameters that NumPy takes at any size.
const nd = require('ndwasm');
const { matchesNumpy, sample, py, spelled, grid } = require('../oracle');

const withBothSigns = (values) => values.flatMap((value) => [value, -value]);
const asInt = (value) => spelled(value, String(BigInt(value)));
const NUMBERS = withBothSigns([2 ** 31, 2 ** 53, 2 ** 63, 3 * 2 ** 70, Number.MAX_VALUE]).map(asInt);
const BIGINTS = withBothSigns([2n ** 63n - 1n, 2n ** 63n, 2n ** 63n + 1n, 2n ** 64n + 2n, 10n ** 40n + 2n ** 33n + 3n]);
const HUGE = [...NUMBERS, ...BIGINTS];

const matrix = sample('int16', [3, 7]);

matchesNumpy('eye with a huge k', grid([2], [3], HUGE));
matchesNumpy('rot90 by a huge k', grid([matrix], [...HUGE, spelled(nd.array(2n ** 63n + 1n, 'uint64'), '2**63 + 1')]));
matchesNumpy('roll by a huge shift', grid([matrix, sample('int8', [0, 2]), [1.5, 2.5, 3.5]], HUGE));
matchesNumpy(
  'roll by several huge shifts',
  HUGE.map((shift) => [matrix, [shift, 1, shift], [0, 1, 1]]),
  {
    // NumPy would round a uint64 and an int64 to float64.
    python: 'lambda a, shifts, axes: np.roll(a, np.array(shifts, object), axes)',
  },
);
matchesNumpy(
  'linalg.matrixPower to a huge power',
  grid(
    [py('np.roll(np.eye(7), 1, 0)'), py('np.roll(np.eye(3, dtype="f4"), 1, 0)'), py('np.int64([[1, 1], [0, 1]])')],
    BIGINTS.filter((n) => n > 0),
  ),
);
matchesNumpy('linalg.matrixPower to a huge power of either sign', grid([py('np.roll(np.eye(7), 1, 0)')], HUGE), {
  python: 'lambda a, n: np.linalg.matrix_power(a, n % 7)',
  ignore: 'zeroSign',
});
matchesNumpy('linalg.tensorinv with a huge ind', grid([py('np.array([[4.0]])')], HUGE));
for (const name of ['split', 'arraySplit']) {
  matchesNumpy(
    `${name} at a huge index`,
    grid(
      [matrix],
      NUMBERS.map((index) => [2, index]),
      [1],
    ),
  );
}

// NumPy takes some of these, and overflows on others or would never finish.
for (const name of ['tril', 'triu']) {
  matchesNumpy(`${name} with a huge k`, grid([matrix], HUGE), {
    python: `lambda a, k: np.${name}(a, min(max(k, -9), 9))`,
  });
}
for (const name of ['tril', 'triu']) {
  matchesNumpy(`${name}Indices with a huge k`, grid([3], HUGE), {
    python: `lambda n, k: np.${name}_indices(n, min(max(k, -9), 9))`,
    indices: true,
  });
}
matchesNumpy('tri with a huge k', grid([2], [3], HUGE), { python: 'lambda n, m, k: np.tri(n, m, min(max(k, -9), 9))' });
matchesNumpy('diff of a huge order', grid([matrix], HUGE), { python: 'lambda a, n: np.diff(a, min(n, 9))' });

test('what is not whole is still refused, and a message shows the number that was given', () => {
  for (const bad of [0.5, Infinity, NaN]) {
    expect(() => nd.eye(2, 2, bad)).toThrow(TypeError);
    expect(() => nd.roll([1], bad)).toThrow(TypeError);
    expect(() => nd.linalg.matrixPower([[1]], bad)).toThrow(TypeError);
    expect(() => nd.split([1], [bad])).toThrow(TypeError);
  }
  expect(() => nd.diff([1], -1e30)).toThrow(/got -1e\+?30/);
  expect(() => nd.linalg.matrixPower([1], 1e30)).toThrow(/^linalg.matrixPower: /);
});
