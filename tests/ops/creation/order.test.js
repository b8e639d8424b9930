const nd = require('ndwasm');
const { matchesNumpy, sample, grid, py } = require('../../oracle');

/** Compares the strides too. */
const withStrides = (name, python = name) => ({
  js: (...args) => [nd[name](...args)].flatMap((a) => [a, a.size > 0 ? a.strides : []]),
  python: `lambda *args, **options: (lambda a: (a, a.strides if a.size else ()))(np.${python}(*args, **options))`,
});
const ORDERS = ['C', 'F', 'A', 'K', 'x'].map((order) => ({ order }));
const SHAPES = [[], [3], [2, 3], [2, 0], [40, 3, 50]];

for (const [name, python] of [['empty', 'zeros'], ['zeros'], ['ones']]) {
  matchesNumpy(`${name} with order`, [...grid(SHAPES, ORDERS), [[2, 3], 'U2', 'F']], withStrides(name, python));
}
matchesNumpy('full with order', grid([[2, 3]], [0.5, py('[1, 2, 3]')], ORDERS), withStrides('full'));
matchesNumpy('eye with order', grid([3], [5], [-1, 2], ORDERS), withStrides('eye'));

const MODELS = [
  ...['contiguous', 'transposed', 'stepped'].map((layout) => sample('int16', [2, 3, 4], { layout })),
  sample('float32', []),
];
const LIKE_OPTIONS = [...ORDERS, {}].flatMap((order) => [
  order,
  { ...order, shape: [5, 2, 3] },
  { ...order, shape: [2, 3] },
]);
for (const [name, python] of [
  ['emptyLike', 'zeros_like'],
  ['zerosLike', 'zeros_like'],
  ['onesLike', 'ones_like'],
]) {
  matchesNumpy(`${name} with order`, grid(MODELS, LIKE_OPTIONS), withStrides(name, python));
}
matchesNumpy('fullLike with order', grid(MODELS, [7], LIKE_OPTIONS), withStrides('fullLike', 'full_like'));
