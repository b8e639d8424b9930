import type { ComplexDType } from '../../core/dtypes';
import type { Float } from '../../core/float';
import { native } from '../../core/native';
import type { Tensor } from '../../core/tensor';
import type {
  Axes,
  CommonDType,
  Count,
  DTypeOf,
  Given,
  Params,
  Promoted,
  PromotedAsArrays,
  Result,
  Scalar,
  TensorLike,
} from '../../core/types';

export interface DiffOptions<Before = TensorLike, After = TensorLike> {
  /** How many times to take the differences. */
  n?: Count;
  /** By default, the last. */
  axis?: number;
  /** Values to put before the input along the axis. */
  prepend?: Before;
  /** Values to put after it. */
  append?: After;
}

type Diff = <T extends TensorLike, Before extends TensorLike = T, After extends TensorLike = T>(
  a: T,
  ...rest: Params<[n: Count, axis: number], DiffOptions<Before, After>>
) => Result<'difference', CommonDType<PromotedAsArrays<T, Given<Before>>, PromotedAsArrays<T, Given<After>>>>;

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

export interface TrapezoidOptions<X = TensorLike | null, Dx = TensorLike> {
  /** The coordinates of the samples. */
  x?: X;
  /** Their spacing, if there is no `x`. By default, 1. */
  dx?: Dx;
  /** By default, the last. */
  axis?: number;
}

type Integral<Y, X, Dx> = Result<'mean', X extends null ? Promoted<Y, Dx> : Promoted<Y, X>>;

interface Trapezoid {
  <Y extends TensorLike, X extends TensorLike | null, Dx extends TensorLike>(
    y: Y,
    x: X,
    dx: Dx,
    ...rest: Params<[axis: number], { axis?: number }>
  ): Integral<Y, X, Dx>;
  <Y extends TensorLike, X extends TensorLike | null, Dx extends TensorLike = Float>(
    y: Y,
    x: X,
    options?: TrapezoidOptions<never, Dx>,
  ): Integral<Y, X, Given<Dx>>;
  <Y extends TensorLike, X extends TensorLike | null = null, Dx extends TensorLike = Float>(
    y: Y,
    options?: TrapezoidOptions<X, Dx>,
  ): Integral<Y, Given<X>, Given<Dx>>;
}

/**
 * The integral along an axis, by the trapezoidal rule.
 * @example nd.trapezoid([1, 2, 3], [0, 1, 3]) // 6.5
 */
export const trapezoid = native<Trapezoid>('trapezoid');

export interface UnwrapOptions<Period = number | bigint | Float | Tensor> {
  /** Smaller jumps than this are left alone. By default, half the period. */
  discont?: number | null;
  /** By default, the last. */
  axis?: number;
  /** By default, 2π. */
  period?: Period;
}

/**
 * Adds whole periods to phases, so that none is more than half a period from the one before.
 * @example nd.unwrap([340, 350, 0, 10], { period: 360 }) // [340, 350, 360, 370]
 */
export const unwrap =
  native<
    <T extends TensorLike, Period extends number | bigint | Float | Tensor = Float>(
      p: T,
      ...rest: Params<[discont: number | null, axis: number], UnwrapOptions<Period>>
    ) => Tensor<Promoted<T, Given<Period>>>
  >('unwrap');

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
) => Tensor<PromotedAsArrays<A, V>>;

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

/**
 * The differences between neighbours in the flattened tensor.
 * @example nd.ediff1d([1, 2, 4], { toBegin: 0 }) // [0, 1, 2]
 */
export const ediff1d =
  native<
    <T extends TensorLike>(
      ary: T,
      ...rest: Params<[toEnd: TensorLike | null, toBegin: TensorLike | null], Ediff1dOptions>
    ) => Result<'difference', DTypeOf<T>>
  >('ediff1d');
