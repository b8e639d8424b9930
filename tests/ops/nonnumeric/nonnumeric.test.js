const { join } = require('node:path');
const nd = require('ndwasm');
const { matchesNumpy, py, grid, spelled, fromFile, LAYOUTS } = require('../../oracle');

const UNITS = ['Y', 'M', 'W', 'D', 'h', 'm', 's', 'ms', 'us', 'ns', 'ps', 'fs', 'as', '3M', '25s'];
const COUNTS = '[0, 1, -1, 59, -1972, 11016, -400000, 99999, -2**63]';
const times = (code, unit, counts = COUNTS) => py(`np.array(${counts}).view("${code}8[${unit}]")`);

const TEXTS = `["", "a", "ab", "b", "it's", "\\"'", "a\\0b", "\\\\\\n\\x1b\\x85", "é温🙂", " \\u200b\\ud800"]`;
const UNICODE = py(`np.array(${TEXTS})`);
const BYTES = py(`np.array([b"", b"a", b"ab", b"it's", b"\\0\\xff\\n"])`);
const RECORD_TYPE =
  '[("name", "U4"), ("n", "i2"), ("p", [("x", "f4"), ("v", "u1", (2,))]), ("ok", "?"), ("at", "M8[D]")]';
const RECORD_ROWS = '[("é", -7, (0.1, (1, 20)), True, "2024-02-29"), ("abc", 300, (np.nan, (3, 4)), False, "NaT")]';
const RECORDS = py(`np.array(${RECORD_ROWS}, ${RECORD_TYPE})`);
const EACH_KIND = [UNICODE, BYTES, times('M', 's'), times('m', 'D'), RECORDS];
const itself = { python: 'lambda a: a' };

describe('JavaScript values', () => {
  matchesNumpy('Tensor gives strings', [UNICODE, py('np.array(["x" * 9000 + "🙂"])'), py('np.zeros((2, 0), "U3")')], {
    js: (a) => a.tolist(),
    python: 'lambda a: tuple(tuple(x) if isinstance(x, list) else x for x in a.tolist())',
  });
  matchesNumpy('Tensor gives a byte as the character of its number', [BYTES], {
    js: (a) => a.tolist(),
    python: 'lambda a: tuple(x.decode("latin-1") for x in a.tolist())',
  });
  matchesNumpy('array takes back what tolist gives', [UNICODE, BYTES, times('M', 'ns'), times('m', '25s')], {
    js: (a) => nd.array(a.tolist(), a.dtype),
    ...itself,
  });
  matchesNumpy('Tensor takes back records', [RECORDS], {
    js: (a) => {
      const result = nd.zerosLike(a);
      result.set('...', a.tolist());
      return result;
    },
    ...itself,
  });

  test('records are objects, and times are counts', () => {
    const first = { name: 'é', n: -7, p: { x: Math.fround(0.1), v: [1, 20] }, ok: true, at: 19782n };
    expect(RECORDS.tensor().item(0)).toEqual(first);
    expect(RECORDS.tensor().fieldNames).toEqual(Object.keys(first));
    expect(RECORDS.tensor().field('at').toTypedArray()).toEqual(BigInt64Array.of(19782n, -(2n ** 63n)));
    expect(Object.keys(py('np.zeros((), [("__proto__", "i1")])').tensor().item())).toEqual(['__proto__']);
  });

  matchesNumpy('array makes datetimes of Dates, and records of objects', [
    [
      spelled(
        [new Date('2024-02-29T01:02:03.004Z'), new Date(NaN)],
        'np.array(["2024-02-29T01:02:03.004", "NaT"], "M8[ms]")',
      ),
    ],
    [spelled(new Date(-1), 'np.datetime64(-1, "ms")')],
    [
      spelled(
        [[{ a: 'x', b: [1n, 2n] }], [{ b: [3n, 4n], a: 'yz' }]],
        'np.array([[("x", (1, 2))], [("yz", (3, 4))]], [("a", "U2"), ("b", "i8", (2,))])',
      ),
    ],
    [spelled([], '[]'), 'U3'],
  ]);

  test('a record that does not fit changes nothing', () => {
    const records = py('np.ones(2, [("a", "u1"), ("b", "u1")])').tensor();
    expect(() => records.set(0, { a: 5, b: 300 })).toThrow(nd.OverflowError);
    expect(() => records.set(0, { a: 5, c: 3 })).toThrow(TypeError);
    expect(() => records.set(':', [{ a: 5, b: 3 }, { a: 5 }])).toThrow(/every record must have the fields/);
    records.set(1, { b: 3, a: 2 });
    expect(records.tolist()).toEqual([
      { a: 1, b: 1 },
      { a: 2, b: 3 },
    ]);
  });

  test('records nest as deep as a file may, and no deeper', () => {
    const nested = (depth) => (depth === 0 ? 1 : { a: nested(depth - 1) });
    expect(nd.parseNpy(nd.serializeNpy([nested(16)])).tolist()).toEqual([nested(16)]);
    expect(() => nd.array([nested(17)])).toThrow(/limit of 16/);
  });

  test('a number that is no character reads as U+FFFD', () => {
    const text = nd.frombuffer(Uint32Array.of(0x110000), 'U1');
    expect([text.item(), String(text.get(0))]).toEqual(['\ufffd', '\ufffd']);
  });
});

