const nd = require('ndwasm');
const ndimage = require('ndwasm/ndimage');
const { grid, matchesNumpy, py, sample } = require('../../oracle');
const { CLOSE, IMAGES, MODES, picture, volume } = require('./support');

const BOUNDARIES = [...MODES.map((mode) => ({ mode })), { mode: 'constant', cval: -7.5 }];
const OUTPUTS = [{ output: 'float32' }, { output: 'int16' }];
const tiny = sample('float64', [2, 3]);
const complex = sample('complex128', [6, 7]);
const empty = sample('float64', [0, 4]);
const weights = (...shape) => sample('float64', shape, { values: [0, 0.2] });
const whole = (...shape) => sample('int64', shape, { values: [-3, 3] });

for (const name of ['correlate', 'convolve']) {
  matchesNumpy(
    `ndimage.${name}`,
    [
      ...grid([...IMAGES, empty, complex], [weights(3, 3), whole(2, 4)]),
      ...grid([picture], [weights(4, 5)], [...BOUNDARIES, ...OUTPUTS, { origin: [-2, 2] }, { origin: 1 }]),
      ...grid([volume], [weights(2, 3)], [{ axes: [0, 2] }, { axes: [-2, -1], origin: [-1, 1] }]),
      [volume, weights(3, 2, 3)],
      [picture, sample('complex128', [3, 2], { values: [-0.2, 0.2] })],
      [py('np.array([1, np.inf, 2, np.nan, 3, 4, 5])'), py('np.array([1.0, 0, 1])')],
    ],
    CLOSE,
  );
  matchesNumpy(
    `ndimage.${name}1d`,
    [
      ...grid(
        [...IMAGES, empty, complex],
        [py('np.array([1, 4, 6, 4, 1]) / 16'), py('np.array([0.1, 0.8, 0.1])'), whole(4)],
        [0, 1],
      ),
      ...grid(
        [picture, tiny],
        [weights(7), weights(8), py('np.array([-1, 0.5, 1])')],
        [...BOUNDARIES, ...OUTPUTS, { origin: -1 }, { origin: 1 }],
      ),
      [volume, weights(1), 1],
      [picture, sample('complex128', [3], { values: [-0.2, 0.2] })],
    ],
    CLOSE,
  );
}

matchesNumpy(
  'ndimage.gaussianFilter',
  [
    ...grid([...IMAGES, empty, complex], [0.4, 1, 2.5, [0, 1.5]]),
    ...grid([picture, tiny], [2], [...BOUNDARIES, { output: 'float32' }, { mode: ['wrap', 'nearest'] }]),
    ...grid([picture], [1.5], [1, [0, 2], [3, 4], { truncate: 1.7 }, { radius: [1, 0] }]),
    ...grid([volume], [[1, 2]], [{ axes: [2, 0] }]),
    [sample('float64', []), 1],
  ],
  CLOSE,
);

// NumPy's own exp has other last bits on processors with AVX-512, so these weights use the C library's.
matchesNumpy('ndimage.gaussianFilter with many weights', [[py('np.arange(256, dtype=np.uint8)[:, None]'), [0, 20]]], {
  python: `lambda a, _, w=np.array([__import__('math').exp(-0.5 / 400 * x**2) for x in range(-80, 81)]):
    scipy.ndimage.correlate1d(a, w / w.sum())`.replace('\n', ''),
});

matchesNumpy(
  'ndimage.uniformFilter',
  [
    ...grid([...IMAGES, empty, complex], [{}, 4, [1, 7]]),
    ...grid([picture, tiny], [5], [...BOUNDARIES, { origin: [-2, 1] }, { axes: 1 }]),
  ],
  CLOSE,
);

matchesNumpy(
  'ndimage.sobel',
  [...grid([...IMAGES, volume, complex], [0, -1]), ...grid([picture], [...BOUNDARIES, ...OUTPUTS])],
  CLOSE,
);
matchesNumpy(
  'ndimage.laplace',
  [...IMAGES, complex, [volume, { axes: [0, 2] }], ...grid([picture], [...BOUNDARIES, ...OUTPUTS])],
  CLOSE,
);

const ring = py('np.array([[0, 1, 1, 0], [1, 0, 0, 1], [0, 1, 0, 0]])');
for (const name of ['medianFilter', 'minimumFilter', 'maximumFilter']) {
  matchesNumpy(`ndimage.${name}`, [
    ...grid([...IMAGES, empty, sample('bool', [7, 8])], [3, [1, 2], { footprint: ring }]),
    ...grid([picture], [4, 9], [...BOUNDARIES, ...OUTPUTS, { origin: [-2, 1] }]),
    ...grid([picture], [null], [ring], [...BOUNDARIES, { origin: [1, -2] }]),
    ...grid([volume], [[2, 3]], [{ axes: [0, 2] }]),
    ...grid([sample('float32', [40])], [5, 6], BOUNDARIES),
    [sample('uint8', [5, 6]), 3, { mode: 'constant', cval: 9 }],
  ]);
}

test('a result can be written to a tensor, even to the input', () => {
  const image = nd.array([[0, 3, 0, 6]]);
  expect(ndimage.uniformFilter(image, [1, 3], { output: image })).toBe(image);
  expect(image.tolist()).toEqual([[1, 1, 3, 4]]);
});

test('a filter that changes nothing still gives a copy', () => {
  const image = nd.ones([2, 2]);
  const results = [ndimage.gaussianFilter(image, 0), ndimage.zoom(image, 1), ndimage.resize(image, [2, 2])];
  expect(results.map((result) => nd.sharesMemory(result, image))).toEqual([false, false, false]);
});

const image = nd.ones([3, 4]);
test.each([
  [() => ndimage.correlate(image, [1, 2]), nd.ValueError, /weights must have 2 axes/],
  [() => ndimage.correlate(image, [[1, 2]], { origin: 1 }), nd.ValueError, /origin 1 lies outside/],
  [() => ndimage.convolve1d(image, []), nd.ValueError, /weights must be a vector that is not empty/],
  [() => ndimage.correlate1d(image, [1], 2), nd.AxisError, /axis 2/],
  [() => ndimage.gaussianFilter(image, [1, 2, 3]), nd.ValueError, /sigma must have 2 values/],
  [() => ndimage.gaussianFilter(image, NaN), nd.ValueError, /sigma must be finite/],
  [() => ndimage.gaussianFilter(image, 1e12), nd.MemoryError, /^gaussianFilter: /],
  [() => ndimage.gaussianFilter(image, 1, { mode: 'edge' }), nd.ValueError, /mode must be one of "reflect"/],
  [() => ndimage.gaussianFilter(image, 1, { axes: [0, -2] }), nd.ValueError, /must not repeat/],
  [() => ndimage.sobel(image, { output: nd.zeros(3) }), nd.ValueError, /output must have shape \[3, 4\]/],
  [() => ndimage.sobel(image.astype('complex64'), { output: 'float32' }), TypeError, /output must be complex/],
  [() => ndimage.medianFilter(image), TypeError, /size or footprint/],
  [() => ndimage.medianFilter(image, 0), nd.ValueError, /size must be at least 1/],
  [() => ndimage.minimumFilter(image, { footprint: [[0]] }), nd.ValueError, /footprint must be true somewhere/],
  [() => ndimage.laplace(['a']), TypeError, /input must hold numbers/],
])('%s is refused', (call, Class, message) => {
  expect(call).toThrow(Class);
  expect(call).toThrow(message);
});
