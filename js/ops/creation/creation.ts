// New tensors, from JavaScript values or from nothing.
import type { DType } from '../../core/dtypes';
import type { Float } from '../../core/float';
import { readingNulls } from '../../core/missing-values';
import { native } from '../../core/native';
import type { Tensor } from '../../core/tensor';
import type {
  AsDType,
  Casting,
  CommonDType,
  Count,
  DatetimeDType,
  DTypeLike,
  DTypeName,
  DTypeNamed,
  DTypeOf,
  DTypeOptions,
  FieldsLike,
  Given,
  HasMethod,
  Op,
  Order,
  Params,
  Promoted,
  PromotedAsArrays,
  Result,
  ShapeLike,
  TensorLike,
  TimedeltaDType,
} from '../../core/types';

/** A dtype by position or as an option, beside the further options O. */
export type DTypeParams<C extends DTypeLike, O = unknown> = Params<
  [dtype: DTypeName<C> | null | undefined],
  DTypeOptions<C> & O
>;

export interface OrderOptions {
  /** How the elements lie in memory: by rows (`'C'`), by columns (`'F'`), or like the input's. */
  order?: Order;
}

export interface CopyOptions extends OrderOptions {
  /** True always copies, null only if need be, and false throws instead. */
  copy?: boolean | null;
}

/** Null stands for NaN or NaT. */
export type WithNulls = TensorLike | null | readonly (WithNulls | FieldsLike)[];

export type Conversion<O = unknown, Source = TensorLike> = <T extends Source, C extends DTypeLike = never>(
  source: T,
  ...rest: DTypeParams<C, O>
) => Result<'same', DTypeOf<T>, C>;

/**
 * A new tensor from nested arrays, a typed array, a scalar or a tensor. Numbers make float64 and bigints int64.
 * Null is NaN or NaT, if `dtype` has one.
 * @example nd.array([[1, 2], [3, 4]], 'int8').shape // [2, 2]
 */
export const array = readingNulls(native<Conversion<CopyOptions & { ndmin?: number }, WithNulls>>('array'));

/**
 * Like `array`, but a tensor of the right dtype shares its memory with the result.
 * @example nd.asarray(Float32Array.of(1, 2)).dtype // 'float32'
 */
export const asarray = readingNulls(native<Conversion<CopyOptions, WithNulls>>('asarray'));

/**
 * Like `asarray`, with the elements next to each other in C order.
 * @example nd.ascontiguousarray(nd.zeros([2, 3]).T).strides // [16, 8]
 */
export const ascontiguousarray = native<Conversion>('ascontiguousarray');

/**
 * A copy that shares no memory, in C order unless another is asked for.
 * @example nd.copy([1, 2]) // [1, 2]
 */
export const copy = native<Op<'same', Params<[order: Order], OrderOptions>>>('copy');

export interface CastOptions extends OrderOptions {
  /** The casts to allow. By default, all. */
  casting?: Casting;
  /** With false, a tensor of that dtype is not copied. */
  copy?: boolean;
}

interface CastMethod {
  <C extends 'datetime64' | 'timedelta64'>(dtype: C, options?: CastOptions): Tensor<DTypeNamed<C>>;
  <C extends DType>(dtype: C, options?: CastOptions): Tensor<C>;
  <C extends DTypeLike>(dtype: C, options?: CastOptions): Result<'unknown', DType, C>;
}

export interface Cast extends HasMethod<CastMethod> {
  <C extends 'datetime64' | 'timedelta64'>(a: TensorLike, dtype: C, options?: CastOptions): Tensor<DTypeNamed<C>>;
  <C extends DType>(a: TensorLike, dtype: C, options?: CastOptions): Tensor<C>;
  <C extends DTypeLike>(a: TensorLike, dtype: C, options?: CastOptions): Result<'unknown', DType, C>;
}

/**
 * The elements converted to a dtype. Floats round once to the nearest, and are cut towards zero to become integers.
 * @example nd.astype([1.7, -1.7], 'int8') // [1, -1]
 */
export const astype = native<Cast>('astype');

