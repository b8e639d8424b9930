import * as nd from 'ndwasm';
import { fail, resizeAxis } from '../../internals';
import { choiceOf, integerOf } from '../shared/checks';
import { define } from '../shared/define';
import { realOf } from '../shared/tensors';
import { axesOf, deliver, eachOf } from './arguments';
import { roundedTo } from './rounding';

const METHODS = ['nearest', 'bilinear', 'bicubic', 'lanczos'] as const;
export type ResizeMethod = (typeof METHODS)[number];

export interface ResizeOptions {
  /** By default, `'bicubic'`. */
  method?: ResizeMethod;
  /** The axes of the height and the width. By default, the first two. */
  axes?: readonly [number, number];
}

function resizedAlong(image: nd.Tensor, axis: number, length: number, method: ResizeMethod): nd.Tensor {
  if (length === image.shape[axis]) return image;
  // Pillow takes the nearest pixel of a mask, whatever the method.
  if (method !== 'nearest' && image.dtype !== 'bool')
    return roundedTo(resizeAxis(image, axis, length, method), image.dtype);
  // Pillow adds up the steps. Multiplying would round differently, and so pick other pixels on some boundaries.
  const steps = nd.full(length, image.shape[axis] / length);
  steps.set(0, steps.item(0) / 2);
  return nd.take(image, steps.cumsum().astype('int32'), axis);
}

/**
 * Pillow's `Image.resize`, which smooths as it shrinks. The size is `[height, width]`, and the dtype is kept.
 * @example ndimage.resize([[0, 4], [8, 12]], [1, 1], { method: 'bilinear' }) // [[6]]
 */
export const resize = define<
  <T extends nd.TensorLike>(
    image: T,
    size: readonly [height: number, width: number],
    options?: ResizeOptions,
  ) => nd.Result<'same', nd.DTypeOf<T>>
>('resize(image, size, method="bicubic", axes=[0,1])', (args) => {
  const image = realOf('image', args.image);
  const method = choiceOf('method', args.method, METHODS);
  const axes = axesOf(eachOf('axes', args.axes, 2), image.ndim);
  if (!Array.isArray(args.size)) fail(TypeError, 'size must be [height, width]');
  const size = eachOf('size', args.size, 2).map((length) => integerOf('size', length, 1));
  const [height, width] = axes.map((axis) => image.shape[axis]);
  if (height === 0 || width === 0) fail(nd.ValueError, `the image is empty: its shape is [${image.shape.join(', ')}]`);
  // Integers are rounded after each pass, so the order is Pillow's: the width first, unless the image is very tall.
  const order = height > 100 * width && size[0] < height ? [0, 1] : [1, 0];
  const result = order.reduce((a, i) => resizedAlong(a, axes[i], size[i], method), image);
  return deliver(result, { input: args.image });
});
