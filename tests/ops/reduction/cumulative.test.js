const { matchesNumpy, sample, samples, grid, ...oracle } = require('../../oracle');
const { along, withHoles } = require('../value-inputs');

const { FLOATS, REAL, TYPICAL, LAYOUTS, DEGENERATE_SHAPES, LARGE_SHAPE } = oracle;

for (const name of ['cumsum', 'cumprod', 'nancumsum', 'cumulativeSum', 'cumulativeProd']) {
  const options = /prod/i.test(name) ? { complexUlps: 16 } : {};
  const small = sample('int8', [3, 4], { values: 'whole' });
  const cases = [
    ...grid(samples({ shapes: [[9], [3, 4], ...DEGENERATE_SHAPES] }), along(null, 0, -1)),
    ...grid(samples({ dtypes: TYPICAL, shapes: [[3, 2, 5]], layouts: LAYOUTS }), along(0, 1, 2)),
    ...grid(samples({ dtypes: REAL, values: 'special' }), along(0)),
    ...grid(
      FLOATS.map((dtype) => withHoles(dtype, [4, 5])),
      along(1),
    ),
    ...grid(samples({ dtypes: ['int32', 'float32'], shapes: [LARGE_SHAPE] }), along(0, 1)),
    ...grid([small], [{ axis: 2 }, { axis: 0, dtype: 'int8' }, { axis: 1, dtype: 'float32' }]),
    ...grid(
      [small],
      [sample('int64', [3, 4]), sample('int64', [4, 4])].map((out) => ({ axis: 1, out })),
    ),
  ];
  matchesNumpy(name, cases, options);
  if (!name.startsWith('cumulative')) continue;
  const initial = [null, 0, -1].map((axis) => ({ axis, includeInitial: true }));
  matchesNumpy(
    `${name} with the initial value`,
    [
      ...grid(samples({ dtypes: TYPICAL, shapes: [[5], [3, 4], ...DEGENERATE_SHAPES] }), initial),
      [small, { axis: 1, includeInitial: true, out: sample('int64', [3, 5]) }],
      [small, { axis: 1, includeInitial: true, out: sample('float32', [3, 5]) }],
    ],
    options,
  );
}
