// The types of arguments, and how the dtype of a result follows from them.
import type {
  Complex,
  ComplexDType,
  DType,
  Fields,
  FloatDType,
  IntegerDType,
  NumericDType,
  SignedDType,
  TextDType,
  TypedArray,
  UnsignedDType,
} from './dtypes';
import type { Tensor } from './tensor';

export type Scalar = boolean | number | bigint | Complex;
/** Anything that `array` accepts. */
export type TensorLike = Tensor | Scalar | string | Date | TypedArray | readonly (TensorLike | Fields)[];
export type Shape = number | readonly number[];
/** One axis or several. Null means all. */
export type Axes = number | readonly number[] | null;
export type Order = 'C' | 'F' | 'A' | 'K';
export type Casting = 'no' | 'equiv' | 'safe' | 'same_kind' | 'unsafe';
/** A position, a slice such as `'1::2'`, `'...'`, null for a new axis, or positions or a mask as an array or tensor. */
export type IndexPart = TensorLike | null;

interface TypedArrayDTypes {
  Int8Array: 'int8';
  Int16Array: 'int16';
  Int32Array: 'int32';
  BigInt64Array: 'int64';
  Uint8Array: 'uint8';
  Uint8ClampedArray: 'uint8';
  Uint16Array: 'uint16';
  Uint32Array: 'uint32';
  BigUint64Array: 'uint64';
  Float32Array: 'float32';
  Float64Array: 'float64';
}

type ScalarDType<T> = T extends number
  ? 'float64'
  : T extends boolean
    ? 'bool'
    : T extends bigint
      ? 'int64'
      : T extends string
        ? TextDType
        : T extends Complex
          ? 'complex128'
          : T extends Date
            ? 'datetime64[ms]'
            : 'record';

type ElementDType<T> = T extends { readonly dtype: infer D }
  ? D
  : T extends { readonly [Symbol.toStringTag]: infer Name extends keyof TypedArrayDTypes }
    ? TypedArrayDTypes[Name]
    : T extends readonly (infer Element)[]
      ? [Element] extends [never]
        ? 'float64'
        : DTypeOf<Element>
      : ScalarDType<T>;

/** Not `T & DType`: types such as `U${number} & S${number}` never reduce, and would multiply along a chain of calls. */
type AsDType<T> = Extract<T, DType>;

/** The dtype that `array` gives a value. */
export type DTypeOf<T> = readonly TensorLike[] extends T ? DType : AsDType<ElementDType<T>>;

type Pair<A, B> = A extends DType
  ? B extends A
    ? A
    : B extends 'bool'
      ? A
      : A extends 'bool'
        ? B
        : [Extract<A | B, ComplexDType>] extends [never]
          ? 'float64' extends A | B
            ? 'float64'
            : [A | B] extends [IntegerDType]
              ? IntegerDType | 'float64'
              : [A | B] extends [NumericDType]
                ? FloatDType
                : A | B
          : ComplexDType
  : never;

type BesideNumber<D> = D extends FloatDType | ComplexDType ? D : D extends 'bool' ? 'int64' | 'float64' : D | 'float64';
type BesideBigInt<D> = D extends 'bool' ? 'int64' : D;

/** The dtypes that two operands may promote to. A number may be whole or not, which types cannot tell. */
export type Promoted<A, B> = AsDType<
  [B] extends [number]
    ? BesideNumber<DTypeOf<A>>
    : [A] extends [number]
      ? BesideNumber<DTypeOf<B>>
      : [B] extends [bigint]
        ? BesideBigInt<DTypeOf<A>>
        : [A] extends [bigint]
          ? BesideBigInt<DTypeOf<B>>
          : Pair<DTypeOf<A>, DTypeOf<B>>
>;

type Inexact<D, Otherwise> = D extends FloatDType | ComplexDType ? D : Otherwise;
type RealPart<D> = D extends 'complex128'
  ? 'float64'
  : D extends 'complex64'
    ? 'float32'
    : D extends 'complex32'
      ? 'float16'
      : D;

