import * as nd from 'ndwasm';
import { fail } from '../../internals';
import { axisOf, integerOf } from '../shared/checks';
import { define } from '../shared/define';
import { type Computed, computedDType, isComplex, numericOf } from '../shared/tensors';
import { doubleMirroredBins } from './segments';

export interface HilbertOptions {
  /** The number of points. The input is cut, or padded with zeros, to suit it. */
  N?: number | null;
  /** By default, the last. */
  axis?: number;
}

type Analytic<D> = D extends 'float32' ? 'complex64' : 'complex128';

/**
 * The analytic signal: `x` plus i times its Hilbert transform. Its modulus is the envelope, and its angle the phase.
 * @example nd.abs(signal.hilbert([2, 0, -2, 0])) // [2, 2, 2, 2]
 */
export const hilbert = define<
  <T extends nd.TensorLike>(
    x: T,
    ...rest: nd.Params<[N: number | null, axis: number], HilbertOptions>
  ) => nd.Tensor<Analytic<Computed<nd.DTypeOf<T>>>>
>('hilbert(x, N=null, axis=-1)', (args) => {
  const x = numericOf('x', args.x);
  if (isComplex(x)) fail(nd.ValueError, `x must be real, got ${x.dtype}`);
  const axis = axisOf(args.axis, x.ndim);
  const points = integerOf('N', args.N ?? x.shape[axis], 1);
  const spectrum = nd.fft.rfft(nd.asarray(x, computedDType(x)), points, axis);
  doubleMirroredBins(spectrum, axis, points);
  // The negative frequencies are the zeros that this pads the spectrum with.
  return nd.fft.ifft(spectrum, points, axis);
});
