const nd = require('ndwasm');
const { expectRefusal } = require('../support');
const { bytesOf, columnsOf, inPython } = require('./support');

const read = async (text, options) => columnsOf(await nd.loadTable(bytesOf(text), options));

const ROWS = [
  ['name', 'day', 'price', 'sold'],
  ['Anna Bell', '2024-01-15', '1234.5', 'true'],
  ['Zoë', '2024-02-03', '', 'false'],
  ['Bo', '', '-0.25', 'true'],
];
const EXPECTED = {
  'name: U9': ['Anna Bell', 'Zoë', 'Bo'],
  'day: datetime64[D]': ['2024-01-15', '2024-02-03', 'NaT'],
  'price: float64': [1234.5, NaN, -0.25],
  'sold: bool': [true, false, true],
};
const joined = (delimiter, cellOf = (cell) => cell) =>
  ROWS.map((row) => `${row.map(cellOf).join(delimiter)}\n`).join('');
const CLEAN = joined(',');
const withPrices = (text, first, last) => text.replace('1234.5', first).replace('-0.25', last);

test.each(
  Object.entries({
    'nothing unusual': CLEAN,
    semicolons: joined(';'),
    tabs: joined('\t'),
    bars: joined('|'),
    spaces: joined('   ', (cell) => (cell.includes(' ') ? `"${cell}"` : cell || 'NA')),
    'spaces round cells': joined(' , '),
    'quotes everywhere': joined(';', (cell) => `"${cell}"`),
    'a BOM and CRLF': `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`,
    'CR, but not at the end': CLEAN.trim().replaceAll('\n', '\r'),
    'empty rows': `\n${CLEAN.replace('Zoë', '\n  \n,,,\nZoë')},,,\n\n`,
    'a delimiter after each row': CLEAN.replaceAll('\n', ',\n'),
    'a delimiter after each row of data': CLEAN.replaceAll('e\n', 'e,\n'),
    'a title': `Sales in 2024\n${CLEAN}`,
    'a title with commas': `Sales, by name; draft\n\n${CLEAN}`,
    'a padded title': `Sales,,,\n,,,\n${CLEAN}`,
    'details of the export': `Report\nExported,2024-05-01\nRows,3\n${CLEAN}`,
    'padded details': `Report,,,\nBy,Bo,,\nRows,3,,\n,,,\n${CLEAN}`,
    comments: `# a, b, c, d\n#\n${CLEAN}`,
    'Excel’s line for the delimiter': `sep=;\n${joined(';')}`,
    'decimal commas': withPrices(joined(';'), '1234,5', '-0,25'),
    'quoted decimal commas': withPrices(CLEAN, '"1234,5"', '"-0,25"'),
    'commas between thousands': withPrices(CLEAN, '"1,234.5"', '(0.25)'),
    'points between thousands': withPrices(joined(';'), '1.234,5', '0,25-'),
    'spaces between thousands': withPrices(joined(';'), '1\u00a0234,5', '\u22120,25'),
    exponents: withPrices(CLEAN, '1.2345E+03', '-25e-2'),
    'bools in capitals': CLEAN.replaceAll('true', 'TRUE').replace('false', 'False'),
    ...Object.fromEntries(
      ['NA', 'n/a', 'NaN', 'NULL', 'None', '#N/A', '#DIV/0!', '-', '?'].map((gap) => [
        gap,
        joined(',', (cell) => cell || gap),
      ]),
    ),
    ...Object.fromEntries(
      [
        '15/01/2024|03/02/2024',
        '1/15/24|2/3/24',
        '15.01.2024|3.2.2024',
        '2024/1/15|2024/2/3',
        '15 Jan 2024|3 FEB 2024',
        '15-Jan-24|03-Feb-24',
        '"January 15th, 2024"|"Sat, Feb 3, 2024"',
      ].map((dates) => [
        dates,
        CLEAN.replace('2024-01-15', dates.split('|')[0]).replace('2024-02-03', dates.split('|')[1]),
      ]),
    ),
  }),
)('reads a table with %s', async (_, text) => expect(await read(text)).toEqual(EXPECTED));

test('reads what Python’s csv module writes', async () => {
  for (let seed = 0; seed < 60; seed++) {
    const [text, json] = inPython('random_csv', seed);
    const table = await nd.loadTable(bytesOf(text));
    expect([text, table.fieldNames, ...table.tolist().map(Object.values)]).toEqual([text, ...JSON.parse(json)]);
  }
});

const XY = { 'f0: float64': [1, 3], 'f1: float64': [2, 4] };
const NAMED = { 'x: float64': [1, 3], 'y: float64': [2, 4] };

