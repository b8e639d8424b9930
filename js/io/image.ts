// Between tensors and the pixels of a canvas.
import { scope } from '../core/scope';
import type { Tensor } from '../core/tensor';
import type { TensorLike } from '../core/types';
import { asarray, full } from '../ops/creation/creation';
import { where } from '../ops/elementwise/where-and-clip';
import { ValueError } from '../runtime/errors';
import { calling, checkOptions, describe, fail } from '../runtime/failure';
import { classOf } from '../runtime/host';

/** The part of an `ImageData` that holds the picture: red, green, blue and alpha bytes, row by row. */
export interface Pixels {
  readonly data: Uint8ClampedArray | Uint8Array;
  readonly width: number;
  readonly height: number;
}

/** `ImageData` in a program that has the DOM's types. */
export type ImageDataOrPixels = typeof globalThis extends { ImageData: { prototype: infer T } } ? T : Pixels;

export interface ImageOptions {
  /** The values that become 0 and 255. By default `[0, 255]` for integers, and `[0, 1]` for floats and bools. */
  range?: readonly [number, number];
}

/**
 * Copies an `ImageData`, or any `{ data, width, height }`, into a uint8 tensor of shape `[height, width, 4]`.
 * @example nd.fromImageData({ data: Uint8Array.of(255, 128, 0, 255), width: 1, height: 1 }) // [[[255, 128, 0, 255]]]
 */
export function fromImageData(image: Pixels): Tensor<'uint8'> {
  return calling('fromImageData', () => {
    const { data, width, height } = (image as Pixels | null) ?? ({} as Pixels);
    if (!['Uint8ClampedArray', 'Uint8Array'].includes(classOf(data))) {
      fail(TypeError, `expected an ImageData with 8-bit data, got ${describe(data ?? image)}`);
    }
    const isSize = [width, height].every((length) => Number.isInteger(length) && length >= 0);
    if (!isSize || data.length !== 4 * width * height) {
      fail(ValueError, `${data.length} bytes are not the RGBA pixels of an image of ${width} by ${height}`);
    }
    return scope(() => asarray(data).reshape([height, width, 4]));
  });
}

function toBytes(values: Tensor, range: ImageOptions['range']): Tensor {
  if (values.dtype === 'uint8' && !range) return values;
  const [low, high] = range ?? [0, /^u?int/.test(values.dtype) ? 255 : 1];
  const levels = values
    .astype('float64')
    .subtract(low)
    .divide(high - low)
    .multiply(255)
    .rint()
    .clip(0, 255);
  return where(levels.isnan(), 0, levels).astype('uint8');
}

/**
 * Makes an `ImageData` from a tensor of shape `[height, width]` or `[height, width, channels]`, where the channels are
 * grey, RGB or RGBA. Values outside `range` are clipped, and NaN becomes 0. Where there is no `ImageData`, as in Node,
 * the result is a plain `{ data, width, height }`.
 * @example Array.from(nd.toImageData([[0, 1]]).data) // [0, 0, 0, 255, 255, 255, 255, 255]
 */
export function toImageData(a: TensorLike, options: ImageOptions = {}): ImageDataOrPixels {
  const convert = (): ImageDataOrPixels => {
    checkOptions(options, ['range']);
    const { range } = options;
    const isRange = Array.isArray(range) && range.length === 2 && range.every(Number.isFinite) && range[0] !== range[1];
    if (range !== undefined && !isRange) fail(ValueError, 'range must be two different finite numbers');
    const values: Tensor = asarray(a);
    if (!/^(bool|u?int|b?float)/.test(values.dtype)) fail(TypeError, `expected real numbers, got ${values.dtype}`);
    const [height, width, channels = 1] = values.shape;
    if (![2, 3].includes(values.ndim) || ![1, 3, 4].includes(channels) || values.size === 0) {
      const expected = '[height, width] or [height, width, 1, 3 or 4] with at least one pixel';
      fail(ValueError, `expected a shape of ${expected}, got [${values.shape.join(', ')}]`);
    }
    const rgba = full([height, width, 4], 255, 'uint8');
    rgba.set('...', `:${Math.max(channels, 3)}`, toBytes(values, range).reshape([height, width, channels]));
    const data = new Uint8ClampedArray(rgba.tobytes().buffer as ArrayBuffer);
    return typeof ImageData === 'function'
      ? new ImageData(data, width, height)
      : { data, width, height, colorSpace: 'srgb' };
  };
  return calling('toImageData', () => scope(convert));
}
