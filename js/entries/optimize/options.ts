// The options that `leastSquares` and `curveFit` share.
import * as nd from 'ndwasm';
import { fail } from '../../internals';
import { choiceOf, integerOf, numberOf, positiveOf } from '../shared/checks';
import type { Arguments } from '../shared/define';
import { numbersIn, realOf } from '../shared/tensors';
import type { Effort, Outcome } from './descent';
import { type LossName, lossOf } from './losses';
import { pointAt, type Problem } from './problem';
import { search } from './search';

export interface SolverOptions {
  /** The lower and the upper limits, each one number or one for each parameter. The model is never called outside them. */
  bounds?: readonly [lower: nd.TensorLike, upper: nd.TensorLike] | null;
  /** Accepted for SciPy's sake: one trust-region method serves for all three. As in SciPy, `'lm'` takes no bounds. */
  method?: 'trf' | 'dogbox' | 'lm' | null;
  /** Stop when the cost can fall by no more than this part of itself. By default, 1e-15. */
  ftol?: number | null;
  /** Stop when a step changes the scaled parameters by no more than this part. By default, 1e-14. */
  xtol?: number | null;
  /** Stop when no column of the Jacobian has a larger cosine with the residuals. By default, 1e-14. */
  gtol?: number | null;
  /** The typical size of the parameters. It is seldom needed, since by default the Jacobian gives the scales. */
  xScale?: nd.TensorLike | null;
  /** By default, `'linear'`, the plain sum of squares. The others make outliers count for less. */
  loss?: LossName;
  /** The residual at which a robust loss starts to differ from the square. By default, 1. */
  fScale?: number;
  /** The most evaluations of the model, apart from those for finite differences. */
  maxNfev?: number | null;
}

export const SOLVER_DEFAULTS = 'ftol=1e-15, xtol=1e-14, gtol=1e-14, xScale=null, loss="linear", fScale=1';
export const SOLVER_LEFT_OUT = '!diffStep, !trSolver, !trOptions, !jacSparsity, !verbose, !callback, !workers';

function perParameter(name: string, value: unknown, count: number): number[] {
  const values = realOf(name, value);
  if (values.ndim > 1 || (values.size !== count && values.ndim > 0)) {
    fail(
      nd.ValueError,
      `${name} must be one number or ${count}, one for each parameter, got shape [${values.shape.join(', ')}]`,
    );
  }
  return Array.from(numbersIn(nd.broadcastTo(values, [count])));
}

export type Bounds = Pick<Problem, 'lower' | 'upper'>;

export function boundsOf(bounds: unknown, count: number): Bounds {
  const pair: unknown = bounds instanceof nd.Tensor ? bounds.tolist() : (bounds ?? [-Infinity, Infinity]);
  if (!Array.isArray(pair) || pair.length !== 2) fail(nd.ValueError, 'bounds must be [lower, upper]');
  const [lower, upper] = pair.map((side) => perParameter('each side of bounds', side, count));
  if (!lower.every((low, i) => low < upper[i])) fail(nd.ValueError, 'each lower bound must be below its upper bound');
  return { lower, upper };
}

export const isBounded = ({ lower, upper }: Bounds): boolean => [...lower, ...upper].some(Number.isFinite);

/** The user's function for the derivatives, if `jac` is one and not the name of a kind of finite differences. */
export function formulaIn<F>(jac: unknown): F | undefined {
  if (typeof jac === 'function') return jac as F;
  choiceOf('a jac that is no function', jac ?? '2-point', ['2-point', '3-point']);
  return undefined;
}

/** A copy of what the user's `jac` returned, as a float64 matrix. */
export function checkedJacobian(value: unknown, rows: number, columns: number): nd.Tensor {
  const matrix = nd.atleast2d(realOf('the result of jac', value));
  if (matrix.ndim > 2 || matrix.shape[0] !== rows || matrix.shape[1] !== columns) {
    fail(nd.ValueError, `jac must return shape [${rows}, ${columns}], got [${matrix.shape.join(', ')}]`);
  }
  return matrix.astype('float64');
}

function toleranceOf(name: string, value: unknown): number {
  const tolerance = numberOf(name, value ?? 0);
  if (!(tolerance >= 0)) fail(nd.ValueError, `${name} must not be negative, got ${tolerance}`);
  return tolerance;
}

export function solve(
  model: Omit<Problem, 'loss'>,
  guess: number[],
  args: Arguments,
): Outcome & Effort & Pick<Problem, 'loss'> {
  const problem = { ...model, loss: lossOf(args.loss, args.fScale) };
  if (choiceOf('method', args.method ?? 'trf', ['trf', 'dogbox', 'lm']) === 'lm' && isBounded(problem)) {
    fail(nd.ValueError, 'the method "lm" takes no bounds');
  }
  guess.forEach((value, i) => {
    if (!(Number.isFinite(value) && value >= problem.lower[i] && value <= problem.upper[i])) {
      fail(nd.ValueError, `the first guess for parameter ${i} must be finite and within its bounds, got ${value}`);
    }
  });
  const [ftol, xtol, gtol] = ['ftol', 'xtol', 'gtol'].map((name) => toleranceOf(name, args[name]));
  const limit = args.maxNfev === null ? null : integerOf('maxNfev', args.maxNfev, 1);
  const hasUnits = args.xScale !== null && args.xScale !== 'jac';
  const units = hasUnits
    ? perParameter('xScale', args.xScale, guess.length).map((unit) => positiveOf('xScale', unit))
    : null;

  const start = pointAt(problem, guess);
  if (start.cost === Infinity)
    fail(nd.ValueError, 'the residuals at the first guess, or their squares, are not finite');
  return { ...search(problem, start, { ftol, xtol, gtol, limit, units }), loss: problem.loss };
}
