const nd = require('ndwasm');
const { expectRefusal } = require('../support');
const { bytesOf, readsLikeNumpy } = require('./support');

const CSV = { delimiter: ',' };
const GUESS = { delimiter: ',', dtype: null };
const each = (texts, options) => texts.map((text) => [text, options]);
const withEach = (text, common, options) => options.map((own) => [text, { ...common, ...own }]);

describe('gives what NumPy gives for', () => {
  readsLikeNumpy('genfromtxt', [
    ...each(['1 2\n3 4', '', '5', 'x y\n1 2 # note\n\n', '1 2\n3', '1_0 _1 1__0', '1\t\t2']),
    ...each(['1,,3\n,x, 6 ', '1,2\n   \n3,4', '1,2,\n3,4,', '"1",2'], CSV),
    [' 1 2  3 ', { delimiter: ' ' }],
    ['1 a,b c\n2 d,e', { usecols: 0 }],
    ['1::2:3', { delimiter: '::' }],
    ['1#2 // c', { delimiter: '#', comments: '//' }],
    ['  1  2  3\n  4  5 67\n890123  4', { delimiter: 3 }],
    ...withEach('éb c\r\n\nde f#g\nh', { delimiter: [2, 5] }, [
      { dtype: 'str' },
      { dtype: 'str', autostrip: true },
      {},
    ]),
    ...withEach('1, abc , 2\n 3, xxx, 4', CSV, [{ dtype: 'U5' }, { dtype: 'str', autostrip: true }, { dtype: null }]),
    ...['int64', 'int32', 'bool', 'float32', 'complex128', 'S3', 'm8[s]'].map((dtype) => [
      '1.5,x,1e2,,7,TRUE',
      { ...CSV, dtype },
    ]),
    ['300', { dtype: 'int8' }],
    ...each(['2020-01-01,', 'x'], { ...CSV, dtype: 'M8[D]' }),
    ...each(
      [
        '1,2\n3,4',
        '1,1.5',
        '1,,x\n2,,yy',
        '1,\n2,',
        'a,\nb,',
        'a,bcd',
        'true,1\n,',
        ',\n,',
        'True,false',
        ' true, false',
      ],
      GUESS,
    ),
    ...each(['99999999999999999999', '1,1+2j\n,', 'x\n1', '1\n2.5'], GUESS),
    ...withEach('N/A,2,3\n4, ,???', { ...CSV, loose: false }, [
      {},
      { missingValues: 'N/A,???' },
      { missingValues: ['N/A', '', '???'], fillingValues: [7, 8] },
      { missingValues: 'N/A,???', fillingValues: 0, dtype: null },
      { missingValues: { a: 'N/A', c: ['x', '???'] }, fillingValues: { b: -5 }, names: 'a,b,c', dtype: 'int16' },
    ]),
    ['1,,\n4,5,', { ...CSV, usecols: [2, 1], fillingValues: { 2: 9 } }, 'filling_values={2: 9}'],
    ['1,-9', { ...CSV, missingValues: '-9', fillingValues: 0 }],
    ...withEach('title\n\n# a b c\n1 2 x\n4 5 yy', { skipHeader: 1, names: true }, [
      {},
      { dtype: null },
      { dtype: null, unpack: true },
      { usecols: 'c, a', dtype: null },
      { usecols: [-2], unpack: true },
      { dtype: 'i4,f4,U2' },
      { dtype: ['i4', 'f4', 'U2'], usecols: [0, 2] },
      { maxRows: 1 },
    ]),
    ...each(['a b', 'a\n1\n2', 'a b\n1 2 3'], { names: true }),
    ...withEach('A b,a-b,,print,A b,"q"\n1,2,3,4,5,6', { ...CSV, names: true }, [
      {},
      { caseSensitive: false, replaceSpace: 'x' },
      { caseSensitive: 'lower', excludelist: ['ab'] },
      { deletechars: 'b', defaultfmt: 'var_%02i' },
    ]),
    ...withEach('1 2\n3 4', {}, [
      { names: 'a' },
      { names: 'a,b,c' },
      { names: ['a', 'b', 'c'], dtype: null },
      { dtype: 'i4,f4', names: 'a' },
    ]),
    ['1 2 3', { dtype: 'i4,f4' }],
    [
      '1 2',
      {
        dtype: [
          ['a b', 'i4'],
          ['c', 'f4'],
        ],
      },
    ],
    ['1 x', { dtype: null, defaultfmt: 'c%i' }],
    ...withEach('1 2\n3\n4 5\n6 7\nthe very end', {}, [
      { invalidRaise: false },
      { invalidRaise: false, maxRows: 2 },
      { usecols: 0 },
      { usecols: 1 },
    ]),
    ...withEach('1 2\n3 4\n5 6\n\nthe very end', {}, [
      { skipFooter: 1 },
      { skipFooter: 2 },
      { maxRows: 2 },
      { maxRows: 0 },
      { maxRows: 1, skipFooter: 1 },
    ]),
    ...[1, 2].flatMap((ndmin) => each(['', '1', '1 2', '1\n2'], { ndmin })),
    ['1 2\n3 4', { unpack: true }],
    [
      '1,2.5%\n2,70%',
      { ...CSV, names: 'i,p', converters: { p: (text) => parseFloat(text) / 100 } },
      'converters={"p": lambda s: float(s.strip("%")) / 100}',
    ],
    ['1 2\n3 4', { converters: { 0: (text) => `${text}x` } }, 'converters={0: lambda s: s + "x"}'],
    ['1 2\n3 4', { dtype: null, converters: { 0: () => 1.5 } }, 'converters={0: lambda s: 1.5}'],
  ]);
});

test.each(['1,\n3,4', '1; \n3; 4', '1,x y\n3,4'])('finds the delimiter of %j', async (text) => {
  expect((await nd.genfromtxt(bytesOf(text))).tolist()).toEqual([
    [1, NaN],
    [3, 4],
  ]);
});

test.each([
  ['1 2\n\n3 x', { loose: false }, /line 3, column 2: cannot read 'x' as float64/],
  ['1 2\n3', {}, /columns on line 2 is 1, but the first row has 2; invalidRaise/],
  ['1,', { ...CSV, dtype: 'uint8' }, /line 1, column 2: cannot read '' as uint8/],
  ['a\n1', { names: true, usecols: 'b' }, /usecols has 'b'/],
])('refuses %j', (text, options, pattern) =>
  expectRefusal(() => nd.genfromtxt(bytesOf(text), options), nd.ValueError, pattern),
);
