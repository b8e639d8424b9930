import * as nd from 'ndwasm';
import { jacobianAt } from './derivatives';
import { columnNorms, listOf, normOf, type Point, pointAt, type Problem } from './problem';

/**
 * Fits only the parameters that the residuals are linear in, such as amplitudes and offsets. That takes one step,
 * however many orders of magnitude their first guess is off.
 */
export function withLinearPartSolved(problem: Problem, start: Point): Point {
  const { parameters, residuals } = start;
  const jacobian = jacobianAt(problem, start);
  const [norms, size] = [columnNorms(jacobian), normOf(residuals)];
  const clipped = (value: number, i: number) => Math.min(Math.max(value, problem.lower[i]), problem.upper[i]);

  const linear = [...parameters.keys()].filter((i) => {
    const far = clipped(parameters[i] + size / norms[i], i);
    if (!Number.isFinite(far) || far === parameters[i]) return false;
    const slopes = problem
      .residuals(parameters.with(i, far))
      .subtract(residuals)
      .divide(far - parameters[i]);
    return normOf(slopes.subtract(jacobian.get(':', i))) < 1e-3 * norms[i];
  });
  if (linear.length === 0) return start;

  const steps = listOf(nd.linalg.lstsq(jacobian.divide(norms).take(linear, { axis: 1 }), residuals)[0]);
  const moved = [...parameters];
  linear.forEach((i, k) => (moved[i] = clipped(parameters[i] - steps[k] / norms[i], i)));
  const point = pointAt(problem, moved);
  return point.cost < start.cost ? point : start;
}