describe('fields', () => {
  const access = { js: (a, name) => a.field(name), python: 'lambda a, name: a[name]' };
  const views = LAYOUTS.map((layout) => py(`np.array([${RECORD_ROWS}] * 3, ${RECORD_TYPE})`, { layout }));
  matchesNumpy('Tensor field', grid(views, ['name', 'n', 'p', 'at', 'missing']), access);
  matchesNumpy(
    'Tensor computes on a field that is not aligned',
    [py('np.array([(1, (2.5, 3))] * 99, [("a", "u1"), ("b", "f8", (2,))])')],
    {
      js: (a) => a.field('b').multiply(2).sum(0),
      python: 'lambda a: (a["b"] * 2).sum(0)',
    },
  );

  test('a field is a view, and only records have any', () => {
    const records = RECORDS.tensor();
    records.field('p').field('v').set(1, 0, 99);
    expect(records.item(1).p.v).toEqual([99, 4]);
    expect(() => nd.zeros([1]).field('a')).toThrow(/field: dtype float64 is not a record/);
  });
});

describe('printing', () => {
  const prints = (about, cases) =>
    matchesNumpy(`Tensor prints ${about}`, cases, { js: String, python: 'str', widen: false });
  const printsEach = (about, cases) =>
    matchesNumpy(`Tensor prints each of ${about}`, cases, {
      js: (a) => Array.from(a, String),
      python: 'lambda a: tuple(map(str, a))',
    });
  const allTimes = grid(['M', 'm'], UNITS).map(([code, unit]) => times(code, unit));

  prints('strings, times and records', [...EACH_KIND, ...allTimes, py('np.array(["NaT"], "M8")')]);
  prints(
    'the ends of the range',
    ['ns', 'as', 's'].map((unit) => times('M', unit, '[2**63 - 1, 1 - 2**63]')),
  );
  prints('summaries', [
    py('np.arange(2000).astype("U4").reshape(2, -1)'),
    py('np.arange(2000).astype("m8[s]")'),
    py('np.ones(1001, [("a", "f8")])'),
    py('np.ones(2, [("a", "i1", (2, 600)), ("b", "c8", (0,))])'),
  ]);
  printsEach('them alone', [...EACH_KIND, ...allTimes, py('np.array([(1 / 3, 2j, (1e20, 1))], "f8, c16, (2,)f4")')]);
});

