import * as nd from 'ndwasm';
import { callingBack, describe, fail } from '../../internals';
import { choiceOf, flagOf } from '../shared/checks';
import { type Arguments, defineWithoutScope } from '../shared/define';
import { numbersIn, realOf, requireFinite, vectorOf } from '../shared/tensors';
import { inverseOfGram } from './covariance';
import { hasConverged } from './descent';
import { ENDINGS } from './least-squares';
import { weighted } from './losses';
import { modelFrom } from './model';
import {
  type Bounds,
  boundsOf,
  checkedJacobian,
  formulaIn,
  isBounded,
  solve,
  SOLVER_DEFAULTS,
  SOLVER_LEFT_OUT,
  type SolverOptions,
} from './options';
import { normOf } from './problem';

/** A fit did not converge. SciPy raises Python's error of this name. */
export class RuntimeError extends Error {
  override name = 'RuntimeError';
}

/** It gets all of `xdata`, and each parameter as a number. */
export type Model = (x: nd.Tensor<'float64'>, ...parameters: number[]) => nd.TensorLike;

export interface CurveFitOptions extends SolverOptions {
  /** The first guess. By default, 1 for each parameter that the model declares, or a point within the bounds. */
  p0?: nd.TensorLike | null;
  /** The standard deviation of `ydata`: one number, one for each point, or else a matrix of covariances. */
  sigma?: nd.TensorLike | null;
  /** Whether `sigma` is in the unit of the data. By default it is only relative, and the residuals give the scale. */
  absoluteSigma?: boolean;
  /** Whether NaN or infinity in `xdata` is an error, as it is by default. */
  checkFinite?: boolean | null;
  /** With `'omit'`, the points that hold a NaN are left out. */
  nanPolicy?: 'raise' | 'omit' | null;
  /** A function that gives the model's derivatives, with a row for each point. By default, finite differences. */
  jac?: Model | '2-point' | '3-point' | null;
  /** Another name for `maxNfev`. */
  maxfev?: number | null;
}

const LEAST_DATA_NORM = 1e-140;

interface Data {
  x: nd.Tensor;
  y: nd.Tensor;
  sigma: nd.Tensor;
}

function withoutNan({ x, y, sigma }: Data): Data {
  if (y.ndim !== 1 || x.shape.at(-1) !== y.size) {
    fail(nd.ValueError, 'to omit NaN, ydata must be a vector with a value for each place on the last axis of xdata');
  }
  const kept = nd.flatnonzero(nd.logicalNot(nd.isnan(nd.vstack([x.reshape([-1, y.size]), y])).any({ axis: 0 })));
  const taken = (a: nd.Tensor, axis: number) => a.take(kept, { axis });
  return { x: taken(x, -1), y: taken(y, 0), sigma: sigma.shape.reduce((part, _, axis) => taken(part, axis), sigma) };
}

/** `sigma` comes back with no axes, as a vector, or as a matrix of covariances. */
function dataOf(args: Arguments): Data {
  const [x, y] = ['xdata', 'ydata'].map((name) => realOf(name, args[name]).astype('float64'));
  const given = realOf('sigma', args.sigma ?? 1).astype('float64');
  const isShaped = (shape: readonly number[]) => String(given.shape) === String(shape);
  if (given.size !== 1 && !isShaped(y.shape) && !isShaped([y.size, y.size])) {
    fail(
      nd.ValueError,
      `sigma must be a number, or have shape [${y.shape.join(', ')}] or [${y.size}, ${y.size}], got [${given.shape.join(', ')}]`,
    );
  }
  const sigma = given.size === 1 ? given.reshape([]) : isShaped(y.shape) ? given.ravel() : given;
  const omits = choiceOf('nanPolicy', args.nanPolicy, ['raise', 'omit', null]) === 'omit';
  const data = omits ? withoutNan({ x, y, sigma }) : { x, y, sigma };
  if (data.y.size === 0) fail(nd.ValueError, 'ydata must not be empty');
  if (flagOf('checkFinite', args.checkFinite ?? true)) requireFinite('xdata', data.x);
  requireFinite('ydata', data.y);
  return data;
}

/** Divides the rows of a matrix by the noise, so that the errors of the residuals are independent and equally large. */
function whitenerFor(sigma: nd.Tensor): (rows: nd.Tensor) => nd.Tensor {
  if (sigma.ndim < 2) {
    if (!nd.abs(sigma).greater(0).all().item()) fail(nd.ValueError, 'sigma must not hold 0 or NaN');
    return (rows) => rows.divide(sigma.reshape([-1, 1]));
  }
  requireFinite('sigma', sigma);
  const inverseRoot = nd.linalg.inv(nd.linalg.cholesky(sigma));
  return (rows) => nd.matmul(inverseRoot, rows);
}

