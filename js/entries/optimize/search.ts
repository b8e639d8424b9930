// From a poor start, a descent can leap to another minimum, run a parameter off to where it no longer matters, or crawl
// along a valley. Which it does depends on how steps are measured, so a fit tries several ways and keeps the best.
import * as nd from 'ndwasm';
import { inverseOfGram } from './covariance';
import { descend, type Effort, hasConverged, type Metric, type Outcome, type Tolerances } from './descent';
import { withLinearPartSolved } from './linear-part';
import { listOf, type Point, type Problem } from './problem';

/** Moré's scaling: by the most that a parameter has affected the residuals so far. */
const BY_EFFECT: Metric = {
  scales: (_, sensitivities, previous) => sensitivities.map((now, i) => Math.max(now, previous[i])),
  reach: 100,
};

/** By the size of each parameter, so that none changes by orders of magnitude in a step. */
const relativeTo = ({ parameters: first }: Point): Metric => ({
  scales: (parameters) => parameters.map((value, i) => 1 / (Math.abs(value) + 1e-3 * Math.abs(first[i]) || 1)),
  reach: 0.1,
});

const inUnits = (units: number[]): Metric => ({ scales: () => units.map((unit) => 1 / unit), reach: 1 });

/** Whether it failed, or left a parameter smaller than its standard error. */
function isDoubtful(outcome: Outcome): boolean {
  if (!hasConverged(outcome)) return true;
  const { parameters, residuals, cost } = outcome.point;
  const variance = (2 * cost) / Math.max(residuals.size - parameters.length, 1);
  const spreads = listOf(nd.diagonal(inverseOfGram(outcome.jacobian)));
  return cost > 0 && spreads.some((spread, i) => spread * variance > parameters[i] * parameters[i]);
}

/** Costs that differ by less than this part count as equal. */
const SAME_COST = 1e-6;

/** A model may have several minima of one cost, as when two of its terms can swap. The one nearest the start wins. */
function isBetter(a: Outcome, b: Outcome, start: Point, roundingCost: number): boolean {
  const gain = b.point.cost - a.point.cost;
  if (Math.abs(gain) > SAME_COST * b.point.cost + roundingCost) return gain > 0;
  if (hasConverged(a) !== hasConverged(b)) return hasConverged(a);
  const distance = ({ point }: Outcome) =>
    start.parameters.reduce((sum, first, i) => {
      const last = point.parameters[i];
      return sum + (Math.abs(last - first) / (Math.abs(last) + Math.abs(first)) || 0);
    }, 0);
  return distance(a) < distance(b) - 1e-3;
}

export interface Settings extends Tolerances {
  /** The most evaluations in all. */
  limit: number | null;
  /** The typical size of each parameter, if the user gave it. */
  units: number[] | null;
}

export function search(problem: Problem, start: Point, settings: Settings): Outcome & Effort {
  const count = start.parameters.length;
  const effort = { evaluations: 1, jacobians: 0 };
  const limit = settings.limit ?? Infinity;

  const descendFrom = (point: Point, metric: Metric, share = settings.limit ?? 500 * (count + 1)): Outcome => {
    const stop = Math.min(limit, effort.evaluations + share);
    let outcome = descend(problem, point, metric, settings, effort, stop);
    // Scales that no longer suit the point can end a descent early, so it counts only if a fresh one gains nothing.
    for (let before = Infinity; hasConverged(outcome) && outcome.point.cost < before * (1 - SAME_COST);) {
      before = outcome.point.cost;
      outcome = descend(problem, outcome.point, BY_EFFECT, settings, effort, stop);
    }
    return outcome;
  };

  let best = descendFrom(start, settings.units ? inUnits(settings.units) : relativeTo(start));
  const roundingCost = 1e-26 * problem.dataNorm * problem.dataNorm;
  const consider = (attempt: () => Outcome) => {
    if (effort.evaluations >= limit) return;
    const other = attempt();
    if (isBetter(other, best, start, roundingCost)) best = other;
  };

  // The bold steps of this metric may reach a lower minimum, so it gets a short turn even after a good result.
  consider(() => {
    const glance = descendFrom(start, BY_EFFECT, isDoubtful(best) ? undefined : 50);
    return glance.ending === 'exhausted' && glance.point.cost < best.point.cost
      ? descendFrom(glance.point, BY_EFFECT)
      : glance;
  });
  if (isDoubtful(best)) {
    consider(() => {
      const nearer = withLinearPartSolved(problem, start);
      return descendFrom(nearer, relativeTo(nearer));
    });
  }
  if (isDoubtful(best)) consider(() => descendFrom(start, inUnits(new Array<number>(count).fill(1))));
  return { ...best, ...effort };
}
