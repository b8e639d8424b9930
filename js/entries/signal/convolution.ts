import * as nd from 'ndwasm';
import { fail } from '../../internals';
import { axisOf, choiceOf } from '../shared/checks';
import { define } from '../shared/define';
import { correlateWindows, extended, type Margins, marginsAround } from '../shared/neighbourhoods';
import { type Computed, type ComputedDType, computedDType, isComplex, numericOf } from '../shared/tensors';

const MODES = ['full', 'same', 'valid'] as const;
const shapesOf = (a: nd.Tensor, b: nd.Tensor) => `[${a.shape.join(', ')}] and [${b.shape.join(', ')}]`;

/** For the mode 'valid', the two operands with the one that covers the other first. */
function largerFirst(a: nd.Tensor, b: nd.Tensor, axes: number[]): [nd.Tensor, nd.Tensor] {
  if (axes.every((axis) => a.shape[axis] >= b.shape[axis])) return [a, b];
  if (axes.every((axis) => a.shape[axis] <= b.shape[axis])) return [b, a];
  return fail(nd.ValueError, `in the mode "valid", one input must cover the other, got shapes ${shapesOf(a, b)}`);
}

/** The first length from `least` on that has no prime factor above 5. */
function fastLength(least: number): number {
  let best = Infinity;
  for (let fives = 1; fives < 2 * least; fives *= 5) {
    for (let odd = fives; odd < 2 * least; odd *= 3) {
      let length = odd;
      while (length < least) length *= 2;
      best = Math.min(best, length);
    }
  }
  return best;
}

/** The full convolution along `axes`, followed there by zeros. */
function convolvedByFft(a: nd.Tensor, b: nd.Tensor, axes: number[]): nd.Tensor {
  if (axes.length === 0) return a.multiply(b);
  const lengths = axes.map((axis) => fastLength(a.shape[axis] + b.shape[axis] - 1));
  if (isComplex(a))
    return nd.fft.ifftn(nd.fft.fftn(a, lengths, axes).multiply(nd.fft.fftn(b, lengths, axes)), lengths, axes);
  return nd.fft.irfftn(nd.fft.rfftn(a, lengths, axes).multiply(nd.fft.rfftn(b, lengths, axes)), lengths, axes);
}

export interface FftconvolveOptions {
  /** By default, `'full'`. `'same'` is the middle part, with the shape of the first input. */
  mode?: nd.OverlapMode;
  /** The axes to convolve along. By default, all. The others broadcast. */
  axes?: nd.Axes;
}

type Convolved<A, B> = Extract<nd.Promoted<nd.Tensor<Computed<A>>, nd.Tensor<Computed<B>>>, ComputedDType>;

/**
 * The convolution of two tensors with the same number of axes, by Fourier transforms.
 * @example nd.rint(signal.fftconvolve([1, 2, 3], [1, 1])) // [1, 3, 5, 3]
 */
export const fftconvolve = define<
  <A extends nd.TensorLike, B extends nd.TensorLike>(
    in1: A,
    in2: B,
    ...rest: nd.Params<[mode: nd.OverlapMode, axes: nd.Axes], FftconvolveOptions>
  ) => nd.Tensor<Convolved<nd.DTypeOf<A>, nd.DTypeOf<B>>>
>('fftconvolve(in1, in2, mode="full", axes=null)', (args) => {
  const given = [numericOf('in1', args.in1), numericOf('in2', args.in2)];
  const dtype = nd.promoteTypes(computedDType(given[0]), computedDType(given[1]));
  let [a, b] = given.map((operand): nd.Tensor => nd.asarray(operand, dtype));
  const mode = choiceOf('mode', args.mode, MODES);
  if (a.ndim !== b.ndim)
    fail(nd.ValueError, `the inputs must have the same number of axes, got shapes ${shapesOf(a, b)}`);
  if (a.ndim === 0) return a.multiply(b);
  if (a.size === 0 || b.size === 0) return nd.zeros([0], dtype);

  const chosen = [args.axes ?? [...a.shape.keys()]].flat().map((axis) => axisOf(axis, a.ndim));
  if (chosen.length === 0 || new Set(chosen).size < chosen.length)
    fail(nd.ValueError, 'axes must name one or more axes, each once');
  // Along an axis where one input has a single element, convolving is multiplying.
  const axes = chosen.filter((axis) => a.shape[axis] > 1 && b.shape[axis] > 1);
  if (
    a.shape.some((length, axis) => !axes.includes(axis) && length !== b.shape[axis] && length > 1 && b.shape[axis] > 1)
  ) {
    fail(nd.ValueError, `shapes ${shapesOf(a, b)} do not broadcast along the axes that are not convolved`);
  }
  if (mode === 'valid') [a, b] = largerFirst(a, b, axes);
  const wanted = a.shape.map((length, axis) => {
    const other = b.shape[axis];
    const full = axes.includes(axis) ? length + other - 1 : Math.max(length, other);
    const kept = mode === 'same' ? length : mode === 'valid' && axes.includes(axis) ? length - other + 1 : full;
    const start = Math.floor((full - kept) / 2);
    return `${start}:${start + kept}`;
  });
  return convolvedByFft(a, b, axes)
    .get(...wanted)
    .copy();
});

const BOUNDARIES = { fill: 'constant', wrap: 'wrap', symm: 'reflect' } as const;

export interface Convolve2dOptions {
  /** By default, `'full'`. `'same'` is the middle part, with the shape of the first input. */
  mode?: nd.OverlapMode;
  /** How the first input is extended. By default, `'fill'`. */
  boundary?: keyof typeof BOUNDARIES;
  /** The value to fill with. By default, 0. */
  fillvalue?: nd.Scalar;
}

/**
 * The convolution of two matrices, by direct sums.
 * @example signal.convolve2d([[1, 2], [3, 4]], [[1, 1]]) // [[1, 3, 2], [3, 7, 4]]
 */
export const convolve2d = define<
  <A extends nd.TensorLike, B extends nd.TensorLike>(
    in1: A,
    in2: B,
    ...rest: nd.Params<
      [mode: nd.OverlapMode, boundary: keyof typeof BOUNDARIES, fillvalue: nd.Scalar],
      Convolve2dOptions
    >
  ) => nd.Tensor<nd.Promoted<A, B>>
>('convolve2d(in1, in2, mode="full", boundary="fill", fillvalue=0)', (args) => {
  let [a, b] = [numericOf('in1', args.in1), numericOf('in2', args.in2)];
  const mode = choiceOf('mode', args.mode, MODES);
  const boundary = BOUNDARIES[choiceOf('boundary', args.boundary, ['fill', 'wrap', 'symm'])];
  if (a.ndim !== 2 || b.ndim !== 2) fail(nd.ValueError, `the inputs must be matrices, got shapes ${shapesOf(a, b)}`);
  if (mode === 'valid') [a, b] = largerFirst(a, b, [0, 1]);
  if (b.size === 0) fail(nd.ValueError, `the kernel must not be empty, got shapes ${shapesOf(a, b)}`);
  const image = nd.asarray(a, nd.promoteTypes(a.dtype, b.dtype));
  const cval = numericOf('fillvalue', args.fillvalue);
  if (cval.size !== 1 || (isComplex(cval) && !isComplex(image)))
    fail(nd.ValueError, `fillvalue must be one number that suits ${image.dtype}`);
  const marginsFor = (size: number): Margins =>
    mode === 'same' ? marginsAround(size) : mode === 'full' ? [size - 1, size - 1] : [0, 0];
  return correlateWindows(extended(image, b.shape.map(marginsFor), { mode: boundary, cval }), nd.flip(b), false);
});
