const nd = require('ndwasm');
const { matchesNumpy, sample, samples, py, grid, FLOATS, LAYOUTS, TYPICAL } = require('../../oracle');

for (const name of ['fftfreq', 'rfftfreq']) {
  matchesNumpy(`fft.${name}`, [[9], [4, { d: 0.3 }], ...grid([1, 2, 7, 8, 1000], [1, 0.1, -2.5, Infinity])]);

  matchesNumpy(
    `fft.${name} in a dtype`,
    grid(
      [7, 1000],
      [0.3],
      FLOATS.map((dtype) => ({ dtype })),
    ),
    {
      python: `lambda n, d, dtype: cast(np.fft.${name}(n, d), dtype)`,
      widen: false,
    },
  );

  test(`fft.${name} refuses a bad length, spacing or dtype`, () => {
    for (const dtype of ['int32', 'bool', 'complex64']) expect(() => nd.fft[name](4, { dtype })).toThrow(TypeError);
    for (const args of [[0], [-1], [4, 0]]) expect(() => nd.fft[name](...args)).toThrow(nd.ValueError);
    expect(() => nd.fft[name](2.5)).toThrow(TypeError);
  });
}

for (const name of ['fftshift', 'ifftshift']) {
  matchesNumpy(`fft.${name}`, [
    ...samples({ dtypes: TYPICAL, shapes: [[1], [6], [7], [0], [3, 0, 2]] }),
    ...grid(samples({ dtypes: ['float32'], shapes: [[4, 5, 3]], layouts: LAYOUTS }), [null, 1, [-1, 0], [1, 1]]),
    [sample('int8', [4, 5]), { axes: 0 }],
    py('np.array(["a", "bc", "d"])'),
  ]);

  test(`fft.${name} refuses an axis out of range`, () => {
    expect(() => nd.fft[name]([1, 2], 1)).toThrow(nd.AxisError);
  });
}
