// The types of arguments, and the building blocks of signatures.
import type { DTypeLike, DTypeNamed } from './dtype-codes';
import type { Complex, DType, InexactDType, ReadonlyNested, TypedArray } from './dtypes';
import type { Float } from './float';
import type { AsDType, DTypeOf, Promoted, Weak } from './promotion';
import type { KeptBy, Rule, RuleBeside, Rules } from './result-rules';
import type { Tensor } from './tensor';

export type { DTypeLike, DTypeNamed, SpellingOf } from './dtype-codes';
export type { DatetimeDType, InexactDType, Listed, TimedeltaDType } from './dtypes';
export type { AsDType, CommonDType, DTypeOf, JoinedDType, Promoted, PromotedAsArrays } from './promotion';
export type { Rule, Rules } from './result-rules';

export type Scalar = boolean | number | bigint | Complex;
/** Anything that `array` accepts. */
export type TensorLike = Tensor | Scalar | Float | string | Date | TypedArray | readonly (TensorLike | FieldsLike)[];
/** What may be given for a record: the values of its fields, by name. */
export interface FieldsLike {
  readonly [name: string]: ReadonlyNested<Scalar | string | Date | FieldsLike>;
}
/** A list of values. An array literal is inferred as a tuple, so that each value keeps its dtype. */
export type Several = readonly TensorLike[] | readonly [TensorLike, ...TensorLike[]];
export type Shape = number | readonly number[];
/** A length or a number of things: a whole number, or a tensor that holds one, such as `mask.sum()`. */
export type Count = number | bigint | Tensor;
/** What may be given for a shape. */
export type ShapeLike = Count | readonly Count[];
/** One axis or several. Null means all. */
export type Axes = number | readonly number[] | null;
export type Order = 'C' | 'F' | 'A' | 'K';
export type Casting = 'no' | 'equiv' | 'safe' | 'same_kind' | 'unsafe';
/** A position, a slice such as `'1::2'`, `'...'`, null for a new axis, or positions or a mask as an array or tensor. */
export type IndexPart = TensorLike | null;

/** A tensor of the dtype C that the caller chose, or else of the dtype that a rule gives for D. */
// TypeScript cannot infer C through this type. If it could, a call would claim whatever dtype its caller expects.
export type Result<R extends Rule, D extends DType, C = never> = [C] extends [never]
  ? Tensor<Rules<D>[R]>
  : Tensor<AsDType<DTypeNamed<Given<C>>>>;

/** The type parameter T of an optional argument, for use in a result: it is never inferred from the expected type. */
export type Given<T> = [T][T extends unknown ? 0 : never];

/**
 * Any leading part of the positional parameters P, and then perhaps the options O. Type arguments are inferred as if each
 * argument could be either. So a parameter needs an overload instead if its type is inferred, or if it takes a tensor
 * and O infers `dtype`, which a tensor has too.
 */
export type Params<P extends unknown[], O> =
  [...P, options?: O] | (P extends [...infer Head, unknown] ? Params<Head, O> : never);

/** A positional dtype. With a bare C, TypeScript would also infer C from an options object in that position. */
export type DTypeName<C extends DTypeLike> = `${C}`;

declare const method: unique symbol, rule: unique symbol;

/** Carries the type that a generic function has as a method of Tensor. The property does not exist at run time. */
export interface HasMethod<M> {
  /** @hidden */
  readonly [method]: M;
}

/** Carries the rule of an overloaded function, from whose signatures TypeScript cannot infer a result. */
export interface HasRule<R extends Rule> {
  /** @hidden */
  readonly [rule]: R;
}

export type MethodOf<F> =
  F extends HasMethod<infer M> ? M : F extends (a: never, ...rest: infer P) => infer R ? (...rest: P) => R : never;

type OpMethod<R extends Rule, P extends unknown[]> = <T>(this: T, ...rest: P) => Result<R, DTypeOf<T>>;

/** A function of a tensor and the parameters P, whose result dtype follows a rule. */
export interface Op<R extends Rule, P extends unknown[] = []> extends HasMethod<OpMethod<R, P>> {
  <T extends TensorLike>(a: T, ...rest: P): Result<R, DTypeOf<T>>;
}

export interface OutOptions<C extends DTypeLike = DTypeLike> {
  /** The tensor to write the result to, and to return. */
  out?: Tensor<Extract<C, DType>> | null;
}

export interface DTypeOptions<C extends DTypeLike = DTypeLike> {
  /** The dtype of the result. */
  dtype?: C | null;
}

export interface ElementwiseOptions<C extends DTypeLike = DTypeLike> extends OutOptions<C> {
  /** The dtype to compute in. */
  dtype?: C | null;
}

export interface WhereOptions {
  /** A mask of the elements that take part. It broadcasts. */
  where?: TensorLike | null;
}

