// An oracle that accepted everything would make every row pass, so this checks that it objects.
const nd = require('ndwasm');
const { callPython, expectMatch, sample } = require('.');

const array = (source) => callPython(`lambda: ${source}`);
const check = (actual, expected, options) => () => expectMatch(() => array(actual), `lambda: ${expected}`, [], options);
const ulpsAboveOne = (count) => `np.float32(1 + ${count} * 2**-23)`;

test.each([
  ['another dtype', 'np.ones(2, "int32")', 'np.ones(2, "int64")', {}, /expected int64 \[2\], got int32/],
  ['another shape', 'np.ones((2, 1))', 'np.ones(2)', {}, /got float64 \[2, 1\]/],
  ['a number for a tensor', '1.0', 'np.float64(1)', {}, /expected a tensor/],
  ['one ulp', ulpsAboveOne(1), 'np.float32(1)', {}, /1 of 1 differ/],
  ['one ulp too many', ulpsAboveOne(5), 'np.float32(1)', { ulps: 4 }, /1 of 1 differ/],
  ['one ulp of a narrow float', 'np.float16(1 + 2**-10)', 'np.float16(1)', { ulps: 4 }, /1 of 1 differ/],
  ['the sign of zero', 'np.float64(-0.0)', 'np.float64(0)', { ulps: 4 }, /1 of 1 differ/],
  ['NaN for a number', 'np.float64("nan")', 'np.float64(1)', { ulps: 4 }, /1 of 1 differ/],
  ['a number for an infinity', 'np.float64(1e308)', 'np.float64("inf")', { ulps: 4 }, /1 of 1 differ/],
  ['an imaginary part', 'np.complex64(1 + 1j)', 'np.complex64(1)', { ulps: 4 }, /1 of 1 differ/],
  ['the last bit of an int64', 'np.int64(2**62 + 1)', 'np.int64(2**62)', { ulps: 4 }, /1 of 1 differ/],
  ['an item of a tuple', '(1, "a")', '(1, "b")', {}, /item 1/],
  ['a missing error', '1', 'np.ones(2) + np.ones(3)', {}, /expected ValueError/],
  ['a fault in the Python', '1', 'np.no_such_function()', {}, /Python failed/],
])('it objects to %s', (_, actual, expected, options, message) => {
  expect(check(actual, expected, options)).toThrow(message);
});

test('it allows the error that a row allows, and any NaN', () => {
  expect(check(ulpsAboveOne(4), 'np.float32(1)', { ulps: 4 })).not.toThrow();
  expect(check('-np.float64("nan")', 'np.float64("nan")')).not.toThrow();
});

test('it objects to an error of another class', () => {
  const js = () => {
    throw new nd.ValueError('sum: bad axis');
  };
  expect(() => expectMatch(js, 'np.sum', [sample('int8', [2]), 5])).toThrow(/expected AxisError/);
});

test('it objects to a changed input', () => {
  const js = (a) => void a.set(0, 100);
  expect(() => expectMatch(js, 'lambda a: None', [sample('float32', [2])])).toThrow(/changed an input/);
});

test('it rounds once, where ml_dtypes rounds twice', () => {
  const justOverTie = 1 + 2 ** -8 + 2 ** -40;
  expect(callPython('lambda x: float(cast(x, "bfloat16"))', justOverTie)).toBe(1 + 2 ** -7);
});

test('it objects to a write that was not announced', () => {
  const js = (a) => {
    // As if the op had left out `requireWritable`.
    a.storage().beforeWrite = () => {};
    a.sort();
  };
  const check = (js) => () => expectMatch(js, 'np.ndarray.sort', [sample('float32', [9])], { inPlace: true });
  expect(check((a) => a.sort())).not.toThrow();
  expect(check(js)).toThrow(/without announcing/);
});

test('it objects to a result that differs when it is computed again', () => {
  const js = (a) => {
    const result = a.add(1);
    // As if the op were not pure.
    const recipe = result.storage().origin;
    if (recipe) recipe.words[recipe.words.indexOf(1, recipe.slots[0] + 7)] = 2;
    return result;
  };
  expect(() => expectMatch(js, 'lambda a: a + 1', [sample('float32', [9])])).toThrow(/leave the heap at once/);
});
