// The entry `ndwasm/optimize`: nonlinear least squares, from scipy.optimize.
export * from './curve-fit';
export { leastSquares, type LeastSquaresOptions, type LeastSquaresResult } from './least-squares';
export type { LossName } from './losses';
export type { SolverOptions } from './options';
