const nd = require('ndwasm');
const { matchesNumpy, py, sample, grid, spelled, LAYOUTS, LARGE_SHAPE } = require('../../oracle');

const NAT = '-2**63';
const COUNTS = `[0, 1, -1, 7, -7, 59, -1972, 11016, ${NAT}]`;
const times = (type, counts = COUNTS, layout) => py(`np.array(${counts}, "i8").view("${type}")`, { layout });
const column = (type, counts = COUNTS) => times(type, `np.array(${counts})[:, None]`);
const one = (type, count) => times(type, String(count));
const drawn = (type, shape, layout, seed = 0) =>
  times(type, `np.random.default_rng(${seed}).integers(-10**6, 10**6, [${shape}])`, layout);
/** Its rows and columns have one NaT, none, or nothing else. */
const table = (type, layout) =>
  times(type, `[[3, -8, ${NAT}, 6], [5, 2, ${NAT}, -9], [${NAT}, 1, ${NAT}, 4]] + [[7, 0, ${NAT}, 2]]`, layout);
const iso = (text) => spelled(text, `np.array(${JSON.stringify(text)}, "M8")`);

const BOTH_KINDS = ['M8[D]', 'm8[s]'];
const UNITS = ['[Y]', '[5M]', '[W]', '[D]', '[25s]', '[ms]'];
const inUnits = (a, b) => grid(UNITS, UNITS).map(([left, right]) => [column(a + left), times(b + right)]);
const COMPARISONS = ['equal', 'notEqual', 'less', 'lessEqual', 'greater', 'greaterEqual'];
const EXTREMES = ['maximum', 'minimum', 'fmax', 'fmin'];
const ARITHMETIC = ['add', 'subtract', 'multiply', 'divide', 'floorDivide', 'remainder', 'divmod'];

describe('elementwise functions', () => {
  const operands = [times('M8[D]'), times('m8[h]'), py('np.arange(-4, 5, dtype="i2")'), py('np.arange(-4, 5) + 0.5')];
  const scalars = [3, -2n, 0, 1.5, NaN, Infinity, { re: 1, im: 1 }];
  const mixes = [...grid(operands, operands.slice(0, 2)), ...grid(operands.slice(0, 2), [...operands, ...scalars])];
  for (const name of [...ARITHMETIC, ...EXTREMES, ...COMPARISONS]) {
    matchesNumpy(`${name} of times and each other kind`, [...mixes, [2, operands[1]], [0.25, operands[1]]]);
  }
  for (const name of ['power', 'hypot', 'bitwiseAnd', 'fmod'])
    matchesNumpy(`${name} of times`, mixes.slice(0, 4), { raises: true });

  matchesNumpy('add of times in two units', [
    ...inUnits('M8', 'm8'),
    ...inUnits('m8', 'm8'),
    [times('m8'), times('M8[s]')],
  ]);
  matchesNumpy('subtract of dates in two units', inUnits('M8', 'M8'));
  for (const name of ['divide', 'floorDivide', 'remainder']) {
    matchesNumpy(
      `${name} of durations in two units`,
      inUnits('m8', 'm8').filter((_, i) => i % 5 === 0),
    );
  }
  for (const name of [...EXTREMES, ...COMPARISONS]) {
    matchesNumpy(`${name} of dates in two units`, [
      [column('M8[D]'), times('M8[D]')],
      [column('M8[M]'), times('M8[h]')],
    ]);
  }
  for (const name of ['negative', 'positive', 'absolute', 'sign', 'isnat', 'isnan', 'isinf', 'isfinite']) {
    matchesNumpy(`${name} of times`, [
      ...BOTH_KINDS.map((type) => times(type)),
      times('m8[ns]', '[2**63 - 1, 1 - 2**63]'),
    ]);
  }
  matchesNumpy('isnat of other dtypes', [sample('float64', [2]), sample('int64', [2]), py('["NaT"]')], {
    raises: true,
  });
  matchesNumpy('clip of times', [
    [times('M8[D]'), one('M8[D]', -1), one('M8[h]', 200)],
    [times('M8[D]'), column('M8[D]'), one('M8[D]', 7)],
    [times('m8[s]'), -1, column('m8[s]')],
    [times('m8[s]'), null, one('m8[m]', 1)],
    [times('M8[D]'), 0, 5],
  ]);

  matchesNumpy('subtract of dates in every layout', [
    ...LAYOUTS.map((layout) => [drawn('M8[s]', [5, 33], layout), drawn('M8[m]', [5, 33], 'transposed', 1)]),
    ...[[], [0], [3, 0], LARGE_SHAPE].map((shape) => [drawn('M8[s]', shape), drawn('M8[s]', shape, undefined, 1)]),
  ]);
  matchesNumpy('add of times with out and dtype', [
    ...['M8[D]', 'M8[s]', 'M8[Y]', 'i8'].map((type) => [times('M8[D]'), 1, { out: times(type) }]),
    [times('m8[s]'), one('m8[m]', 1), { dtype: 'm8' }],
    [py('[1, 2]'), 1, { out: times('m8[s]', '[0, 0]') }],
  ]);

  const ENDS = ['2**63 - 1', '1 - 2**63', '2**62', '-2**62', '-1', '1', '2'];
  for (const name of ['add', 'subtract']) {
    matchesNumpy(
      `${name} of times at the ends of the range`,
      grid(ENDS, ENDS).map((ends) => ends.map((end) => one('m8[ns]', end))),
    );
  }
  for (const name of ['multiply', 'divide']) {
    matchesNumpy(
      `${name} of durations at the ends of the range`,
      grid(
        ENDS.map((end) => one('m8[ns]', end)),
        [-2, -1, 2, 3, 1.5, 1e300, 2n ** 70n],
      ),
    );
  }

  test('an overflow on any thread leaves out as it was', () => {
    const durations = nd.zeros(300000, 'm8[ns]');
    durations.set(-1, 2n ** 63n - 1n);
    expect(() => durations.add(1, { out: durations })).toThrow(/add: a time does not fit in 64 bits/);
    expect(() => nd.add.at(durations, [0, -1], 1)).toThrow(nd.OverflowError);
    expect(durations.item(0)).toBe(0n);
  });

  matchesNumpy('add takes floats of whole value as counts of units', [
    [times('M8[D]'), spelled(nd.arange(9), 'np.arange(9)')],
    [spelled([[1], [2]], '[[1], [2]]'), times('m8[s]')],
  ]);
  test('a count that is no int64 is refused', () => {
    const date = nd.datetime64('2024-02-29');
    expect(() => date.add([1, 1.5])).toThrow(/must be integers, got 1.5/);
    expect(() => date.add(BigUint64Array.of(2n ** 63n))).toThrow(nd.OverflowError);
  });
});

