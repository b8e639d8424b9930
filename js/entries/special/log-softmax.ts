import * as nd from 'ndwasm';
import { define } from '../shared/define';
import { realOf } from '../shared/tensors';

/**
 * The logarithm of `nd.softmax`, which stays finite where that underflows. By default it is taken over all axes.
 * @example special.logSoftmax([0, -1000]) // [0, -1000]
 */
export const logSoftmax = define<
  <T extends nd.TensorLike>(
    x: T,
    ...rest: nd.Params<[axis: nd.Axes], { axis?: nd.Axes }>
  ) => nd.Result<'float', nd.DTypeOf<T>>
>('logSoftmax(x, axis=null)', (args) => {
  const x = realOf('x', args.x);
  const along = { axis: args.axis as nd.Axes, keepdims: true };
  const dtype = nd.exp(nd.empty(0, x.dtype)).dtype;
  const wide = nd.asarray(x, nd.promoteTypes(dtype, 'float32'));
  const peak = wide.max(along);
  // Subtracting an infinity from itself would turn every result into NaN.
  const shifted = wide.subtract(nd.where(peak.isfinite(), peak, 0));
  return nd.asarray(shifted.subtract(shifted.exp().sum(along).log()), dtype);
});
