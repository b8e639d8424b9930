import * as nd from 'ndwasm';
import { axisOf } from '../shared/checks';
import { define } from '../shared/define';
import { numericOf } from '../shared/tensors';
import { axesOf, boundaryOf, deliver, eachOf, outputDType } from './arguments';
import { correlateAlong, inPasses } from './lines';
import type { AxesOptions, BoundaryOptions, Filter, Mode, PerAxis } from './types';

/**
 * The difference along one axis, by default the last, smoothed along the others. In an unsigned dtype a negative
 * result wraps, as in SciPy, so give such an image a signed `output`.
 * @example ndimage.sobel([0, 0, 1, 1]) // [0, 1, 1, 0]
 */
export const sobel = define<Filter<[], [axis: number], BoundaryOptions<PerAxis<Mode>> & { axis?: number }>>(
  'sobel(input, axis=-1, output=null, mode="reflect", cval=0)',
  (args) => {
    const input = numericOf('input', args.input);
    const own = axisOf(args.axis, input.ndim);
    const modes = eachOf('mode', args.mode, input.ndim);
    const passes = [...new Set([own, ...axesOf(null, input.ndim)])].map((axis) => {
      const boundary = boundaryOf(modes[axis], args.cval);
      return (a: nd.Tensor) => correlateAlong(a, axis, nd.array(axis === own ? [-1, 0, 1] : [1, 2, 1]), boundary);
    });
    return deliver(inPasses(input, outputDType(args.output, input), passes), args);
  },
);

/**
 * The sum of the second differences along the axes.
 * @example ndimage.laplace([0, 0, 1, 0, 0]) // [0, 1, -2, 1, 0]
 */
export const laplace = define<Filter<[], [], BoundaryOptions<PerAxis<Mode>> & AxesOptions>>(
  'laplace(input, output=null, mode="reflect", cval=0, axes=null)',
  (args) => {
    const input = numericOf('input', args.input);
    const dtype = outputDType(args.output, input);
    const axes = axesOf(args.axes, input.ndim);
    const modes = eachOf('mode', args.mode, axes.length);
    const terms = axes.map((axis, i): nd.Tensor => {
      const boundary = boundaryOf(modes[i], args.cval);
      return inPasses(input, dtype, [(a) => correlateAlong(a, axis, nd.array([1, -2, 1]), boundary)]);
    });
    return deliver(terms.length === 0 ? input.astype(dtype) : terms.reduce((sum, term) => sum.add(term)), args);
  },
);