describe('a string or a Date beside a datetime', () => {
  const dates = times('M8[D]');
  const others = [iso('1970-01-08'), iso('1970-01-07T23:30'), iso('NaT'), iso([['1970'], ['1970-02-03T04']])];
  const date = spelled(new Date(86400001), 'np.datetime64(86400001, "ms")');
  for (const name of ['subtract', 'maximum', 'less', 'equal']) {
    matchesNumpy(
      `${name} of dates and strings`,
      [...others, date].flatMap((other) => [
        [dates, other],
        [other, dates],
      ]),
    );
  }
  matchesNumpy('clip of dates to strings', [[dates, iso('1970-01-01'), iso('1970-01-07T12')]]);
  matchesNumpy(
    'where of dates and strings',
    others.map((other) => [py('np.arange(9) % 2 == 0'), dates, other]),
  );
  matchesNumpy('searchsorted of dates for strings', grid([times('M8[D]', '[0, 6, 7, 40]')], others), { indices: true });
  matchesNumpy('isin of dates among strings', grid([dates], others));
  matchesNumpy('diff of dates after a string', [[dates, { prepend: iso('1969-12-31T12') }]]);

  test('other text is an error', () => {
    expect(() => dates.tensor().less('soon')).toThrow(/'soon' is not a date/);
    expect(() => nd.timedelta64(1, 's').add('1970-01-01')).toThrow(TypeError);
  });
});

describe('reductions', () => {
  const AXES = [{}, { axis: 0 }, { axis: 1, keepdims: true }];
  const tables = [
    ...BOTH_KINDS.map((type) => table(type)),
    ...LAYOUTS.map((layout) => drawn('m8[ms]', [6, 37], layout)),
  ];
  const degenerate = [drawn('m8[s]', [0, 3]), drawn('m8[s]', [2, 0])];
  for (const name of ['sum', 'mean', 'median', 'ptp', 'max', 'nanmin', 'nansum', 'nanmean']) {
    matchesNumpy(`${name} of times`, grid([...tables, ...degenerate], AXES));
  }
  for (const name of ['sum', 'max', 'nanmin'])
    matchesNumpy(`${name} of many durations`, grid([drawn('m8[s]', LARGE_SHAPE)], AXES));
  for (const name of ['prod', 'std', 'cumprod'])
    matchesNumpy(`${name} of durations`, [table('m8[s]')], { raises: true });
  matchesNumpy('nanmedian of durations', [[table('m8[s]')], [table('m8[s]'), { axis: 1 }]]);
  matchesNumpy('mean of durations beyond 53 bits', [times('m8[ns]', '[2**60 + 1, 2**60 + 4, 7]')]);
  matchesNumpy('sum of durations with keywords', [
    [times('m8[s]', '[2**62, 2**62]')],
    [table('m8[s]'), { initial: 5, where: py('[True, True, False, True]'), axis: 1 }],
    [table('m8[s]'), { axis: 0, out: times('m8[s]', '[0] * 4') }],
  ]);
  for (const name of ['cumsum', 'diff']) matchesNumpy(`${name} of times`, grid(tables, [{ axis: 0 }, { axis: 1 }]));
  matchesNumpy('diff of times, twice', grid(tables.slice(0, 3), [2]));
  for (const name of ['quantile', 'nanquantile']) {
    const samples = [drawn('M8[s]', [3, 10]), drawn('m8[s]', [3, 10]), table('M8[D]')];
    matchesNumpy(`${name} of times`, grid(samples, [0.3, py('[0.1, 0.5, 0.95]')], [{ axis: 1 }]));
  }
  for (const [name, method] of [
    ['maximum', 'accumulate'],
    ['subtract', 'reduce'],
    ['subtract', 'accumulate'],
  ]) {
    matchesNumpy(
      `${name}.${method} of times`,
      BOTH_KINDS.map((type) => table(type)),
    );
  }
  const atPlaces = (type, values) => [times(type), py('[1, 1, 8]'), times(values, '[1, 20, 3]')];
  matchesNumpy(
    'add.at of times',
    [atPlaces('M8[D]', 'm8[D]'), atPlaces('m8[h]', 'm8[D]'), atPlaces('M8[D]', 'M8[D]')],
    { inPlace: true },
  );
  matchesNumpy('maximum.at of times', [atPlaces('M8[D]', 'M8[D]'), atPlaces('m8[h]', 'm8[D]')], { inPlace: true });
});