describe('casts', () => {
  const cast = { python: 'lambda a, dtype: a.astype(dtype)' };
  const coarse = ['Y', '3M', 'W', 'D', 'h', '25s', 'ms'];
  const between = (code, name) => grid(coarse, coarse).map(([from, to]) => [times(code, from), `${name}[${to}]`]);
  const DATES = [
    '2024',
    '-0044-03',
    '1900-02-28',
    '1969-12-31T23',
    '2000-02-29 12:30',
    '1969-12-31T23:59:59.9995',
    '2024-01-01T00:30+01:00',
    '2024-01-01T00Z',
    'nat',
    '',
  ];
  const text = (content) => py(`np.array(${JSON.stringify(content)})`);

  matchesNumpy('astype between units', [...between('M', 'datetime64'), ...between('m', 'timedelta64')], cast);
  matchesNumpy(
    'astype between times and numbers',
    [
      [times('M', 's'), 'int64'],
      [times('m', 's', '[1, -2]'), 'float32'],
      [py('[1, -2]'), 'datetime64[D]'],
      [py('[1.5, np.nan]'), 'timedelta64[s]'],
      [times('M', 's'), 'datetime64'],
    ],
    cast,
  );
  matchesNumpy(
    'astype between widths',
    [
      ...grid([UNICODE], ['U1', 'U9']),
      ...grid([BYTES], ['S1', 'S9']),
      [py('[b"ab"]'), 'U3'],
      [text(['ab']), 'S3'],
      [text(['温']), 'S3'],
    ],
    cast,
  );
  matchesNumpy(
    'astype parses dates',
    grid([text(DATES), ...DATES.map(text)], ['datetime64', 'datetime64[M]', 'datetime64[W]', 'datetime64[ms]']),
    cast,
  );
  matchesNumpy(
    'astype refuses what is no date',
    ['2023-02-29', '2024-13', '2024-1-1', '2024-01-01T24', 'soon', '2024-01-01x'].map((date) => [
      text(date),
      'datetime64[s]',
    ]),
    { ...cast, raises: true },
  );
  matchesNumpy(
    'astype spells dates',
    [
      [times('M', 'ms'), 'U30'],
      [times('M', 'D'), 'S12'],
    ],
    cast,
  );

  test('a time that does not fit is an error', () => {
    expect(() => nd.array('2300-01-01', 'datetime64[ns]')).toThrow(nd.OverflowError);
    expect(() => nd.array([2n ** 62n], 'timedelta64[W]').astype('timedelta64[as]')).toThrow(nd.OverflowError);
    expect(() => nd.array('2024-01-01', 'datetime64').astype('U4')).toThrow(/U4 is too short/);
  });

  const timeTypes = grid(
    ['datetime64', 'timedelta64'],
    ['', '[Y]', '[3M]', '[W]', '[D]', '[25s]', '[s]', '[10ms]'],
  ).map((parts) => parts.join(''));
  const textTypes = ['U2', 'U5', 'S2', 'S5'];
  const pairs = [timeTypes.slice(0, 8), [...timeTypes.slice(8)], textTypes].flatMap((types) => grid(types, types));
  matchesNumpy('promoteTypes of non-numeric dtypes', pairs, {
    python: 'lambda a, b: (lambda t: t.str[1:] if t.kind in "US" else t.name)(np.promote_types(a, b))',
  });
  matchesNumpy(
    'canCast of non-numeric dtypes',
    pairs.flatMap((pair) => ['safe', 'same_kind'].map((casting) => [...pair, casting])),
  );
});

