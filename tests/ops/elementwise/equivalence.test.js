const { matchesNumpy, sample, py, grid, LAYOUTS, NUMERIC } = require('../../oracle');

const SHAPES = [[], [0], [1], [2], [3], [2, 1], [2, 3], [0, 3]];
const ones = (dtype, shape, layout) => sample(dtype, shape, { values: [1, 1], layout });
matchesNumpy('arrayEquiv', [
  ...grid(SHAPES, SHAPES).map(([a, b]) => [ones('float64', a), ones('int32', b)]),
  ...grid(NUMERIC, [0, 1]).map(([dtype, seed]) => [sample(dtype, [9], { seed: 0 }), sample(dtype, [1, 9], { seed })]),
  ...LAYOUTS.map((layout) => [sample('float32', [3, 4], { layout, seed: 0 }), sample('float32', [3, 4], { seed: 0 })]),
  ...grid(
    [py('np.array([np.nan])'), py('np.array([-0., 0])'), py('np.float32([0.1])'), py('np.uint8([44])')],
    [0, NaN, 0.1, 300],
  ),
  [py('np.array(["a", "a"])'), 'a'],
]);
