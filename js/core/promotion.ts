// The dtype that values have, alone and together. These types mirror the rules in cpp/core, and tests/types holds
// them to what calls really give.
import type {
  Complex,
  ComplexDType,
  DatetimeDType,
  DType,
  InexactDType,
  NumericDType,
  StoredDType,
  TextDType,
  TimeDType,
} from './dtypes';
import type { Float } from './float';
import type { Tensor } from './tensor';

/**
 * T, which is known to be dtypes. Wrap a computed dtype in this where a DType is demanded. TypeScript would otherwise try
 * to prove it for all type arguments, at a cost that grows exponentially with the nesting.
 */
export type AsDType<T> = [T] extends [infer D extends DType] ? D : never;

/** The dtypes that hold every value of each dtype. */
interface Holders {
  bool: NumericDType;
  uint8: 'uint8' | Holders['uint16' | 'int16' | 'float16' | 'bfloat16'];
  int8: 'int8' | Holders['int16' | 'float16' | 'bfloat16'];
  uint16: 'uint16' | Holders['uint32' | 'int32' | 'float32'];
  int16: 'int16' | Holders['int32' | 'float32'];
  uint32: 'uint32' | Holders['uint64' | 'int64'];
  int32: 'int32' | Holders['int64'];
  uint64: 'uint64' | Holders['float64'];
  int64: 'int64' | Holders['float64'];
  float8_e4m3fn: 'float8_e4m3fn' | Holders['float16' | 'bfloat16'];
  float8_e5m2: 'float8_e5m2' | Holders['float16' | 'bfloat16'];
  float16: 'float16' | 'complex32' | Holders['float32'];
  bfloat16: 'bfloat16' | Holders['float32'];
  float32: 'float32' | 'complex64' | Holders['float64'];
  float64: 'float64' | 'complex128';
  complex32: ComplexDType;
  complex64: 'complex64' | 'complex128';
  complex128: 'complex128';
}

/** The dtypes that two others may promote to, in order of preference. */
type Widening = ['int16', 'int32', 'int64', 'float16', 'float32', 'float64', 'complex64', 'complex128'];

type FirstOf<List, Among> = List extends [infer Head, ...infer Rest]
  ? Head extends Among
    ? Head
    : FirstOf<Rest, Among>
  : never;

type NumericPair<A extends NumericDType, B extends NumericDType> = B extends Holders[A]
  ? B
  : A extends Holders[B]
    ? A
    : FirstOf<Widening, Holders[A] & Holders[B]>;

type FineToCoarse = ['as', 'fs', 'ps', 'ns', 'us', 'ms', 's', 'm', 'h', 'D', 'W', 'M', 'Y'];
type UnitOf<D> = D extends `${string}[${infer Unit}]` ? Unit : D extends TextDType ? string : never;
type Finest<Unit> = [Unit] extends [FineToCoarse[number]] ? FirstOf<FineToCoarse, Unit> : string;
type WithUnit<Kind extends string, Unit> = [Unit] extends [never] ? Kind : `${Kind}[${Finest<Unit> & string}]`;

/** A time keeps its kind beside a number or text, and a datetime beside a timedelta. */
type StoredPair<Both> = [Extract<Both, TimeDType>] extends [never]
  ? [Extract<Both, TextDType>] extends [never]
    ? 'record'
    : [Extract<Both, `U${number}`>] extends [never]
      ? `S${number}`
      : `U${number}`
  : WithUnit<[Extract<Both, DatetimeDType>] extends [never] ? 'timedelta64' : 'datetime64', UnitOf<Both>>;

type EachPair<A, B> = A extends unknown
  ? B extends unknown
    ? [A, B] extends [B, A]
      ? A
      : [A, B] extends [infer X extends NumericDType, infer Y extends NumericDType]
        ? NumericPair<X, Y>
        : StoredPair<A | B>
    : never
  : never;

/**
 * D, but a dtype that is not known is taken to be a number's. Otherwise all arithmetic on a loaded tensor could give
 * a timedelta, and `item` a bigint.
 */
export type Presumed<D> = 'float64' extends D ? Exclude<D, StoredDType> : D;

type PresumedBeside<D, Other> = [Other] extends [NumericDType] ? Presumed<D> : D;

/** A list of one of the dtypes D. A list of D is such a list only if D is no union. */
type ListOfOne<D extends DType> = { [K in D]: K[] }[D];

/**
 * A, if A and B are the same single dtype. The test also holds for a type parameter, which lets generic code keep its
 * dtype. So never give one parameter for both: TypeScript would settle the test at once, for unions too.
 */
type IfSingle<A extends DType, B extends DType, Otherwise> = { a: A[]; b: B[] } extends {
  a: ListOfOne<B>;
  b: ListOfOne<A>;
}
  ? A
  : Otherwise;

/** The dtypes that tensors of the dtypes A and B promote to. */
export type CommonDType<A extends DType, B extends DType> = IfSingle<
  A,
  B,
  AsDType<EachPair<PresumedBeside<A, B>, PresumedBeside<B, A>>>
>;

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

