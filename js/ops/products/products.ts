// Products of vectors and tensors, other than matmul.
import { native } from '../../core/native';
import type { Tensor } from '../../core/tensor';
import type {
  Binary,
  Casting,
  DTypeLike,
  ElementwiseOptions,
  HasMethod,
  JoinedDType,
  Params,
  PromotedAsArrays,
  Result,
  TensorLike,
  TypedOp,
} from '../../core/types';

/** A product of two tensors, which may be followed by the parameters P. */
export interface Product<P extends unknown[] = []> extends HasMethod<
  <A, B extends TensorLike>(this: A, other: B, ...rest: P) => Result<'same', ProductDType<A, B>>
> {
  <A extends TensorLike, B extends TensorLike>(a: A, b: B, ...rest: P): Result<'same', ProductDType<A, B>>;
}

/** In these products a scalar counts as an array of 64 bits, as in NumPy. */
export type ProductDType<A, B> = PromotedAsArrays<A, B>;

/** A product with the options O, and with those of `out` and `dtype` that Choosers names. */
export interface OutProduct<O = unknown, Choosers extends keyof ElementwiseOptions = 'out'> extends HasMethod<
  <A, B extends TensorLike, C extends DTypeLike = never>(
    this: A,
    other: B,
    options?: O & Pick<ElementwiseOptions<C>, Choosers>,
  ) => Result<'same', ProductDType<A, B>, C>
> {
  <A extends TensorLike, B extends TensorLike, C extends DTypeLike = never>(
    a: A,
    b: B,
    options?: O & Pick<ElementwiseOptions<C>, Choosers>,
  ): Result<'same', ProductDType<A, B>, C>;
}

/** How many of the first operand's last axes meet the second's first, or the axes of each. */
export type SummedAxes = number | readonly [number | readonly number[], number | readonly number[]];

export interface CrossOptions {
  /** The axis of the first operand that holds its vectors. By default, the last. */
  axisa?: number;
  /** The same for the second operand. */
  axisb?: number;
  /** The same for the result. */
  axisc?: number;
  /** Stands for all three. */
  axis?: number | null;
}

export interface TraceOptions {
  /** How far above the main diagonal to sum. */
  offset?: number;
  axis1?: number;
  axis2?: number;
}

export interface VecdotOptions extends ElementwiseOptions {
  /** The axis of each operand that holds its vectors. By default, the last. */
  axis?: number;
  keepdims?: boolean;
}

export interface EinsumOptions<C extends DTypeLike = DTypeLike> extends ElementwiseOptions<C> {
  /** The conversions allowed to `dtype` and `out`. By default, safe ones. */
  casting?: Casting;
  /** Has no effect: the contractions are always put in a cheap order. */
  optimize?: boolean | 'greedy' | 'optimal';
}

/**
 * Sums products over the last axis of `a` and the last but one of `b`, or its only one. With a scalar, it multiplies.
 * @example nd.dot([[1, 2], [3, 4]], [1, 10]) // [21, 43]
 */
export const dot = native<OutProduct>('dot');

/**
 * The dot product of the flattened tensors, with the first conjugated.
 * @example nd.vdot([[1, 2], [3, 4]], [1, 0, 0, 10]) // 41
 */
export const vdot = native<Product>('vdot');

/**
 * Sums products over the last axis of both tensors.
 * @example nd.inner([[1, 2], [3, 4]], [[1, 10]]) // [[21], [43]]
 */
export const inner = native<Product>('inner');

/**
 * Every element of `a` times every element of `b`, as a matrix.
 * @example nd.outer([1, 2], [1, 10]) // [[1, 10], [2, 20]]
 */
export const outer = native<OutProduct>('outer');

/**
 * The Kronecker product: a block of `b` for each element of `a`, times that element.
 * @example nd.kron([1, 2], [1, 10]) // [1, 10, 2, 20]
 */
export const kron = native<Product>('kron');

/**
 * The cross products of vectors with three components.
 * @example nd.cross([1, 2, 3], [4, 5, 6]) // [-3, 6, -3]
 */
export const cross = native<Product<[options?: CrossOptions]>>('cross');

/**
 * The sum along a diagonal, by default of the first two axes.
 * @example nd.trace([[1, 2], [3, 4]]) // 5
 */
export const trace = native<TypedOp<'sum', [offset: number, axis1: number, axis2: number], TraceOptions>>('trace');

/**
 * Sums products over pairs of axes, by default the last two of `a` and the first two of `b`.
 * @example nd.tensordot([[1, 2], [3, 4]], [1, 10], [0, 0]) // [31, 42]
 */
export const tensordot = native<Product<Params<[axes: SummedAxes], { axes?: SummedAxes }>>>('tensordot');

/**
 * The dot products of stacks of vectors, which broadcast. The first operand is conjugated.
 * @example nd.vecdot([[1, 2], [3, 4]], [[1, 10], [1, 1]]) // [21, 7]
 */
export const vecdot = native<OutProduct<Omit<VecdotOptions, 'out' | 'dtype'>, 'out' | 'dtype'>>('vecdot');

/**
 * Matrices times vectors, in stacks that broadcast.
 * @example nd.matvec([[1, 2], [3, 4]], [[1, 0], [1, 10]]) // [[1, 3], [21, 43]]
 */
export const matvec = native<Binary<'same', unknown>>('matvec');

/**
 * Conjugated vectors times matrices, in stacks that broadcast.
 * @example nd.vecmat([1, 10], [[1, 2], [3, 4]]) // [31, 42]
 */
export const vecmat = native<Binary<'same', unknown>>('vecmat');

/**
 * Sums of products in Einstein's notation, with `...` for broadcast axes. Without `->`, the result has the letters
 * that appear once, in alphabetical order. Operands are contracted in pairs, the cheapest first, as matrix products.
 * @example nd.einsum('ij,j->i', [[1, 2], [3, 4]], [1, 10]) // [21, 43]
 */
export const einsum = native<{
  <T extends TensorLike[]>(subscripts: string, ...operands: T): Tensor<JoinedDType<T>>;
  <T extends TensorLike[], C extends DTypeLike = never>(
    subscripts: string,
    ...rest: [...operands: T, options: EinsumOptions<C>]
  ): Result<'same', JoinedDType<T>, C>;
}>('einsum');
