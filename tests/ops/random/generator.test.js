const nd = require('ndwasm');
const { matchesNumpy, py, spelled } = require('../../oracle');

const { defaultRng } = nd.random;

matchesNumpy(
  'random.defaultRng',
  [
    ...[0, 1, 42, 2 ** 32 - 1, 2 ** 32, 2 ** 53 - 1, 2n ** 64n, 3n ** 200n, [], [0, 0], [1, 2n ** 40n, 3, 4, 5, 6]],
    py('np.arange(7, dtype=np.uint8)'),
    spelled(Uint32Array.of(7, 8), '[7, 8]'),
    ...[-1, [3, -1], 1.5, NaN, 'seed'],
  ].map((seed) => [seed]),
  { js: (seed) => defaultRng(seed).random(5), python: 'lambda seed: np.random.default_rng(seed).random(5)' },
);

matchesNumpy('random.defaultRng: spawn', [[7], [3n ** 200n]], {
  js(seed) {
    const rng = defaultRng(seed);
    const children = [...rng.spawn(2), ...rng.spawn(0), ...rng.spawn(1)];
    return [rng, ...children, ...children[1].spawn(2)].map((each) => each.random(3));
  },
  python: `lambda seed: (lambda rng: (lambda children: [
    each.random(3) for each in [rng, *children, *children[1].spawn(2)]
  ])(rng.spawn(2) + rng.spawn(1)))(np.random.default_rng(seed))`,
});

test('without a seed, each generator has another stream', () => {
  expect(new Set([undefined, undefined, null, null].map((seed) => defaultRng(seed).random())).size).toBe(4);
});

test('a generator passes through defaultRng', () => {
  const rng = defaultRng(1);
  expect(defaultRng(rng)).toBe(rng);
  expect(rng).toBeInstanceOf(nd.random.Generator);
});

test('a number too large to be exact is no seed', () => {
  expect(() => defaultRng(2 ** 60)).toThrow(TypeError);
});

test('spawn refuses a bad count', () => {
  expect(() => defaultRng(1).spawn(-1)).toThrow(nd.ValueError);
  expect(() => defaultRng(1).spawn(1.5)).toThrow(TypeError);
});

test('a call that fails names its method, and leaves the stream where it was', () => {
  const rng = defaultRng(3);
  expect(() => rng.integers([0, 0, 9], 5)).toThrow('integers: there is no integer from 9 up to 5');
  expect(() => rng.normal(0, -1)).toThrow('normal: scale must not be negative, got -1');
  expect(() => rng.normal({ sigma: 1 })).toThrow('normal: unknown option "sigma"; it takes loc, scale, size');
  expect(() => rng.random([2 ** 20, 2 ** 20])).toThrow(nd.MemoryError);
  expect(rng.random()).toBe(defaultRng(3).random());
});

test('a generator outlives the scope that it was made in, and holds no memory', () => {
  const { liveBytes } = nd.runtime();
  let rng;
  nd.scope(() => void (rng = defaultRng(3)));
  expect([rng.random(), rng.random()]).toEqual(nd.scope(() => defaultRng(3).random(2).tolist()));
  expect(nd.runtime().liveBytes).toBeLessThanOrEqual(liveBytes);
});

test('plain parameters and no size give a plain number', () => {
  const rng = defaultRng(3);
  for (const method of ['uniform', 'normal', 'lognormal', 'gamma', 'beta', 'binomial', 'integers']) {
    const low = method === 'integers' ? 0 : 1;
    expect(typeof rng[method](low, 1)).toBe('number');
    expect(rng[method](nd.array(low), 1).shape).toEqual([]);
    expect(rng[method](low, 1, []).shape).toEqual([]);
  }
});