/** The same as Op, where `out` may choose the dtype of the result. The parameters Required come before P. */
export interface OutOp<
  R extends Rule,
  P extends unknown[] = [],
  O = unknown,
  Required extends unknown[] = [],
> extends HasMethod<
  <T, C extends DTypeLike = never>(
    this: T,
    ...rest: [...Required, ...Params<P, O & OutOptions<C>>]
  ) => Result<R, DTypeOf<T>, C>
> {
  <T extends TensorLike, C extends DTypeLike = never>(
    a: T,
    ...rest: [...Required, ...Params<P, O & OutOptions<C>>]
  ): Result<R, DTypeOf<T>, C>;
}

/** Options that leave the dtype of the result to the rule. */
type Untyped<O> = O & { dtype?: null; out?: null };

/** Those of the options O that the functions of a kind have in common. */
type Usual<O> = Pick<O, keyof O & ('axis' | 'keepdims')>;

// The rules cannot be worked out for a `Tensor<D>` in generic code. So the first overloads below state directly that
// the result has the same dtype, where the constraint on D proves it. The next overload covers every call.
// The last is for a union of functions, as in `nd[name](a)`, where TypeScript drops generic overloads that differ.

/** The same as Op, where `out` or `dtype` among the options O may choose the dtype of the result. */
export interface TypedOp<R extends Rule, P extends unknown[] = [], O = unknown>
  extends
    HasRule<R>,
    HasMethod<{
      <D extends KeptBy<R>>(this: Tensor<D>, ...rest: Params<P, Untyped<O>>): Tensor<D>;
      <T, C extends DTypeLike = never>(
        this: T,
        ...rest: Params<P, O & ElementwiseOptions<C>>
      ): Result<R, DTypeOf<T>, C>;
      (...rest: Params<P, Untyped<Usual<O>>>): Result<R, DType>;
    }> {
  <D extends KeptBy<R>>(a: Tensor<D>, ...rest: Params<P, Untyped<O>>): Tensor<D>;
  <T extends TensorLike, C extends DTypeLike = never>(
    a: T,
    ...rest: Params<P, O & ElementwiseOptions<C>>
  ): Result<R, DTypeOf<T>, C>;
  (a: TensorLike, ...rest: Params<P, Untyped<Usual<O>>>): Result<R, DType>;
}

/** An elementwise function of one operand. */
export type Unary<R extends Rule> = TypedOp<R, [], WhereOptions>;

/** A tensor whose dtype is no union, since two tensors of a union may promote to a dtype outside it. */
type OfOne<D extends DType> = { [K in D]: Tensor<K> }[D];

/** Functions of floats cast each operand, so int8 beside uint8 needs no wider float than either does. */
type Unsigned<T> = T extends Weak ? T : Tensor<UnsignedOf<DTypeOf<T>>>;
type UnsignedOf<D extends DType> = D extends 'int8' ? 'uint8' : D extends 'int16' ? 'uint16' : D;

/** What a function of the operands A and B gives. */
export type BinaryResult<R extends Rule, A, B, C = never> = Result<
  RuleBeside<R, B>,
  R extends 'float' ? Promoted<Unsigned<A>, Unsigned<B>> : R extends 'scaled' ? DTypeOf<A> : Promoted<A, B>,
  C
>;

/** An elementwise function of two operands, which broadcast together. */
export interface Binary<R extends Rule, O = WhereOptions> extends HasMethod<{
  <D extends KeptBy<R> & InexactDType>(this: Tensor<D>, other: number): Tensor<D>;
  <D extends KeptBy<R>, E extends D>(this: OfOne<D>, other: Tensor<E>): Tensor<D>;
  <A, B extends TensorLike, C extends DTypeLike = never>(
    this: A,
    other: B,
    options?: ElementwiseOptions<C> & O,
  ): BinaryResult<R, A, B, C>;
  (other: TensorLike, options?: Untyped<O>): BinaryResult<R, Tensor, Tensor>;
}> {
  <D extends KeptBy<R> & InexactDType>(...operands: [a: Tensor<D>, b: number] | [a: number, b: Tensor<D>]): Tensor<D>;
  <D extends KeptBy<R>, E extends D>(a: OfOne<D>, b: Tensor<E>): Tensor<D>;
  <A extends TensorLike, B extends TensorLike, C extends DTypeLike = never>(
    a: A,
    b: B,
    options?: ElementwiseOptions<C> & O,
  ): BinaryResult<R, A, B, C>;
  (a: TensorLike, b: TensorLike, options?: Untyped<O>): BinaryResult<R, Tensor, Tensor>;
}

export interface ReductionOptions<A = Axes> {
  /** The axes to reduce. By default, all. */
  axis?: A;
  /** Whether the reduced axes stay, with length 1. */
  keepdims?: boolean;
}

/** A reduction that takes `dtype` and `out`, and the further options O. */
export type Reduction<R extends Rule, O = unknown> = TypedOp<R, [axis: Axes], ReductionOptions & WhereOptions & O>;
