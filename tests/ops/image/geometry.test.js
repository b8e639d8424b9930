const nd = require('ndwasm');
const ndimage = require('ndwasm/ndimage');
const { grid, matchesNumpy, py, sample } = require('../../oracle');
const { CLOSE, IMAGES, MODES, picture } = require('./support');

const ORDERS = [0, 1, 2, 3, 4, 5];
const EVERY_SPLINE = grid(ORDERS, MODES).map(([order, mode]) => ({ order, mode, cval: 7.5 }));
// Without the prefilter, integers often give exact halves, which rounding errors send either way. So those are not rounded.
const SOME_SPLINES = [{}, { order: 0 }, { order: 1 }, { mode: 'nearest' }, { prefilter: false, output: 'float64' }];
// A coordinate's rounding error grows with the image, and the values change by 255 from one element to the next.
const NEAR = { ...CLOSE, ulps: 2048 };
// SciPy's filter for the mode 'reflect' is exact only on axes of this length and more.
const large = sample('float64', [24, 27], { values: [0, 255] });
const volume = sample('float64', [5, 6, 7], { values: [0, 255] });
const images = [...IMAGES.slice(0, -1)];

const scattered = sample('float64', [2, 10, 30], { values: [-70, 90] });
const quarters = py('np.mgrid[-60:80:0.25, 3:4]');
matchesNumpy(
  'ndimage.mapCoordinates',
  [
    ...grid([large], [scattered, quarters], EVERY_SPLINE),
    ...grid(images, [sample('float32', [2, 50], { values: [-1, 9] })], SOME_SPLINES),
    [volume, sample('int32', [3, 20], { values: [-1, 7] }), { output: 'float32' }],
    [picture, sample('float64', [2, 0])],
    [picture, py('np.array([[np.inf, -np.inf, 1e300], [1, 1, 1]])'), { cval: 3 }],
  ],
  NEAR,
);

const shear = py('np.array([[0.9, 0.27], [-0.13, 1.1]])');
matchesNumpy(
  'ndimage.affineTransform',
  [
    ...grid([large], [shear, py('np.array([0.5, -1.25])')], [[-3.3, 4.1]], EVERY_SPLINE),
    ...grid(images, [shear], [0.123], SOME_SPLINES),
    [picture, py('np.array([[0, 1, 0.5], [1, 0, -1]])'), { outputShape: [13, 7] }],
    [picture, py('np.array([[1, 0.25, 2], [0, 1, -1], [0, 0, 1]])')],
    [volume, py('np.eye(3)[[2, 0, 1]] * 0.75'), 0.25],
  ],
  NEAR,
);

matchesNumpy(
  'ndimage.zoom',
  [
    ...grid([large], [1.7], [...EVERY_SPLINE, ...EVERY_SPLINE.map((spline) => ({ ...spline, gridMode: true }))]),
    ...grid(images, [1, 2, [0.5, 1.5], 0.01], SOME_SPLINES),
    [volume, [2, 1, 0.5]],
    [sample('complex128', [6, 7]), 1.5],
    // The overshoot of the spline must not wrap.
    [py('np.tile(np.array([0, 0, 255, 255], np.uint8), 5)'), 3],
  ],
  NEAR,
);

matchesNumpy(
  'ndimage.rotate',
  [
    ...grid([large], [31], EVERY_SPLINE),
    ...grid(images, [90, -180, 17, 1000], [{}]),
    ...grid([picture], [0, 45.5, -270, 200], [{ order: 1, reshape: false }]),
    ...grid(
      [volume],
      [20],
      [
        [1, 0],
        [0, 2],
        [-1, 1],
      ],
    ),
  ],
  NEAR,
);

const image = nd.ones([3, 4]);
test.each([
  [() => ndimage.zoom(image, 2, { order: 6 }), /order must be at most 5/],
  [() => ndimage.zoom(image, -1), /a zoomed length must be at least 0/],
  [() => ndimage.rotate([1, 2], 30), /at least 2 axes/],
  [() => ndimage.rotate(image, NaN), /angle must be finite/],
  [() => ndimage.mapCoordinates(image, [[1, 2]]), /coordinates must have the shape/],
  [() => ndimage.mapCoordinates([], [[0]]), /the input is empty/],
  [() => ndimage.affineTransform(image, nd.eye(4)), /does not suit/],
  [() => ndimage.affineTransform(image, nd.ones([3, 3])), /the last row/],
])('%s is a ValueError', (call, message) => {
  expect(call).toThrow(nd.ValueError);
  expect(call).toThrow(message);
});

test.each(MODES)('in the mode %s, a coordinate that is NaN gives cval', (mode) => {
  expect(ndimage.mapCoordinates(image, [[NaN], [1]], { mode, cval: 5 }).tolist()).toEqual([5]);
});
