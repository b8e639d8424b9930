const nd = require('ndwasm');
const ndimage = require('ndwasm/ndimage');
const { grid, LAYOUTS, matchesNumpy, py, sample, samples } = require('../../oracle');

const specks = (share, ...shape) => py(`np.random.default_rng(1).random((${shape},)) < ${share}`);
const MASKS = [
  ...[0, 0.1, 0.55, 0.9, 1].map((share) => specks(share, 21, 34)),
  ...samples({ dtypes: ['bool', 'float32'], shapes: [[8, 11]], layouts: LAYOUTS, values: 'whole' }),
  specks(1, 1, 1),
  py('np.indices((9, 9)).sum(0) % 2'),
];
const IN_OTHER_RANKS = [specks(0.7, 30), specks(0.3, 6, 7, 8), specks(0.9, 6, 7, 8), specks(0.5, 0, 3)];
const box = py('np.ones((3, 3))');
const hook = py('np.array([[1, 1, 0, 0], [0, 1, 1, 1]])');

for (const name of ['Erosion', 'Dilation', 'Opening', 'Closing']) {
  const options = [{ origin: [-1, 1] }, { borderValue: 1 }, { mask: specks(0.7, 21, 34), iterations: 0 }];
  matchesNumpy(`ndimage.binary${name}`, [
    ...MASKS,
    ...IN_OTHER_RANKS,
    ...grid(MASKS.slice(0, 5), [null, box, hook], [1, 3, 0, ...options]),
    ...grid(MASKS.slice(1, 4), [py('np.array([[1, 0, 1]])'), py('np.zeros((3, 3))')], [1, 2]),
    [specks(0.8, 6, 7, 8), { axes: [0, 2] }],
  ]);
}

// Two arms that meet only at the bottom, many times over.
const comb = py('np.vstack([np.tile([1, 0], (30, 40)), np.ones((1, 80))])');
matchesNumpy('ndimage.label', [
  ...MASKS,
  ...IN_OTHER_RANKS,
  comb,
  specks(0.59, 300, 200),
  sample('float64', []),
  py('np.array([np.nan, 0, -0.0, 1e-300])'),
  ...grid(MASKS, [box, py('np.eye(3)'), py('np.zeros((3, 3))')]),
  [specks(0.15, 6, 7, 8), py('np.ones((3, 3, 3))')],
]);

const mask = nd.ones([3, 4], 'bool');
test.each([
  [() => ndimage.label(mask, nd.ones([2, 2])), /structure must have 2 axes of length 3/],
  [() => ndimage.label(mask, nd.tri(3)), /structure must be symmetric/],
  [() => ndimage.binaryErosion(mask, [1, 1]), /structure must have 2 axes/],
  [() => ndimage.binaryDilation(mask, { mask: [true] }), /mask must have the shape/],
  [() => ndimage.binaryDilation(mask, [[1, 0, 1]], 0), /might never settle/],
])('%s is a ValueError', (call, message) => {
  expect(call).toThrow(nd.ValueError);
  expect(call).toThrow(message);
});
