// What the Array API standard asks for beyond NumPy's behaviour.
const nd = require('ndwasm');
const { matchesNumpy, callPython, grid } = require('../../oracle');

const KINDS = [
  'bool',
  'signed integer',
  'unsigned integer',
  'integral',
  'real floating',
  'complex floating',
  'numeric',
];

matchesNumpy(
  'arrayNamespaceInfo lists the dtypes of a kind',
  [
    [],
    [{ device: 'cpu' }],
    [{ device: 'gpu' }],
    [{ kind: 'text' }],
    ...[...KINDS, ['bool', 'integral']].map((kind) => [{ kind }]),
  ],
  {
    js: (...options) => nd.arrayNamespaceInfo().dtypes(...options),
    // The oracle reads the name 'bool' as the dtype, so it is turned back.
    python: `lambda kind=None, device=None: {name: name for name in np.__array_namespace_info__().dtypes(
      device=device, kind=tuple(map(str, kind)) if type(kind) is tuple else None if kind is None else str(kind))}`,
  },
);

test('arrayNamespaceInfo tells what the library does', () => {
  const info = nd.arrayNamespaceInfo();
  expect(info.defaultDtypes()).toEqual({
    'real floating': nd.array(0.5).dtype,
    'complex floating': nd.array({ re: 0, im: 1 }).dtype,
    integral: nd.array(1n).dtype,
    indexing: nd.argmax([1]).dtype,
  });
  expect(() => info.defaultDtypes({ device: 'gpu' })).toThrow(nd.ValueError);
  expect([info.devices(), info.defaultDevice()]).toEqual([['cpu'], 'cpu']);

  const { 'max dimensions': most } = info.capabilities();
  expect(info.capabilities()).toEqual({
    ...callPython('lambda: np.__array_namespace_info__().capabilities()'),
    'max dimensions': nd.zeros(Array(most).fill(1)).ndim,
  });
  expect(() => nd.zeros(Array(most + 1).fill(1))).toThrow(nd.ValueError);
});

test('the constants are NumPy’s', () => {
  expect([nd.e, nd.pi, nd.inf, nd.nan, nd.newaxis, nd.arrayApiVersion]).toEqual(
    callPython('lambda: (np.e, np.pi, np.inf, np.nan, np.newaxis, np.__array_api_version__)'),
  );
});