/**
 * A one-dimensional copy of little-endian bytes, read as a dtype. `offset` is in bytes and `count` in elements.
 * @example nd.frombuffer(Uint8Array.of(1, 1), 'uint16') // [257]
 */
export const frombuffer =
  native<
    <C extends DTypeLike = never>(
      buffer: ArrayBufferLike | ArrayBufferView,
      ...rest: Params<
        [dtype: DTypeName<C>, count: number, offset: number],
        { dtype?: C; count?: Count; offset?: number }
      >
    ) => Result<'float64', never, C>
  >('frombuffer');

export interface LayoutOptions {
  /** Whether rows or columns lie next to each other in memory. By default `'C'`, which is rows. */
  order?: 'C' | 'F';
}

type CreationParams<C extends DTypeLike> = Params<
  [dtype: DTypeName<C> | null | undefined, order: 'C' | 'F'],
  DTypeOptions<C> & LayoutOptions
>;

/** Makes a matrix of n rows and m columns, with something on diagonal k. The parameters P and options O follow `dtype`. */
export interface MatrixMaker<P extends unknown[] = [], O = unknown> {
  <C extends DTypeLike = never>(
    n: Count,
    m: Count | null,
    ...rest: Params<[k: number, dtype: DTypeName<C>, ...P], { k?: number; dtype?: C } & O>
  ): Result<'float64', never, C>;
  <C extends DTypeLike = never>(
    n: Count,
    options?: { m?: Count | null; k?: number; dtype?: C } & O,
  ): Result<'float64', never, C>;
}

export type Creation = <C extends DTypeLike = never>(
  shape: ShapeLike,
  ...rest: CreationParams<C>
) => Result<'float64', never, C>;

/**
 * A tensor whose elements are still to be set.
 * @example nd.empty([2, 3]).size // 6
 */
export const empty = native<Creation>('empty');

/**
 * A tensor of zeros.
 * @example nd.zeros([2], 'int8') // [0, 0]
 */
export const zeros = native<Creation>('zeros');

/**
 * A tensor of ones.
 * @example nd.ones([1, 2]) // [[1, 1]]
 */
export const ones = native<Creation>('ones');

/**
 * A tensor filled with a value, which is broadcast to the shape.
 * @example nd.full([2], 7) // [7, 7]
 */
export const full =
  native<
    <T extends TensorLike, C extends DTypeLike = never>(
      shape: ShapeLike,
      fillValue: T,
      ...rest: CreationParams<C>
    ) => Result<'same', DTypeOf<T>, C>
  >('full');

export interface LikeOptions extends OrderOptions {
  /** A shape to use instead of the model's. */
  shape?: ShapeLike;
}

/**
 * `empty` with the shape and dtype of a model.
 * @example nd.emptyLike([[1, 2]]).shape // [1, 2]
 */
export const emptyLike = native<Conversion<LikeOptions>>('emptyLike');

/**
 * `zeros` with the shape and dtype of a model.
 * @example nd.zerosLike([true, true]) // [false, false]
 */
export const zerosLike = native<Conversion<LikeOptions>>('zerosLike');

/**
 * `ones` with the shape and dtype of a model.
 * @example nd.onesLike([5, 6]) // [1, 1]
 */
export const onesLike = native<Conversion<LikeOptions>>('onesLike');

/**
 * `full` with the shape and dtype of a model.
 * @example nd.fullLike(Int8Array.of(5, 6), 2.5) // [2, 2]
 */
export const fullLike =
  native<
    <T extends TensorLike, C extends DTypeLike = never>(
      a: T,
      fillValue: TensorLike,
      ...rest: DTypeParams<C, LikeOptions>
    ) => Result<'same', DTypeOf<T>, C>
  >('fullLike');

/**
 * An `n` by `m` matrix with ones on one diagonal, `k` above the main one.
 * @example nd.eye(2, 3, { k: 1 }) // [[0, 1, 0], [0, 0, 1]]
 */
export const eye = native<MatrixMaker<[order: 'C' | 'F'], LayoutOptions>>('eye');

