import * as nd from 'ndwasm';
import { fail } from '../../internals';
import { axisOf, choiceOf, integerOf, numberOf } from '../shared/checks';
import { define } from '../shared/define';
import { correlateWindows, extended, marginsAround, rankWindows } from '../shared/neighbourhoods';
import {
  inDouble,
  isComplex,
  numbersIn,
  numericOf,
  perAxis,
  realOf,
  requireFinite,
  sliceAlong,
} from '../shared/tensors';

export interface SavgolOptions {
  /** Which derivative to take. By default, none. */
  deriv?: number;
  /** The spacing of the samples, for a derivative. By default, 1. */
  delta?: number;
  /** By default, the last. */
  axis?: number;
  /** How the signal is extended. By default it is not: `'interp'` takes the ends from the first and last fit. */
  mode?: 'interp' | 'mirror' | 'nearest' | 'constant' | 'wrap';
  /** The value beyond the ends in the mode `'constant'`. By default, 0. */
  cval?: number;
}

/** Two matrices: from a window's samples to the polynomial that fits them, and from that to its derivative at `places`. */
function polynomialFit(size: number, degree: number, derivative: number, spacing: number) {
  // Positions from -1 to 1 keep the fit well conditioned.
  const halfWidth = Math.max((size - 1) / 2, 1);
  const powersAt = (places: nd.Tensor, exponents: nd.TensorLike) =>
    nd.power(
      places
        .subtract((size - 1) / 2)
        .divide(halfWidth)
        .get(':', null),
      exponents,
    );
  const exponents = nd.arange(degree + 1);
  // The derivative of t^k is k (k - 1) ... t^(k - derivative), which is zero for a lower k.
  const factors = nd.subtract.outer(exponents, nd.arange(Math.min(derivative, degree + 1))).prod({ axis: 1 });
  const scaledFactors = factors.divide(nd.power(halfWidth * spacing, derivative));
  return {
    toPolynomial: nd.linalg.pinv(powersAt(nd.arange(size), exponents)).T,
    toValuesAt: (places: nd.Tensor) =>
      powersAt(places, nd.maximum(exponents.subtract(derivative), 0)).multiply(scaledFactors).T,
  };
}

/**
 * The Savitzky-Golay filter: each sample, or a derivative there, comes from a polynomial fitted to the window around it.
 * It keeps the height of peaks better than an average does.
 * @example nd.rint(signal.savgolFilter([1, 4, 9, 16, 25], 3, 2, { deriv: 1 })) // [2, 4, 6, 8, 10]
 */
export const savgolFilter = define<
  <T extends nd.TensorLike>(
    x: T,
    windowLength: number,
    polyorder: number,
    ...rest: nd.Params<[deriv: number, delta: number, axis: number], SavgolOptions>
  ) => nd.Tensor<
    'float32' extends nd.DTypeOf<T>
      ? [nd.DTypeOf<T>] extends ['float32']
        ? 'float32'
        : 'float32' | 'float64'
      : 'float64'
  >
>('savgolFilter(x, windowLength, polyorder, deriv=0, delta=1, axis=-1, mode="interp", cval=0)', (args) => {
  const given = realOf('x', args.x);
  const axis = axisOf(args.axis, given.ndim);
  const [x, length] = [inDouble(given), given.shape[axis]];
  const [size, degree] = [integerOf('windowLength', args.windowLength, 1), integerOf('polyorder', args.polyorder, 0)];
  const mode = choiceOf('mode', args.mode, ['interp', 'mirror', 'nearest', 'constant', 'wrap']);
  if (degree >= size) fail(nd.ValueError, `polyorder must be less than windowLength, got ${degree} and ${size}`);
  if (mode === 'interp' && size > length) {
    fail(nd.ValueError, `in the mode "interp", windowLength must be at most the ${length} samples of x, got ${size}`);
  }
  const dtype = given.dtype === 'float32' ? 'float32' : 'float64';
  const { toPolynomial, toValuesAt } = polynomialFit(
    size,
    degree,
    integerOf('deriv', args.deriv, 0),
    numberOf('delta', args.delta),
  );
  if (x.size === 0) return nd.zeros(x.shape, dtype);

  const half = Math.floor(size / 2);
  const weights = nd.matmul(toPolynomial, toValuesAt(nd.array([(size - 1) / 2]))).reshape(perAxis(x, axis, size, 1));
  const boundary = { mode: mode === 'interp' ? 'constant' : mode, cval: numberOf('cval', args.cval) } as const;
  const result = correlateWindows(
    extended(x, perAxis(x, axis, [size - 1 - half, half], [0, 0]), boundary),
    weights,
    false,
  );
  const fitEnd = (windowStart: number, place: number) => {
    const window = nd.moveaxis(sliceAlong(x, axis, windowStart, windowStart + size), axis, -1);
    requireFinite('in the mode "interp", the first and last window of x', window);
    const values = nd.matmul(nd.matmul(window, toPolynomial), toValuesAt(nd.arange(place, place + half)));
    nd.copyto(sliceAlong(result, axis, windowStart + place, windowStart + place + half), nd.moveaxis(values, -1, axis));
  };
  if (mode === 'interp') {
    fitEnd(0, 0);
    fitEnd(length - size, size - half);
  }
  return nd.asarray(result, dtype);
});

export interface MedfiltOptions {
  /** An odd size for all axes, or one for each. By default, 3. */
  kernelSize?: nd.Shape | null;
}

/**
 * The median of the window around each element, with zeros beyond the edges. It removes spikes, and keeps steps.
 * @example signal.medfilt([1, 2, 90, 4, 5]) // [1, 2, 4, 5, 4]
 */
export const medfilt = define<
  <T extends nd.TensorLike>(
    volume: T,
    ...rest: nd.Params<[kernelSize: nd.Shape | null], MedfiltOptions>
  ) => nd.Tensor<nd.DTypeOf<T>>
>('medfilt(volume, kernelSize=null)', (args) => {
  const volume = nd.atleast1d(numericOf('volume', args.volume));
  if (isComplex(volume) || volume.dtype === 'bool') {
    fail(nd.ValueError, `volume must hold integers or floats, got ${volume.dtype}`);
  }
  const given = realOf('kernelSize', args.kernelSize ?? 3);
  if (given.ndim > 0 && (given.ndim > 1 || given.size !== volume.ndim)) {
    fail(nd.ValueError, `kernelSize must be one size, or one for each of the ${volume.ndim} axes`);
  }
  const sizes = Array.from(numbersIn(nd.broadcastTo(given, [volume.ndim])));
  if (!sizes.every((size) => size % 2 === 1))
    fail(nd.ValueError, `kernelSize must be positive and odd, got ${sizes.join(', ')}`);
  const footprint = nd.ones(sizes, 'bool');
  const margins = sizes.map((size) => marginsAround(size));
  return rankWindows(extended(volume, margins, { mode: 'constant' }), footprint, (footprint.size - 1) / 2);
});