// The standard's special values, as `a b -> re im`. An x is any positive finite number, and ± leaves a sign open.
const SPECIAL_VALUES = {
  acos: `0 0 -> π/2 -0, -0 0 -> π/2 -0, 0 nan -> π/2 nan, -0 nan -> π/2 nan, x inf -> π/2 -inf, -x inf -> π/2 -inf,
    x nan -> nan nan, -inf x -> π -inf, inf x -> 0 -inf, -inf inf -> 3π/4 -inf, inf inf -> π/4 -inf,
    inf nan -> nan ±inf, -inf nan -> nan ±inf, nan x -> nan nan, nan inf -> nan -inf`,
  acosh: `0 0 -> 0 π/2, -0 0 -> 0 π/2, x inf -> inf π/2, -x inf -> inf π/2, x nan -> nan nan, 0 nan -> nan ±π/2,
    -inf x -> inf π, inf x -> inf 0, -inf inf -> inf 3π/4, inf inf -> inf π/4, inf nan -> inf nan,
    -inf nan -> inf nan, nan x -> nan nan, nan inf -> inf nan`,
  asinh: `0 0 -> 0 0, x inf -> inf π/2, x nan -> nan nan, inf x -> inf 0, inf inf -> inf π/4, nan 0 -> nan 0,
    nan x -> nan nan, nan inf -> ±inf nan`,
  atanh: `0 0 -> 0 0, 0 nan -> 0 nan, 1 0 -> inf 0, x inf -> 0 π/2, x nan -> nan nan, inf x -> 0 π/2,
    inf inf -> 0 π/2, inf nan -> 0 nan, nan x -> nan nan, nan inf -> ±0 π/2`,
  cosh: `0 0 -> 1 0, 0 inf -> nan ±0, 0 nan -> nan ±0, x inf -> nan nan, x nan -> nan nan, inf 0 -> inf 0,
    inf 2 -> -inf inf, inf inf -> ±inf nan, inf nan -> inf nan, nan 0 -> nan ±0, nan x -> nan nan`,
  sinh: `0 0 -> 0 0, 0 inf -> ±0 nan, 0 nan -> ±0 nan, x inf -> nan nan, x nan -> nan nan, inf 0 -> inf 0,
    inf 2 -> -inf inf, inf inf -> ±inf nan, inf nan -> ±inf nan, nan 0 -> nan 0, nan x -> nan nan`,
  tanh: `0 0 -> 0 0, x inf -> nan nan, 0 inf -> 0 nan, x nan -> nan nan, 0 nan -> 0 nan, inf x -> 1 0,
    inf inf -> 1 ±0, inf nan -> 1 ±0, nan 0 -> nan 0, nan x -> nan nan`,
  exp: `0 0 -> 1 0, -0 0 -> 1 0, x inf -> nan nan, x nan -> nan nan, inf 0 -> inf 0, -inf 2 -> -0 0, inf 2 -> -inf inf,
    -inf inf -> ±0 ±0, inf inf -> ±inf nan, -inf nan -> ±0 ±0, inf nan -> ±inf nan, nan 0 -> nan 0, nan x -> nan nan`,
  expm1: `0 0 -> 0 0, -0 0 -> 0 0, x inf -> nan nan, x nan -> nan nan, inf 0 -> inf 0, -inf 2 -> -1 0,
    inf 2 -> -inf inf, -inf inf -> -1 ±0, inf inf -> ±inf nan, -inf nan -> -1 ±0, inf nan -> ±inf nan, nan 0 -> nan 0,
    nan x -> nan nan`,
  log: `-0 0 -> -inf π, 0 0 -> -inf 0, x inf -> inf π/2, x nan -> nan nan, -inf x -> inf π, inf x -> inf 0,
    -inf inf -> inf 3π/4, inf inf -> inf π/4, inf nan -> inf nan, -inf nan -> inf nan, nan x -> nan nan,
    nan inf -> inf nan`,
  log1p: `-1 0 -> -inf 0, x inf -> inf π/2, x nan -> nan nan, -inf x -> inf π, inf x -> inf 0, -inf inf -> inf 3π/4,
    inf inf -> inf π/4, inf nan -> inf nan, -inf nan -> inf nan, nan x -> nan nan, nan inf -> inf nan`,
  sqrt: `0 0 -> 0 0, -0 0 -> 0 0, x inf -> inf inf, -inf inf -> inf inf, nan inf -> inf inf, x nan -> nan nan,
    -inf x -> 0 inf, inf x -> inf 0, -inf nan -> nan ±inf, inf nan -> inf nan, nan x -> nan nan`,
  sign: '0 0 -> 0 0, -0 -0 -> 0 0, nan x -> nan nan, x nan -> nan nan, inf nan -> nan nan, nan -inf -> nan nan',
};
const NAMED = { inf: Infinity, π: Math.PI, 'π/2': Math.PI / 2, 'π/4': Math.PI / 4, '3π/4': 0.75 * Math.PI };

test.each(Object.keys(SPECIAL_VALUES))('%s has the standard’s complex special values', (name) => {
  const cases = grid(SPECIAL_VALUES[name].split(/,\s+/), [1e-30, 0.5, 2, 1e30], ['complex64', 'complex128']);
  for (const [text, x, dtype] of cases) {
    const valueOf = (word) => (word[0] === '-' ? -valueOf(word.slice(1)) : ({ ...NAMED, x }[word] ?? Number(word)));
    const [a, b, , ...words] = text.split(' ');
    const { re, im } = nd[name](nd.array({ re: valueOf(a), im: valueOf(b) }, dtype)).item();
    const got = [re, im].map((part, i) => (words[i][0] === '±' ? Math.abs(part) : part));
    const wanted = words.map((word) => valueOf(word.replace('±', '')));
    expect([text, dtype, ...got]).toEqual([text, dtype, ...(dtype === 'complex64' ? wanted.map(Math.fround) : wanted)]);
  }
});
