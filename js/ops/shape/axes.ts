// Views that move, reverse, add or cross axes.
import { native } from '../../core/native';
import type { Tensor } from '../../core/tensor';
import type { Axes, DTypeOf, Op, Params, Shape, ShapeLike, TensorLike } from '../../core/types';
import type { TensorsOf } from '../creation/grids';

export interface AtLeast {
  <T extends TensorLike>(a: T): Tensor<DTypeOf<T>>;
  <T extends TensorLike[]>(...tensors: T): TensorsOf<T>;
}

/**
 * A view with some axes in new places, and the others in their order.
 * @example nd.moveaxis(nd.zeros([2, 3, 4]), 0, -1).shape // [3, 4, 2]
 */
export const moveaxis = native<Op<'same', [source: Shape, destination: Shape]>>('moveaxis');

/**
 * A view with one axis moved to lie before the one that is at `start`, by default to the front.
 * @example nd.rollaxis(nd.zeros([3, 4, 5]), 2).shape // [5, 3, 4]
 */
export const rollaxis = native<Op<'same', [axis: number, ...Params<[start: number], { start?: number }>]>>('rollaxis');

/**
 * A view with two axes exchanged.
 * @example nd.swapaxes([[1, 2]], 0, 1) // [[1], [2]]
 */
export const swapaxes = native<Op<'same', [axis1: number, axis2: number]>>('swapaxes');

/**
 * A view with the last two axes exchanged.
 * @example nd.matrixTranspose([[[1, 2]]]) // [[[1], [2]]]
 */
export const matrixTranspose = native<Op<'same'>>('matrixTranspose');

/**
 * A read-only view of a diagonal of two axes, by default the first two. It becomes the last axis.
 * @example nd.diagonal([[1, 2], [3, 4]]) // [1, 4]
 */
export const diagonal =
  native<
    Op<
      'same',
      Params<[offset: number, axis1: number, axis2: number], { offset?: number; axis1?: number; axis2?: number }>
    >
  >('diagonal');

/**
 * Views of one common shape. Those that were stretched are read-only.
 * @example nd.broadcastArrays([1, 2], 5) // [[1, 2], [5, 5]]
 */
export const broadcastArrays = native<<T extends TensorLike[]>(...tensors: T) => TensorsOf<T>>('broadcastArrays');

/**
 * A view with at least one axis. Several tensors give an array of views.
 * @example nd.atleast1d(5) // [5]
 */
export const atleast1d = native<AtLeast>('atleast1d');

/**
 * A view with at least two axes: a vector becomes a row.
 * @example nd.atleast2d([1, 2]) // [[1, 2]]
 */
export const atleast2d = native<AtLeast>('atleast2d');

/**
 * A view with at least three axes: a matrix gets a last axis of length 1.
 * @example nd.atleast3d([1, 2]) // [[[1], [2]]]
 */
export const atleast3d = native<AtLeast>('atleast3d');

/**
 * A view that runs backwards along some axes, by default all.
 * @example nd.flip([[1, 2], [3, 4]]) // [[4, 3], [2, 1]]
 */
export const flip = native<Op<'same', Params<[axis: Axes], { axis?: Axes }>>>('flip');

/**
 * A view with the columns in reverse.
 * @example nd.fliplr([[1, 2], [3, 4]]) // [[2, 1], [4, 3]]
 */
export const fliplr = native<Op<'same'>>('fliplr');

/**
 * A view with the rows in reverse.
 * @example nd.flipud([[1, 2], [3, 4]]) // [[3, 4], [1, 2]]
 */
export const flipud = native<Op<'same'>>('flipud');

/**
 * A view turned `k` times by a right angle, from the first of two axes towards the second.
 * @example nd.rot90([[1, 2], [3, 4]]) // [[2, 4], [1, 3]]
 */
export const rot90 =
  native<
    Op<'same', Params<[k: number, axes: readonly [number, number]], { k?: number; axes?: readonly [number, number] }>>
  >('rot90');

/**
 * A view of every window of a shape, whose axes come last. It is read-only unless `writeable`.
 * @example nd.slidingWindowView([1, 2, 3], 2) // [[1, 2], [2, 3]]
 */
export const slidingWindowView =
  native<Op<'same', [windowShape: ShapeLike, ...Params<[axis: Axes], { writeable?: boolean } & { axis?: Axes }>]>>(
    'slidingWindowView',
  );
