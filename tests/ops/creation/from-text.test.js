const nd = require('ndwasm');
const { matchesNumpy, grid, NUMERIC } = require('../../oracle');

const read = (texts, ...options) => grid(texts, options);
matchesNumpy('fromstring', [
  ...NUMERIC.map((dtype) => ['1 0 3 127', { dtype, sep: ' ' }]),
  ...read(
    ['', '7', ' 1\t2\r\n 3 ', '1,2', '1 x', '1 2 x', '0.1 1e400 -0 .5 5. +1', 'nan INF -Infinity'],
    { sep: ' ' },
    { sep: '\n' },
  ),
  ...read(['1,2', ' 1 ,\n2 ', '1, 2,', '1,,2', ',1', '1 2', '1;2'], { sep: ',' }, { sep: ', ' }, { sep: ' ; ' }),
  ...read(['1 2 3', '1 2 x'], { sep: ' ', count: 0 }, { sep: ' ', count: 2 }),
  ['1--2---3', 'int32', -1, '--'],
  ['9007199254740993 -9223372036854775808', { dtype: 'int64', sep: ' ' }],
  ['1+2j 3j -4', { dtype: 'complex64', sep: ' ' }],
  ['0 2.5 0.0', { dtype: 'bool', sep: ' ' }],
  ['1.5', { dtype: 'int32', sep: ' ' }],
  ['1 2', { dtype: 'U3', sep: ' ' }],
  ['1 2'],
]);

test('fromstring gives no made-up values where NumPy does', () => {
  expect(nd.fromstring(' ', { sep: ' ' }).tolist()).toEqual([]);
  expect(() => nd.fromstring('1 2', { sep: ' ', count: 3 })).toThrow(nd.ValueError);
  expect(() => nd.fromstring('300', { sep: ' ', dtype: 'int8' })).toThrow(nd.OverflowError);
});
