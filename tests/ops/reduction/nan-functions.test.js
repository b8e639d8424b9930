const { matchesNumpy, reductionMatchesNumpy, sample, samples, py, floats, grid, ...oracle } = require('../../oracle');
const { along, withHoles } = require('../value-inputs');

const { FLOATS, LAYOUTS, LARGE_SHAPE } = oracle;
const SUMS = { ulps: 16, scale: 'magnitudes', precise: true };
const meanSquare = 'np.nanmean(abs(a + 0.0) ** 2, k.get("axis"), keepdims=k.get("keepdims", False))';
const ROWS = {
  nansum: SUMS,
  nanmean: SUMS,
  nanprod: { ulps: 128, precise: true, ignore: 'zeroSign', values: [0.7, 1.3] },
  nanvar: { ...SUMS, scale: `lambda a, **k: ${meanSquare}` },
  nanstd: { ...SUMS, scale: `lambda a, **k: np.sqrt(${meanSquare})` },
  nanmax: { ignore: 'zeroSign' },
  nanmin: { ignore: 'zeroSign' },
  nanargmax: { indices: true, severalAxes: false },
  nanargmin: { indices: true, severalAxes: false },
};

for (const [name, { values, severalAxes, ...options }] of Object.entries(ROWS)) {
  const dtypes = ['bool', 'uint8', 'int64', 'bfloat16', 'float32', 'complex128'];
  reductionMatchesNumpy(name, { ...options, values, severalAxes, dtypes, large: false });
  const holes = (dtype, shape, more) => withHoles(dtype, shape, { values: values && `(${values})`, ...more });
  const inputs = [
    ...[...FLOATS, 'complex64', 'complex128'].map((dtype) => holes(dtype, [5, 19])),
    ...LAYOUTS.map((layout) => holes('float64', [5, 19], { layout })),
    ...[0.8, 1].map((share) => holes('float32', [5, 19], { share })),
    py('np.array([[np.nan, np.inf, 1], [-np.inf, np.nan, 2]])'),
    ...(values ? [] : [holes('float32', LARGE_SHAPE)]),
  ];
  matchesNumpy(`${name} with NaN`, grid(inputs, [...along(null, 0), { axis: 1, keepdims: true }]), options);
}

const small = withHoles('float32', [4, 6], { values: '"whole"' });
const out = (dtype) => sample(dtype, [4]);
for (const name of ['nansum', 'nanprod', 'nanmax', 'nanmin'])
  matchesNumpy(
    `${name} with initial and out`,
    grid(
      [small],
      [
        { initial: 3, axis: 0 },
        { axis: 1, out: out('float32') },
      ],
    ),
  );
for (const name of ['nanmean', 'nanvar', 'nanstd']) {
  const keywords = [
    { dtype: 'float64' },
    { dtype: 'int32' },
    { axis: 1, out: out('float64') },
    { axis: 1, out: out('int8') },
  ];
  const spreads = name === 'nanmean' ? [] : [{ ddof: 1 }, { ddof: 3, axis: 0 }, { correction: 1.5, axis: 1 }];
  const wide = withHoles('float64', [4, 6], { values: '"whole"' });
  matchesNumpy(`${name} with keywords`, grid([wide], [...keywords, ...spreads]), { ulps: 16 });
}
