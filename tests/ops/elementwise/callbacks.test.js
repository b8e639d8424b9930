const nd = require('ndwasm');
const {
  matchesNumpy,
  sample,
  samples,
  py,
  spelled,
  floats,
  grid,
  LAYOUTS,
  NUMERIC,
  STANDARD,
} = require('../../oracle');

const negative = spelled((x) => x.negative(), 'lambda x: -x');
const count = spelled((x) => x.size, 'lambda x: x.size');
const plus = spelled((x, amount) => x.add(amount), 'lambda x, amount: x + amount');
const mask = (shape) => sample('bool', shape);
const NUMBERS = NUMERIC.filter((dtype) => dtype !== 'bool');

matchesNumpy('piecewise', [
  ...samples({ dtypes: NUMBERS, shapes: [[3, 5]], values: 'whole' }).map((x) => [
    x,
    [mask([3, 5]), mask([3, 5])],
    [negative, 2, count],
  ]),
  ...samples({ dtypes: ['float64'], values: 'special', layouts: LAYOUTS }).map((x) => [x, [mask([5, 19])], [negative]]),
  ...grid(
    [mask([7]), mask([2, 7]), [mask([7])], true, [true, false, true, true, false, false, true]],
    [[1], [1, negative], [1, 2, 3], []],
  ).map((rest) => [sample('float32', [7]), ...rest]),
  ...grid([true, [false], [false, true], [true, true]], [[negative, 5]]).map((rest) => [
    sample('float64', []),
    ...rest,
  ]),
  [sample('float64', [0]), [mask([0])], [negative, 1]],
  [sample('int32', [4], { values: 'whole' }), [mask([4])], [plus, 0.5], 1.5],
  [sample('float64', [4]), [sample('float64', [4], { values: 'whole' })], [1]],
  [sample('float64', [4]), [mask([5])], [1]],
]);

test('with no conditions, the extra piece applies everywhere', () => {
  expect(nd.piecewise([1, 2], [], [5]).tolist()).toEqual([5, 5]);
});

/** The first two arguments are those of `vectorize`, and the others those of the function that it makes. */
const VECTORIZE = {
  js: (func, [options], ...args) => nd.vectorize(func, options)(...args),
  python: 'lambda func, options, *args: np.vectorize(func, **options[0])(*args)',
  widen: false,
};
const same = spelled((x) => x, 'lambda x: x');
const gap = spelled((a, b) => (a > b ? a - b : a + b), 'lambda a, b: a - b if a > b else a + b');
const both = spelled((a) => [a * 2, a > 0], 'lambda a: (a * 2, a > 0)');
const dot = spelled((a, b) => a.dot(b), 'np.dot');
const outer = spelled((a, b) => nd.outer(a, b), 'np.outer');
const doubles = (shape, layout) => sample('float64', shape, { layout, values: 'whole' });
const PLAIN = [{}];
const signed = (signature, more) => [{ signature, ...more }];

matchesNumpy(
  'vectorize',
  [
    ...samples({ dtypes: STANDARD, shapes: [[40]], values: 'special' }).map((x, i) => [
      same,
      [{ otypes: [STANDARD[i]] }],
      x,
    ]),
    ...samples({ dtypes: ['bool', 'int64', 'float64', 'complex128'], shapes: [[], [0], [2, 3]] }).map((x) => [
      same,
      PLAIN,
      x,
    ]),
    ...LAYOUTS.map((layout) => [gap, PLAIN, doubles([3, 4], layout), doubles([2, 1, 4])]),
    [gap, PLAIN, doubles([3]), 0.5],
    [gap, PLAIN, doubles([3]), doubles([4])],
    [gap, [{ otypes: ['int8'] }], sample('float64', [5], { values: [-9, 9] }), 0.5],
    [same, [{ otypes: ['uint8'] }], py('np.array([400])')],
    [same, [{ otypes: ['float32'] }], doubles([2, 0])],
    [both, PLAIN, doubles([2, 3])],
    [both, [{ otypes: ['float32', 'uint8'] }], doubles([2, 3])],
    [both, [{ otypes: ['float32', 'uint8'] }], doubles([0])],
    [spelled((text) => text.repeat(2), 'lambda text: text * 2'), PLAIN, py('np.array(["a", "bcd"])')],
    [spelled((p, x) => nd.polyval(p, x), 'np.polyval'), [{ excluded: [0] }], floats([1, 2, 3]), doubles([4])],
  ],
  VECTORIZE,
);
matchesNumpy(
  'vectorize with a signature',
  [
    ...grid([[3], [2, 3], [4, 1, 3], [2, 4], []], [[3], [2, 3]]).map(([a, b]) => [
      dot,
      signed('(n),(n)->()'),
      doubles(a),
      doubles(b),
    ]),
    [outer, signed('(n), (m) -> (n, m)'), doubles([4, 2]), doubles([3])],
    [outer, signed('(n),(m)->(n,m)', { otypes: ['float32'] }), doubles([0, 2]), doubles([3])],
    [outer, signed('(n),(m)->(k,m)', { otypes: ['float32'] }), doubles([0, 2]), doubles([3])],
    [outer, signed('(n),(m)->(n,n)'), doubles([2]), doubles([3])],
    [outer, signed('(n),(m)->(n)'), doubles([2]), doubles([3])],
    [
      spelled((a, b) => [a.add(b), a.max()], 'lambda a, b: (a + b, a.max())'),
      signed('(n),()->(k),()'),
      doubles([2, 3]),
      doubles([2]),
    ],
    [dot, signed('(n),(n)->()'), doubles([3])],
    ...['(n)', '(n)->', 'n->()', '(n,)->()'].map((signature) => [same, signed(signature), doubles([3])]),
  ],
  VECTORIZE,
);

test('vectorize takes the dtype from all results, and so never cuts a fraction off', () => {
  expect(
    nd
      .vectorize((x) => (x ? 1.5 : false))([0, 1])
      .tolist(),
  ).toEqual([0, 1.5]);
});

test('bad callbacks are typed errors, and errors inside one keep their own name', () => {
  expect(() => nd.vectorize(3)).toThrow(/^vectorize: expected a function/);
  expect(() => nd.vectorize(Math.abs, { otype: 'int8' })).toThrow(/^vectorize: unknown option/);
  expect(() => nd.vectorize((x) => [x], { otypes: ['int8', 'int8'] })([1])).toThrow(/an array of 2 results/);
  expect(() => nd.vectorize(() => {})([1])).toThrow(TypeError);
  expect(() => nd.vectorize(() => nd.zeros([-1]))([1])).toThrow(/^zeros: /);
  expect(() => nd.vectorize(Math.max)(nd.zeros([1e5, 1]), nd.zeros([1e5]))).toThrow(nd.MemoryError);
  expect(() => nd.piecewise([1], [true], Math.abs)).toThrow(/^piecewise: funclist must be an array/);
  expect(() => nd.piecewise([1], [true], [() => {}])).toThrow(TypeError);
  expect(() => nd.piecewise([1], [true], [() => nd.zeros([-1])])).toThrow(/^zeros: /);
});
