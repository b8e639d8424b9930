// Which lines of a file are titles, names and data.
const nd = require('ndwasm');
const { expectRefusal } = require('../support');
const { bytesOf } = require('./support');

/** A test for each `[text, names, first row, options]`, where bars separate the names and the cells. */
function startsWith(cases) {
  test.each(cases.map(([text, names, row, options = {}]) => [text, options, names, row]))(
    '%j with %j',
    async (text, options, names, row) => {
      const table = await nd.loadTable(bytesOf(text), options);
      const first = table.fieldNames.map((name) => table.field(name).tolist()[0]);
      expect([table.fieldNames.join('|'), first.join('|')]).toEqual([names, row]);
    },
  );
}

describe('numbers as names', () =>
  startsWith([
    ['sample,400,410,420\nA,0.1,0.2,0.3\nB,0.2,0.3,0.4\n', 'sample|400|410|420', 'A|0.1|0.2|0.3'],
    ['sample,400.5,410.5,420.5\nA,1,2,3\nB,2,3,4', 'sample|400.5|410.5|420.5', 'A|1|2|3'],
    ['gene,0,6,12,24\nTP53,1.25,2.5,0.75,1.5\nMYC,0.5,1.1,2.2,3.3', 'gene|0|6|12|24', 'TP53|1.25|2.5|0.75|1.5'],
    ['2019,2020,2021\n1.5,1.6,3\n1.9,2.1,4', '2019|2020|2021', '1.5|1.6|3'],
    ['4000;3000\n0,5;0,25\n0,1;0,2', '4000|3000', '0.5|0.25'],
    ['0,1,2\n0.5,0.9,0.3\n0.1,0.2,0.8', '0|1|2', '0.5|0.9|0.3'],
    ['label,0,1,2\n5,0,0,9\n7,0,3,0', 'label|0|1|2', '5|0|0|9'],
    [',400,410\nA,10,20\nB,30,40', 'f0|400|410', 'A|10|20'],
    ['Report,,\n,,\nsample,400,410\nA,0.1,0.2\nB,0.2,0.3', 'sample|400|410', 'A|0.1|0.2'],
    ['Run,7\nsample,400,410\nA,0.1,0.2\nB,0.2,0.3', 'sample|400|410', 'A|0.1|0.2'],
    ['id,2020\n1,5\n2,6', 'id|2020', '1|5'],
  ]));

describe('a first row of data', () =>
  startsWith([
    ['0,0,0\n0.1,0.2,0.3\n0.2,0.4,0.6', 'f0|f1|f2', '0|0|0'],
    ['0,1\n0.1,0.995\n0.2,0.98', 'f0|f1', '0|1'],
    ['0,10,20\n0.01,10.1,19.9\n0.03,10.3,19.7', 'f0|f1|f2', '0|10|20'],
    ['0,1,2\n3,4,5\n6,7,8', 'f0|f1|f2', '0|1|2'],
    ['1,20,30\n2,20.5,3.5\n3,1.5,7.5', 'f0|f1|f2', '1|20|30'],
    ['Al,25,70,180\nBo,30,82.5,175.5\nCy,41,66.1,160.2', 'f0|f1|f2|f3', 'Al|25|70|180'],
    ['true,100,200\nfalse,0.5,1.5', 'f0|f1|f2', 'true|100|200'],
    ['Al,1990,2010\nBo,1985,2003', 'f0|f1|f2', 'Al|1990|2010'],
    ['<0.1,1,2\n0.5,4,5\n0.7,7,8\n', 'f0|f1|f2', '<0.1|1|2'],
    ['5%,12 kg\n6%,13 kg', 'f0|f1', '5%|12 kg'],
    [
      '18.0   8   307.0\t"chevrolet malibu"\n15.0   8   350.0\t"buick skylark 320"\n',
      'f0|f1|f2|f3',
      '18|8|307|chevrolet malibu',
    ],
    ['5 kg\t3\n6 kg\t4', 'f0|f1', '5 kg|3'],
    ['foo,bar\nbaz,qux', 'x|y', 'foo|bar', { names: ['x', 'y'] }],
    ['X,Y\nbaz,qux', 'x|y', 'baz|qux', { names: ['x', 'y'] }],
    ['a,b\n1,2', 'x|y', '1|2', { names: ['x', 'y'] }],
    ['# x y\n1 2\n3 4', 'x|y', '1|2', { header: true }],
  ]));

