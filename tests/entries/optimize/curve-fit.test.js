const nd = require('ndwasm');
const { curveFit, RuntimeError } = require('ndwasm/optimize');
const { callPython, floats, fromFile, grid, matchesNumpy, py } = require('../../oracle');
const HARD_MODELS = require('./hard-models');

const decay = (x, a, b, c) => nd.exp(x.multiply(-b)).multiply(a).add(c);
const decaySlopes = (x, a, b) => nd.columnStack([decay(x, 1, b, 0), decay(x, -a, b, 0).multiply(x), nd.onesLike(x)]);

const [X, NOISE] = ['np.linspace(0, 4, 30)', 'np.random.default_rng(1).normal(0, 0.1, 30)'];
const Y = `2.5 * np.exp(-1.3 * ${X}) + 0.5 + ${NOISE}`;
const [x, y] = [py(X), py(Y)];

// By default SciPy stops sooner than we do, and takes one-sided differences.
const python = `lambda x, y, nan_policy=None, **options: scipy.optimize.curve_fit(
  lambda x, a, b, c: a * np.exp(-b * x) + c, x, y, nan_policy=nan_policy,
  **{'method': 'trf', 'jac': '3-point', 'ftol': 1e-15, 'xtol': 1e-15, 'gtol': 1e-15, **options})`;

/** A minimum can only be located to about the root of epsilon. This is 2e-7 to 5e-7 of the largest element. */
const TOLERANCE = { ulps: 2 ** 31, scale: 'largest' };
const row = (more) => ({ ...TOLERANCE, python, js: (x, y, options) => curveFit(decay, x, y, options), ...more });

const SIGMAS = [0.2, py('np.linspace(0.05, 0.3, 30)'), py('0.01 * 0.6 ** abs(np.arange(30) - np.arange(30)[:, None])')];
const OPTIONS = [
  {},
  { p0: floats([10, 0.1, -3]) },
  ...grid(SIGMAS, [false, true]).map(([sigma, absoluteSigma]) => ({ sigma, absoluteSigma })),
  { bounds: [0, Infinity] },
  { bounds: [0, [3, 1, 0.4]] },
  { bounds: [[3, -Infinity, -1], 9], p0: floats([3, 1, 9]) },
  ...['soft_l1', 'huber', 'cauchy', 'arctan'].map((loss) => ({ loss, fScale: 0.15, p0: floats([2, 1, 0.5]) })),
];

matchesNumpy(
  'optimize.curveFit',
  [
    ...grid([x], [y], OPTIONS),
    [py('np.arange(8)'), py("np.array([90, 41, 22, 11, 9, 5, 6, 4], 'uint8')"), {}],
    [py(`${X}.astype('float32')`, { layout: 'stepped' }), py(Y, { layout: 'reversed' }), {}],
    [py(`np.r_[${X}, np.nan, 1]`), py(`np.r_[${Y}, 1, np.nan]`), { nanPolicy: 'omit', sigma: py('np.arange(1., 33)') }],
  ],
  row(),
);

matchesNumpy(
  'optimize.curveFit with jac',
  grid([x], [y], [{}, ...SIGMAS.map((sigma) => ({ sigma }))]),
  row({ js: (x, y, options) => curveFit(decay, x, y, { jac: decaySlopes, ...options }) }),
);

matchesNumpy(
  'optimize.curveFit refuses',
  [
    [x, py(`np.r_[(${Y})[1:], np.nan]`), {}],
    [py(`np.r_[${X}[1:], np.inf]`), y, {}],
    [py('np.zeros(0)'), py('np.zeros(0)'), {}],
    [x, py(`(${Y})[1:]`), {}],
    [py('np.ones(2)'), py('np.ones(2)'), { method: 'lm', jac: null }],
    ...grid(
      [x],
      [y],
      [
        { p0: floats([1, 1]) },
        { p0: floats([1, -1000, 1]) },
        { p0: floats([1, 1, 1]), bounds: [2, 3] },
        { bounds: [1, 1] },
        { bounds: [[0, 0], 9] },
        { bounds: [0, 9], method: 'lm' },
        { sigma: py('np.ones(3)') },
        { sigma: py('np.zeros(30)') },
        { sigma: py('-np.eye(30)') },
        { loss: 'l2' },
      ],
    ),
  ],
  row({ raises: true }),
);

describe.each(Object.entries(HARD_MODELS))('%s', (_, { formula, x, truth, noise, starts }) => {
  const model = (x, ...b) =>
    nd.evaluate(formula, { x, ...Object.fromEntries(b.map((v, i) => [`b${i}`, nd.array(v)])) });

  test.each(starts.map((p0) => [p0]))('converges from %j', (p0) => {
    const right = callPython(fromFile(`${__dirname}/reference.py`, 'reference_fit'), formula, x, truth, noise, 2);
    const [parameters, covariance] = curveFit(model, right.x, right.y, p0);
    const inErrors = (difference) => nd.abs(difference.divide(right.errors)).max().item();
    expect(inErrors(parameters.subtract(right.parameters))).toBeLessThan(1e-5);
    expect(inErrors(nd.sqrt(nd.diag(covariance)).subtract(right.errors))).toBeLessThan(1e-5);
  });
});

