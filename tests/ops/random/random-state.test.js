const { execFileSync } = require('node:child_process');
const nd = require('ndwasm');
const { matchesNumpy, callPython, grid, py, spelled } = require('../../oracle');
const { legacyMatchesNumpy } = require('./streams');

const { RandomState } = nd.random;

const SEEDS = [
  ...[0, 1, 42, 2 ** 32 - 1, 7n, [3], [0, 0], [1, 2n, 2 ** 32 - 1]],
  ...['np.array(3)', 'np.array([3])', 'np.arange(7, dtype=np.uint8)', 'np.arange(624)', 'np.arange(1000)'].map((code) =>
    py(code),
  ),
  spelled(Uint32Array.of(7, 8), '[7, 8]'),
  ...[
    -1,
    2 ** 32,
    [3, -1],
    [2 ** 32],
    [],
    [
      [1, 2],
      [3, 4],
    ],
    1.5,
    [1.5],
    NaN,
    'seed',
  ],
].map((seed) => [seed]);

matchesNumpy('random.RandomState', SEEDS, {
  js: (seed) => new RandomState(seed).getState(),
  python: 'lambda seed: np.random.RandomState(seed).get_state()',
});

matchesNumpy('random.seed', SEEDS, {
  js: (seed) => (nd.random.randn(), nd.random.seed(seed), nd.random.getState()),
  python: 'lambda seed: (np.random.randn(), np.random.seed(seed), np.random.get_state())[2]',
});

// The key is renewed after 624 words, and a float takes two.
matchesNumpy('random.getState', [0, 1, 311, 312, 313, 624, 1000], {
  js: (count) => (nd.random.seed(1), nd.random.rand(count), nd.random.getState()),
  python: 'lambda count: (np.random.seed(1), np.random.rand(count), np.random.get_state())[2]',
});

// Many samples are drawn in blocks, which must leave the stream where single draws would.
const AROUND_BLOCKS = [127, 128, 129, 512, 513, 514, 2001];
legacyMatchesNumpy('randn in blocks', AROUND_BLOCKS, { ulps: 2 });
legacyMatchesNumpy('standardExponential in blocks', AROUND_BLOCKS, { ulps: 2 });
legacyMatchesNumpy('randint in blocks', grid([-3], [-1, 2, 1022, 2 ** 31, 2 ** 32 - 3], AROUND_BLOCKS));

const KEY = py('np.arange(624, dtype=np.uint32) * 6700417');
matchesNumpy(
  'random.setState',
  [
    ...[0, 1, 623, 624].map((position) => ['MT19937', KEY, position]),
    ['MT19937', KEY, 5, 1, -0.25],
    ['MT19937', spelled([...Array(624).keys()], 'list(range(624))'), 624, 0, 0.5],
    ['PCG64', KEY, 0],
  ].map((state) => [state]),
  {
    js: (state) => (nd.random.setState(state), [nd.random.randn(3), nd.random.rand(700)]),
    python: 'lambda state: (np.random.set_state(state), np.random.randn(3), np.random.rand(700))[1:]',
    ulps: 2,
  },
);

test('both forms of the state are copies, which lead back to the same place', () => {
  const rs = new RandomState(4);
  rs.randn();
  const [tuple, object] = [rs.getState(), rs.getState({ legacy: false })];
  const expected = rs.randn(700).tolist();
  expect(object).toMatchObject({ bitGenerator: 'MT19937', state: { pos: tuple[2] }, hasGauss: 1, gauss: expected[0] });
  for (const state of [tuple, object, tuple]) {
    rs.setState(state);
    expect(rs.randn(700).tolist()).toEqual(expected);
  }
});

test('a state that is not valid is refused, and changes nothing', () => {
  const rs = new RandomState(4);
  const [name, key] = rs.getState();
  const invalid = [[name, key.get('1:'), 0], [name, nd.zeros([624]), 0], [name, key, 625], [name, key, -1], [], {}];
  for (const state of invalid) expect(() => rs.setState(state)).toThrow(nd.ValueError);
  for (const state of [undefined, 'state', [name, key], [name, key, 0.5], [name, key, 0, 1, 'x']]) {
    expect(() => rs.setState(state)).toThrow(TypeError);
  }
  expect(() => rs.seed(-1)).toThrow('seed: a seed must not be negative, got -1');
  expect(rs.rand()).toBe(new RandomState(4).rand());
});

test('a call that fails names its method, and leaves the stream where it was', () => {
  const rs = new RandomState(3);
  // This one fails after the key has been renewed.
  const lows = nd.concatenate([nd.zeros([2000]), [9]]);
  expect(() => rs.randint(lows, 5)).toThrow('randint: there is no integer from 9 up to 5');
  expect(() => rs.rand(-1)).toThrow(/^rand: /);
  expect(() => rs.choice(5, { axis: 0 })).toThrow('choice: unknown option "axis"; it takes size, replace, p');
  expect(rs.rand(700).tolist()).toEqual(new RandomState(3).rand(700).tolist());
});

test('without a seed, each stream is another', () => {
  const reseeded = () => (nd.random.seed(), nd.random.rand());
  expect(new Set([new RandomState().rand(), new RandomState(null).rand(), reseeded(), reseeded()]).size).toBe(4);
});

test('streams that take turns keep their own places, and outlive the scope that they were made in', () => {
  let streams;
  nd.scope(() => void (streams = [new RandomState(1), new RandomState(2)]));
  const turns = Array.from({ length: 400 }, () => streams.map(({ rand }) => rand()));
  expect(turns).toEqual(
    nd
      .stack(
        [1, 2].map((seed) => new RandomState(seed).rand(400)),
        1,
      )
      .tolist(),
  );
});

test('the global state is made at its first use, and a seed spares it asking the system', () => {
  const script = `
    Object.defineProperty(globalThis, 'crypto', { value: undefined });
    const nd = require(${JSON.stringify(require.resolve('ndwasm'))});
    const { liveBytes } = nd.runtime();
    nd.scope(() => nd.random.seed(42));
    console.log(JSON.stringify([liveBytes, nd.random.rand()]));`;
  const printed = execFileSync(process.execPath, ['-e', script], { encoding: 'utf8' });
  expect(JSON.parse(printed)).toEqual([0, callPython('lambda: np.random.RandomState(42).rand()')]);
});

const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

test.each([
  ['Generator', nd.random.defaultRng(0), 'np.random.default_rng(0)', 'dir(owner)'],
  ['RandomState', new RandomState(0), 'np.random.RandomState(0)', 'dir(owner)'],
  ['np.random', nd.random, 'np.random', 'owner.__all__'],
])('the functions of %s are those of the installed NumPy', (_, ours, owner, names) => {
  const isFunctionName = (name) => /^[a-z]/.test(name);
  const theirs = callPython(
    `lambda: (lambda owner: [name for name in ${names} if callable(getattr(owner, name))])(${owner})`,
  );
  const functions = Object.keys(ours).filter((name) => typeof ours[name] === 'function');
  expect(functions.filter(isFunctionName).sort()).toEqual(theirs.filter(isFunctionName).map(camelCase).sort());
});
