const nd = require('ndwasm');
const { expectMatch, samples } = require('../oracle');

const dtypes = ['bool', 'int8', 'uint32', 'float16', 'bfloat16', 'float32', 'float64'];

test('toNumber gives the element of a tensor that has one', () => {
  for (const single of samples({ dtypes, shapes: [[], [1], [1, 1]] })) {
    expectMatch((a) => nd.array(a.toNumber()), 'lambda a: np.float64(a.item())', [single]);
  }
});

test('toNumber gives a number for a count, and keeps special values', () => {
  expect(nd.array([true, false, true]).sum().toNumber()).toBe(2);
  for (const value of [NaN, -Infinity, -0]) expect(nd.array(value, 'float32').toNumber()).toBe(value);
});

test('toNumber gives each integer that a number holds exactly, and refuses the others', () => {
  for (const value of [2n ** 53n, -(2n ** 63n)]) expect(nd.array(value).toNumber()).toBe(Number(value));
  expect(() => nd.array(2n ** 53n + 1n).toNumber()).toThrow(nd.OverflowError);
  expect(() => nd.array(2n ** 64n - 1n, 'uint64').toNumber()).toThrow(/toNumber: .*18446744073709551615/);
});

test.each([[[]], [[1, 2]]])('toNumber refuses the elements %j', (values) => {
  expect(() => nd.array(values).toNumber()).toThrow(nd.ValueError);
});

test.each([{ re: 1, im: 0 }, '1', new Date(0)])('toNumber refuses %j, which is no real number', (value) => {
  expect(() => nd.array(value).toNumber()).toThrow(/toNumber: the dtype must be real or bool/);
});

test('a tensor of several elements that is joined to text points to String', () => {
  expect(() => 'values: ' + nd.ones(2)).toThrow(/String\(tensor\)/);
});
