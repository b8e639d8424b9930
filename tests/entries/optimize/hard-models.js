// Models that are known to be hard to fit, in the manner of NIST's reference problems. Each is one Python expression
// of x and b0, b1 and so on, which both sides evaluate. The data are the model at `truth`, plus seeded noise.
const EXPONENTIALS = 'b0 * np.exp(-b1 * x) + b2 * np.exp(-b3 * x) + b4 * np.exp(-b5 * x)';
const CUBIC_RATIO = '(b0 + b1 * x + b2 * x**2 + b3 * x**3) / (1 + b4 * x + b5 * x**2 + b6 * x**3)';

const model = (formula, x, truth, noise, ...starts) => ({ formula, x, truth, noise, starts });

module.exports = {
  MGH09: model(
    'b0 * (x**2 + x * b1) / (x**2 + x * b2 + b3)',
    '1 / np.r_[.25, .5, 1, 2:17:2]',
    [0.19, 0.19, 0.12, 0.14],
    0.003,
    [25, 39, 41.5, 39],
    [0.25, 0.39, 0.415, 0.39],
  ),
  MGH10: model(
    'b0 * np.exp(b1 / (x + b2))',
    'np.arange(50., 126, 5)',
    [0.0056, 6180, 345],
    2.6,
    [2, 400000, 25000],
    [0.02, 4000, 250],
  ),
  MGH17: model(
    'b0 + b1 * np.exp(-x * b3) + b2 * np.exp(-x * b4)',
    'np.arange(0., 321, 10)',
    [0.375, 1.94, -1.46, 0.0129, 0.0221],
    0.0014,
    [50, 150, -100, 1, 2],
    [0.5, 1.5, -1, 0.01, 0.02],
  ),
  Bennett5: model(
    'b0 * (b1 + x) ** (-1 / b2)',
    'np.linspace(7.4, 12.3, 154)',
    [-2520, 46.7, 0.932],
    0.0005,
    [-2000, 50, 0.8],
    [-1500, 45, 0.85],
  ),
  BoxBOD: model('b0 * (1 - np.exp(-b1 * x))', 'np.r_[1., 2, 3, 5, 7, 10]', [214, 0.547], 12, [1, 1], [100, 0.75]),
  Thurber: model(
    CUBIC_RATIO,
    'np.linspace(-3.07, 2.2, 37)',
    [1288, 1491, 583, 75.4, 0.966, 0.398, 0.0497],
    8,
    [1000, 1000, 400, 40, 0.7, 0.3, 0.03],
    [1300, 1500, 500, 75, 1, 0.4, 0.05],
  ),
  Hahn1: model(
    CUBIC_RATIO,
    'np.geomspace(14, 850, 236)',
    [1.078, -0.1227, 4.086e-3, -1.426e-6, -5.761e-3, 2.405e-4, -1.231e-7],
    0.08,
    [10, -1, 0.05, -1e-5, -0.05, 0.001, -1e-6],
    [1, -0.1, 0.005, -1e-6, -0.005, 1e-4, -1e-7],
  ),
  Eckerle4: model(
    'b0 / b1 * np.exp(-0.5 * ((x - b2) / b1) ** 2)',
    'np.r_[400:435:5, 435:466:1.5, 470:501:5]',
    [1.55, 4.09, 451.5],
    0.007,
    [1, 10, 500],
    [1.5, 5, 450],
  ),
  Lanczos: model(
    EXPONENTIALS,
    'np.arange(24) * 0.05',
    [0.0951, 1, 0.8607, 3, 1.5576, 5],
    1e-6,
    [1.2, 0.3, 5.6, 5.5, 6.5, 7.6],
    [0.5, 0.7, 3.6, 4.2, 4, 6.3],
  ),
  Rat43: model(
    'b0 / (1 + np.exp(b1 - b2 * x)) ** (1 / b3)',
    'np.arange(1., 16)',
    [700, 5.28, 0.76, 1.28],
    15,
    [100, 10, 1, 1],
    [700, 5, 0.75, 1.3],
  ),
  Misra1a: model('b0 * (1 - np.exp(-b1 * x))', 'np.linspace(78, 760, 14)', [239, 5.5e-4], 0.1, [500, 1e-4]),
  'a peak at a Unix time': model(
    'b0 * np.exp(-((x - b1) / b2) ** 2) + b3',
    '1.7e9 + np.arange(100.)',
    [3e-9, 1.7e9 + 40, 9, 0],
    1e-10,
    [1e-9, 1.7e9 + 50, 20, 0],
  ),
  'a decay of 1e18 in nanoseconds': model(
    'b0 * np.exp(-x / b1) + b2',
    'np.linspace(0, 2e-8, 50)',
    [1e18, 4e-9, 1e16],
    1e15,
    [1, 1e-8, 0],
  ),
};
