// NumPy's other spellings of a dtype, such as 'f4', '<i8' and 'M8[s]'.
import type { DatetimeDType, DType, TimedeltaDType } from './dtypes';

type Codes = Record<'b1' | '?', 'bool'> &
  Record<'i1' | 'b', 'int8'> &
  Record<'i2' | 'h', 'int16'> &
  Record<'i4' | 'i', 'int32'> &
  Record<'i8' | 'l' | 'q', 'int64'> &
  Record<'u1' | 'B', 'uint8'> &
  Record<'u2' | 'H', 'uint16'> &
  Record<'u4' | 'I', 'uint32'> &
  Record<'u8' | 'L' | 'Q', 'uint64'> &
  Record<'f2' | 'e', 'float16'> &
  Record<'f4' | 'f', 'float32'> &
  Record<'f8' | 'd', 'float64'> &
  Record<'c8' | 'F', 'complex64'> &
  Record<'c16' | 'D', 'complex128'> &
  Record<'U', `U${number}`> &
  Record<'S', `S${number}`> &
  Record<'c', 'S1'> &
  Record<'M8' | 'M', DatetimeDType> &
  Record<'m8' | 'm', TimedeltaDType>;

interface Words {
  int: 'int64';
  intp: 'int64';
  uint: 'uint64';
  half: 'float16';
  single: 'float32';
  float: 'float64';
  double: 'float64';
  complex: 'complex128';
  str: `U${number}`;
  bytes: `S${number}`;
}

/** The unit then comes from the values. */
interface Unitless {
  datetime64: DatetimeDType;
  timedelta64: TimedeltaDType;
}

type ByteOrder = '<' | '>' | '=' | '|';
type Code = keyof Codes | `${'U' | 'S'}${number}` | `${'M8' | 'm8'}[${string}]`;

/** What may be given for a dtype: its name, or one of NumPy's codes for it. */
export type DTypeLike = DType | keyof Words | `${ByteOrder | ''}${Code}`;

/** The name of the dtype that C stands for, which is what `dtype` gives. */
export type DTypeNamed<C> = C extends keyof Unitless
  ? Unitless[C]
  : C extends DType
    ? C
    : C extends keyof (Codes & Words)
      ? (Codes & Words)[C]
      : C extends `${ByteOrder}${infer Rest}`
        ? DTypeNamed<Rest>
        : C extends `M8[${infer Unit}]`
          ? `datetime64[${Unit}]`
          : C extends `m8[${infer Unit}]`
            ? `timedelta64[${Unit}]`
            : never;

/** The names and codes of the dtypes D. */
export type SpellingOf<D extends DType, C = DTypeLike> = C extends DTypeLike
  ? DTypeNamed<C> extends D
    ? C
    : never
  : never;
