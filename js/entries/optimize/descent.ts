// The Levenberg-Marquardt method, as a trust region: take the best step of the linear model within a radius, and let
// the radius follow how well that model predicted the cost.
import type * as nd from 'ndwasm';
import { isFinite } from '../shared/tensors';
import { jacobianAt } from './derivatives';
import { LinearModel } from './linear-model';
import { lengthOf, type Point, pointAt, type Problem } from './problem';

/** Why a descent ended: the model was not finite where it had to go, it ran out of evaluations, or it met a tolerance. */
export type Ending = 'blocked' | 'exhausted' | 'gtol' | 'ftol' | 'xtol';

export interface Outcome {
  point: Point;
  jacobian: nd.Tensor;
  ending: Ending;
}

export const hasConverged = ({ ending }: Outcome): boolean => ending !== 'blocked' && ending !== 'exhausted';

export interface Tolerances {
  ftol: number;
  xtol: number;
  gtol: number;
}

/** What all descents of one fit have used. Calls for finite differences do not count as evaluations. */
export interface Effort {
  evaluations: number;
  jacobians: number;
}

/** How the length of a step is measured. */
export interface Metric {
  /** What to multiply each parameter by, given the scales of the last iteration, which are 0 at first. */
  scales(parameters: number[], sensitivities: number[], previous: number[]): number[];
  /** The first radius, relative to the length of the scaled parameters. */
  reach: number;
}

const VISIBLE_GAIN = 1e-12;

function nextRadius(radius: number, length: number, agreement: number): number {
  if (agreement > 0.75) return Math.max(radius, 2 * length);
  if (agreement > 0.25) return radius;
  return Math.min(radius, length) / (agreement > -1 ? 2 : 4);
}

/** Descends until a tolerance is met, or `effort.evaluations` reaches the limit. */
export function descend(
  problem: Problem,
  start: Point,
  metric: Metric,
  { ftol, xtol, gtol }: Tolerances,
  effort: Effort,
  limit: number,
): Outcome {
  let point = start;
  let scales = start.parameters.map(() => 0);
  let radius: number | undefined;
  let isSettled = false;
  for (;;) {
    const { parameters, cost } = point;
    const jacobian = jacobianAt(problem, point);
    effort.jacobians++;
    const ended = (ending: Ending) => ({ point, jacobian, ending });
    if (!isFinite(jacobian)) return ended('blocked');
    const model = new LinearModel(problem, point, jacobian);
    if (!Number.isFinite(lengthOf(model.sensitivities))) return ended('blocked');
    const isLevel = (i: number) => Math.abs(model.gradient[i]) <= gtol * model.sensitivities[i] * Math.sqrt(2 * cost);
    if (model.free.every(isLevel)) return ended('gtol');
    if (isSettled) return ended('xtol');

    scales = metric.scales(parameters, model.sensitivities, scales);
    const steps = model.scaledBy(scales.map((scale) => scale || 1));
    if (steps.greatestGain <= ftol * cost) return ended('ftol');
    const scaledLength = (values: number[]) => lengthOf(values.map((value, i) => value * scales[i]));
    const lengthTo = (others: number[]) => scaledLength(others.map((value, i) => value - parameters[i]));
    radius ??= metric.reach * (scaledLength(parameters) || Math.sqrt(2 * cost));

    // A gain that rounding would hide says nothing about the model, so the first trial must promise more than that.
    const visibleGain = Math.min(VISIBLE_GAIN * cost, steps.greatestGain / 2);
    let next = steps.parametersWithin(radius);
    while (model.gainAt(next) < visibleGain && lengthTo(next) > radius / 2)
      next = steps.parametersWithin((radius *= 10));

    for (; ; next = steps.parametersWithin(radius)) {
      if (effort.evaluations >= limit) return ended('exhausted');
      effort.evaluations++;
      const [trial, expected, length] = [pointAt(problem, next), model.gainAt(next), lengthTo(next)];
      radius = nextRadius(radius, length || radius, expected > 0 ? (cost - trial.cost) / expected : -Infinity);
      const isShort = !(length > xtol * scaledLength(parameters));
      if (trial.cost < cost) {
        point = trial;
        isSettled = isShort && expected > steps.greatestGain / 2;
        break;
      }
      if (isShort || Math.abs(expected) < Number.EPSILON * cost)
        return ended(trial.cost < Infinity ? 'xtol' : 'blocked');
    }
  }
}
