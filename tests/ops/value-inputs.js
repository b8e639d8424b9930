// Inputs with ties and NaNs, for the tests of sorting, reductions and statistics.
const { py } = require('../oracle');

const along = (...axes) => axes.map((axis) => ({ axis }));
const rng = (seed) => `np.random.default_rng(${seed})`;

/** Python sources for strings and times with ties, common prefixes and NaT. */
function nonnumericSources(shape, seed = 0) {
  const among = (values, dtype) => `${rng(seed)}.choice(np.array(${values}, "${dtype}"), [${shape}])`;
  return [
    among('["", "a", "ab", "b", "abcde", "abcdf", "é", "\\U0001F600", "Z", "a b"]', 'U5'),
    among('[b"", b"a", b"ab", b"\\xff", b"abcdefghij", b"abcdefghi", b"abcdefgh\\x80", b"\\x00a"]', 'S11'),
    among('["NaT", "1969-12-31", "1970-01-01", "2024-02-29", "1066-10-14", "2024-03-01"]', 'M8[s]'),
    among('["NaT", -5, 0, 3, 2**62, -2**63 + 1]', 'm8[ns]'),
  ];
}

const nonnumeric = (shape, { seed, layout } = {}) =>
  nonnumericSources(shape, seed).map((source) => py(source, { layout }));

/** Numbers of which about a share are NaN. */
const withHoles = (dtype, shape, { share = 0.2, values = '"mixed"', layout } = {}) =>
  py(
    `np.where(${rng(1)}.random([${shape}]) < ${share}, cast(np.nan, "${dtype}"), draw("${dtype}", [${shape}], ${values}, 0))`,
    { layout },
  );

module.exports = { along, rng, nonnumeric, withHoles };
