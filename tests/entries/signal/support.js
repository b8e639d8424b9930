const { grid, samples } = require('../../oracle');

const REAL_DTYPES = ['uint8', 'int16', 'int32', 'int64', 'float32', 'float64'];
const DTYPES = [...REAL_DTYPES, 'complex64', 'complex128'];

/** The options of a row whose error is measured in ulps of the largest element of each result. */
const within = (ulps, more) => ({ ulps, scale: 'largest', ...more });

/** A float64 sample in every layout, each with every `{ axis }`. */
const alongEveryAxis = (shape, layouts) =>
  grid(
    samples({ dtypes: ['float64'], shapes: [shape], layouts }),
    [...shape.keys(), -2].map((axis) => ({ axis })),
  );

module.exports = { DTYPES, REAL_DTYPES, within, alongEveryAxis };
