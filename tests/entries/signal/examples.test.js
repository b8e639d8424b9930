const { expectMatch, fromFile } = require('../../oracle');
const { resultOfExample } = require('../manual');

test.each([
  // The poles of this narrow band are near the unit circle, which magnifies the rounding of its coefficients.
  ['Heart rate from a noisy pulse', '[clean, beats, nd.array(rate)]', 'heart_rate', 4096],
  // The weakest bands are 1e-4 of the tone in amplitude, so their logarithms carry 1e4 times its rounding.
  ['A log-mel spectrogram', 'logMel', 'log_mel', 16384],
])("the example '%s' gives what Python gives", (heading, result, python, ulps) => {
  const reference = fromFile(`${__dirname}/reference.py`, python);
  expectMatch(() => resultOfExample(heading, result), reference, [], { ulps, scale: 'largest', indices: true });
});