function usualGuess({ lower, upper }: Bounds): number[] {
  return lower.map((low, i) => {
    const high = upper[i];
    if (Number.isFinite(low)) return Number.isFinite(high) ? (low + high) / 2 : low + 1;
    return Number.isFinite(high) ? high - 1 : 1;
  });
}

/**
 * Fits the parameters of the model `f` to data, by least squares, and gives them with their covariance. That is all
 * Infinity if the data do not determine them. A fit that does not converge is a `RuntimeError`.
 * @example nd.round(optimize.curveFit((x, a, b) => x.multiply(a).add(b), [0, 1, 2], [1, 3, 5])[0], 9) // [2, 1]
 */
export const curveFit = defineWithoutScope<
  (
    f: Model,
    xdata: nd.TensorLike,
    ydata: nd.TensorLike,
    ...rest: nd.Params<[p0: nd.TensorLike | null, sigma: nd.TensorLike | null], CurveFitOptions>
  ) => [popt: nd.Tensor<'float64'>, pcov: nd.Tensor<'float64'>]
>(
  `curveFit(f, xdata, ydata, p0=null, sigma=null, absoluteSigma=false, checkFinite=null, bounds=null, method=null, jac=null, !fullOutput, nanPolicy=null, maxfev=null, maxNfev=null, ${SOLVER_DEFAULTS}, ${SOLVER_LEFT_OUT})`,
  (args) => {
    if (typeof args.f !== 'function') fail(TypeError, `f must be a function, got ${describe(args.f)}`);
    const [f, jac] = [args.f as Model, formulaIn<Model>(args.jac)];
    const isAbsolute = flagOf('absoluteSigma', args.absoluteSigma);
    const { x, y, sigma } = dataOf(args);
    const p0 = args.p0 === null ? null : Array.from(numbersIn(vectorOf('p0', realOf('p0', args.p0))));
    const count = p0?.length ?? f.length - 1;
    if (count < 1) fail(nd.ValueError, 'the model declares no parameters after x, so p0 is needed');
    if (count < f.length - 1) fail(TypeError, `the model declares ${f.length - 1} parameters, and p0 has ${count}`);
    const bounds = boundsOf(args.bounds, count);
    if (y.size < count && !isBounded(bounds) && (args.method ?? 'lm') === 'lm') {
      fail(TypeError, `${count} parameters cannot be fitted to ${y.size} points`);
    }

    const whitened = whitenerFor(sigma);
    const whitenedVector = (values: nd.Tensor) => whitened(values.reshape([-1, 1])).reshape([-1]);
    const call = (callback: Model, parameters: number[]) =>
      callingBack(() => callback(x as nd.Tensor<'float64'>, ...parameters));
    const guess = p0 ?? usualGuess(bounds);
    const valuesAt = modelFrom(guess, (parameters) => call(f, parameters), p0 === null);
    const residuals = (parameters: number[]) => {
      const values = valuesAt(parameters);
      if (values.ndim > 0 && String(values.shape) !== String(y.shape)) {
        fail(
          nd.ValueError,
          `the model returned shape [${values.shape.join(', ')}], and ydata has [${y.shape.join(', ')}]`,
        );
      }
      return whitenedVector(values.subtract(y));
    };
    const jacobian = jac && ((parameters: number[]) => whitened(checkedJacobian(call(jac, parameters), y.size, count)));
    const model = { residuals, jacobian, ...bounds, dataNorm: normOf(whitenedVector(y)) };
    if (model.dataNorm < LEAST_DATA_NORM && whitenedVector(y).any().item()) {
      fail(nd.ValueError, `ydata is below ${LEAST_DATA_NORM}, where squares underflow: scale it, or give a sigma`);
    }
    const outcome = solve(model, guess, { ...args, maxNfev: args.maxNfev ?? args.maxfev });

    const { point, loss } = outcome;
    if (!hasConverged(outcome)) fail(RuntimeError, `the fit did not converge: ${ENDINGS[outcome.ending][1]}`);
    if (point.cost > 0 && !outcome.jacobian.any().item()) {
      fail(
        RuntimeError,
        `the fit did not converge: no parameter affects the model at [${point.parameters.join(', ')}]`,
      );
    }
    const spread = inverseOfGram(weighted(outcome.jacobian, loss.curvatureWeights(point.residuals)));
    const variance = isAbsolute ? 1 : y.size > count ? (2 * point.cost) / (y.size - count) : NaN;
    const covariance = spread.multiply(variance);
    return [nd.array(point.parameters), nd.where(nd.isnan(covariance), Infinity, covariance)];
  },
);
