export * from './arithmetic';
export * from './bits';
export * from './closeness';
export * from './complex-parts';
export * from './divmod-modf-frexp';
export * from './exponential';
export * from './floating';
export * from './fuse';
export * from './logic';
export * from './nan-to-num';
export * from './piecewise';
export * from './trigonometric';
export type { UfuncMethods, UfuncReduceOptions } from './ufunc-methods';
export * from './vectorize';
export * from './where-and-clip';

// NumPy's other names for these functions.
export { divide as trueDivide } from './arithmetic';
export { round as around, trunc as fix } from './floating';
export { invert as bitwiseNot } from './logic';
export { deg2rad as radians, rad2deg as degrees } from './trigonometric';
