const nd = require('ndwasm');
const { matchesNumpy, py, sample, samples, grid, spelled, floats, LAYOUTS } = require('../../oracle');

const INTEGERS = ['int8', 'uint8', 'int16', 'uint16', 'int32', 'uint32', 'int64', 'uint64'];
const INEXACT = ['float16', 'float32', 'float64', 'complex64', 'complex128'];
const NUMPYS = ['bool', ...INTEGERS, ...INEXACT];
const cast = { python: 'lambda a, dtype: a.astype(dtype)', widen: false };
const text = (content, layout) => py(`np.array(${JSON.stringify(content)})`, { layout });

describe('numbers to strings', () => {
  const of = (values, length) => samples({ dtypes: NUMPYS, shapes: [[length]], values });
  matchesNumpy(
    'astype spells numbers',
    grid([...of('mixed', 200), ...of('wide', 500), ...of('special', 700)], ['U']),
    cast,
  );
  matchesNumpy(
    'astype spells floats where the fewest digits are hard to find',
    [
      'np.arange(2**15, dtype="u2").view("f2")',
      'np.ldexp(np.float32(1), np.arange(-149, 128, dtype="i4"))',
      'np.ldexp(1.0, np.arange(-1074, 1024, dtype="i4"))',
      ...['f4', 'f8'].map(
        (type) =>
          `np.nextafter(10.0 ** np.arange(-30, 31).astype("${type}"), np.array([[0], [np.inf]], "${type}")).astype("${type}")`,
      ),
      'np.array([float(f"1e{n}") for n in range(-323, 309)] + [5e-324, 9007199254740993.0, 2.0**-25, 0.1 + 0.2, 1 / 3])',
      'np.arange(1, 3000) / 1000',
      '(np.arange(2**22, 2**22 + 64) / 8).astype("f4")',
    ].map((source) => [py(source), 'S']),
    cast,
  );
  matchesNumpy(
    'astype cuts or pads the text to a length',
    [
      ...grid(samples({ dtypes: ['int32', 'float64'], shapes: [[3, 4]], layouts: LAYOUTS }), ['U3', 'S40']),
      ...grid(
        [sample('int8', []), sample('float32', [0, 2]), text(['abc']), py('[b"ab"]')],
        ['U', 'S', 'str', 'bytes'],
      ),
      ...grid(
        ['M8[Y]', 'M8[m]', 'M8[as]', 'm8[D]', 'm8[25s]'].map((type) => py(`np.array([7, -7, -2**63]).view("${type}")`)),
        ['U'],
      ),
    ],
    cast,
  );
  matchesNumpy(
    "array gives JavaScript's numbers just the room that they need",
    grid([[1, 22], [1.5, -3], [true], [2n ** 60n], 7, -0.25, floats(-0)], ['U', 'U2']),
  );
  matchesNumpy('ones of strings', grid([2], ['U', 'U3', 'S']));
  matchesNumpy('full of strings', grid([2], [12, 'abc'], ['U', 'U3']));
  matchesNumpy('add into strings', [[py('[1.5, 2]'), 1, { out: text(['abc', 'abc']) }]]);

  test('a narrow float that NumPy lacks is spelled as a float32', () => {
    expect(nd.array([1.25, 448], 'float8_e4m3fn').astype('U').tolist()).toEqual(['1.25', '448.0']);
    expect(nd.array([0.1], 'bfloat16').astype('U').tolist()).toEqual(['0.100097656']);
  });
});

describe('strings to numbers', () => {
  const spelledBy = (dtype, values) => py(`draw("${dtype}", [300], "${values}", 0).astype("U")`);
  matchesNumpy(
    'astype reads back what NumPy spells',
    grid([...INTEGERS, ...INEXACT], ['wide', 'special']).map(([dtype, values]) => [spelledBy(dtype, values), dtype]),
    cast,
  );
  const FORMS = [
    ...[
      '',
      ' ',
      '0',
      '-0',
      '+7',
      ' 12\t\n',
      '007',
      '1_000',
      '1__0',
      '_1',
      '1_',
      '1 2',
      '--1',
      '0x10',
      'False',
      '温',
      '1\u00002',
    ],
    ...['127', '128', '-129', '-1', '18446744073709551615', '18446744073709551616', '9'.repeat(60)],
    ...['1.', '.5', '.', '1e3', '1E-3', '1e', '1_0.2_5', '1_.5', '1,5', '1e999', '1e-999', '16777217.0000000001'],
    ...['nan', '-NaN', 'nan(1)', 'inf', '-Infinity', 'infinit'],
    ...[
      'j',
      '-j',
      '2J',
      '1+j',
      '1e+j',
      '1-2.5j',
      '(1+2j)',
      ' ( 1-nanj ) ',
      '(1',
      '((1))',
      '1++2j',
      '1+2',
      '1 + 2j',
      '1+-2j',
      '2j+1',
      '()',
    ],
  ];
  matchesNumpy(
    "astype reads Python's forms of numbers",
    grid(
      FORMS.map((form) => text([form])),
      ['bool', 'int8', 'uint64', 'float32', 'complex128'],
    ),
    cast,
  );
  matchesNumpy(
    'astype reads strings in every layout, bytes and durations',
    [
      ...LAYOUTS.map((layout) => [
        text(
          [
            ['1', '-2', '30'],
            ['4', '55', '6'],
          ],
          layout,
        ),
        'int16',
      ]),
      ...grid([py('[b"1", b" 25"]'), py('np.zeros((0, 2), "U3")'), text('3')], ['int32', 'float16', 'complex64']),
      ...grid([text(['5', 'NaT', '', ' -3']), text(['5 seconds'])], ['m8[s]']),
      [py('np.array([7, -2**63]).view("M8[s]")'), 'm8[ms]'],
      [py('np.array([7, -2**63]).view("m8[D]")'), 'M8'],
    ],
    cast,
  );
  matchesNumpy('array of strings as numbers', [
    [spelled(['1.5', '2'], '["1.5", "2"]'), 'f4'],
    ['12', 'u1'],
  ]);

  test('an error quotes the first bad string, and changes nothing', () => {
    const target = nd.zeros(3, 'int32');
    expect(() => target.set(':', ['1', 'two\n', 'x'])).toThrow("cannot read 'two' as int32");
    expect(() => target.set(':', ['1', '2', '3000000000'])).toThrow("'3000000000' is out of bounds for int32");
    expect(target.tolist()).toEqual([0, 0, 0]);
  });
});

matchesNumpy(
  'canCast between strings and other dtypes',
  grid(
    ['bool', 'int8', 'uint16', 'int64', 'float32', 'complex64', 'm8[s]', 'M8[D]', 'S4'],
    ['U', 'U4', 'U5', 'S21', 'U32'],
    ['safe', 'same_kind', 'unsafe'],
  ).flatMap(([other, string, casting]) => [
    [other, string, casting],
    ...(string === 'U4' ? [[string, other, casting]] : []),
  ]),
);
