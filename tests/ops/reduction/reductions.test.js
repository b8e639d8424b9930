const { reductionMatchesNumpy, matchesNumpy, sample, samples, py, floats, grid, ...oracle } = require('../../oracle');

const { COMPLEX, FLOATS, NUMERIC, TYPICAL } = oracle;
const AXES = [{}, { axis: 0 }, { axis: 1 }];

const SUMS = { ulps: 16, scale: 'magnitudes', precise: true };
const PRODUCTS = { ulps: 128, precise: true, ignore: 'zeroSign' };
const meanSquare = 'np.mean(abs(a + 0.0) ** 2, k.get("axis"), keepdims=k.get("keepdims", False))';
const ROWS = {
  sum: SUMS,
  mean: SUMS,
  prod: { ...PRODUCTS, values: [0.7, 1.3], large: false },
  var: { ...SUMS, scale: `lambda a, **k: ${meanSquare}` },
  std: { ...SUMS, scale: `lambda a, **k: np.sqrt(${meanSquare})` },
  max: { ignore: 'zeroSign' },
  min: { ignore: 'zeroSign' },
  argmax: { indices: true, severalAxes: false },
  argmin: { indices: true, severalAxes: false },
  any: { values: 'whole' },
  all: { values: 'whole' },
};

/** Ones, but for a single element at the start, in the vectors or in the tail. */
const withOne = (fill, odd, dtypes) =>
  grid(dtypes, odd, [0, 40, 69 * 3 - 1]).map(([dtype, value, at]) =>
    py(`cast(np.where(np.arange(69 * 3) == ${at}, ${value}, ${fill}).reshape(3, 69), "${dtype}")`),
  );

for (const [name, row] of Object.entries(ROWS)) {
  const { values, large, severalAxes, ...options } = row;
  reductionMatchesNumpy(name, row);
  matchesNumpy(
    `${name} with a NaN or an infinity`,
    grid(withOne(1, ['np.nan', 'np.inf', '-np.inf'], FLOATS), AXES),
    options,
  );
  matchesNumpy(
    `${name} with one element unlike the rest`,
    grid([...withOne(1, [0], NUMERIC), ...withOne(0, [1], NUMERIC)], AXES),
    options,
  );
}

for (const name of ['max', 'min', 'argmax', 'argmin']) {
  const { indices, ignore } = ROWS[name];
  const ties = samples({ values: 'whole', shapes: [[7, 70]], layouts: ['contiguous', 'transposed', 'reversed'] });
  const extremes = samples({ values: 'special', shapes: [[9, 23]] });
  const lateNan = py('np.where(np.isin(np.arange(200000), [90000, 150000]), np.nan, 1).reshape(2, -1)');
  matchesNumpy(`${name} with ties and special values`, grid([...ties, ...extremes, lateNan], AXES), {
    indices,
    ignore,
  });
}

const signs = (dtype) => py(`cast(np.sign(draw("float64", [301, 467], "mixed", 0)), "${dtype}")`);
matchesNumpy('prod of large tensors', grid(['int8', 'float32', 'float64'].map(signs), AXES));
matchesNumpy('prod of integers wraps', grid(samples({ dtypes: oracle.INTEGERS, shapes: [[3, 4]] }), AXES));

const bits = samples({
  dtypes: TYPICAL.filter((dtype) => !COMPLEX.includes(dtype)),
  shapes: [[4, 8]],
  values: 'whole',
});
const dtypeOptions = (dtypes) => grid([null, 1], dtypes).map(([axis, dtype]) => ({ axis, dtype }));
const integers = samples({ dtypes: ['bool', 'int8', 'uint8', 'int64'], shapes: [[4, 8]], values: 'whole' });
matchesNumpy('sum with dtype', [...grid(integers, dtypeOptions(NUMERIC)), ...grid(bits, dtypeOptions(FLOATS))]);
matchesNumpy(
  'prod with dtype',
  grid(
    samples({ dtypes: ['int8', 'float32'], shapes: [[2, 3]], values: 'whole' }),
    dtypeOptions(['int8', 'int64', 'float16', 'float32', 'float64']),
  ),
);
matchesNumpy('mean with dtype', grid(bits, dtypeOptions([...FLOATS, ...COMPLEX])));

for (const name of ['var', 'std']) {
  const loose = { ulps: 64, precise: true };
  const inputs = samples({ dtypes: TYPICAL, shapes: [[9, 19]] });
  const ddofs = grid([null, 0], [1, 2.5, 9, 200]).map(([axis, ddof]) => ({ axis, ddof }));
  matchesNumpy(`${name} with ddof`, grid(inputs, ddofs), loose);
  matchesNumpy(`${name} with dtype`, grid(bits, dtypeOptions(['float32', 'float64'])), loose);
  // The mean of the squares less the square of the mean would lose every digit here.
  matchesNumpy(`${name} far from zero`, grid([sample('float64', [50, 40], { values: [1e8, 1e8 + 1] })], AXES), {
    ulps: 1000,
    precise: true,
  });
}

// Adding these in order, or in their own dtype, stalls or drifts.
const constant = (dtype, shape, value) => py(`cast(np.full([${shape}], ${value}), "${dtype}")`);
const long = [
  constant('float16', [5000, 2], 1),
  constant('bfloat16', [5000, 2], 1),
  constant('float32', [1000000, 2], 0.1),
];
for (const name of ['sum', 'mean'])
  matchesNumpy(`${name} is pairwise, in float32 or wider`, grid(long, AXES.slice(0, 2)), SUMS);

matchesNumpy(
  'sum of many extreme integers does not overflow on the way',
  ['int8', 'uint8', 'int16', 'uint16', 'int32', 'uint32'].flatMap((dtype) =>
    ['min', 'max'].map((limit) => py(`np.full(600001, np.iinfo("${dtype}").${limit}, "${dtype}")`)),
  ),
);

for (const name of ['sum', 'max', 'argmin', 'all']) {
  const cases = [
    ...grid([sample('int32', [3, 4])], [0, -1, null]),
    [
      floats([
        [1, 5],
        [3, 2],
      ]),
      1,
    ],
    [floats(7)],
  ];
  matchesNumpy(`${name} with the axis by position`, cases, { indices: ROWS[name].indices });
}

// They read a long tensor in parts, which end at these places.
const ODD_ONE_OUT = [0, 4095, 4096, 69631, 69632, 199999, 200000];
for (const [name, comparison] of Object.entries({ any: '==', all: '!=' })) {
  const tensors = grid(ODD_ONE_OUT, ['bool', 'float32']).map(([place, dtype]) =>
    py(`(np.arange(200000) ${comparison} ${place}).astype("${dtype}").reshape(400, 500)`),
  );
  matchesNumpy(`${name} with one element that decides`, grid(tensors, [{}, { keepdims: true }]));
}
