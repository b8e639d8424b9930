const { LAYOUTS, py, sample, samples } = require('../../oracle');

const MODES = ['reflect', 'mirror', 'nearest', 'wrap', 'constant', 'grid-mirror', 'grid-wrap', 'grid-constant'];
const DTYPES = ['uint8', 'int16', 'int64', 'float32', 'float64'];
const values = [0, 255];

const picture = sample('float64', [9, 12], { values });
const volume = sample('float64', [5, 6, 7], { values });

/** Images of every dtype and layout, tiny ones, and flat regions, in which a sum that is cut off shows its last bit. */
const IMAGES = [
  ...samples({ dtypes: DTYPES, shapes: [[9, 12]], values }),
  ...samples({
    dtypes: ['float64'],
    shapes: [
      [1, 1],
      [2, 3],
      [1, 20],
      [130, 301],
    ],
    values,
  }),
  ...samples({ dtypes: ['uint8'], shapes: [[8, 11]], layouts: LAYOUTS, values }),
  py('np.arange(256, dtype=np.uint8).reshape(16, 16).repeat(12, 0).repeat(12, 1)'),
];

/** For sums that may cancel. */
const CLOSE = { ulps: 32, scale: 'lambda *args, **keywords: np.float64(255)' };

module.exports = { CLOSE, DTYPES, IMAGES, MODES, picture, volume };
