// The Jacobian by finite differences. No fixed step suits both a rate of 1e-9 and the time of a peak in seconds since
// 1970, so each step is adjusted until the differences show neither rounding nor curvature.
import * as nd from 'ndwasm';
import { normOf, type Point, type Problem } from './problem';

/** About the cube root of epsilon, the best step for a function that changes on the scale of its argument. */
const RELATIVE_STEP = 6e-6;
const GOOD_ERROR = 1e-8;
const USELESS_ERROR = 1e-2;
const STEP_FACTOR = 300;
const MOST_TRIES = 12;

interface Estimate {
  slopes: nd.Tensor | null;
  /** Relative to the slopes. */
  error: number;
  isStepTooLong: boolean;
}

/** From the parabola through the point and two more, on both sides of it or else on the side where the model exists. */
function estimateWith(step: number, problem: Problem, { parameters, residuals }: Point, index: number): Estimate {
  const [here, lower, upper] = [parameters[index], problem.lower[index], problem.upper[index]];
  const noise = Number.EPSILON * (problem.dataNorm + normOf(residuals));
  for (const multiples of [
    [1, -1],
    [1, 2],
    [-1, -2],
  ]) {
    const values = multiples.map((multiple) => here + multiple * step);
    if (values.some((value) => value < lower || value > upper)) continue;
    const [a, b] = values.map((value) => value - here);
    if (a === 0 || b === 0 || a === b) return { slopes: null, error: Infinity, isStepTooLong: false };
    const [overA, overB] = values.map((value) =>
      problem
        .residuals(parameters.with(index, value))
        .subtract(residuals)
        .divide(value - here),
    );
    const bends = overA.subtract(overB).multiply(a / (a - b));
    const slopes = overA.subtract(bends);
    const [change, bend] = [step * normOf(slopes), step * normOf(bends)];
    if (!Number.isFinite(change + bend)) continue;
    if (change === 0) return { slopes, error: Infinity, isStepTooLong: bend > 0 };
    const [rounding, truncation] = [noise / change, (bend / change) * (bend / change)];
    return { slopes, error: rounding + truncation, isStepTooLong: truncation > rounding && bend > 10 * noise };
  }
  return { slopes: null, error: Infinity, isStepTooLong: true };
}

function slopesFor(problem: Problem, point: Point, index: number): nd.Tensor {
  let step = RELATIVE_STEP * (Math.abs(point.parameters[index]) || 1);
  let best = estimateWith(step, problem, point, index);
  const shrinks = best.isStepTooLong;
  let latest = best;
  for (let tries = 1; tries < MOST_TRIES && best.error > GOOD_ERROR && latest.isStepTooLong === shrinks; tries++) {
    step *= shrinks ? 1 / STEP_FACTOR : STEP_FACTOR;
    latest = estimateWith(step, problem, point, index);
    if (latest.error < Math.min(best.error, USELESS_ERROR) || !best.slopes) best = latest;
    else if (best.error < USELESS_ERROR) break;
  }
  return best.slopes ?? nd.fullLike(point.residuals, NaN);
}

export function jacobianAt(problem: Problem, point: Point): nd.Tensor {
  if (problem.jacobian) return problem.jacobian(point.parameters);
  return nd.stack(point.parameters.map((_, index) => slopesFor(problem, point, index))).T;
}