describe('spaces in names and cells', () =>
  startsWith([
    ['Time (s)  Volt (V)\n0.0  1.2\n0.1  1.3\n', 'Time (s)|Volt (V)', '0|1.2', { header: true }],
    ['Time (s) Volt [V]\n0.0 1.2\n0.1 1.3\n', 'Time (s)|Volt [V]', '0|1.2'],
    ['Run 1\nWall time  Volt\n0.0  1.2\n0.1  1.3\n', 'Wall time|Volt', '0|1.2'],
    ['Full name\nJohn Smith\nJane Doe\nBob Ray\n', 'Full name', 'John Smith'],
    ['name\nSmith, John\nDoe, Jane', 'name', 'Smith, John'],
    ['Address\n12 Main St\n34 Oak Ave', 'Address', '12 Main St'],
    ['Model name\nPixel 7\nPixel 8', 'Model name', 'Pixel 7', { delimiter: '\n' }],
    ['name  city\nAl    Oslo', 'name|city', 'Al|Oslo'],
    ['name, city\nAl, Oslo', 'name|city', 'Al|Oslo'],
    ['[s],[V]\n1,2', '[s]|[V]', '1|2'],
  ]));

describe('a title above few columns', () =>
  startsWith([
    ['My data\nvalue\n1\n2\n3', 'value', '1'],
    ['Sales, 2024\nvalue\n1\n2\n3', 'value', '1'],
    ['Sales, 2024\nname,n\nx,1\ny,2\nz,3\n', 'name|n', 'x|1'],
    ['Sales, by name\nDraft\nname,n\nx,1\ny,2', 'name|n', 'x|1'],
    ['Year,2024\n\nname,n\nx,1\ny,2', 'name|n', 'x|1'],
    ['People, 2024\nname,city\nAl,Oslo\nBo,Rome', 'name|city', 'Al|Oslo'],
    ['People\nname,city\nAl,Oslo\nBo,Rome', 'name|city', 'Al|Oslo'],
    ['Body mass\n<0.1\n1\n2', 'Body mass', '<0.1'],
  ]));

test.each([
  ['0,1\n0.5,0.9\n0.1,0.2', {}, /line 1 could be a header or a row of data \('0, 1'\): set header to true or false/],
  ['1,2,3\n1.1,2.1,3.2\n0.9,1.9,3.1', {}, /set header/],
  ['ND,1,2\n0.5,4,5\n0.7,7,8', {}, /set header/],
  ['<0.1,<0.2\n0.5,4\n0.7,7', {}, /set header/],
  ['Wall time Peak volt\n0.0 1.2\n0.1 1.3', { header: true }, /line 1 has 4 cells, .* 2 columns: set skiprows to 1/],
  ['x,y\n1,2,3\n', {}, /cells on line 2 is 3, but the table has 2 columns/],
  ['x;y\na;b;c\n', {}, /cells on line 2 is 3/],
  ['x y\n1 2 3\n', {}, /cells on line 2 is 3/],
  ['Report\nvalue\n1\n2\n3', {}, /line 2 looks like a second header.*set skiprows to 1/],
  ['Body mass\n(kg)\n1\n2\n3', {}, /line 2 looks like a second header/],
  ['My data\nname n\nx 1\ny 2', {}, /line 2 looks like a second header/],
  ['Details,Values\nname,n\nx,1\ny,2', {}, /line 2 looks like a second header/],
  ['1,2\n3,4\n\nx,y\n5,6\n7,8\n9,0', {}, /line 4 looks like a second header/],
  ['New York  5\nOslo  6\nRome  7', {}, /line \d/],
  ['city  n\nNew York  5\nOslo  6\nRome  7', {}, /line 2/],
  ['Year,2024\nname,n\nx,1\ny,2\nz,3', {}, /set skiprows to 1/],
])('refuses %j with %j', (text, options, pattern) =>
  expectRefusal(() => nd.loadTable(bytesOf(text), options), nd.ValueError, pattern),
);
