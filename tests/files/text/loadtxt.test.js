const nd = require('ndwasm');
const { serve } = require('../../support/server');
const { cutAfter, inTurn } = require('../routes');
const { expectRefusal, inChunks, npyOf, temporaryFolder } = require('../support');
const { bytesOf, inPython, readsLikeNumpy } = require('./support');

const place = temporaryFolder();
const CSV = { delimiter: ',' };
const QUOTED = { delimiter: ',', quotechar: '"', dtype: 'str' };
const each = (texts, options) => texts.map((text) => [text, options]);

describe('gives what NumPy gives for', () => {
  readsLikeNumpy('loadtxt', [
    ...each(['1 2\n3 4\n', '1\r2\r\n3\n\n', '7', '', '# none', ' 1\t 2 # note\n\n#\n3 4#', '1 2\n3', '1 x', '1_0']),
    ...each([
      '1\u00a02\u30003\x1c4\f5\x856\u20037',
      '+1 -.5 5. 1E3 -0 inf -Infinity NaN 1e999 1e-999',
      '0x1',
      '-',
      '.',
      '-.',
      '1.2.3',
      '1-',
      '1e',
      'nan(1)',
    ]),
    ...each(['1, 2 ,\u00a03\u2003', '1,2\n  \n3,4', '1,,2', '1,2,', '1,2\n  # x'], CSV),
    ['1  2', { delimiter: ' ' }],
    ['1→2', { delimiter: '→' }],
    ['1#2', { delimiter: '#' }],
    ['1#2', { delimiter: '#', comments: null }],
    ['1 2 // a\n3 4 % b', { comments: ['//', '%'] }],
    ...each(['"a""b"c"d, "e" ,""', '"a\r\nb,#",c#d', '"never closed\n', '""\n1'], QUOTED),
    ['"a b" c\n"1" "2"', { quotechar: '"', dtype: 'U2' }],
    ['"a\nb"\n1', { ...QUOTED, skiprows: 1 }],
    ...[
      'bool',
      'int8',
      'uint8',
      'int16',
      'uint32',
      'int64',
      'uint64',
      'float16',
      'float32',
      'complex64',
      'S2',
      'U1',
      'S',
      'm8[s]',
    ].map((dtype) => ['0 +1 127', { dtype }]),
    ...each(['128', '-129', '1.0', 'True'], { dtype: 'int8' }),
    ...each(['-9223372036854775808 9223372036854775807', '9223372036854775808'], { dtype: 'int64' }),
    ...each(['18446744073709551615', '18446744073709551616', '-1'], { dtype: 'uint64' }),
    ...each(['1 2j 1-2j (1+2j) (1+-2j) nan+infj', '1+j', '(1'], { dtype: 'complex128' }),
    ...each(['é 😀x', '', ' '], { dtype: 'str' }),
    ...each(['é', 'λ'], { dtype: 'S1' }),
    ...each(['2020-01-01,2020-01-01T05,NaT,', '2020-02-30'], { ...CSV, dtype: 'datetime64' }),
    ['2020-01-01 10:00,', { ...CSV, dtype: 'datetime64[D]' }],
    ['5,NaT,', { ...CSV, dtype: 'm8[s]' }],
    ...[1, [2, 0], [-1], [3], [0, 0]].map((usecols) => ['1 2 3\n4 5 6 7', { usecols }]),
    ['', { usecols: [0, 1] }],
    ...[0, 1, 2].flatMap((ndmin) => each(['', '1', '1 2', '1\n2'], { ndmin })),
    ['1 2\n3 4\n5 6', { unpack: true }],
    ...[0, 1, 2, 9].map((maxRows) => ['#a\n\n1\n#b\n2\n3', { skiprows: 1, maxRows }]),
    ['1\nfaulty', { maxRows: 1 }],
    ['1', { skiprows: 5 }],
    ...[{}, { unpack: true }, { ndmin: 2 }, { usecols: [1, 0] }, { usecols: [0] }].map((more) => [
      '1 2\n3 4',
      { dtype: 'i4,f4', ...more },
    ]),
    ['1 2 3', { dtype: 'i4,f4' }],
    ['M 21 72\nF 35 58', { dtype: { names: ['sex', 'age', 'weight'], formats: ['S1', 'i4', 'f4'] } }],
    [
      'a 1 2\nb 3 4',
      {
        dtype: [
          ['id', 'U1'],
          ['xy', 'f8', [2]],
        ],
        unpack: true,
      },
    ],
    ['1 ab\n3 c', { converters: { '-1': (text) => text.length } }, 'converters={-1: len}'],
    ['x ab\ny c', { usecols: [1], converters: { 1: (text) => text.length }, dtype: 'int8' }, 'converters={1: len}'],
    ['ff 10', { converters: (text) => parseInt(text, 16) }, 'converters=lambda s: int(s, 16)'],
    ['1 2', { converters: { 5: Number } }, 'converters={5: float}'],
  ]);
});

test('rounds every float as NumPy does', async () => {
  const bytes = bytesOf(inPython('hard_floats'));
  expect(inPython('difference', 'loadtxt', bytes, '{}', '', [nd.serializeNpy(await nd.loadtxt(bytes))])).toBe('');
});

test.each([
  ['1,2\n3,4', {}],
  ['# a b\n1; 2\n3; 4', {}],
  ['x,y\n1, 2\n3, 4', { skiprows: 1 }],
  ['Anna Bell\t1\t2\nBo\t3\t4', { usecols: [1, 2] }],
  ['\ufeff1 2\n3 4', {}],
])('finds the delimiter of %j', async (text, options) => {
  expect((await nd.loadtxt(bytesOf(text), options)).tolist()).toEqual([
    [1, 2],
    [3, 4],
  ]);
});

