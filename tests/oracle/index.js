/**
 * The oracle: tests that ask a live NumPy for the right answer.
 *
 * A row is one Jest test. Its title starts with the export that it tests, and each case is a list of arguments (or
 * one argument that is not an array). By default `nd.takeAlongAxis` is compared with `np.take_along_axis`, exactly:
 * dtype, shape, values and signs of zero. Where NumPy raises, we must throw the matching class. Inputs must not change.
 * Each case also runs with every tensor dropped or parked at the first chance, so an op that writes without calling
 * `requireWritable`, or that is marked `repeatable` and is not, fails its rows.
 *
 *     unaryMatchesNumpy('cbrt', { ulps: 4 });
 *     binaryMatchesNumpy('fmod');
 *     reductionMatchesNumpy('nansum', { ulps: 16, scale: 'magnitudes', precise: true });
 *     matchesNumpy('sort', grid(samples({ layouts: LAYOUTS }), [{ axis: 0 }, { axis: -1 }]));
 *     matchesNumpy('unique with counts', grid(samples(), [{ returnCounts: true }]), { indices: [1] });
 *     matchesNumpy('linalg.inv', samples({ shapes: [[4, 4]] }), { ulps: 1000, scale: 'largest' });
 *     matchesNumpy('signal.detrend', samples(), { ulps: 64, scale: 'largest' });     // ndwasm/signal and scipy.signal
 *     matchesNumpy('flip of text', [py('np.array(["a", "bc"])', { layout: 'stepped' })]);
 *     matchesNumpy('logsumexp', samples({ dtypes: FLOATS }), { python: 'lambda a: np.log(np.exp(a).sum())', ulps: 8 });
 *
 * Arguments and results cross over like this (arguments.js describes the first two lines):
 *
 *     sample(...), samples(...), py(source)     a tensor / an ndarray, in the same layout
 *     spelled(value, source), floats(value)     whatever each side needs
 *     a tensor                                  an ndarray or a NumPy scalar
 *     a bigint or a safe integer; any other number; { re, im }; a Uint8Array     int; float; complex; bytes
 *     an array; null; a numeric dtype's name    a tuple; None; the dtype
 *     a trailing object                         keywords, in snake_case
 *
 * Options of a row:
 *
 *     js           the function to call instead of the export
 *     python       an expression for the function to call instead of NumPy's. It may use np, scipy and the rest
 *                  of server.py's NAMESPACE; `fromFile(path, name)` gives a function from a Python file.
 *     ulps         the error allowed, in ulps of each result (of its modulus, if complex); float32's for narrow dtypes
 *     complexUlps  the same where an operand or the result is complex, if that differs
 *     scale        what to take those ulps of instead: 'largest' (element of the result), 'magnitudes' (the function of
 *                  the inputs' absolute values), or a Python function of the arguments. Zeros may then have any sign.
 *     precise      NumPy computes in the next wider type, so that its own error does not count (for a single result)
 *     ignore       'zeroSign', 'sign', or 'openSigns' (those that C leaves open in the complex special values)
 *     indices      true if int64 results are indices or counts, and so int32; or their places in a tuple
 *     weak         positional scalars are operands, and so are rounded to a narrow dtype beside them
 *     widen        false hands NumPy the narrow dtypes themselves. By default it computes on float32 and complex64, and
 *                  the result is rounded once to the dtype that our promotion gives (see differences.py).
 *     inPlace      the result is the first argument, after the call
 *     raises       true if NumPy must raise in every case, 'maybe' if it may. Otherwise it must accept at least one.
 *
 * Inside a test of your own, `expectMatch(js, python, args, options)` checks one case, `callPython(python, ...args)`
 * returns what Python returns, and `sample(...).tensor()` builds an input. All are synchronous.
 *
 * coverage.test.js fails for an exported function that has no row in any file.
 */
const nd = require('ndwasm');
const { vocabulary } = require('./arguments');
const { request, stop } = require('./python');
const { matchesNumpy, expectMatch } = require('./rows');

// With the workers up from the start, every large case takes the threaded path.
beforeAll(() => nd.ready());
afterAll(() => {
  stop();
  return nd.shutdown();
});

const callPython = (python, ...args) => request('call', python, ...args)();
const fromFile = (path, name) => `module(${JSON.stringify(path)}).${name}`;

module.exports = {
  ...require('./dtypes'),
  ...require('./families'),
  ...vocabulary,
  matchesNumpy,
  expectMatch,
  callPython,
  fromFile,
};
