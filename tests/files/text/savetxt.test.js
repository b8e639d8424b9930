const { readFileSync } = require('node:fs');
const nd = require('ndwasm');
const { py } = require('../../oracle');
const { expectRefusal, temporaryFolder, written } = require('../support');
const { inPython } = require('./support');

const place = temporaryFolder();
const FINITE = '[0, -0.0, 0.5, 1.5, 2.5, -0.25, 1 / 3, 1e-5, 123456789.125, 1e16, 1e22, 5e-324, -1.7e308]';
const FLOATS = `np.array(${FINITE} + [np.inf, -np.inf, np.nan, -np.nan])`;
const INTEGERS = 'np.array([0, 7, -255, 2**63 - 1, -2**63])';
const MATRIX = 'np.arange(6.0).reshape(2, 3)';
const COMPLEX = 'np.array([[1 + 2j, 3 - 4j]])';
const RECORDS = 'np.array([("é", 1, 0.1, "2020-01-02")], "U3,i2,f4,M8[D]")';
const withFormats = (source, formats) => formats.split('|').map((fmt) => [source, { fmt }]);

test.each([
  ...['bool', 'int8', 'uint64', 'float16', 'float32', 'complex64'].flatMap((dtype) =>
    withFormats(`(${MATRIX} * 1.1).astype("${dtype}")`, '%.18e|%s|%d'),
  ),
  ...withFormats(FLOATS, '%.18e|%f|%.0f|%#.0f|%g|%#.3G|%E|%+.2f|% 9.1e|%-12g|%012.3f|%.f|%s|%8.3s|%lf|%d'),
  ...withFormats(`np.array(${FINITE})`, '%d|%+5i|%.3d|%x'),
  ...withFormats(INTEGERS, '%d|%u|%05d|%-6d|%8.4d|%x|%#X|%#o|%#08x|%.0d|%.1f|%s'),
  ['np.array([2**64 - 1], "u8")', { fmt: '%d' }],
  ...withFormats('np.array(["a", "é😀", ""])', '%s|%4s|%-4s|%.1s|%04s|%f'),
  ...withFormats('np.array([b"ab"])', '%s'),
  ...withFormats('np.array([5], "m8[s]")', '%s'),
  ...withFormats(MATRIX, '%d: %.1f and %g|%d %d|none|%y'),
  [MATRIX, {}],
  [`${MATRIX}.T[::-1]`, { delimiter: ', ', newline: '%\r\n', fmt: ['%d', '%.1f%%'] }],
  [MATRIX, { header: 'a b\nç', footer: 'end' }],
  [MATRIX, { header: 'a,b,c', comments: '', delimiter: ',' }],
  [COMPLEX, {}],
  [COMPLEX, { fmt: '%g%+gj %g+%gj' }],
  [COMPLEX, { fmt: ['%g%+gj', '(%.1f,%.1f)'] }],
  [RECORDS, { fmt: '%s' }],
  [RECORDS, { fmt: ['%s', '%03d', '%.3f', '%s'], delimiter: ';' }],
  [RECORDS, {}],
  ...['np.zeros(0)', 'np.zeros((0, 2))', 'np.zeros((2, 0))', 'np.array(1.0)', 'np.zeros((1, 1, 1))'].map((source) => [
    source,
    {},
  ]),
  ['np.random.default_rng(0).normal(size=(10001, 7))', {}],
])('writes the bytes that NumPy does for %s with %j', async (source, options) => {
  const ours = await written((stream) => nd.savetxt(stream, py(source).tensor(), options)).then(
    String,
    (error) => error.name,
  );
  expect(ours).toBe(inPython('saved', source, JSON.stringify(options)));
});

test.each([
  [
    'a format that fails in a late row',
    nd.concatenate([nd.zeros(70_000), [NaN]]),
    { fmt: '%d' },
    nd.ValueError,
    /cannot write NaN as an integer/,
  ],
  ['a format for another dtype', ['a'], {}, TypeError, /%e does not suit dtype U1/],
  ['too few formats', [[1, 2]], { fmt: ['%d'] }, nd.ValueError, /1 formats for 2 columns/],
  ['a huge width', [1], { fmt: '%999999999d' }, nd.ValueError, /limit of 1000/],
  ['another encoding', [1], { encoding: 'latin1' }, TypeError, /encoding must be "utf-8"/],
])('refuses %s, and keeps the old file', async (_, values, options, Class, pattern) => {
  const path = place('kept.txt', 'old');
  await expectRefusal(() => nd.savetxt(path, values, options), Class, pattern);
  expect(readFileSync(path, 'utf8')).toBe('old');
});

test('refuses a name that promises compression', () =>
  expectRefusal(() => nd.savetxt(place('a.txt.gz'), [1]), nd.ValueError, /not compressed/));
