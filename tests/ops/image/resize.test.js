const nd = require('ndwasm');
const { resize } = require('ndwasm/ndimage');
const { resultOfExample } = require('../../entries/manual');
const { expectMatch, fromFile, grid, LAYOUTS, matchesNumpy, py, sample, samples } = require('../../oracle');

const python = fromFile(`${__dirname}/pillow.py`, 'resize');
const METHODS = [{}, ...['nearest', 'bilinear', 'bicubic', 'lanczos'].map((method) => ({ method }))];
const SIZES = [
  [1, 1],
  [7, 5],
  [20, 31],
  [21, 14],
  [45, 64],
];
const values = [0, 255];

matchesNumpy(
  'ndimage.resize gives the very pixels of Pillow',
  [
    ...grid(
      [
        ...samples({
          dtypes: ['uint8'],
          shapes: [
            [20, 31],
            [1, 1],
            [20, 31, 3],
            [9, 8, 4],
            [3, 2, 5],
            [330, 3],
          ],
          values,
        }),
        py('(np.indices((20, 30)).sum(0) // 3 % 2 * 255).astype(np.uint8)'),
        sample('bool', [20, 31]),
        sample('int32', [20, 31], { values: [-1000, 1000] }),
        sample('uint16', [20, 31], { values: [20000, 40000] }),
      ],
      SIZES,
      METHODS,
    ),
    ...grid(samples({ dtypes: ['uint8'], shapes: [[8, 11, 3]], layouts: LAYOUTS, values }), [[5, 17]]),
    ...grid([sample('uint8', [3, 12, 10], { values })], [[7, 15]], [{ axes: [1, 2] }, { axes: [-1, 0] }]),
    ...grid([sample('uint8', [360, 640, 3], { values })], [[224, 224]], METHODS),
  ],
  { python },
);

const floats = samples({
  dtypes: ['float32'],
  shapes: [
    [20, 31],
    [9, 8, 3],
  ],
  values,
});
matchesNumpy('ndimage.resize of float32', grid(floats, SIZES, METHODS), { python, ulps: 1 });
// Pillow has no float64, so these agree only to single precision.
matchesNumpy('ndimage.resize of float64', grid(floats, SIZES), {
  python,
  js: (image, size) => resize(image.astype('float64'), size).astype('float32'),
  ulps: 2,
  scale: 'largest',
});

test("the manual's image for a model has the very values of Pillow and NumPy", () => {
  const example = () => resultOfExample('An image made ready for a model', 'batch');
  expectMatch(example, fromFile(`${__dirname}/pillow.py`, 'model_input'), []);
});

test.each([
  [() => resize(nd.ones([4, 4]), [0, 4]), nd.ValueError, /size must be at least 1/],
  [() => resize(nd.ones([4, 4]), [2, 2, 2]), nd.ValueError, /size must have 2 values/],
  [() => resize(nd.ones([4, 4]), 2), TypeError, /size must be \[height, width\]/],
  [() => resize(nd.ones([0, 4]), [2, 2]), nd.ValueError, /the image is empty/],
  [() => resize(nd.ones(4), [2, 2]), nd.AxisError, /axis 1/],
  [() => resize(nd.ones([4, 4]), [2, 2], { method: 'cubic' }), nd.ValueError, /method must be one of/],
])('%s is refused', (call, Class, message) => {
  expect(call).toThrow(Class);
  expect(call).toThrow(message);
});
