// Cases and tolerances that the tests of several distributions share.
const { sample, floats, grid, LAYOUTS } = require('../../oracle');

const MANY = { size: 50000 };
const SIZES = [1, 7, [], [0], [2, 0, 3], [3, 4]].map((size) => ({ size }));
const positive = (shape, options) => sample('float64', shape, { values: [0.1, 4], ...options });
const withSize = (size, parameters) => parameters.map((values) => [values, { size }].flat());
const withMany = (...parameters) => withSize(MANY.size, parameters);
/** For each set of parameters, enough samples to take every branch, and one plain number. */
const sampled = (...parameters) => [...withSize(5001, parameters), ...parameters.map((values) => [values].flat())];

/** Two parameters that broadcast, as views and of other dtypes. */
const BROADCASTS = [
  ...LAYOUTS.map((layout) => [positive([3, 4], { layout }), 5]),
  [positive([3, 1]), sample('int8', [4], { values: [5, 9] })],
  [positive([30, 1]), sample('int8', [40], { values: [5, 9] })],
  [sample('float32', [4], { values: [1, 2] }), sample('float16', [], { values: [3, 4] }), { size: [2, 4] }],
  ...grid([1], [2], SIZES),
];
const BAD_SHAPES = [
  [positive([3]), floats([5, 6])],
  [positive([3]), 5, { size: 4 }],
  [positive([3, 1]), 5, { size: 3 }],
  [1, 2, { size: -1 }],
  [1, 2, { size: [2, -5] }],
  [1, 2, { size: 2.5 }],
  [{ re: 1, im: 1 }, 2],
];

const BAD = { raises: true };
// The layers of the ziggurats are computed, and differ from NumPy's tables in their last digits.
const NEAR = { ulps: 256 };
const NEAR_LARGEST = { ulps: 256, scale: 'largest' };

module.exports = { MANY, SIZES, BROADCASTS, BAD_SHAPES, BAD, NEAR, NEAR_LARGEST, positive, withMany, sampled };