test('fuse gives the same times as plain calls', () => {
  const dates = drawn('M8[s]', [40000]).tensor();
  const texts = nd.full(40000, '1970-01-01', 'U16');
  texts.set(-1, '1970-01-01T12:30');
  const chains = [
    (a) => a.subtract('1970-01-02').multiply(1.5).abs(),
    (a) => a.subtract('1970-01-02').sum(),
    (a) => a.add(5).max(),
    (a, b) => a.astype('M8[D]').subtract(b),
  ];
  for (const chain of chains) expect(nd.digest(nd.fuse(chain)(dates, texts))).toBe(nd.digest(chain(dates, texts)));
});

describe('making and spelling times', () => {
  const twoEras = 'np.arange(-150000, 150000)';
  matchesNumpy(
    'astype between days and months, over 800 years',
    [
      [times('M8[D]', twoEras), 'M8[M]'],
      [times('M8[M]', `${twoEras}[::29]`), 'M8[D]'],
    ],
    { python: 'lambda a, dtype: a.astype(dtype)' },
  );
  const [early, late, week] = [one('M8[D]', -7), one('M8[D]', 7), one('m8[D]', 7)];
  matchesNumpy('arange of times', [
    ...grid([early], [late, early, 3, week, '1970-01-01', one('M8[h]', -160), one('M8[D]', NAT)]),
    ...grid([early], [late], [5, -1, 0, one('m8[h]', 100), one('m8[M]', 1), late]),
    ...grid([early], [late], [{ dtype: 'M8[W]' }, { dtype: 'M8[12h]' }, { dtype: 'M8' }, { dtype: 'int64' }]),
    ...grid(['2024-01'], ['2024-04', 2], [{ dtype: 'datetime64[M]' }, { dtype: 'datetime64[D]' }, { dtype: 'M8' }]),
    [late, early, -5],
    [late],
    [week],
    [week, late],
    [0, 20, week],
    [week, one('m8[h]', 0), -50],
    [0, 3, { dtype: 'M8[D]' }],
    [3, { dtype: 'm8[s]' }],
    [spelled(new Date(5), 'np.datetime64(5, "ms")'), 3],
  ]);
  matchesNumpy('datetime64', [
    ['2024-02'],
    ['2024-02-29T12:30', 'D'],
    ['NaT', 's'],
    [5, '15m'],
    ['soon'],
    [5, 'parsec'],
  ]);
  matchesNumpy('timedelta64', [[5, 'D'], [1.5, 'h'], [-(2n ** 60n), 'ns'], ['NaT', 's'], [5], [one('m8[h]', 49), 'D']]);

  const BASES = ['Y', 'M', 'W', 'D', 'h', 'm', 's', 'ms', 'us', 'ns', 'as'];
  const moments = times('M8[ms]', `[0, 1, -1, 1000, 60000, 3600000, 86400000 * 31, -10**14, 951782400000, ${NAT}]`);
  matchesNumpy('datetimeAsString', [
    ...[...BASES, '25s', '3M'].map((unit) => [times(`M8[${unit}]`)]),
    ...grid([moments], [...BASES, 'auto', null, '2D', 'parsec'], ['naive', 'UTC']),
    ...grid([moments, times('M8[D]')], ['Y', 'D', 'ms'], [{ casting: 'safe' }]),
    ...LAYOUTS.map((layout) => [drawn('M8[h]', [3, 40], layout)]),
    [times('M8[M]'), 'auto'],
    [times('M8[ns]', '[2**63 - 1, 1 - 2**63]')],
    [times('M8', `[${NAT}]`)],
    [times('M8[s]', '[]')],
    [late],
    [week],
    [py('["2024"]')],
    [late, 'D', 'Mars'],
  ]);
});
