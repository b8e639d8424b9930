const nd = require('ndwasm');
const { leastSquares } = require('ndwasm/optimize');
const { floats, grid, matchesNumpy } = require('../../oracle');

/** Rosenbrock's valley, with a third residual that keeps the cost above 0. */
const valley = ([a, b], height = 1) => [10 * (b.item() - a.item() ** 2), height - a.item(), b.item() / 4];
const valleySlopes = ([a]) => [
  [-20 * a.item(), 10],
  [-1, 0],
  [0, 0.25],
];

const python = `lambda x0, **options: (lambda r: (r.x, np.float64(r.cost), r.fun, r.jac, r.active_mask.astype('int32'), bool(r.success)))(
  scipy.optimize.least_squares(lambda p, height=1: [10 * (p[1] - p[0] ** 2), height - p[0], p[1] / 4], x0,
    **{'jac': '3-point', 'ftol': 1e-15, 'xtol': 1e-15, 'gtol': 1e-15, **options}))`;

const solved = (more) => (x0, options) => {
  const { x, cost, fun, jac, activeMask, success } = leastSquares(valley, x0, { ...options, ...more });
  return [x, nd.array(cost), fun, jac, activeMask, success];
};

const CASES = grid(
  [floats([-1.2, 1.6]), floats([2, 2])],
  [
    {},
    { args: [3] },
    { xScale: [1, 100] },
    { loss: 'soft_l1', fScale: 0.3 },
    {
      bounds: [
        [-9, -9],
        [2, 2],
      ],
      args: [5],
    },
  ],
);
// A minimum can only be located to about the root of epsilon.
const TOLERANCE = { ulps: 2 ** 31, scale: 'largest' };

matchesNumpy('optimize.leastSquares', CASES, { ...TOLERANCE, python, js: solved() });
matchesNumpy('optimize.leastSquares with jac', CASES, { ...TOLERANCE, python, js: solved({ jac: valleySlopes }) });
matchesNumpy(
  'optimize.leastSquares refuses',
  [
    [floats([[1, 2]]), {}],
    [floats([NaN, 1]), {}],
    ...grid([floats([1, 1])], [{ bounds: [2, 3] }, { maxNfev: 0 }, { method: 'newton' }, { xScale: 0 }]),
  ],
  { python, js: solved(), raises: true },
);

test('leastSquares reports the gradient, and that it ran out of evaluations', () => {
  const { x, grad, optimality, nfev, status, success } = leastSquares(valley, [-1.2, 1], { maxNfev: 2 });
  expect([nfev, status, success]).toEqual([2, 0, false]);
  const slopes = nd.matmul(valley(x), valleySlopes(x));
  expect(nd.allclose(grad, slopes, { rtol: 1e-8 })).toBe(true);
  expect(optimality).toBe(nd.abs(grad).max().item());
});

test('leastSquares solves equations, from 0 and with fewer residuals than parameters', () => {
  expect(leastSquares((x) => nd.exp(x).subtract(2), 0).x.item()).toBeCloseTo(Math.LN2, 14);
  const onCircle = leastSquares((x) => nd.dot(x, x).subtract(25), [1, 2]);
  expect([nd.linalg.norm(onCircle.x).item(), onCircle.success]).toEqual([expect.closeTo(5, 12), true]);
  // Powell's function has a singular Jacobian at its minimum, which is 0.
  const powell = (x) =>
    nd.evaluate('np.stack([x[0] + 10 * x[1], x[2] - x[3], (x[1] - 2 * x[2]) ** 2, (x[0] - x[3]) ** 2])', { x });
  const { x, success } = leastSquares(powell, [3, -1, 0, 1]);
  expect([nd.abs(x).max().item() < 1e-6, success]).toEqual([true, true]);
});