/** Seen holds the enclosing lists, which ends the descent into a recursive type such as `Nested`. */
type ElementDType<T, Seen = never> = T extends { readonly dtype: DType }
  ? T['dtype']
  : T extends number | Float
    ? 'float64'
    : T extends boolean
      ? 'bool'
      : T extends bigint
        ? 'int64'
        : T extends string
          ? `U${number}`
          : T extends Complex
            ? 'complex128'
            : T extends Date
              ? 'datetime64[ms]'
              : T extends { readonly [Symbol.toStringTag]: infer Name extends keyof TypedArrayDTypes }
                ? TypedArrayDTypes[Name]
                : T extends readonly (infer Element)[]
                  ? ListDType<T, Element, Seen>
                  : T extends null
                    ? never
                    : 'record';

type ListDType<List, Element, Seen> = [Element] extends [never]
  ? 'float64'
  : [List] extends [Seen]
    ? never
    : ElementDType<Element, Seen | List>;

/** What any number of elements, each of one of the dtypes D, may promote to. */
type Mixed<D> = EachPair<EachPair<D, D>, D>;

type EachDTypeOf<T> = T extends readonly unknown[] ? Mixed<ElementDType<T>> : ElementDType<T>;

/** The dtype that `array` gives a value. */
export type DTypeOf<T> = readonly Tensor[] extends T
  ? DType
  : [T] extends [Tensor<infer D>]
    ? D
    : [T] extends [readonly never[]]
      ? 'float64'
      : [T, T] extends [readonly Tensor<infer A>[], readonly Tensor<infer B>[]]
        ? CommonDType<CommonDType<A, B>, B>
        : AsDType<EachDTypeOf<T>>;

/** The scalars that adapt to a tensor's dtype, as Python's do. */
export type Weak = number | bigint | Float | Complex;

type FourOrMore = `${number}${number}${number}${number}`;
/** An integer this long may be inexact, and then counts as a float. */
type SixteenDigits = `${'-' | ''}${FourOrMore}${FourOrMore}${FourOrMore}${FourOrMore}`;

/** The Python type that a scalar counts as. A literal shows whether it is whole, and any other number may be either. */
type KindOf<S> = S extends bigint
  ? 'int'
  : S extends number
    ? `${S}` extends `${string}.${string}` | `${string}e${string}`
      ? 'float'
      : `${S}` extends `${bigint}`
        ? 'int' | (`${S}` extends SixteenDigits ? 'float' : never)
        : 'int' | 'float'
    : S extends Float
      ? 'float'
      : 'complex';

type Beside<D, Kind> = D extends NumericDType
  ? Kind extends 'int'
    ? D extends 'bool'
      ? 'int64'
      : D
    : D extends InexactDType
      ? D extends ComplexDType
        ? D
        : Kind extends 'float'
          ? D
          : NumericPair<D, 'complex64'>
      : Kind extends 'float'
        ? 'float64'
        : 'complex128'
  : D;

type EachPromoted<A, B> = A extends Weak
  ? B extends Weak
    ? CommonDType<DTypeOf<A>, DTypeOf<B>>
    : Beside<DTypeOf<B>, KindOf<A>>
  : B extends Weak
    ? Beside<DTypeOf<A>, KindOf<B>>
    : CommonDType<DTypeOf<A>, DTypeOf<B>>;

type ForTensors<A, B, Otherwise> = [A, B] extends [Tensor<infer X>, Tensor<infer Y>]
  ? CommonDType<X, Y>
  : AsDType<Otherwise>;

/** The dtypes that two operands may promote to. */
export type Promoted<A, B> = ForTensors<A, B, EachPromoted<A, B>>;

type ArrayDType<T> = AsDType<T extends number ? Beside<'bool', KindOf<T>> : DTypeOf<T>>;

/** `Promoted`, for a function that makes arrays of its operands first. Beside a tensor, a whole number is then int64. */
export type PromotedAsArrays<A, B> = ForTensors<
  A,
  B,
  [A | B] extends [Weak] ? EachPromoted<A, B> : CommonDType<ArrayDType<A>, ArrayDType<B>>
>;

type Joined<T, D extends DType> = T extends readonly []
  ? D
  : T extends readonly [infer Next, ...infer Rest]
    ? Joined<Rest, CommonDType<D, DTypeOf<Next>>>
    : D | CommonDType<D, DTypeOf<T>>;

type EachJoined<T> = T extends readonly [infer First, ...infer Rest]
  ? [Extract<T[number], Weak>] extends [never]
    ? Joined<Rest, DTypeOf<First>>
    : DTypeOf<T> | Promoted<T[number], T[number]> | PromotedAsArrays<T[number], T[number]>
  : DTypeOf<T>;

/** The dtype that all values in a list promote to. It is exact for a tuple without scalars, which functions treat variously. */
export type JoinedDType<T> = [T] extends [readonly Tensor<infer D>[]]
  ? [T] extends [readonly Tensor<infer E>[]]
    ? IfSingle<D, E, AsDType<EachJoined<T>>>
    : never
  : AsDType<EachJoined<T>>;
