const nd = require('ndwasm');
const { grid, matchesNumpy, samples, LAYOUTS, NUMERIC } = require('../oracle');

const REAL = NUMERIC.filter((dtype) => !dtype.startsWith('complex'));
const SHAPES = [
  [3, 5],
  [3, 5, 1],
  [2, 5, 3],
  [3, 2, 4],
];

const rgba = `lambda a, range=None: (lambda low, high, planes: np.dstack(
    [np.nan_to_num(np.rint((planes - low) / (high - low) * 255).clip(0, 255))] * (3 if planes.shape[2] == 1 else 1)
    + [np.full(a.shape[:2], 255)])[..., :4].astype("u1")
  )(*(range or (0, 255 if a.dtype.kind in "iu" else 1)), np.atleast_3d(a).astype(float))`;

matchesNumpy(
  'toImageData',
  grid(
    [
      ...samples({ dtypes: REAL, shapes: SHAPES }),
      ...samples({ dtypes: ['float32'], shapes: [[9, 9]], values: 'special' }),
      ...samples({ dtypes: ['uint8', 'float64'], shapes: SHAPES, layouts: LAYOUTS, values: [0, 1] }),
    ],
    [{}, { range: [-3, 40] }, { range: [1, 0] }],
  ),
  {
    js(...args) {
      const { data, width, height } = nd.toImageData(...args);
      return nd.array(data).reshape([height, width, 4]);
    },
    python: rgba,
    widen: false,
  },
);

matchesNumpy('fromImageData', samples({ dtypes: ['uint8'], shapes: [[3, 5, 4]] }), {
  js: (a) => nd.fromImageData({ data: new Uint8ClampedArray(a.toTypedArray()), width: 5, height: 3 }),
  python: 'lambda a: a',
});

test.each([
  [() => nd.toImageData([1, 2]), nd.ValueError, /^toImageData: .*got \[2\]/],
  [() => nd.toImageData(nd.zeros([3, 8, 8])), nd.ValueError, /got \[3, 8, 8\]/],
  [() => nd.toImageData(nd.zeros([0, 8])), nd.ValueError, /at least one pixel/],
  [() => nd.toImageData(nd.zeros([2, 2], 'complex64')), TypeError, /complex64/],
  [() => nd.toImageData([[1]], { range: [1, 1] }), nd.ValueError, /range/],
  [() => nd.toImageData([[1]], { max: 1 }), TypeError, /max/],
  [() => nd.fromImageData(null), TypeError, /^fromImageData: .*got null/],
  [() => nd.fromImageData({ data: new Float32Array(4), width: 1, height: 1 }), TypeError, /Float32Array/],
  [() => nd.fromImageData({ data: new Uint8Array(6), width: 2, height: 1 }), nd.ValueError, /6 bytes/],
])('%s is refused', (call, Class, pattern) => {
  expect(call).toThrow(Class);
  expect(call).toThrow(pattern);
});
