// Ready-made rows for the families of functions that share their cases.
const { vocabulary } = require('./arguments');
const { COMPLEX, FLOATS, NUMERIC, REAL, TYPICAL } = require('./dtypes');
const { matchesNumpy } = require('./rows');

const { LAYOUTS, LENGTHS, DEGENERATE_SHAPES, LARGE_SHAPE, SPECIAL_SHAPE, sample, samples, grid } = vocabulary;

const among = (dtypes, wanted) => wanted.filter((dtype) => dtypes.includes(dtype));

/** What an elementwise function meets as one operand: the arguments of `sample`, less the values. */
function operandForms(dtypes) {
  return [
    ...grid(dtypes, [...LENGTHS, ...DEGENERATE_SHAPES], ['contiguous']),
    ...grid(dtypes, [[3, 2, 19]], LAYOUTS),
    ...grid(among(dtypes, ['uint8', 'float32', 'float64']), [LARGE_SHAPE], ['contiguous']),
    ...grid(among(dtypes, ['int32', 'float16']), [LARGE_SHAPE], ['transposed']),
  ];
}

/**
 * The rows for special values. `casesOf` makes the cases of one dtype from the options of `sample`. `atExtremes` holds
 * further options for the row of huge and tiny complex numbers.
 */
function specialRows(name, dtypes, casesOf, options, atExtremes) {
  const cases = (group, values) => among(dtypes, group).flatMap((dtype) => casesOf(dtype, { values }));
  const real = [...cases(REAL, 'special'), ...cases(FLOATS, 'wide')];
  matchesNumpy(`${name} of special values`, [...real, ...cases(COMPLEX, 'finiteSpecial')], options);
  const signs = options.ulps || options.complexUlps ? { ignore: 'openSigns' } : {};
  const nonFinite = cases(COMPLEX, 'special');
  if (nonFinite.length === 0) return;
  matchesNumpy(`${name} of complex infinities and NaNs`, nonFinite, { ...options, ...signs, raises: 'maybe' });
  const extreme = [...cases(COMPLEX, 'extreme'), ...cases(COMPLEX, 'wide')];
  matchesNumpy(`${name} of huge and tiny complex numbers`, extreme, { ...options, raises: 'maybe', ...atExtremes });
}

const withPrecision = (options) => ({ precise: Boolean(options.ulps), ...options });

/** Rows for an elementwise function of one operand. `values` is for a function with a narrow domain. */
function unaryMatchesNumpy(name, { dtypes = NUMERIC, values, atExtremes, ...rest } = {}) {
  const options = withPrecision(rest);
  const cases = operandForms(dtypes).map(([dtype, shape, layout]) => [sample(dtype, shape, { layout, values })]);
  matchesNumpy(name, cases, options);
  specialRows(name, dtypes, (dtype, kind) => [[sample(dtype, [700], kind)]], options, atExtremes);
}

/** Rows for an elementwise function of two operands. `values` holds those of each. */
function binaryMatchesNumpy(name, { dtypes = NUMERIC, values = [], atExtremes, ...rest } = {}) {
  const options = withPrecision({ weak: true, ...rest });
  const left = (dtype, shape, layout) => sample(dtype, shape, { layout, values: values[0] });
  const right = (dtype, shape, layout) => sample(dtype, shape, { layout, values: values[1] });
  const broadcasts = [
    [[5, 19], []],
    [[], [5, 19]],
    [[5, 19], [19]],
    [
      [5, 1],
      [3, 1, 19],
    ],
  ];
  const typical = among(dtypes, TYPICAL);
  const cases = [
    ...operandForms(dtypes).map(([dtype, shape, layout]) => [left(dtype, shape, layout), right(dtype, shape)]),
    ...grid(typical, LAYOUTS).map(([dtype, layout]) => [left(dtype, [5, 19], 'window'), right(dtype, [5, 19], layout)]),
    ...grid(typical, broadcasts).map(([dtype, [a, b]]) => [left(dtype, a), right(dtype, b)]),
    ...grid(dtypes, [3, 0.3]).flatMap(([dtype, x]) => [
      [left(dtype, [19]), x],
      [x, right(dtype, [19])],
    ]),
  ];
  matchesNumpy(name, cases, options);
  const pairs = grid(dtypes, dtypes).map(([a, b]) => [left(a, [19]), right(b, [19])]);
  matchesNumpy(`${name} of every pair of dtypes`, pairs, options);
  const special = (dtype, kind) => [[sample(dtype, SPECIAL_SHAPE, kind), sample(dtype, SPECIAL_SHAPE, kind)]];
  specialRows(name, dtypes, special, options, atExtremes);
}

/**
 * Rows for a reduction that takes `axis` and `keepdims`. `severalAxes: false` is for one that takes a single axis, and
 * `large: false` for one whose error grows with the count.
 */
function reductionMatchesNumpy(name, { dtypes = NUMERIC, values, severalAxes = true, large = true, ...options } = {}) {
  const along = (...axes) => axes.map((axis) => ({ axis }));
  const axes = [null, 0, 1, -1, ...(severalAxes ? [[0, 2], [-1, 1], [0, 1, 2], []] : [])];
  const typical = among(dtypes, TYPICAL);
  const lengths = LENGTHS.filter(([length]) => large || length < 100);
  const cases = [
    ...samples({ dtypes, values, shapes: [...lengths, ...DEGENERATE_SHAPES] }),
    ...grid(samples({ dtypes, values, shapes: [[3, 2, 19]] }), along(...axes)),
    ...grid(samples({ dtypes: typical, values, shapes: [[3, 2, 19]], layouts: LAYOUTS }), along(...axes)),
    ...grid(
      samples({
        dtypes: typical,
        values,
        shapes: [
          [2, 1, 5],
          [3, 0, 2],
        ],
      }),
      axes.map((axis) => ({ axis, keepdims: true })),
    ),
  ];
  matchesNumpy(name, cases, options);
  if (!large) return;
  const big = (layouts, shape) => samples({ dtypes: typical, values, layouts, shapes: [shape] });
  const largeCases = [
    ...grid(big(['contiguous', 'transposed'], LARGE_SHAPE), along(null, 0, 1)),
    ...grid(big(['contiguous'], [47001, 3]), along(0)),
    ...grid(big(['reversed'], [2, 70001]), along(1)),
  ];
  matchesNumpy(`${name} of large tensors`, largeCases, options);
}

module.exports = { unaryMatchesNumpy, binaryMatchesNumpy, reductionMatchesNumpy };
