const { matchesNumpy, sample, samples, floats, grid, LAYOUTS, NUMERIC, TYPICAL } = require('../../oracle');

const MODES = ['full', 'same', 'valid'];
const whole = (dtype, length, layout) => sample(dtype, [length], { values: 'whole', layout });
const EXACT = { ignore: 'zeroSign' };

for (const name of ['convolve', 'correlate']) {
  // Sums of small whole numbers are exact in any order, so one missed or repeated term shows.
  const lengths = [1, 2, 3, 8, 9, 16, 17, 40];
  matchesNumpy(
    `${name} at the edges of a tile`,
    grid(['float32', 'int64'], lengths, lengths, MODES).map(([dtype, n, m, mode]) => [
      whole(dtype, n),
      whole(dtype, m),
      mode,
    ]),
    EXACT,
  );
  matchesNumpy(
    `${name} of long vectors`,
    grid(
      ['float32', 'float64', 'int32', 'complex128'],
      [
        [20011, 7],
        [3001, 700],
        [600, 2999],
        [5000, 5000],
      ],
      MODES,
    ).map(([dtype, [n, m], mode]) => [whole(dtype, n), whole(dtype, m), { mode }]),
    EXACT,
  );
  matchesNumpy(
    `${name} of dtypes and views`,
    [
      ...NUMERIC.map((dtype) => [sample(dtype, [37]), sample(dtype, [6])]),
      ...grid(TYPICAL, TYPICAL).map(([first, second]) => [sample(first, [5]), sample(second, [30]), 'same']),
      ...grid(LAYOUTS, LAYOUTS).map(([first, second]) => [whole('float64', 33, first), whole('float64', 4, second)]),
      [sample('float32', [200000], { values: [0, 1] }), sample('float32', [200000], { values: [0, 1] }), 'valid'],
    ],
    { ulps: 8, scale: 'magnitudes', precise: true },
  );
  matchesNumpy(
    `${name} keeps NaN and infinity to the sums that they are in`,
    [
      ...grid([whole('float64', 50)], [floats([Infinity, 1, 2]), floats([1, 2, NaN])], MODES),
      ...grid([floats(Array.from({ length: 50 }, (_, i) => (i === 20 ? NaN : i)))], [whole('float64', 5)], MODES),
    ],
    EXACT,
  );
  const vector = whole('float64', 4);
  matchesNumpy(
    `${name} of bad input`,
    [
      ...samples({ dtypes: ['float64'], shapes: [[0], [2, 2]] }).flatMap((bad) => [
        [bad, vector],
        [vector, bad],
      ]),
      [vector, vector, 'middle'],
    ],
    { raises: true },
  );
}

matchesNumpy('convolve with a scalar', grid([whole('int8', 4), whole('float32', 4)], [2, 0.5, true]), EXACT);