/** The dtype of a result, by the name of a rule, for an input of dtype D. */
export interface Rules<D> {
  same: D;
  /** Bools count as int8. */
  number: D extends 'bool' ? 'int8' : D;
  /** The narrowest float that holds the input. */
  float: Inexact<
    D,
    D extends 'bool' | 'int8' | 'uint8' ? 'float16' : D extends 'int16' | 'uint16' ? 'float32' : 'float64'
  >;
  real: RealPart<D>;
  sum: D extends 'bool' | SignedDType ? 'int64' : D extends UnsignedDType ? 'uint64' : D;
  /** Integers become float64. */
  mean: Inexact<D, 'float64'>;
  /** The real part of `mean`. */
  spread: RealPart<Inexact<D, 'float64'>>;
  /** The real part of `float`, and float64 for bools. */
  angle: D extends 'bool' ? 'float64' : RealPart<Rules<D>['float']>;
  /** Bools become float16. */
  rounded: D extends 'bool' ? 'float16' : D;
  double: D extends ComplexDType ? 'complex128' : 'float64';
  anyFloat: FloatDType;
  bool: 'bool';
  uint8: 'uint8';
  index: 'int32';
  float64: 'float64';
  unknown: DType;
}
export type Rule = keyof Rules<DType>;

/** A tensor of the dtype C that the caller chose, or else of the dtype that a rule gives for D. */
export type Result<R extends Rule, D, C = never> = Tensor<AsDType<[C] extends [never] ? Rules<D>[R] : C>>;

/** Any leading part of the positional parameters P, and then perhaps the options O. */
export type Params<P extends unknown[], O> =
  [...P, options?: O] | (P extends [...infer Head, unknown] ? Params<Head, O> : never);

/** A positional dtype. With a bare C, TypeScript would also infer C from an options object in that position. */
export type DTypeName<C extends DType> = `${C}`;

declare const method: unique symbol;

/** Carries the type that a generic function has as a method of Tensor. The property does not exist at run time. */
export interface HasMethod<M> {
  /** @hidden */
  readonly [method]: M;
}

export type MethodOf<F> =
  F extends HasMethod<infer M> ? M : F extends (a: never, ...rest: infer P) => infer R ? (...rest: P) => R : never;

type OpMethod<R extends Rule, P extends unknown[]> = <T>(this: T, ...rest: P) => Result<R, DTypeOf<T>>;

/** A function of a tensor and the parameters P, whose result dtype follows a rule. */
export interface Op<R extends Rule, P extends unknown[] = []> extends HasMethod<OpMethod<R, P>> {
  <T extends TensorLike>(a: T, ...rest: P): Result<R, DTypeOf<T>>;
}

export interface OutOptions<C extends DType = DType> {
  /** The tensor to write the result to, and to return. */
  out?: Tensor<C> | null;
}

export interface DTypeOptions<C extends DType = DType> {
  /** The dtype of the result. */
  dtype?: C | null;
}

export interface ElementwiseOptions<C extends DType = DType> extends OutOptions<C> {
  /** The dtype to compute in. */
  dtype?: C | null;
}

/** The same as Op, where `out` or `dtype` among the options O may choose the dtype of the result. */
export interface TypedOp<R extends Rule, P extends unknown[] = [], O = unknown> extends HasMethod<
  <T, C extends DType = never>(this: T, ...rest: Params<P, O & ElementwiseOptions<C>>) => Result<R, DTypeOf<T>, C>
> {
  <T extends TensorLike, C extends DType = never>(
    a: T,
    ...rest: Params<P, O & ElementwiseOptions<C>>
  ): Result<R, DTypeOf<T>, C>;
}

/** An elementwise function of one operand. */
export type Unary<R extends Rule> = TypedOp<R>;

/** An elementwise function of two operands, which broadcast together. */
export interface Binary<R extends Rule> extends HasMethod<
  <A, B extends TensorLike, C extends DType = never>(
    this: A,
    other: B,
    options?: ElementwiseOptions<C>,
  ) => Result<R, Promoted<A, B>, C>
> {
  <A extends TensorLike, B extends TensorLike, C extends DType = never>(
    a: A,
    b: B,
    options?: ElementwiseOptions<C>,
  ): Result<R, Promoted<A, B>, C>;
}

export interface ReductionOptions<A = Axes> {
  /** The axes to reduce. By default, all. */
  axis?: A;
  /** Whether the reduced axes stay, with length 1. */
  keepdims?: boolean;
}

/** A reduction that takes `dtype` and `out`, and the further options O. */
export type Reduction<R extends Rule, O = unknown> = TypedOp<R, [axis: Axes], ReductionOptions & O>;
