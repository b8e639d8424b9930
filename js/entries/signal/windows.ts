import * as nd from 'ndwasm';
import { fail } from '../../internals';
import { flagOf, integerOf, numberOf } from '../shared/checks';
import { define } from '../shared/define';
import { realOf, vectorOf } from '../shared/tensors';

/** A window's name, its name and parameters such as `['kaiser', 8]`, or a number, which is the beta of a Kaiser window. */
export type Window = string | number | readonly [name: string, ...parameters: (number | readonly number[] | null)[]];

/** The symmetric window of `m` points, where `m` is at least 2. */
type Formula = (m: number, ...parameters: never[]) => nd.Tensor;

/** How far each point is from the middle, in units of `halfWidth` points. By default the ends are at 1. */
const distances = (m: number, halfWidth = (m - 1) / 2) => nd.abs(nd.arange(m).subtract((m - 1) / 2)).divide(halfWidth);
const cosPi = (x: nd.Tensor) => nd.cos(x.multiply(Math.PI));

function cosineSum(m: number, given: unknown): nd.Tensor {
  const weights = vectorOf("a window's weights", realOf("a window's weights", given));
  return nd.matmul(weights, cosPi(nd.outer(nd.arange(weights.size), distances(m))));
}

function tukey(m: number, alpha = 0.5): nd.Tensor {
  if (alpha <= 0) return nd.ones([m]);
  const taper = Math.min(alpha, 1);
  const progress = nd.maximum(distances(m).subtract(1 - taper), 0).divide(taper);
  return cosPi(progress).add(1).divide(2);
}

function parzen(m: number): nd.Tensor {
  const x = distances(m, m / 2);
  const rest = nd.subtract(1, x);
  return nd.where(x.less(0.5), nd.subtract(1, nd.square(x).multiply(rest).multiply(6)), nd.power(rest, 3).multiply(2));
}

function bohman(m: number): nd.Tensor {
  const rest = nd.subtract(1, distances(m));
  return nd
    .sin(rest.multiply(Math.PI))
    .divide(Math.PI)
    .subtract(rest.multiply(cosPi(rest)));
}

function barthann(m: number): nd.Tensor {
  const x = distances(m);
  return cosPi(x).multiply(0.38).subtract(x.multiply(0.24)).add(0.62);
}

function generalGaussian(m: number, power: number, sigma: number): nd.Tensor {
  return nd.exp(nd.power(distances(m, Math.abs(sigma)), 2 * power).divide(-2));
}

function exponential(m: number, center: number | null = null, tau = 1): nd.Tensor {
  return nd.exp(nd.abs(nd.arange(m).subtract(center ?? (m - 1) / 2)).divide(-tau));
}

/** Each row has the names of a window, its formula, and how many optional parameters follow the required ones. */
const WINDOWS: [names: string, formula: Formula, optional?: number][] = [
  ['boxcar box ones rect rectangular', (m) => nd.ones([m])],
  ['triang triangle tri', (m) => nd.subtract(1, distances(m, Math.ceil(m / 2)))],
  ['bartlett bart brt', (m) => nd.bartlett(m)],
  ['hann han', (m) => nd.hanning(m)],
  ['hamming hamm ham', (m) => nd.hamming(m)],
  ['blackman black blk', (m) => nd.blackman(m)],
  ['blackmanharris blackharr bkh', (m) => cosineSum(m, [0.35875, 0.48829, 0.14128, 0.01168])],
  ['nuttall nutl nut', (m) => cosineSum(m, [0.3635819, 0.4891775, 0.1365995, 0.0106411])],
  ['flattop flat flt', (m) => cosineSum(m, [0.21557895, 0.41663158, 0.277263158, 0.083578947, 0.006947368])],
  ['general_cosine', cosineSum],
  ['general_hamming', (m, alpha: number) => cosineSum(m, [alpha, 1 - alpha])],
  ['cosine halfcosine', (m) => cosPi(distances(m, m))],
  ['lanczos sinc', (m) => nd.sinc(distances(m))],
  ['tukey tuk', tukey, 1],
  ['parzen parz par', parzen],
  ['bohman bman bmn', bohman],
  ['barthann brthan bth', barthann],
  ['kaiser ksr', (m, beta: number) => nd.kaiser(m, beta)],
  ['gaussian gauss gss', (m, std: number) => generalGaussian(m, 1, std)],
  ['general_gaussian general_gauss ggs', generalGaussian],
  ['exponential poisson', exponential, 2],
];
const LEFT_OUT = ['chebwin', 'dpss', 'kaiser_bessel_derived', 'taylor'];

/** Whether an argument names a window, as opposed to holding its values. */
export function isWindow(value: unknown): value is Window {
  return typeof (Array.isArray(value) ? value[0] : value) === 'string' || typeof value === 'number';
}

function formulaNamed(name: string, parameterCount: number): Formula {
  if (LEFT_OUT.includes(name)) fail(nd.ValueError, `SciPy's window ${name} is not supported`);
  const row = WINDOWS.find(([names]) => names.split(' ').includes(name));
  if (!row) {
    const known = WINDOWS.map(([names]) => names.split(' ')[0]).join(', ');
    fail(nd.ValueError, `unknown window ${JSON.stringify(name)}; there are ${known}`);
  }
  const [, formula, optional = 0] = row;
  const required = formula.length - 1;
  if (parameterCount < required || parameterCount > required + optional) {
    const wanted = optional > 0 ? `at most ${optional}` : required;
    fail(nd.ValueError, `the number of parameters of the window ${name} must be ${wanted}, got ${parameterCount}`);
  }
  return formula;
}

export function windowOf(window: unknown, length: number, isPeriodic: boolean): nd.Tensor {
  if (!isWindow(window)) fail(nd.ValueError, 'window must be a name, an array of a name and parameters, or a number');
  const [fullName, ...given] = typeof window === 'number' ? (['kaiser', window] as const) : [window].flat();
  const [name, kind] = (fullName as string).split(/_(periodic|symmetric)$/);
  const formula = formulaNamed(name, given.length);
  const isKept = (value: unknown) =>
    formula === cosineSum ? Array.isArray(value) : formula === exponential && value === null;
  const parameters = given.map((value) => (isKept(value) ? value : numberOf("a window's parameter", value)));
  if (length <= 1) return nd.ones([length]);
  const extra = (kind ? kind === 'periodic' : isPeriodic) ? 1 : 0;
  return formula(length + extra, ...(parameters as never[])).get(`:${length}`);
}

export interface WindowOptions {
  /** Whether the window is periodic, for spectra, as it is by default. A symmetric one suits the design of filters. */
  fftbins?: boolean;
}

/**
 * A window of `Nx` points.
 * @example signal.getWindow('triang', 3, false) // [0.5, 1, 0.5]
 */
export const getWindow = define<
  (window: Window, Nx: number, ...rest: nd.Params<[fftbins: boolean], WindowOptions>) => nd.Tensor<'float64'>
>('getWindow(window, Nx, fftbins=true, !xp, !device)', ({ window, Nx, fftbins }) =>
  windowOf(window, integerOf('Nx', Nx, 1), flagOf('fftbins', fftbins)),
);
