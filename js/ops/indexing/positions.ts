// Finding elements, and converting between flat and per-axis positions.
import { nativeIndices } from '../../core/index-tuples';
import { native } from '../../core/native';
import type { Tensor } from '../../core/tensor';
import type { Axes, Op, Params, ReductionOptions, ShapeLike, TensorLike } from '../../core/types';
import type { IndexMode } from './take';

/**
 * For each axis, the positions along it of the elements that are not zero.
 * @example nd.nonzero([[0, 5], [7, 0]]) // [[0, 1], [1, 0]]
 */
export const nonzero = nativeIndices<(a: TensorLike) => Tensor<'int32'>[]>('nonzero');

/**
 * The positions in C order of the elements that are not zero.
 * @example nd.flatnonzero([[0, 5], [7, 0]]) // [1, 2]
 */
export const flatnonzero = native<Op<'index'>>('flatnonzero');

/**
 * A row of coordinates for each element that is not zero.
 * @example nd.argwhere([[0, 5], [0, 0]]) // [[0, 1]]
 */
export const argwhere = native<Op<'index'>>('argwhere');

/**
 * The number of elements that are not zero.
 * @example nd.countNonzero([0, 5, NaN]) // 2
 */
export const countNonzero = native<Op<'index', Params<[axis: Axes], ReductionOptions>>>('countNonzero');

/**
 * Coordinates, given axis by axis, as positions in a flattened tensor of a shape.
 * @example nd.ravelMultiIndex([[0, 1], [2, 0]], [2, 3]) // [2, 3]
 */
export const ravelMultiIndex =
  native<
    (
      multiIndex: TensorLike,
      dims: ShapeLike,
      ...rest: Params<
        [mode: IndexMode | readonly IndexMode[], order: 'C' | 'F'],
        { mode?: IndexMode | readonly IndexMode[]; order?: 'C' | 'F' }
      >
    ) => Tensor<'int32'>
  >('ravelMultiIndex');

/**
 * Positions in a flattened tensor of a shape as coordinates, axis by axis.
 * @example nd.unravelIndex([2, 3], [2, 3]) // [[0, 1], [2, 0]]
 */
export const unravelIndex =
  nativeIndices<
    (
      indices: TensorLike,
      shape: ShapeLike,
      ...rest: Params<[order: 'C' | 'F'], { order?: 'C' | 'F' }>
    ) => Tensor<'int32'>[]
  >('unravelIndex');
