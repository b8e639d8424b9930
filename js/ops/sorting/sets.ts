import type { DType } from '../../core/dtypes';
import { named, native } from '../../core/native';
import type { Tensor } from '../../core/tensor';
import type { DTypeOf, Op, Params, Promoted, PromotedAsArrays, TensorLike } from '../../core/types';

export interface UniqueOptions {
  /** Also gives the position at which each value first occurs. */
  returnIndex?: boolean;
  /** Also gives, for each element, the place of its value in the result. */
  returnInverse?: boolean;
  /** Also gives how often each value occurs. */
  returnCounts?: boolean;
  /** Compares the sub-tensors along this axis as wholes, instead of single elements. */
  axis?: number | null;
  /** Whether all NaNs count as one value, as they do by default. */
  equalNan?: boolean;
  /** Accepted as in NumPy, but the values are always sorted. */
  sorted?: boolean;
}

/** One int32 tensor if the options O set the flag K, and perhaps one if their type does not tell. */
type IfSet<O, K> = K extends keyof O
  ? (true extends O[K] ? [Tensor<'int32'>] : never) | (O[K] extends true ? never : [])
  : [];
type Unpacked<V, Rest extends unknown[]> = Rest extends [] ? V : [V, ...Rest];

/** The values alone, or followed by what the options O ask for. */
export type UniqueResult<D extends DType, O> = Unpacked<
  Tensor<D>,
  [...IfSet<O, 'returnIndex'>, ...IfSet<O, 'returnInverse'>, ...IfSet<O, 'returnCounts'>]
>;

/**
 * The distinct values, sorted. With any of the `return…` options the result is an array: the values, and then the
 * index, inverse and counts that are asked for.
 * @example nd.unique([3, 1, 3], { returnCounts: true })[1] // [1, 2]
 */
export const unique =
  native<
    <T extends TensorLike, const O extends UniqueOptions = Record<never, never>>(
      a: T,
      options?: O,
    ) => UniqueResult<DTypeOf<T>, O>
  >('unique');

/** The values, and an int32 tensor for each of the names: as an array, and by name. */
export type UniqueParts<D extends DType, Names extends string[]> = [
  Tensor<D>,
  ...{ [I in keyof Names]: Tensor<'int32'> },
] & { readonly values: Tensor<D> } & Readonly<Record<Names[number], Tensor<'int32'>>>;

type Parts = (x: TensorLike, ...rest: never[]) => Tensor[];
const all = native<Parts>('uniqueAll');
const counted = native<Parts>('uniqueCounts');
const inverted = native<Parts>('uniqueInverse');

/**
 * The distinct `values`, the `indices` where they first occur, the `inverseIndices` that rebuild the tensor from them,
 * and their `counts`. Each NaN is a value of its own.
 * @example nd.uniqueAll([3, 1, 3]).indices // [1, 0]
 */
export function uniqueAll<T extends TensorLike>(
  x: T,
  ...none: never[]
): UniqueParts<DTypeOf<T>, ['indices', 'inverseIndices', 'counts']> {
  return named(all(x, ...none), ['values', 'indices', 'inverseIndices', 'counts']);
}

/**
 * The distinct `values` and their `counts`. Each NaN is a value of its own.
 * @example nd.uniqueCounts([3, 1, 3]).counts // [1, 2]
 */
export function uniqueCounts<T extends TensorLike>(x: T, ...none: never[]): UniqueParts<DTypeOf<T>, ['counts']> {
  return named(counted(x, ...none), ['values', 'counts']);
}

/**
 * The distinct `values`, and the `inverseIndices` that rebuild the tensor from them. Each NaN is a value of its own.
 * @example nd.uniqueInverse([3, 1, 3]).inverseIndices // [1, 0, 1]
 */
export function uniqueInverse<T extends TensorLike>(
  x: T,
  ...none: never[]
): UniqueParts<DTypeOf<T>, ['inverseIndices']> {
  return named(inverted(x, ...none), ['values', 'inverseIndices']);
}

/**
 * The distinct values, sorted. Each NaN is a value of its own.
 * @example nd.uniqueValues([3, 1, 3]) // [1, 3]
 */
export const uniqueValues = native<Op<'same'>>('uniqueValues');

export interface SetOptions {
  /** A promise that neither input repeats a value, which saves time. */
  assumeUnique?: boolean;
}

export interface IsinOptions extends SetOptions {
  /** Whether to give the opposite answers. */
  invert?: boolean;
  /** Accepted as in NumPy. The method is chosen from the values. */
  kind?: 'sort' | 'table' | null;
}

/**
 * Whether each element is among some values.
 * @example nd.isin([[1, 2], [3, 4]], [2, 3]) // [[false, true], [true, false]]
 */
export const isin = native<Op<'bool', [testElements: TensorLike, options?: IsinOptions]>>('isin');

export interface IntersectOptions extends SetOptions {
  /** Also gives the positions at which the values first occur in each input. */
  returnIndices?: boolean;
}

/**
 * The sorted, distinct values that are in both tensors.
 * @example nd.intersect1d([1, 3, 4, 3], [3, 1, 2]) // [1, 3]
 */
export const intersect1d =
  native<
    <A extends TensorLike, B extends TensorLike, const O extends IntersectOptions = Record<never, never>>(
      a: A,
      b: B,
      options?: O,
    ) => Unpacked<Tensor<PromotedAsArrays<A, B>>, [...IfSet<O, 'returnIndices'>, ...IfSet<O, 'returnIndices'>]>
  >('intersect1d');

export type SetParams = Params<[assumeUnique: boolean], SetOptions>;
export type SetOperation<P extends unknown[]> = <A extends TensorLike, B extends TensorLike>(
  a: A,
  b: B,
  ...rest: P
) => Tensor<PromotedAsArrays<A, B>>;

/**
 * The sorted, distinct values that are in either tensor.
 * @example nd.union1d([3, 1], [2, 3]) // [1, 2, 3]
 */
export const union1d =
  native<<A extends TensorLike, B extends TensorLike>(a: A, b: B) => Tensor<Promoted<A, B>>>('union1d');

/**
 * The sorted, distinct values of the first tensor that are not in the second.
 * @example nd.setdiff1d([4, 1, 2, 4], [2]) // [1, 4]
 */
export const setdiff1d = native<Op<'same', [b: TensorLike, ...rest: SetParams]>>('setdiff1d');

/**
 * The sorted, distinct values that are in just one of two tensors.
 * @example nd.setxor1d([1, 2, 3], [3, 4]) // [1, 2, 4]
 */
export const setxor1d = native<SetOperation<SetParams>>('setxor1d');