export type Bound = number | bigint | Float | Tensor;
type DateBound = string | Date | Tensor<DatetimeDType>;
type AnyBound = Bound | DateBound;

type RangeOptions<Stop, Step, C extends DTypeLike> = { stop?: Stop; step?: Step; dtype?: C };

/** What a bound asks for, of int64 and float64. */
type WideDType<B> = AsDType<Extract<PromotedAsArrays<Tensor<'int64'>, B>, 'int64' | 'float64'>>;

type Range<Start, Stop, Step, C> = Result<
  'same',
  [Start | Stop | Step] extends [number | Float]
    ? 'float64'
    : [Extract<Start | Stop, DateBound>] extends [never]
      ? [Extract<Start | Stop | Step, Tensor<TimedeltaDType>>] extends [never]
        ? CommonDType<WideDType<Start>, CommonDType<WideDType<Stop>, WideDType<Step>>>
        : TimedeltaDType
      : DatetimeDType,
  C
>;

export interface Arange {
  <Start extends AnyBound, Stop extends AnyBound, Step extends Bound, C extends DTypeLike = never>(
    start: Start,
    stop: Stop,
    step: Step,
    ...rest: DTypeParams<C>
  ): Range<Start, Stop, Step, C>;
  <Start extends AnyBound, Stop extends AnyBound, Step extends Bound = 1, C extends DTypeLike = never>(
    start: Start,
    stop: Stop,
    options?: RangeOptions<never, Step, C>,
  ): Range<Start, Stop, Given<Step>, C>;
  <Start extends AnyBound, Stop extends AnyBound = Start, Step extends Bound = 1, C extends DTypeLike = never>(
    start: Start,
    options?: RangeOptions<Stop, Step, C>,
  ): Range<Start, Given<Stop>, Given<Step>, C>;
}

/**
 * Values from `start` in equal steps, up to but not including `stop`. A single argument is the stop.
 * @example nd.arange(1, 7, 2) // [1, 3, 5]
 */
export const arange = native<Arange>('arange');

export interface LinspaceOptions<C extends DTypeLike = DTypeLike> extends DTypeOptions<C> {
  /** How many values. 50 by default. */
  num?: Count;
  /** Whether `stop` is the last value, as it is by default. */
  endpoint?: boolean;
  /** Where the new axis goes, if the ends are tensors. */
  axis?: number;
}

const spaced = native<(...args: unknown[]) => Tensor | [Tensor, Tensor]>('linspace');

/**
 * `num` evenly spaced values from `start` to `stop`. With `retstep`, also the step: a number if it is a real scalar.
 * @example nd.linspace(0, 1, 3) // [0, 0.5, 1]
 */
export function linspace<A extends TensorLike, B extends TensorLike, C extends DTypeLike = never>(
  start: A,
  stop: B,
  num: Count,
  options?: LinspaceOptions<C> & { retstep?: false },
): Result<'mean', Promoted<A, B>, C>;
export function linspace<A extends TensorLike, B extends TensorLike, C extends DTypeLike = never>(
  start: A,
  stop: B,
  options?: LinspaceOptions<C> & { retstep?: false },
): Result<'mean', Promoted<A, B>, C>;
export function linspace<A extends TensorLike, B extends TensorLike, C extends DTypeLike = never>(
  start: A,
  stop: B,
  num: Count,
  options: LinspaceOptions<C> & { retstep: true },
): [values: Result<'mean', Promoted<A, B>, C>, step: A | B extends number | bigint ? number : number | Tensor];
export function linspace<A extends TensorLike, B extends TensorLike, C extends DTypeLike = never>(
  start: A,
  stop: B,
  options: LinspaceOptions<C> & { retstep: true },
): [values: Result<'mean', Promoted<A, B>, C>, step: A | B extends number | bigint ? number : number | Tensor];
export function linspace(...args: unknown[]): unknown {
  const result = spaced(...args);
  if (!Array.isArray(result)) return result;
  const [values, step] = result;
  return [values, step.ndim === 0 && step.dtype.includes('float') ? step.item() : step];
}