test.each([
  ...['1,2\n3,4', '1 2\n3 4', '1, 2\n3, 4', 'My own data here\n1 2\n3 4', '# run\n1,2\n3,4'].map((text) => [
    text,
    {},
    XY,
  ]),
  ...['# x y\n1 2\n3 4', '# x,y\n1,2\n3,4', 'Title\nx y\n1 2\n3 4', 'Title,\nx,y\n1,2\n3,4'].map((text) => [
    text,
    {},
    NAMED,
  ]),
  ['1,5;2,5\n3,5;4', {}, { 'f0: float64': [1.5, 3.5], 'f1: float64': [2.5, 4] }],
  ['1,5 2,5\n3,5 4,5', {}, { 'f0: float64': [1.5, 3.5], 'f1: float64': [2.5, 4.5] }],
  ['1,a;b\n2,c;d', {}, { 'f0: float64': [1, 2], 'f1: U3': ['a;b', 'c;d'] }],
  ['a,1\nb,2', {}, { 'f0: U1': ['a', 'b'], 'f1: float64': [1, 2] }],
  ['a,b\nc,d', {}, { 'a: U1': ['c'], 'b: U1': ['d'] }],
  ['a,b', {}, { 'a: float64': [], 'b: float64': [] }],
  ['7', {}, { 'f0: float64': [7] }],
  ['x\n1,5\n2,25', {}, { 'x: float64': [1.5, 2.25] }],
  ['x\n1\n""\n3', {}, { 'x: float64': [1, NaN, 3] }],
  ['who\nAnna Bell\nBo Ray', {}, { 'who: U9': ['Anna Bell', 'Bo Ray'] }],
  ['who,age\nAl,3\nBo,old\nCy,5\nDi,6', {}, { 'who: U2': ['Al', 'Bo', 'Cy', 'Di'], 'age: U3': ['3', 'old', '5', '6'] }],
  [
    'a,,a,a_1,__proto__\n1,2,3,4,5',
    {},
    { 'a: float64': [1], 'f1: float64': [2], 'a_2: float64': [3], 'a_1: float64': [4], '__proto__: float64': [5] },
  ],
  ['land,2019,2020\nX,1,2\nY,3,4', {}, { 'land: U1': ['X', 'Y'], '2019: float64': [1, 3], '2020: float64': [2, 4] }],
  [',0,1\n0,5,6\n1,7,8', {}, { 'f0: float64': [0, 1], '0: float64': [5, 7], '1: float64': [6, 8] }],
  ['a;b\n1.234;0,5', {}, { 'a: float64': [1234], 'b: float64': [0.5] }],
  ['a,b\n1.234,2', {}, { 'a: float64': [1.234], 'b: float64': [2] }],
  ['a,b\n"1,234",0.5', {}, { 'a: float64': [1234], 'b: float64': [0.5] }],
  ['a,b\n01/02/2024,13/02/2024', {}, { 'a: datetime64[D]': ['2024-02-01'], 'b: datetime64[D]': ['2024-02-13'] }],
  ['a\tb\n1.234\t2.345', {}, { 'a: float64': [1.234], 'b: float64': [2.345] }],
  ['a,b\n"1,2",1.5', { decimal: '.' }, { 'a: U3': ['1,2'], 'b: float64': [1.5] }],
  ['a,b\n"1,2",1.5', { dtype: 'float64' }, { 'a: float64': [1.2], 'b: float64': [1.5] }],
  ['a\n24-01-15\n24/2/7', { yearfirst: true }, { 'a: datetime64[D]': ['2024-01-15', '2024-02-07'] }],
  [
    'a,b\n24.01.15,13/02/2024',
    { yearfirst: true },
    { 'a: datetime64[D]': ['2024-01-15'], 'b: datetime64[D]': ['2024-02-13'] },
  ],
  ['a\n24-01-15', { dayfirst: true }, { 'a: datetime64[D]': ['2015-01-24'] }],
  ['a\n24-01-15', { yearfirst: false }, { 'a: datetime64[D]': ['2015-01-24'] }],
  ['a\n24-01-15\n99-12-31', {}, { 'a: datetime64[D]': ['2024-01-15', '1999-12-31'] }],
  ['a\n24/01/15\n24/01/99', {}, { 'a: datetime64[D]': ['2015-01-24', '1999-01-24'] }],
  ['a\n15.01.24', {}, { 'a: datetime64[D]': ['2024-01-15'] }],
  [
    'a\n9999-12-31 23:59:59.9999999',
    { dtype: 'datetime64[us]' },
    { 'a: datetime64[us]': ['9999-12-31T23:59:59.999999'] },
  ],
  ['x,y\n-999.0,a\n1,-999', { missingValues: [-999] }, { 'x: float64': [NaN, 1], 'y: U4': ['a', ''] }],
  ['a;b\n1.234;2', { decimal: ',' }, { 'a: float64': [1234], 'b: float64': [2] }],
  ['a\n01/02/2024', { dayfirst: false }, { 'a: datetime64[D]': ['2024-01-02'] }],
  ['x,y\nm,s\n1,2\n3,4', { skiprows: [1] }, NAMED],
  ['a,b\nx,y\n1,2\n3,4\nTotal,6', { skiprows: 1, skipFooter: 1 }, NAMED],
  ['x,y\n1,2 ; c\n3,4\n5,6', { comments: ';', maxRows: 2 }, NAMED],
  ['1:2\n3:4', { delimiter: ':', names: ['x', 'y'] }, NAMED],
  ['y,z,x\n2,0,1\n4,0,3', { usecols: ['x', 0] }, NAMED],
  ['1,2\n3,4', { header: true }, { '1: float64': [3], '2: float64': [4] }],
  ['a\nb', { header: false }, { 'f0: U1': ['a', 'b'] }],
  ['x,y\n1\n3,4', { padRows: true }, { 'x: float64': [1, 3], 'y: float64': [NaN, 4] }],
  ['x,y\n007,12.0', { dtype: { x: 'int8', 1: 'int32' } }, { 'x: int8': [7], 'y: int32': [12] }],
  ['x,y\n1.50,2', { dtype: 'str' }, { 'x: U4': ['1.50'], 'y: U1': ['2'] }],
  ['x,y\n-999,a\n1,-999', { missingValues: '-999' }, { 'x: float64': [NaN, 1], 'y: U4': ['a', ''] }],
  ['x\ty\n"Big" Joe\t1', { quotechar: null }, { 'x: U9': ['"Big" Joe'], 'y: float64': [1] }],
])('reads %j with %j', async (text, options, expected) => expect(await read(text, options)).toEqual(expected));

