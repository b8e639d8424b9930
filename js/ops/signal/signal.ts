import type { ComplexDType } from '../../core/dtypes';
import { native } from '../../core/native';
import type { Tensor } from '../../core/tensor';
import type { Axes, DTypeOf, Params, Promoted, Result, Scalar, TensorLike } from '../../core/types';

export interface DiffOptions {
  /** How many times to take the differences. */
  n?: number;
  /** By default, the last. */
  axis?: number;
  /** Values to put before the input along the axis. */
  prepend?: TensorLike;
  /** Values to put after it. */
  append?: TensorLike;
}

interface Diff {
  <T extends TensorLike>(
    a: T,
    ...rest: Params<[n: number, axis: number], DiffOptions & { prepend?: never; append?: never }>
  ): Result<'same', DTypeOf<T>>;
  (a: TensorLike, ...rest: Params<[n: number, axis: number], DiffOptions>): Tensor;
}

/**
 * The differences between neighbours along an axis. For bools, whether they differ.
 * @example nd.diff([1, 4, 9, 16]) // [3, 5, 7]
 */
export const diff = native<Diff>('diff');

export interface GradientOptions<A = Axes> {
  /** The axes to differentiate along. By default, all. */
  axis?: A;
  /** The order of accuracy at the two ends. By default, 1. */
  edgeOrder?: 1 | 2;
}

type Derivative<T> = Result<'mean', DTypeOf<T>>;

interface Gradient {
  <T extends TensorLike>(f: T, ...rest: [...TensorLike[], GradientOptions & { axis: number }]): Derivative<T>;
  <T extends TensorLike>(
    f: T,
    ...rest: TensorLike[] | [...TensorLike[], GradientOptions]
  ): T extends readonly Scalar[] ? Derivative<T> : Derivative<T> | Derivative<T>[];
}

/**
 * Derivatives by central differences: a tensor for a single axis, and otherwise an array with one for each. After `f`
 * comes one step for all axes, or for each axis a step or the coordinates.
 * @example nd.gradient([1, 4, 9, 16], 0.5) // [6, 8, 12, 14]
 */
export const gradient = native<Gradient>('gradient');

export interface TrapezoidOptions {
  /** The coordinates of the samples. */
  x?: TensorLike | null;
  /** Their spacing, if there is no `x`. By default, 1. */
  dx?: TensorLike;
  /** By default, the last. */
  axis?: number;
}

/**
 * The integral along an axis, by the trapezoidal rule.
 * @example nd.trapezoid([1, 2, 3], [0, 1, 3]) // 6.5
 */
export const trapezoid =
  native<
    (y: TensorLike, ...rest: Params<[x: TensorLike | null, dx: TensorLike, axis: number], TrapezoidOptions>) => Tensor
  >('trapezoid');

export interface UnwrapOptions {
  /** Smaller jumps than this are left alone. By default, half the period. */
  discont?: number | null;
  /** By default, the last. */
  axis?: number;
  /** By default, 2π. */
  period?: number | bigint | Tensor;
}

/**
 * Adds whole periods to phases, so that none is more than half a period from the one before.
 * @example nd.unwrap([340, 350, 0, 10], { period: 360 }) // [340, 350, 360, 370]
 */
export const unwrap =
  native<(p: TensorLike, ...rest: Params<[discont: number | null, axis: number], UnwrapOptions>) => Tensor>('unwrap');

export interface InterpOptions {
  /** The value before the first point. By default, that point's. */
  left?: Scalar | Tensor | null;
  /** The value after the last point. By default, that point's. */
  right?: Scalar | Tensor | null;
  /** Makes the coordinates wrap around, as angles do. They may then be in any order. */
  period?: number | null;
}

type Interpolated<D> = D extends ComplexDType ? 'complex128' : 'float64';

/**
 * The values at `x` of the straight lines through the points (`xp`, `fp`). `xp` must be rising, which is not checked.
 * @example nd.interp([0.5, 2, 9], [0, 1, 3], [0, 10, 0]) // [5, 5, 0]
 */
export const interp =
  native<
    <F extends TensorLike>(
      x: TensorLike,
      xp: TensorLike,
      fp: F,
      ...rest: Params<[left: InterpOptions['left'], right: InterpOptions['right']], InterpOptions>
    ) => Tensor<Interpolated<DTypeOf<F>>>
  >('interp');

/** Every overlap, as many as the longer vector has elements, or only the complete overlaps. */
export type OverlapMode = 'full' | 'same' | 'valid';

type Sliding = <A extends TensorLike, V extends TensorLike>(
  a: A,
  v: V,
  mode?: OverlapMode | { mode?: OverlapMode },
) => Tensor<Promoted<A, V>>;

/**
 * The convolution of two vectors, by direct sums. The default mode is `'full'`.
 * @example nd.convolve([1, 2, 3], [0, 1, 0.5]) // [0, 1, 2.5, 4, 1.5]
 */
export const convolve = native<Sliding>('convolve');

/**
 * The cross-correlation of two vectors, with `v` conjugated. The default mode is `'valid'`.
 * @example nd.correlate([1, 2, 3], [0, 1, 0.5], 'same') // [2, 3.5, 3]
 */
export const correlate = native<Sliding>('correlate');

export interface Ediff1dOptions {
  /** Values to put after the differences. */
  toEnd?: TensorLike | null;
  /** Values to put before them. */
  toBegin?: TensorLike | null;
}

/** The difference of two datetimes is a timedelta. */
type Difference<D> = D extends `datetime64${infer Unit}` ? `timedelta64${Unit}` : D;

/**
 * The differences between neighbours in the flattened tensor.
 * @example nd.ediff1d([1, 2, 4], { toBegin: 0 }) // [0, 1, 2]
 */
export const ediff1d =
  native<
    <T extends TensorLike>(
      ary: T,
      ...rest: Params<[toEnd: TensorLike | null, toBegin: TensorLike | null], Ediff1dOptions>
    ) => Result<'same', Difference<DTypeOf<T>>>
  >('ediff1d');