describe('comparing', () => {
  const column = (source) => py(`np.array(${source})[:, None]`);
  const ordered = [
    [column(TEXTS), UNICODE],
    [UNICODE, 'ab'],
    [column('[b"a", b"\\xff"]'), BYTES],
    [py(`np.array(${COUNTS}).view("M8[D]")[:, None]`), times('M', 'h')],
    [times('M', 'M'), times('M', 'D')],
    [times('m', 'm'), times('m', '25s')],
    [1, times('m', 's')],
    [times('M', 'ms'), spelled(new Date(59), 'np.datetime64(59, "ms")')],
    [UNICODE, 1],
    [times('M', 's'), times('m', 's')],
    [times('m', 'Y'), times('m', 'D')],
  ];
  for (const name of ['equal', 'notEqual', 'less', 'lessEqual', 'greater', 'greaterEqual'])
    matchesNumpy(`${name} of strings and times`, ordered);

  const wider = py(`np.array(${RECORD_ROWS}, ${RECORD_TYPE.replace('i2', 'f8')})[:, None]`);
  matchesNumpy(
    'equal of records',
    [
      [RECORDS, RECORDS],
      [wider, RECORDS],
      [RECORDS, py('np.zeros(2, "i4, i4")')],
    ],
    { python: 'lambda a, b: a == b' },
  );
  matchesNumpy('less of records', [[RECORDS, RECORDS]], { raises: true });
  matchesNumpy(
    'arrayEqual of non-numeric dtypes',
    EACH_KIND.map((a) => [a, a]),
  );

  const timeTables = ['M8[D]', 'm8[s]'].map((type) =>
    py(`np.array([[3, -2**63, 2**63 - 1], [1 - 2**63, -2**63, 7], [3, -2**63, -2**63]]).view("${type}")`),
  );
  for (const name of ['max', 'min', 'nanmax', 'nanmin', 'argmax', 'argmin'])
    matchesNumpy(`${name} of times`, grid(timeTables, [{}, { axis: 0 }, { axis: 1, keepdims: true }]), {
      indices: name.startsWith('arg'),
    });
  matchesNumpy('max of no times', grid([py('np.zeros(0, "M8[D]")')], [{}, { initial: '2024-02-29' }]));

  test('bytes compare with the strings that they read as', () => {
    expect(BYTES.tensor().equal('ab').tolist()).toEqual([false, false, true, false, false]);
  });

  test('arithmetic on strings and records is a TypeError', () => {
    for (const a of [UNICODE, BYTES, RECORDS].map((kind) => kind.tensor())) {
      for (const attempt of [() => a.add(a), () => a.sum(), () => nd.sqrt(a), () => a.matmul(a)])
        expect(attempt).toThrow(TypeError);
    }
  });
});

describe('moving elements', () => {
  matchesNumpy('concatenate of non-numeric dtypes', [
    ...EACH_KIND.map((a) => [[a, a]]),
    [[UNICODE, py('["a longer one"]'), py('[b"b"]')]],
    [[times('M', 'D'), times('M', 'h')]],
    [[py('np.ones(1, "i2, U1")'), py('np.ones(2, "f4, U3")')]],
    [[times('M', 'D'), py('[1.5]')]],
  ]);
  matchesNumpy('Tensor indexes and reshapes non-numeric dtypes', EACH_KIND, {
    js: (a) => [a.get('::-1'), a.get([1, 0, 1]).reshape([3, 1]), nd.where([[true], [false]], a, a.get('::-1'))],
    python: 'lambda a: (a[::-1], a[[1, 0, 1]].reshape(3, 1), np.where([[True], [False]], a, a[::-1]))',
  });
  matchesNumpy(
    'Tensor sets strings and dates',
    [
      [UNICODE, 'longer than it fits'],
      [times('M', 's'), '2024-02-29'],
    ],
    {
      js: (a, value) => a.set('1:3', value),
      python: 'lambda a, value: a.__setitem__(slice(1, 3), value)',
      inPlace: true,
    },
  );
});

matchesNumpy(
  'hashCode of non-numeric dtypes',
  [...EACH_KIND, py(`np.array(${RECORD_ROWS} * 99, np.dtype(${RECORD_TYPE}, align=True))`, { layout: 'reversed' })],
  {
    js: (a) => String(nd.hashCode(a)),
    python: `lambda a: str(${fromFile(join(__dirname, '..', 'reduction', 'hash_reference.py'), 'hash_code')}(a))`,
  },
);