test.each([
  [['9007199254740993', '-1'], 'int64', [9007199254740993n, -1n]],
  [['9007199254740992', '1'], 'float64', [2 ** 53, 1]],
  [['inf', '-Infinity'], 'float64', [Infinity, -Infinity]],
  [['true', ''], 'float64', [1, NaN]],
  [['', 'NA'], 'float64', [NaN, NaN]],
  [['2024-01', 'Feb 2024'], 'datetime64[M]', ['2024-01', '2024-02']],
  [['2024-02-29', '2024-03-01 9:05'], 'datetime64[s]', ['2024-02-29T00:00:00', '2024-03-01T09:05:00']],
  [['1/31/2024 12:30 AM', '1/31/2024 1:30:05 pm'], 'datetime64[s]', ['2024-01-31T00:30:00', '2024-01-31T13:30:05']],
  [
    ['2024-01-01T00:00:00.5Z', '2024-01-01 00:00:00 +0130'],
    'datetime64[ms]',
    ['2024-01-01T00:00:00.500', '2023-12-31T22:30:00.000'],
  ],
  [['01/01/2024', '02/02/68'], 'datetime64[D]', ['2024-01-01', '2068-02-02']],
  ...[
    ['007', '12'],
    ['9007199254740993', ''],
    ['18446744073709551616', '1'],
    ['NA', 'DE'],
    ['2023-02-29', '2023-03-01'],
    ['1.2.10', '1.3.11'],
    ['192.168.100.200', '192.168.100.201'],
    ['555 123 456', '555 123 457'],
    ['15.01.24', '32.01.24'],
    ['1.5', '2,5'],
    ['12 kg', '5%'],
  ].map((cells) => [cells, `U${Math.max(...cells.map((cell) => cell.length))}`, cells]),
])('makes the cells %j %s', async (cells, dtype, values) => {
  const columns = await read(`n;x\n1;${cells[0]}\n2;${cells[1]}`);
  expect(columns).toEqual({ 'n: float64': [1, 2], [`x: ${dtype}`]: values });
});

test('judges a column by all of a long file', async () => {
  const table = await nd.loadTable(bytesOf(`day;x\n${'01/02/2024;1.234\n'.repeat(70_000)}13/02/2024;0,5`));
  expect(columnsOf(table.get([0, 69_999, 70_000]))).toEqual({
    'day: datetime64[D]': ['2024-02-01', '2024-02-01', '2024-02-13'],
    'x: float64': [1234, 1234, 0.5],
  });
});

