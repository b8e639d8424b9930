const nd = require('ndwasm');
const { matchesNumpy, sample, py, floats, grid, LAYOUTS, NUMERIC, TYPICAL } = require('../../oracle');
const { operands, inAnyOrder, DOUBLES } = require('./operands');

const WHOLE = { values: 'whole' };
const EXACT = { ignore: 'zeroSign' };

matchesNumpy('polyval', operands(NUMERIC, ['4 2x5', '1 3', '0 3', '3 ()', '3 0', '3x2 4x1'], WHOLE), EXACT);
matchesNumpy(
  'polyval of mixed dtypes',
  grid(TYPICAL, TYPICAL).map(([p, x]) => [sample(p, [3], WHOLE), sample(x, [5], WHOLE)]),
  EXACT,
);
matchesNumpy(
  'polyval of views',
  LAYOUTS.flatMap((layout) => operands(DOUBLES, ['6 3x4'], { layout })),
  { ulps: 16, scale: 'magnitudes' },
);
matchesNumpy('polyval of special values', [
  [floats([1, -2, 3]), sample('float64', [40], { values: 'special' })],
  [floats([1, 2]), 3],
  [floats([1, 2]), 0.5],
]);
matchesNumpy('polyval of bad input', operands(['float64'], ['() 3', '2x3 4']), { raises: true });

const ROOTS = inAnyOrder(nd.roots, 'np.roots');
const typed = (coefficients) =>
  NUMERIC.filter((dtype) => dtype !== 'bool').map((dtype) =>
    py(
      `cast(np.array([${coefficients}]), np.dtype(${dtype === 'complex32' ? '"complex64"' : `getattr(ml_dtypes, "${dtype}", "${dtype}")`}))`,
    ),
  );
matchesNumpy('roots of every dtype', [...typed([1, 3, 2]), ...typed([0, 2, 2, 4, 0])], {
  ...ROOTS,
  ulps: 16,
  scale: 'largest',
});
matchesNumpy(
  'roots',
  LAYOUTS.slice(0, 5).flatMap((layout) => operands(DOUBLES, ['2', '6', '30'], { layout, values: [1, 2] })),
  { ...ROOTS, ulps: 256, scale: 'largest' },
);
// Each of the true roots must be found to the relative error of NumPy's worst, which is about 4e-12.
const SPREAD = 'np.array([1e-8, 1e-4, 1, 1e4, 1e8])';
matchesNumpy('roots of very different sizes keep their digits', [py(`np.poly(${SPREAD})`)], {
  ...ROOTS,
  python: `lambda p: ${SPREAD}`,
  ulps: 1,
  scale: `lambda p: ${SPREAD} * abs(np.sort(np.roots(p)) / ${SPREAD} - 1).max() / np.finfo(float).eps`,
});
matchesNumpy('roots of constants and monomials', [
  [floats([])],
  [floats([0, 0])],
  [floats([3])],
  [5],
  [floats([0, 2, 0, 0])],
  py('np.array([2, 0], "float32")'),
]);
matchesNumpy('roots of bad input', [sample('float64', [2, 2]), [floats([1, NaN, 2])], [floats([1, Infinity])]], {
  raises: true,
});

const CLOSE = { ulps: 1024, scale: 'largest' };
const points = (dtypes, rows, options) => operands(dtypes, rows, { values: [-2, 2], ...options });
const w = sample('float64', [20], { values: [1, 2] });
matchesNumpy(
  'polyfit',
  [
    ...points(NUMERIC.slice(1), [['20 20', 2]]),
    ...points(DOUBLES, [
      ['20 20x3', 3],
      ['20 20', 0],
      ['3000 3000', 4],
    ]),
    ...points(['float64'], [['3 3', 4]]),
    ...points(DOUBLES, [['20 20', 2]], { layout: 'stepped' }),
  ],
  { ...CLOSE, python: 'lambda x, y, deg: np.polyfit(x, y, deg)' },
);
const OPTIONS = [{ w }, { cov: true }, { cov: 'unscaled', w }, { full: true }, { rcond: 0.5 }];
matchesNumpy('polyfit with options', points(['float32', 'float64'], grid(['20 20', '20 20x2'], [2], OPTIONS)), CLOSE);
matchesNumpy(
  'polyfit of bad input',
  [
    ...points(
      ['float64'],
      [
        ['4 4', -1],
        ['2x2 2', 1],
        ['0 0', 1],
        ['4 5', 1],
        ['4 4x1x1', 1],
        ['4 4', 1, { w }],
        ['3 3', 2, { cov: true }],
      ],
    ),
    [floats([1, NaN, 3]), floats([1, 2, 3]), 1],
  ],
  { raises: true },
);
