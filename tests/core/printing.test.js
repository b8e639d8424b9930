const { inspect } = require('node:util');
const nd = require('ndwasm');
const { matchesNumpy, samples, grid, py, DEGENERATE_SHAPES, LAYOUTS, NARROW_FLOATS, STANDARD } = require('../oracle');

const prints = (about, cases, widen = false) =>
  matchesNumpy(`Tensor prints ${about}`, cases, { js: String, python: 'str', widen });
const standard = (options) => samples({ dtypes: STANDARD, ...options });

for (const values of ['mixed', 'whole', 'wide', 'special', [0, 1]]) {
  prints(`${values} values`, standard({ values, shapes: [[1], [4], [45], [3, 4], [2, 2, 30]] }));
}
prints('empty tensors', standard({ shapes: DEGENERATE_SHAPES.slice(1) }));
prints(
  'views',
  samples({
    dtypes: ['int16', 'float32'],
    shapes: [
      [3, 4],
      [40, 40],
    ],
    layouts: LAYOUTS,
  }),
);
prints('a summary above 1,000 elements', standard({ shapes: [[1000], [1001], [2, 501], [167, 6], [7, 7, 7, 7]] }));

const NUMBERS = [
  '0.',
  '-0.',
  '1.',
  '0.1',
  '1 / 3',
  '1e-4',
  '9e-5',
  '999.',
  '1001.',
  '123456.789',
  '1e7',
  '1e8',
  '1e15',
  '1e16',
  '1e100',
  'np.nan',
  '-np.inf',
];
const inexact = ['float16', 'float32', 'float64', 'complex64', 'complex128'];
const each = (template) =>
  inexact.flatMap((dtype) => NUMBERS.map((x) => py(`np.array(${template(x)}).astype("${dtype}")`)));
prints('0-d tensors', [...each((x) => x), ...standard({ shapes: [[]] })]);
prints('on both sides of the switch to scientific notation', [...each((x) => `[${x}]`), ...each((x) => `[1, ${x}]`)]);

const exact = (dtype) => py(`cast([[0.5, -1.25], [3, 0]], "${dtype}")`);
prints('the dtypes that NumPy lacks as it would floats', [...NARROW_FLOATS, 'complex32'].map(exact), true);

const FORMATS = [
  {},
  { precision: 0 },
  { precision: 3, separator: ', ', prefix: 'value = ', suffix: ';' },
  { precision: 2, suppressSmall: true },
  { maxLineWidth: 20 },
  { threshold: 5, edgeitems: 1 },
  ...['+', ' '].map((sign) => ({ sign })),
  ...['fixed', 'unique', 'maxprec_equal'].map((floatmode) => ({ floatmode, precision: 4 })),
];
const formatted = ['mixed', 'wide', 'special', [0, 1]].flatMap((values) =>
  samples({ dtypes: ['bool', 'int16', 'float16', 'float32', 'float64', 'complex64'], values, shapes: [[], [3, 7]] }),
);
matchesNumpy('array2string', grid(formatted, FORMATS), { widen: false });

const CHANGES = { precision: 2, threshold: 10, edgeitems: 2, linewidth: 30, suppress: true, nanstr: '?', infstr: 'oo' };
const DEFAULTS = {
  precision: 8,
  threshold: 1000,
  edgeitems: 3,
  linewidth: 75,
  suppress: false,
  nanstr: 'nan',
  infstr: 'inf',
};
matchesNumpy('setPrintoptions', grid(formatted, [CHANGES]), {
  widen: false,
  js(a, options) {
    nd.setPrintoptions(options);
    const text = String(a);
    nd.setPrintoptions(DEFAULTS);
    return text;
  },
  python: 'lambda a, **options: np.printoptions(**options)(lambda: str(a))()',
});

matchesNumpy('Tensor in console.log', standard({ shapes: [[], [0], [2, 0], [17], [3, 9], [1001], [40, 40]] }), {
  js: (a) => inspect(a),
  python: 'lambda a: repr(np.asarray(a))',
  widen: false,
});
