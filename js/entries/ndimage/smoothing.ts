import * as nd from 'ndwasm';
import { fail } from '../../internals';
import { integerOf, numberOf } from '../shared/checks';
import { define } from '../shared/define';
import { numbersIn, numericOf } from '../shared/tensors';
import { axesOf, boundaryOf, deliver, eachOf, marginsOf, outputDType } from './arguments';
import { correlateAlong, inPasses } from './lines';
import type { AxesOptions, BoundaryOptions, Filter, Mode, PerAxis, WindowOptions } from './types';

/**
 * A sum in NumPy's order: by halves, and within up to 128 terms in eight interleaved parts. The last bit of the weights
 * decides whether a flat region of an integer image keeps its value or loses 1, so they must be SciPy's own.
 */
function sumAsNumpy(terms: Float64Array): number {
  const { length } = terms;
  if (length > 128) {
    const half = 8 * Math.floor(length / 16);
    return sumAsNumpy(terms.subarray(0, half)) + sumAsNumpy(terms.subarray(half));
  }
  const inParts = length - (length % 8);
  const p = new Float64Array(8);
  for (let i = 0; i < inParts; i++) p[i % 8] += terms[i];
  const ofParts = p[0] + p[1] + (p[2] + p[3]) + (p[4] + p[5] + (p[6] + p[7]));
  return terms.subarray(inParts).reduce((sum, term) => sum + term, ofParts);
}

/** The weights that correlate with a Gaussian, or with its derivative of some order. */
function gaussianWeights(sigma: number, order: number, radius: number): nd.Tensor {
  const variance = sigma * sigma;
  const x = nd.arange(radius, -radius - 1, -1);
  const bell = nd.exp(x.square().multiply(-0.5 / variance));
  // Each derivative follows from the two before it, as the Hermite polynomials do.
  let [earlier, latest] = [nd.zeros(x.shape), nd.ones(x.shape)];
  for (let n = 0; n < order; n++)
    [earlier, latest] = [
      latest,
      x
        .multiply(latest)
        .add(earlier.multiply(n))
        .multiply(-1 / variance),
    ];
  return bell.divide(sumAsNumpy(numbersIn(bell))).multiply(latest);
}

function sizeOf(name: string, value: unknown): number {
  const size = numberOf(name, value);
  if (!(size >= 0 && size < Infinity)) fail(nd.ValueError, `${name} must be finite and not negative, got ${size}`);
  return size;
}

interface GaussianOptions extends BoundaryOptions<PerAxis<Mode>>, AxesOptions {
  /** Which derivative of the Gaussian to filter with. By default, 0. */
  order?: PerAxis<number>;
  /** How many standard deviations the filter reaches. By default, 4. */
  truncate?: number;
  /** How many elements it reaches, in place of `truncate`. */
  radius?: PerAxis<number | null>;
}

/**
 * Blurs with a Gaussian whose standard deviation is `sigma`. An axis whose `sigma` is 0 is left alone.
 * @example ndimage.gaussianFilter([0, 0, 9, 0, 0], 1).round(1) // [0.5, 2.2, 3.6, 2.2, 0.5]
 */
export const gaussianFilter = define<Filter<[sigma: PerAxis<number>], [order: PerAxis<number>], GaussianOptions>>(
  'gaussianFilter(input, sigma, order=0, output=null, mode="reflect", cval=0, truncate=4, radius=null, axes=null)',
  (args) => {
    const input = numericOf('input', args.input);
    const axes = axesOf(args.axes, input.ndim);
    const [sigmas, orders, modes, radii] = ['sigma', 'order', 'mode', 'radius'].map((name) =>
      eachOf(name, args[name], axes.length),
    );
    const passes = axes.flatMap((axis, i) => {
      const sigma = sizeOf('sigma', sigmas[i]);
      if (sigma <= 1e-15) return [];
      const radius = integerOf('radius', radii[i] ?? Math.trunc(sizeOf('truncate', args.truncate) * sigma + 0.5), 0);
      const weights = gaussianWeights(sigma, integerOf('order', orders[i], 0), radius);
      const boundary = boundaryOf(modes[i], args.cval);
      return (a: nd.Tensor) => correlateAlong(a, axis, weights, boundary);
    });
    return deliver(inPasses(input, outputDType(args.output, input), passes), args);
  },
);

/**
 * The mean of a box around each element, by default 3 along each axis.
 * @example ndimage.uniformFilter([0, 3, 0, 6]) // [1, 1, 3, 4]
 */
export const uniformFilter = define<
  Filter<[], [size: PerAxis<number>], WindowOptions<PerAxis<Mode>> & { size?: PerAxis<number> }>
>('uniformFilter(input, size=3, output=null, mode="reflect", cval=0, origin=0, axes=null)', (args) => {
  const input = numericOf('input', args.input);
  const axes = axesOf(args.axes, input.ndim);
  const [sizes, origins, modes] = ['size', 'origin', 'mode'].map((name) => eachOf(name, args[name], axes.length));
  const passes = axes.flatMap((axis, i) => {
    const size = integerOf('size', sizes[i], 0);
    if (size <= 1) return [];
    const [boundary, margins] = [boundaryOf(modes[i], args.cval), marginsOf(size, origins[i])];
    // Dividing last keeps the mean of integers exact.
    return (a: nd.Tensor) => correlateAlong(a, axis, nd.ones(size), boundary, margins).divide(size);
  });
  return deliver(inPasses(input, outputDType(args.output, input), passes), args);
});
