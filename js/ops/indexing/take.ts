// Reading and writing the elements that positions or conditions pick. A write that fails has changed nothing.
import { native } from '../../core/native';
import type { Tensor } from '../../core/tensor';
import type {
  Casting,
  DTypeLike,
  DTypeOf,
  Given,
  HasMethod,
  JoinedDType,
  Op,
  OutOp,
  OutOptions,
  Params,
  Promoted,
  Result,
  Several,
  TensorLike,
} from '../../core/types';
import type { AxisOrFlat } from '../shape/editing';

/** What becomes of a position outside its axis: an error, counting round the axis, or the nearest end. */
export type IndexMode = 'raise' | 'wrap' | 'clip';

export interface ModeOptions {
  /** `'raise'` by default. */
  mode?: IndexMode;
}

export type CompressParams<C extends DTypeLike = DTypeLike> = Params<
  [axis: number | null],
  OutOptions<C> & { axis?: number | null }
>;
type Choices = Several | Tensor;
/** Choices that are all scalars are promoted along with the default, which makes numbers of bigints. */
type Selected<T, Default> = T extends readonly (number | bigint)[]
  ? Promoted<T[number], Default>
  : Promoted<Tensor<JoinedDType<T>>, Default>;
type ChooseOptions<C extends DTypeLike> = OutOptions<C> & ModeOptions;

export interface Choose extends HasMethod<
  <T extends Choices, C extends DTypeLike = never>(
    choices: T,
    options?: ChooseOptions<C>,
  ) => Result<'same', JoinedDType<T>, C>
> {
  <T extends Choices, C extends DTypeLike = never>(
    a: TensorLike,
    choices: T,
    options?: ChooseOptions<C>,
  ): Result<'same', JoinedDType<T>, C>;
}

/**
 * The elements at some positions along an axis, or in the flattened tensor.
 * @example nd.take([5, 6, 7], [2, 0]) // [7, 5]
 */
export const take =
  native<OutOp<'same', [axis: number | null], ModeOptions & { axis?: number | null }, [indices: TensorLike]>>('take');

/**
 * From each line along an axis, by default the last, the elements at the positions in the same line of `indices`.
 * @example nd.takeAlongAxis([[5, 6], [7, 8]], [[1], [0]], 1) // [[6], [7]]
 */
export const takeAlongAxis = native<Op<'same', [indices: TensorLike, ...AxisOrFlat]>>('takeAlongAxis');

/**
 * The positions along an axis, or in the flattened tensor, at which a vector is true.
 * @example nd.compress([false, true], [[1, 2], [3, 4]], 0) // [[3, 4]]
 */
export const compress =
  native<
    <T extends TensorLike, C extends DTypeLike = never>(
      condition: TensorLike,
      a: T,
      ...rest: CompressParams<C>
    ) => Result<'same', DTypeOf<T>, C>
  >('compress');

/**
 * The elements at which a condition is true, with both flattened.
 * @example nd.extract([[true, false], [false, true]], [[1, 2], [3, 4]]) // [1, 4]
 */
export const extract = native<<T extends TensorLike>(condition: TensorLike, arr: T) => Tensor<DTypeOf<T>>>('extract');

/**
 * At each position, the element of the choice that `a` names. All broadcast together.
 * @example nd.choose([1, 0], [[1, 2], [10, 20]]) // [10, 2]
 */
export const choose = native<Choose>('choose');

/**
 * At each position, the choice of the first condition that holds, or else `default`, which is 0 unless given.
 * @example nd.select([[true, false, false], [true, true, false]], [1, 2]) // [1, 2, 0]
 */
export const select =
  native<
    <T extends Choices, Default extends TensorLike = 0>(
      condlist: Choices,
      choicelist: T,
      fallback?: Default | { default?: Default },
    ) => Tensor<Selected<T, Given<Default>>>
  >('select');

/**
 * Writes values, repeated if there are too few, at positions in C order.
 * @example ((a) => (nd.put(a, [0, 2], 9), a))(nd.zeros(3)) // [9, 0, 9]
 */
export const put =
  native<(a: Tensor, ind: TensorLike, v: TensorLike, ...rest: Params<[mode: IndexMode], ModeOptions>) => void>('put');

/**
 * Writes values to the elements that `takeAlongAxis` reads.
 * @example ((a) => (nd.putAlongAxis(a, [[1]], 9, 1), a))(nd.zeros([1, 2])) // [[0, 9]]
 */
export const putAlongAxis =
  native<(arr: Tensor, indices: TensorLike, values: TensorLike, axis: number | null | { axis: number | null }) => void>(
    'putAlongAxis',
  );

/**
 * Where a mask is true, writes the value at the same position in C order. The values repeat if there are too few.
 * @example ((a) => (nd.putmask(a, [false, true], [8, 9]), a))(nd.zeros(2)) // [0, 9]
 */
export const putmask = native<(a: Tensor, mask: TensorLike, values: TensorLike) => void>('putmask');

/**
 * Where a mask is true, writes the values one after the other. They repeat if there are too few.
 * @example ((a) => (nd.place(a, [false, true], [8, 9]), a))(nd.zeros(2)) // [0, 8]
 */
export const place = native<(arr: Tensor, mask: TensorLike, vals: TensorLike) => void>('place');

/**
 * Copies a source, which is broadcast, into a tensor: everywhere, or `where` a mask is true.
 * @example ((a) => (nd.copyto(a, 7, { where: [true, false] }), a))(nd.zeros(2)) // [7, 0]
 */
export const copyto =
  native<
    (
      dst: Tensor,
      src: TensorLike,
      ...rest: Params<[casting: Casting, where: TensorLike], { casting?: Casting; where?: TensorLike }>
    ) => void
  >('copyto');

/**
 * Writes values along the main diagonal. With `wrap`, it starts again further down a tall matrix.
 * @example ((a) => (nd.fillDiagonal(a, 5), a))(nd.zeros([2, 2])) // [[5, 0], [0, 5]]
 */
export const fillDiagonal =
  native<(a: Tensor, val: TensorLike, ...rest: Params<[wrap: boolean], { wrap?: boolean }>) => void>('fillDiagonal');
