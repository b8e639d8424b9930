// The public API.
import './ops/members';
import './ops/methods';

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
export * from './core/limits';
export type { PrintOptions } from './core/print/options';
export { scope } from './core/scope';
export { Tensor } from './core/tensor';
export type * from './core/types';
export * as fft from './fft';
export * from './io';
export * as linalg from './linalg';
export * from './ops/arithmetic';
export * from './ops/array-api';
export * from './ops/axes';
export * from './ops/bits';
export * from './ops/creation';
export * from './ops/cumulative';
export * from './ops/dtype-queries';
export * from './ops/editing';
export * from './ops/equality';
export * from './ops/exponential';
export * from './ops/floating';
export * from './ops/fuse';
export * from './ops/grids';
export * from './ops/histograms';
export * from './ops/joining';
export { applyAlongAxis } from './ops/lanes';
export * from './ops/logic';
export * from './ops/matmul';
export * from './ops/matrices';
export * from './ops/nan-functions';
export * from './ops/padding';
export * from './ops/polynomials';
export * from './ops/positions';
export * from './ops/printing';
export * from './ops/products';
export * from './ops/reductions';
export * from './ops/selection';
export * from './ops/sets';
export * from './ops/slice-grids';
export * from './ops/signal';
export * from './ops/sorting';
export * from './ops/stacking';
export * from './ops/statistics';
export * from './ops/take';
export * from './ops/trigonometric';
export * from './ops/two-results';
export type { UfuncMethods, UfuncReduceOptions } from './ops/ufunc-methods';
export * from './ops/views';
export * from './ops/windows';
export * as random from './random';
export * from './runtime/errors';
export * from './runtime/settings';
