// The public API.
import './ops/tensor-interface';
import './ops/functions-as-methods';

export type {
  Complex,
  ComplexDType,
  DType,
  Fields,
  FloatDType,
  IntegerDType,
  Item,
  Nested,
  NumericDType,
  SignedDType,
  StoredDType,
  TextDType,
  TimeDType,
  TypedArray,
  TypedArrayOf,
  UnsignedDType,
} from './core/dtypes';
export { float, type Float } from './core/float';
export type { PrintOptions } from './core/print/options';
export { scope } from './core/scope';
export { Tensor } from './core/tensor';
export type * from './core/types';
export { evaluate, expr, type Variable } from './expression';
export * from './io';
export * from './ops/creation';
export * from './ops/elementwise';
export * from './ops/fft';
export * from './ops/indexing';
export * from './ops/linalg';
export * from './ops/nonnumeric/times';
export * from './ops/products';
export * from './ops/random';
export * from './ops/reduction';
export * from './ops/shape';
export * from './ops/signal';
export * from './ops/sorting';
export * from './ops/statistics';
export * from './runtime/errors';
export * from './runtime/settings';