describe('a file of many pieces', () => {
  // Rows of 15 bytes, so that the ends of pieces fall inside quotes, characters and line ends.
  const ROWS = 300_000;
  const bytes = bytesOf(Array.from({ length: ROWS }, (_, i) => `${String(i).padStart(6)},"é\n,"\r\n`).join(''));
  const options = { delimiter: ',', quotechar: '"', dtype: 'i4,U3', unpack: true };
  const expectAll = ([numbers, texts]) =>
    expect([nd.arrayEqual(numbers, nd.arange(ROWS)), texts.equal('é\n,').all().item()]).toEqual([true, true]);

  test('comes from a path, with progress', async () => {
    const reports = [];
    expectAll(await nd.loadtxt(place('long.csv', bytes), { ...options, onProgress: (report) => reports.push(report) }));
    expect(reports.at(-1)).toEqual({ loaded: bytes.length, total: bytes.length });
  });

  test('comes from a stream', async () => expectAll(await nd.loadtxt(inChunks(bytes, 70_001), options)));

  test('comes from a URL whose download must start again', async () => {
    const whole = (_, response) => response.end(bytes);
    const server = await serve({ '/a.csv': inTurn(cutAfter(1_500_000, whole), whole) });
    expectAll(await nd.loadtxt(`${server.url}/a.csv`, options).finally(server.close));
  });

  test('has its lines counted', () =>
    expectRefusal(
      () => nd.loadtxt(new Blob([bytes, 'x,y']), options),
      nd.ValueError,
      /line 600001, column 1: cannot read 'x' as int32/,
    ));

  test('stops when it is aborted', async () => {
    const controller = new AbortController();
    const onProgress = ({ loaded }) => loaded > 2e6 && controller.abort(new RangeError('enough'));
    await expectRefusal(
      () => nd.loadtxt(bytes, { ...options, signal: controller.signal, onProgress }),
      RangeError,
      /enough/,
    );
  });
});

test.each(['utf-8', 'utf-16le'])('keeps every character of %s, wherever a piece ends', async (encoding) => {
  const line = `é€😀\ufeff`.repeat(200_000);
  expect((await nd.loadtxt(Buffer.from(line, encoding), { dtype: 'str', encoding })).item() === line).toBe(true);
});

test('reads the encoding that it is told', async () => {
  const read = async (bytes, encoding) => (await nd.loadtxt(bytes, { dtype: 'str', encoding })).item();
  expect(await read(Buffer.from('café', 'latin1'), 'latin1')).toBe('café');
  expect(await read(Buffer.from('\ufeffcafé', 'utf16le'), 'utf-16')).toBe('café');
});

async function* endless(character) {
  for (const chunk = bytesOf(character.repeat(2 ** 20)); ;) yield chunk;
}

test.each([
  [
    'a bad cell',
    () => bytesOf('1 2\n\n3 4\x1bx'),
    {},
    nd.ValueError,
    /^ValueError: loadtxt: line 3, column 2: cannot read '4\\x1bx' as float64$/,
  ],
  ['a header', () => bytesOf('x,y\n1,2'), {}, nd.ValueError, /line 1, column 1: cannot read 'x'.*skiprows.*loadTable/],
  ['commas, if told to split at spaces', () => bytesOf('1,2'), { delimiter: null }, nd.ValueError, /cannot read '1,2'/],
  [
    'decimal commas',
    () => bytesOf('1,5;2,5\n3,5;4,5'),
    {},
    nd.ValueError,
    /'1,5' as float64; loadTable reads decimal commas/,
  ],
  ['fractions as integers', () => bytesOf('1.0 2.5'), { dtype: 'int' }, nd.ValueError, /'1.0' as int\d+; set dtype/],
  ['a column of text', () => bytesOf('a 1\nb 2'), {}, nd.ValueError, /'a' as float64; for a table with text/],
  ['quotes', () => bytesOf('"1","2"'), {}, nd.ValueError, /set quotechar/],
  ['an empty cell', () => bytesOf('1,2,'), {}, nd.ValueError, /column 3: .*genfromtxt and loadTable allow/],
  ['a short row', () => bytesOf('1 2\n3'), {}, nd.ValueError, /columns on line 2 is 1, but the first row has 2/],
  [
    'a converter’s failure',
    () => bytesOf('1\nx'),
    { converters: BigInt },
    nd.ValueError,
    /line 2, column 1: the converter cannot read 'x'/,
  ],
  ['invalid bytes', () => Buffer.from('1 \xe9', 'latin1'), {}, nd.FormatError, /not valid utf-8: set encoding/],
  ['an unknown encoding', () => bytesOf('1'), { encoding: 'morse' }, nd.ValueError, /encoding must be a label/],
  ['a .npy', () => npyOf('np.zeros(3)'), {}, nd.FormatError, /use load or open/],
  ['a line without end', () => endless('1'), {}, nd.ValueError, /line 1 is longer than the limit of 64 MiB/],
  [
    'too many columns',
    () => bytesOf('1 '.repeat(2 ** 20 + 1)),
    {},
    nd.ValueError,
    /more columns than the limit of 1048576/,
  ],
  ['an unknown option', () => bytesOf('1'), { skip_rows: 1 }, TypeError, /unknown option "skip_rows"/],
  [
    'a negative count',
    () => bytesOf('1'),
    { skiprows: -1 },
    nd.ValueError,
    /skiprows must be an integer from 0, got -1/,
  ],
  ['an empty comment mark', () => bytesOf('1'), { comments: '' }, TypeError, /comments must be/],
])('refuses %s', (_, source, options, Class, pattern) =>
  expectRefusal(() => nd.loadtxt(source(), options), Class, pattern),
);
