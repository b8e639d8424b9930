import * as nd from 'ndwasm';
import { callingBack, describe, fail } from '../../internals';
import { defineWithoutScope } from '../shared/define';
import { numbersIn, realOf, vectorOf } from '../shared/tensors';
import { type Ending, hasConverged } from './descent';
import { weighted } from './losses';
import {
  boundsOf,
  checkedJacobian,
  formulaIn,
  solve,
  SOLVER_DEFAULTS,
  SOLVER_LEFT_OUT,
  type SolverOptions,
} from './options';
import { listOf } from './problem';

type OfParameters<A extends unknown[]> = (x: nd.Tensor<'float64'>, ...args: A) => nd.TensorLike;

export interface LeastSquaresOptions<A extends unknown[] = []> extends SolverOptions {
  /** A function that gives the derivatives, with a row for each residual. By default, finite differences. */
  jac?: OfParameters<A> | '2-point' | '3-point';
  /** More arguments for `fun` and `jac`. */
  args?: readonly [...A];
}

export interface LeastSquaresResult {
  x: nd.Tensor<'float64'>;
  /** Half the sum of the squared residuals, or of their loss. */
  cost: number;
  /** The residuals. */
  fun: nd.Tensor<'float64'>;
  /** The Jacobian J. With a robust loss it is weighted, so that J.T @ J approximates the cost's second derivatives. */
  jac: nd.Tensor<'float64'>;
  grad: nd.Tensor<'float64'>;
  /** The largest gradient, in magnitude, of a parameter that is not at a bound. */
  optimality: number;
  /** For each parameter, -1 at its lower bound, 1 at its upper bound and otherwise 0. */
  activeMask: nd.Tensor<'int32'>;
  nfev: number;
  njev: number;
  /** 0 if it did not converge, and 1, 2 or 3 if it met `gtol`, `ftol` or `xtol`. */
  status: number;
  message: string;
  success: boolean;
}

export const ENDINGS: Record<Ending, [status: number, message: string]> = {
  blocked: [0, 'the model or its derivatives are not finite in the direction of a better fit'],
  exhausted: [0, 'the limit on evaluations of the model was reached'],
  gtol: [1, 'the gradient is within gtol'],
  ftol: [2, 'the change in the cost is within ftol'],
  xtol: [3, 'the change in the parameters is within xtol'],
};

/**
 * Finds the parameters, starting from `x0`, for which the residuals that `fun` returns have the least sum of squares.
 * As in SciPy, `success` tells whether it converged.
 * @example nd.round(optimize.leastSquares((x) => nd.square(x).subtract([4, 9]), [1, 1]).x, 9) // [2, 3]
 */
export const leastSquares = defineWithoutScope<
  <A extends unknown[] = []>(
    fun: OfParameters<A>,
    x0: nd.TensorLike,
    options?: LeastSquaresOptions<A>,
  ) => LeastSquaresResult
>(
  `leastSquares(fun, x0, jac=null, bounds=null, method=null, ${SOLVER_DEFAULTS}, maxNfev=null, args=[], !kwargs, ${SOLVER_LEFT_OUT})`,
  (args) => {
    if (typeof args.fun !== 'function') fail(TypeError, `fun must be a function, got ${describe(args.fun)}`);
    if (!Array.isArray(args.args)) fail(TypeError, `args must be an array, got ${describe(args.args)}`);
    type Callback = OfParameters<unknown[]>;
    const [fun, jac, extra] = [args.fun as Callback, formulaIn<Callback>(args.jac), args.args as unknown[]];
    const call = (callback: Callback, parameters: number[]) =>
      callingBack(() => callback(nd.array(parameters), ...extra));
    const guess = Array.from(numbersIn(vectorOf('x0', realOf('x0', args.x0))));
    const bounds = boundsOf(args.bounds, guess.length);

    let count: number | undefined;
    const residuals = (parameters: number[]) => {
      const values = vectorOf('the result of fun', realOf('the result of fun', call(fun, parameters)));
      if (values.size !== (count ??= values.size))
        fail(nd.ValueError, `fun returned ${count} residuals, and then ${values.size}`);
      return values.astype('float64');
    };
    const jacobian = jac && ((parameters: number[]) => checkedJacobian(call(jac, parameters), count!, guess.length));
    const outcome = solve({ residuals, jacobian, ...bounds, dataNorm: 0 }, guess, args);

    const { point, loss } = outcome;
    const weights = loss.weights(point.residuals);
    const grad = nd.matmul(point.residuals, weighted(outcome.jacobian, weights && nd.square(weights)));
    const sides = point.parameters.map((value, i) =>
      value === bounds.lower[i] ? -1 : value === bounds.upper[i] ? 1 : 0,
    );
    const [status, message] = ENDINGS[outcome.ending];
    return {
      x: nd.array(point.parameters),
      cost: point.cost,
      fun: point.residuals,
      jac: weighted(outcome.jacobian, loss.curvatureWeights(point.residuals)),
      grad,
      optimality: listOf(grad).reduce((most, slope, i) => (sides[i] === 0 ? Math.max(most, Math.abs(slope)) : most), 0),
      activeMask: nd.array(sides, 'int32'),
      nfev: outcome.evaluations,
      njev: outcome.jacobians,
      status,
      message,
      success: hasConverged(outcome),
    };
  },
);
