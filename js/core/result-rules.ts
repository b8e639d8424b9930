// How the dtype of a function's result follows from the dtype of its input.
import type {
  ComplexDType,
  DatetimeDType,
  DType,
  FloatDType,
  InexactDType,
  NumericDType,
  SignedDType,
  TextDType,
  TimedeltaDType,
  UnsignedDType,
} from './dtypes';
import type { CommonDType, DTypeOf, Presumed } from './promotion';

type Keeping<Kept extends DType, D, Otherwise extends DType> = D extends Kept ? D : Otherwise;

type RealPart<D extends DType> = D extends 'complex128'
  ? 'float64'
  : D extends 'complex64'
    ? 'float32'
    : D extends 'complex32'
      ? 'float16'
      : D;

type NarrowestFloat<D> = D extends InexactDType
  ? D
  : D extends 'bool' | 'int8' | 'uint8'
    ? 'float16'
    : D extends 'int16' | 'uint16'
      ? 'float32'
      : 'float64';

/** The dtype of a result, by the name of a rule, for an input of dtype D. */
export interface Rules<D extends DType> {
  same: D;
  /** Bools count as int8. */
  number: D extends 'bool' ? 'int8' : D;
  /** The narrowest float that holds the input. */
  float: NarrowestFloat<D>;
  /** The same, but at least float32, for real input. */
  single: D extends 'int32' | 'uint32' | 'int64' | 'uint64' | 'float64' ? 'float64' : 'float32';
  real: RealPart<D>;
  sum: D extends 'bool' | SignedDType ? 'int64' : D extends UnsignedDType ? 'uint64' : D;
  /** Integers become float64. */
  mean: Keeping<InexactDType | TimedeltaDType, Presumed<D>, 'float64'>;
  /** The real part of `mean`. */
  spread: RealPart<Keeping<InexactDType, D, 'float64'>>;
  /** The real part of `float`, and float64 for bools. */
  angle: D extends 'bool' ? 'float64' : RealPart<NarrowestFloat<D>>;
  /** Bools become float16. */
  rounded: D extends 'bool' ? 'float16' : D;
  double: D extends ComplexDType ? 'complex128' : 'float64';
  /** Promoted with int64. */
  wide: CommonDType<D, 'int64'>;
  /** Timedeltas become float64. */
  sign: D extends TimedeltaDType ? 'float64' : D;
  /** Datetimes become timedeltas. */
  difference: D extends `datetime64[${infer Unit}]`
    ? `timedelta64[${Unit}]`
    : D extends 'datetime64'
      ? 'timedelta64'
      : D;
  /** `mean`, and float64 if the divisor is a timedelta. */
  quotient: Rules<D>['mean'];
  /** `number`, and int64 if the divisor is a timedelta. */
  floorQuotient: Rules<D>['number'];
  /** `float`, of the first operand alone. */
  scaled: NarrowestFloat<D>;
  anyFloat: FloatDType;
  bool: 'bool';
  uint8: 'uint8';
  index: 'int32';
  int64: 'int64';
  float64: 'float64';
  unknown: DType;
}
export type Rule = keyof Rules<DType>;

interface TimeRules<Second> {
  difference: Second extends DatetimeDType | TextDType ? 'difference' : 'same';
  quotient: Second extends TimedeltaDType ? 'float64' : 'mean';
  floorQuotient: Second extends TimedeltaDType ? 'int64' : 'number';
}

/** The rule that holds for the second operand B. Arithmetic on times depends on more than the promoted dtype. */
export type RuleBeside<R extends Rule, B> = R extends 'difference'
  ? TimeRules<DTypeOf<B>>[R]
  : R extends keyof TimeRules<B>
    ? TimeRules<Presumed<DTypeOf<B>>>[R]
    : R;

/** The numeric dtypes that a rule leaves as they are. */
export type KeptBy<R extends Rule> = { [D in NumericDType]: Rules<D>[R] extends D ? D : never }[NumericDType];