test.each([
  [
    'a,b\n1,01/01/2024\n2,01/02/2024',
    {},
    /line 3, column 2 \('b'\): '01\/02\/2024' could start with the day .* set dayfirst/,
  ],
  ['a;b\n1;1.234', {}, /line 2, column 2 \('b'\): '1.234' could have a decimal mark .* set decimal/],
  ['a\tb\n1\t1,234', {}, /'1,234' could have a decimal mark/],
  ['a,b\n1,"1,234"', {}, /'1,234' could have a decimal mark/],
  ['a\tb\n31.01.2024\t1.234', {}, /'1.234' could have a decimal mark/],
  ['a,b\n"1,2",1.5\n"3,4",2.5', {}, /'b' seems to have decimal points, but 'a' decimal commas: set decimal/],
  ['a\n24-01-15\n24-01-16\n24-02-17', {}, /line 2, .* could end with the year or start with it: .*yearfirst/],
  ['a\n24/01/15 9:05\n24/02/17 9:05', {}, /yearfirst/],
  ['d,b\n9999-12-31 23:59:59.9999999,1\n2024-01-01 23:00:00.1234567,2', {}, /line 2, .*set dtype .*datetime64\[us\]/],
  ['a,b;c\nd,e;f', {}, /separated by ';' or by ',': set delimiter/],
  ['x,y\nm,s\n1,2\n3,4', {}, /line 2 looks like a second header .* skiprows/],
  ['x,y\n,kg\n1,2\n3,4', {}, /line 2 looks like a second header or a row of units/],
  ['x,y\na,1\nb,2\nTotal,3', {}, /line 4 looks like a row of totals: set skipFooter/],
  ['x,y\n1,2\n3\n4,5', {}, /cells on line 3 is 1, but the table has 2 columns: set padRows/],
  ['x,y\n1,2\n3,4,5\n6,7', {}, /cells on line 3 is 3/],
  ['x,y\n1,2,5\n3,4,5', {}, /cells on line 2 is 3/],
  ['1,2\n3,4,5\n6,7,8', {}, /cells on line 1 is 2/],
  ['1,2\n\n3,4,5\n6,7,8', {}, /cells on line 1 is 2/],
  ['a\nb\nc,d', { delimiter: ',' }, /cells on line 3 is 2/],
  ['x,y\n1,2\n3,"4\n5,6', {}, /line 3, column 2: a quote is never closed/],
  ['x,y\n1,2\n3,"4\n5,"6"', {}, /line 3, column 2: text follows the closing quote.*quotechar/],
  ['x,y\n1,"a\nb"\nabout 2,c', { dtype: { x: 'float32' } }, /line 4, column 1: cannot read 'about 2' as float32/],
  ['x,y\n1,\n2,3', { dtype: 'int32' }, /line 2, column 2: cannot read '' as int32/],
  ['x,y\n1,2', { usecols: 'z' }, /usecols has 'z', which is none of the columns 'x, y'/],
  ['x,y\n1,2', { dtype: { z: 'int8' } }, /dtype has 'z'/],
])('refuses %j with %j', (text, options, pattern) =>
  expectRefusal(() => nd.loadTable(bytesOf(text), options), nd.ValueError, pattern),
);

test.each([
  ['an empty file', () => '', nd.FormatError, /no rows/],
  ['UTF-16 without a BOM', () => Buffer.from('a,b\n1,2', 'utf16le'), nd.FormatError, /NUL characters.*set encoding/],
  ...[
    '[{"a":1,"b":2},\n{"a":3,"b":4}]',
    '{"a":1,"b":2}\n{"a":3,"b":4}',
    '[\n 1,\n 2\n]',
    '[[1,2],\n[3,4]]',
    '[1,2,3]',
  ].map((text) => [`the JSON ${JSON.stringify(text)}`, () => text, nd.FormatError, /JSON/]),
  ['a web page', () => '<!doctype html>', nd.FormatError, /HTML/],
  ['too many columns', () => '1,'.repeat(2 ** 16).concat(1), nd.ValueError, /limit of 65536/],
  ['more columns than any reader takes', () => '1,'.repeat(2 ** 20).concat(1), nd.ValueError, /limit of 1048576/],
  [
    'one huge cell among many',
    () => `x\n${'a\n'.repeat(10_000)}${'b'.repeat(10_000)}`,
    nd.MemoryError,
    /line 10002, column 1: .*set dtype/,
  ],
])('refuses %s', (_, text, Class, pattern) => expectRefusal(() => nd.loadTable(bytesOf(text())), Class, pattern));

test('names the wrong item of a list in an option', () =>
  expectRefusal(() => nd.loadTable(bytesOf('1'), { missingValues: ['a', true] }), TypeError, /got a list with /));
