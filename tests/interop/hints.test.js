// The slips of someone who comes from Python or from another library, and what the errors say about them.
const nd = require('ndwasm');

const typed = Float32Array.of(1, 2, 3, 4, 5, 6);

test.each([
  [() => nd.bitwiseAnd(nd.arange(8), 1), /numbers make float64/],
  [() => nd.arange(8).invert(), /numbers make float64/],
  [() => nd.leftShift(1, nd.arange(8)), /numbers make float64/],
  [() => nd.zeros([2, 2]).get('0, 1:'), /give each as an argument, as in get\(0, '1:'\)/],
  [() => nd.zeros([2, 2]).set(':, 0', 1), /give each as an argument/],
  [() => nd.array(typed, [2, 3]), /^array: .*not a shape; use array\(data\)\.reshape\(\[2, 3\]\)/],
  [() => nd.asarray([1, 2], [2, 1]), /reshape/],
  [() => nd.array({ data: typed, dims: [2, 3] }), /^array: .*fromObject/],
  [() => nd.array({ data: typed, shape: [2, 3] }, 'float32'), /fromObject/],
  [() => nd.exp(nd.ones(2).toObject()), /fromObject/],
  [() => 'text' + nd.ones(2), /String\(/],
])('%s', (slip, hint) => {
  expect(slip).toThrow(hint);
});
