const nd = require('ndwasm');
const {
  matchesNumpy,
  sample,
  samples,
  grid,
  py,
  spelled,
  LAYOUTS,
  WRITABLE_LAYOUTS,
  LARGE_SHAPE,
} = require('../../oracle');

const SHAPE = [5, 19];
const DTYPES = ['bool', 'int8', 'uint32', 'int64', 'float16', 'float32', 'float64', 'complex128'];
const mask = (shape = SHAPE, layout) => sample('bool', shape, { layout, seed: 9 });
const MASKS = [
  mask(),
  mask([19]),
  mask([5, 1]),
  true,
  false,
  spelled([[1], [0], [1], [0], [1]], '[[1], [0], [1], [0], [1]]'),
];
const whole = (dtype, shape = SHAPE, layout) => sample(dtype, shape, { values: 'whole', layout });
const wholes = DTYPES.map((dtype) => whole(dtype));
const x = whole('float64');

describe('elementwise functions', () => {
  matchesNumpy('add with where and out', [
    ...DTYPES.map((dtype) => [whole(dtype), whole(dtype), { out: whole(dtype), where: mask() }]),
    ...MASKS.map((where) => [x, 2, { out: x, where }]),
    ...grid(WRITABLE_LAYOUTS, LAYOUTS).map(([written, read]) => [
      x,
      1,
      { out: whole('float32', SHAPE, written), where: mask(SHAPE, read) },
    ]),
    ...[[], [0], LARGE_SHAPE].map((shape) => [
      whole('int32', shape),
      1,
      { out: whole('int64', shape), where: mask(shape) },
    ]),
    [1, 2, { out: x, where: mask([19]) }],
    [x, x, { out: x, where: mask(), dtype: 'float32' }],
    [x, x, { out: whole('int32'), where: mask() }],
    [x, x, { out: x, where: mask([2, 5, 19]) }],
    [x, x, { out: x, where: mask([4]) }],
    [x, x, { out: x, where: whole('int32') }],
  ]);
  matchesNumpy('divide with where', [[x, x, { out: x, where: mask() }]]);
  matchesNumpy('sqrt with where', [[sample('float32', SHAPE, { values: 'special' }), { out: x, where: mask() }]]);
  matchesNumpy('less with where', [
    [x, whole('uint64'), { out: mask(), where: mask([19]) }],
    [py('["a", "c"]'), 'b', { out: py('[False, True]'), where: py('[True, False]') }],
  ]);
  matchesNumpy('clip with where', [[x, -2, 3, { out: x, where: mask() }]]);
  matchesNumpy('multiply.outer with where', [[whole('int8', [5]), whole('int8', [19]), { out: x, where: mask() }]]);

  const selectors = [py('[False, True]'), py('[True, False]')];
  matchesNumpy(
    'power refuses only the exponents that are selected',
    selectors.map((where) => [2, py('[-1, 3]'), { out: py('[7, 7]'), where }]),
  );
  const durations = py('np.array([2**63 - 1, 5], "m8[s]")');
  matchesNumpy(
    'add overflows only in the times that are selected',
    selectors.map((where) => [durations, 1, { out: durations, where }]),
  );

  // NumPy leaves the other elements uninitialised.
  const zeroElsewhere = (name) => ({
    python: `lambda *args, where: (lambda r: tuple(map(lambda a: np.where(where, a, 0), r)) if type(r) is tuple else np.where(where, r, 0))(np.${name}(*args))`,
  });
  const wheres = [...MASKS, mask([2, 1, 1])].map((where) => ({ where }));
  matchesNumpy('subtract with where alone gives zeros', grid([x], [3], wheres), zeroElsewhere('subtract'));
  matchesNumpy('divmod with where', grid([x], [3], wheres), zeroElsewhere('divmod'));
  for (const name of ['modf', 'frexp'])
    matchesNumpy(`${name} with where`, grid([sample('float32', SHAPE)], wheres), zeroElsewhere(name));

  test('out may overlap the operands and the mask', () => {
    const a = nd.arange(4);
    a.get('::-1').add(10, { out: a, where: [true, false, false, true] });
    expect(a.tolist()).toEqual([13, 1, 2, 10]);
    const flags = nd.arange(64).less(32);
    flags.logicalNot({ out: flags, where: flags.get('::-1') });
    expect(flags.all().item()).toBe(true);
    const pair = [nd.full(2, 9), nd.full(2, 9)];
    nd.divmod([7, 7], 2, { out: pair, where: [true, false] });
    expect(pair.map((each) => each.tolist())).toEqual([
      [3, 9],
      [1, 9],
    ]);
  });
});