describe('curveFit', () => {
  const ramp = nd.linspace(1, 5, 9);
  const noisy = ramp.multiply(2).add(nd.sin(ramp.multiply(9)));

  test('throws if it does not converge', () => {
    const fit = () => curveFit(decay, x.tensor(), y.tensor(), { maxfev: 3 });
    expect(fit).toThrow(RuntimeError);
    expect(fit).toThrow(/^curveFit: the fit did not converge: the limit/);
    const walled = (x, a) => x.multiply(a > 1.5 ? NaN : a);
    expect(() => curveFit(walled, ramp, noisy)).toThrow(/did not converge: the model .* not finite/);
    const farPeak = (x, centre) => nd.exp(nd.square(x.subtract(centre)).negative());
    expect(() => curveFit(farPeak, ramp, noisy, [1e6])).toThrow(/no parameter affects the model/);
  });

  test('gives an infinite covariance for parameters that the data do not determine', () => {
    const slope = nd.dot(ramp, noisy).item() / nd.dot(ramp, ramp).item();
    const [both, covariance] = curveFit((x, a, b) => x.multiply(a + b), ramp, noisy);
    expect(both.sum().item()).toBeCloseTo(slope, 7);
    expect(covariance.ravel().tolist()).toEqual(Array(4).fill(Infinity));
    expect(curveFit((x, a, _unused) => x.multiply(a), ramp, noisy)[0].tolist()).toEqual([expect.closeTo(slope, 7), 1]);
    expect(curveFit((x, a) => x.multiply(a), [2], [6])[1].item()).toBe(Infinity);
  });

  test('refuses data whose squares underflow, unless sigma scales them', () => {
    const line = (x, a) => x.multiply(a);
    expect(() => curveFit(line, [1, 2], [1e-170, 2e-170], [1e-169])).toThrow(/squares underflow/);
    expect(curveFit(line, [1, 2], [1e-170, 2e-170], [1e-169], 1e-140)[0].item() / 1e-170).toBeCloseTo(1, 9);
  });

  test('never calls the model outside its bounds, and ends exactly on one', () => {
    const seen = [];
    const [best] = curveFit((x, a) => (seen.push(a), x.multiply(Math.sqrt(a))), ramp, noisy.negative(), {
      bounds: [0, 4],
    });
    expect([best.item(), Math.min(...seen), Math.max(...seen) <= 4]).toEqual([0, 0, true]);
  });

  test('fits exact data, with several variables and a model that returns an array', () => {
    const plane = (x, a, b) => x.get(0).multiply(a).add(x.get(1).multiply(b)).tolist();
    const [best] = curveFit(
      plane,
      [
        [1, 2, 3],
        [1, 0, 1],
      ],
      [-1, 4, 3],
    );
    expect(best.tolist()).toEqual([expect.closeTo(2, 12), expect.closeTo(-3, 12)]);
  });

  // The data are exact, so the parameters that made them are the answer.
  test.each([
    ['turns complex', (x, a, b, c) => nd.expr`${a} * ${x} ** ${c} / (${b} ** ${c} + ${x} ** ${c})`, [2, 0.2, 1.5], {}],
    ['divides by zero', (x, a, b) => nd.expr`${a} / ${b} * np.exp(-${x} / ${b})`, [0.4, 0.2], { bounds: [0, 10] }],
    ['overflows', (x, a, b) => nd.expr`10 ** ${a} * ${x} ** ${b}`, [6, 2], { p0: [0, 0] }],
  ])('goes on past a step at which an expression %s', (_, model, truth, options) => {
    const x = nd.linspace(0.1, 4.1, 20);
    const [best] = curveFit(model, x, model(x, ...truth), options);
    expect(best.tolist()).toEqual(truth.map((value) => expect.closeTo(value, 8)));
  });

  test('asks for p0 if a parameter has a default value, which hides it', () => {
    const line = (x, a, b = 1) => x.multiply(a).add(b);
    expect(() => curveFit(line, [0, 1, 2], [3, 5, 7])).toThrow(/more parameters than the 1 that it declares/);
    expect(nd.round(curveFit(line, [0, 1, 2], [3, 5, 7], [1, 1])[0], 9).tolist()).toEqual([2, 3]);
  });

  test("leaves the model's tensors alone, and its errors as they are", () => {
    const kept = [];
    curveFit((x, a) => kept[kept.push(x.multiply(a)) - 1], ramp, noisy);
    expect(kept[0].tolist()).toEqual(ramp.tolist());
    expect(() => curveFit((x, a) => x.add([a, a]), ramp, noisy)).toThrow(/^add: /);
  });
});
