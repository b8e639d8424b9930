// The sign of a computed NaN depends on the engine and on how far it has optimised a loop. So a dropped result may come
// back with other signs, and a function that lets them show must say so in its row of the ufunc tables.
const nd = require('ndwasm');

const READERS = ['copysign', 'signbit'];
const VALUES = [0, -0, 1, -2, Infinity, -Infinity, NaN];

/** A column of every value, or of every pair of values as complex numbers, with all NaNs of one sign. */
function columnOf(dtype, sign) {
  const parts = nd.array(
    dtype.startsWith('complex') ? VALUES.flatMap((re) => VALUES.flatMap((im) => [re, im])) : VALUES,
  );
  const signed = nd.where(parts.isnan(), parts.copysign(sign), parts);
  return nd
    .frombuffer(signed, dtype.startsWith('complex') ? 'complex128' : 'float64')
    .astype(dtype)
    .reshape([-1, 1]);
}

/** As text, in which zeros have their signs and NaNs have none. */
function outcomeOf(name, dtype, sign, arity) {
  const column = columnOf(dtype, sign);
  try {
    const results = [arity === 1 ? nd[name](column) : nd[name](column, column.T)].flat();
    return results.map((result) => Array.from(result.toTypedArray(), (x) => (Object.is(x, -0) ? '-0' : x))).join();
  } catch (error) {
    return error.name;
  }
}

test('no other elementwise function shows the sign of a NaN in a value that is not NaN', () => {
  const names = Object.keys(nd).filter((name) => name in nd.Tensor.prototype && typeof nd[name] === 'function');
  const shows = (name) =>
    ['float16', 'float32', 'float64', 'complex64', 'complex128'].some((dtype) =>
      [1, 2].some((arity) => outcomeOf(name, dtype, 1, arity) !== outcomeOf(name, dtype, -1, arity)),
    );
  expect(names.length).toBeGreaterThan(100);
  expect(names.filter(shows).sort()).toEqual(READERS);
});