describe('reductions', () => {
  const AXES = [{}, { axis: 0 }, { axis: 1, keepdims: true }];
  const cases = (inputs, extra = {}) => [
    ...grid(inputs, AXES).map(([a, axes]) => [a, { ...axes, ...extra, where: mask() }]),
    ...grid(MASKS, AXES).map(([where, axes]) => [inputs.at(-2), { ...axes, ...extra, where }]),
    ...LAYOUTS.map((layout) => [whole('float64', SHAPE, layout), { ...extra, axis: 1, where: mask(SHAPE, layout) }]),
    ...[[], [0, 3]].map((shape) => [whole('float64', shape), { ...extra, where: mask(shape) }]),
    ...[mask([2, 5, 19]), whole('int8')].map((where) => [x, { ...extra, where }]),
  ];
  const special = samples({ dtypes: ['float32', 'float64'], shapes: [SHAPE], values: 'special' });
  const gappy = ['f4', 'f8', 'c16'].map((type) =>
    py(`np.where(np.arange(95) % 4 == 0, np.nan, np.arange(95) % 7).astype("${type}").reshape(5, 19)`),
  );
  const withGaps = [whole('int8'), ...gappy];
  const near = { ulps: 32, scale: 'largest' };

  for (const name of ['sum', 'any', 'all']) matchesNumpy(`${name} with where`, cases(wholes));
  matchesNumpy('prod with where', cases(wholes.filter((_, i) => DTYPES[i] !== 'float16')), {
    ulps: 32,
    ignore: 'zeroSign',
  });
  for (const name of ['max', 'min']) {
    matchesNumpy(`${name} with where`, [
      ...cases([...special, ...wholes], { initial: 1 }),
      [x, { where: mask() }],
      [x, { where: true }],
    ]);
  }
  for (const name of ['mean', 'var', 'std']) matchesNumpy(`${name} with where`, cases(wholes), near);
  for (const name of ['nansum', 'nanprod', 'nanmean', 'nanvar', 'nanstd'])
    matchesNumpy(`${name} with where`, cases(withGaps), near);
  for (const name of ['nanmax', 'nanmin']) matchesNumpy(`${name} with where`, cases(withGaps, { initial: 3 }));
  for (const name of ['var', 'nanvar']) {
    matchesNumpy(
      `${name} with where and ddof`,
      [1, 3].map((ddof) => [x, { axis: 0, ddof, where: mask() }]),
      near,
    );
  }
  for (const name of ['sum', 'mean', 'std']) {
    matchesNumpy(
      `${name} never sees the NaNs that where leaves out`,
      [[gappy[1], { where: py('np.arange(95).reshape(5, 19) % 4 != 0') }]],
      near,
    );
  }
  matchesNumpy('sum with where and other keywords', [
    [whole('int8'), { where: mask(), initial: 1000 }],
    [x, { where: mask(), dtype: 'int16' }],
    [x, { where: mask(), axis: 0, out: whole('float32', [19]) }],
    [whole('int32', LARGE_SHAPE), { where: mask(LARGE_SHAPE) }],
  ]);

  const byMethod = (dtype) =>
    grid([{}, { initial: 5 }], [0, 1]).map(([start, axis]) => [whole(dtype), { ...start, axis, where: mask() }]);
  for (const name of ['bitwiseAnd', 'subtract', 'gcd']) matchesNumpy(`${name}.reduce with where`, byMethod('int16'));
  matchesNumpy('hypot.reduce with where', byMethod('float64'), { ulps: 16 });
});

test('where cannot be given inside fuse', () => {
  for (const chain of [(a) => a.add(1, { where: [true] }), (a) => a.add(1).sum({ where: [true] })]) {
    expect(() => nd.fuse(chain)([1])).toThrow(/where/);
  }
});
