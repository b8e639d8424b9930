// Copies with elements moved round, repeated, added or removed. Without an axis, the tensor counts as flat.
import { native } from '../../core/native';
import type { Tensor } from '../../core/tensor';
import type { Axes, Op, Params, PromotedAsArrays, ShapeLike, TensorLike } from '../../core/types';
import { calling } from '../../runtime/failure';
import { asarray } from '../creation/creation';
import { isBeyondInt64 } from '../../core/huge-integers';

export type AxisOrFlat = Params<[axis: number | null], { axis?: number | null }>;

const rollBy = native<(...args: unknown[]) => Tensor>('roll');

/**
 * The elements shifted along some axes. Those that leave at one end come back at the other.
 * @example nd.roll([1, 2, 3], 1) // [3, 1, 2]
 */
export const roll = function roll(a: TensorLike, shift: unknown, ...rest: unknown[]): Tensor {
  if (!(Array.isArray(shift) ? shift.some(isBeyondInt64) : isBeyondInt64(shift))) return rollBy(a, shift, ...rest);
  // The length of every axis divides the size, so the remainder rolls each axis as far as the whole shift would.
  const size = BigInt(calling('roll', () => asarray(a)).size || 1);
  const shifts = [shift].flat().map((each) => (isBeyondInt64(each) ? BigInt(each) % size : each));
  return rollBy(a, shifts, ...rest);
} as unknown as Op<'same', [shift: ShapeLike, ...Params<[axis: Axes], { axis?: Axes }>]>;

/**
 * The whole tensor, repeated a number of times along each axis.
 * @example nd.tile([1, 2], [2, 2]) // [[1, 2, 1, 2], [1, 2, 1, 2]]
 */
export const tile = native<Op<'same', [reps: ShapeLike]>>('tile');

/**
 * Each element repeated: all equally often, or each by a count of its own.
 * @example nd.repeat([1, 2], [2, 1]) // [1, 1, 2]
 */
export const repeat = native<Op<'same', [repeats: TensorLike, ...AxisOrFlat]>>('repeat');

/**
 * A tensor of any shape, filled with the elements in C order, over and over.
 * @example nd.resize([1, 2, 3], [2, 2]) // [[1, 2], [3, 1]]
 */
export const resize = native<Op<'same', [newShape: ShapeLike]>>('resize');

/**
 * The tensor with values added at the end.
 * @example nd.append([1, 2], 3) // [1, 2, 3]
 */
export const append =
  native<
    <A extends TensorLike, B extends TensorLike>(
      arr: A,
      values: B,
      ...rest: AxisOrFlat
    ) => Tensor<PromotedAsArrays<A, B>>
  >('append');

/**
 * The tensor with values added before some places: a position, positions, a mask or a slice.
 * @example nd.insert([1, 4], 1, [2, 3]) // [1, 2, 3, 4]
 */
export const insert = native<Op<'same', [obj: TensorLike, values: TensorLike, ...AxisOrFlat]>>('insert');

/**
 * The tensor without some places: a position, positions, a mask or a slice.
 * @example nd.delete([1, 2, 3, 4], '::2') // [2, 4]
 */
const remove = native<Op<'same', [obj: TensorLike, ...AxisOrFlat]>>('delete');
export { remove as delete };

/**
 * A view without the zeros at the front (`'f'`), at the back (`'b'`) or, by default, at both ends of some axes.
 * @example nd.trimZeros([0, 1, 0, 2, 0]) // [1, 0, 2]
 */
export const trimZeros =
  native<
    Op<'same', Params<[trim: 'f' | 'b' | 'fb' | 'bf', axis: Axes], { trim?: 'f' | 'b' | 'fb' | 'bf'; axis?: Axes }>>
  >('trimZeros');
