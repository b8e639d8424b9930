// Other shapes for the same elements. Each result is a view wherever NumPy's is.
import { native } from '../../core/native';
import type { Axes, Op, Order, Params, Shape, ShapeLike } from '../../core/types';
import type { CopyOptions, OrderOptions } from '../creation/creation';

/**
 * The same elements in another shape. One length may be -1, to be worked out.
 * @example nd.reshape([1, 2, 3, 4], [2, -1]) // [[1, 2], [3, 4]]
 */
export const reshape = native<Op<'same', [shape: ShapeLike, ...Params<[order: Order], CopyOptions>]>>('reshape');

/**
 * The elements along one axis.
 * @example nd.ravel([[1, 2], [3, 4]], 'F') // [1, 3, 2, 4]
 */
export const ravel = native<Op<'same', Params<[order: Order], OrderOptions>>>('ravel');

/**
 * The axes in another order, by default reversed.
 * @example nd.transpose([[1, 2], [3, 4]]) // [[1, 3], [2, 4]]
 */
export const transpose = native<Op<'same', Params<[axes: Axes], { axes?: Axes }>>>('transpose');
export { transpose as permuteDims };

/**
 * Without some axes of length 1, by default all of them.
 * @example nd.squeeze([[[1], [2]]]) // [1, 2]
 */
export const squeeze = native<Op<'same', Params<[axis: Axes], { axis?: Axes }>>>('squeeze');

/**
 * With new axes of length 1 at these places in the result.
 * @example nd.expandDims([1, 2], 1) // [[1], [2]]
 */
export const expandDims = native<Op<'same', [axis: Shape | { axis: Shape }]>>('expandDims');

/**
 * A read-only view, stretched to a shape.
 * @example nd.broadcastTo([1, 2], [2, 2]) // [[1, 2], [1, 2]]
 */
export const broadcastTo = native<Op<'same', [shape: ShapeLike]>>('broadcastTo');

/**
 * The shape that tensors of these shapes broadcast to.
 * @example nd.broadcastShapes([3, 1], [4]) // [3, 4]
 */
export const broadcastShapes = native<(...shapes: ShapeLike[]) => number[]>('broadcastShapes');
