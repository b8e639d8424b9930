// All that a text may call. These families compute on their arguments, and touch no file, setting or global state.
// `random` is left out because it has such state.
export * from '../ops/creation';
export * from '../ops/elementwise';
export * from '../ops/fft';
export * from '../ops/indexing';
export * from '../ops/linalg';
export * from '../ops/nonnumeric/times';
export * from '../ops/products';
export * from '../ops/reduction';
export * from '../ops/shape';
export * from '../ops/signal';
export * from '../ops/sorting';
export * from '../ops/statistics';
