// The residuals near a point, as a linear function of the step, and the best step within a given distance.
import * as nd from 'ndwasm';
import { weighted } from './losses';
import { columnNorms, lengthOf, listOf, type Point, type Problem } from './problem';

/** Directions in which the scaled residuals change less than this, relative to the most, are lost in rounding. */
const LEAST_SINGULAR_VALUE = 1e-13;

/** Minimises |matrix @ step + offset| for steps no longer than a radius. One decomposition serves every radius. */
class Subproblem {
  private readonly singularValues: number[];
  private readonly projections: number[];
  private readonly directions: nd.Tensor;

  constructor(matrix: nd.Tensor, offset: nd.Tensor) {
    const [left, values, right] = nd.linalg.svd(matrix, { fullMatrices: false });
    this.singularValues = listOf(values).filter((value, _, all) => value > LEAST_SINGULAR_VALUE * all[0]);
    const kept = `:${this.singularValues.length}`;
    this.projections = listOf(nd.matmul(offset, left).get(kept));
    this.directions = right.get(kept);
  }

  /** How much half the sum of squares falls by a step of any length. */
  get greatestGain(): number {
    return lengthOf(this.projections) * (lengthOf(this.projections) / 2);
  }

  /** Raises the damping until the step is short enough, by Newton's method on 1 / length, which is nearly linear. */
  stepWithin(radius: number): number[] {
    const [largest] = this.singularValues;
    const values = this.singularValues.map((value) => value / largest);
    for (let damping = 0; ;) {
      const parts = values.map((value, i) => (-value * (this.projections[i] / largest)) / (value * value + damping));
      const length = lengthOf(parts);
      if (!(length > 1.05 * radius)) return listOf(nd.matmul(parts, this.directions));
      const rate = lengthOf(parts.map((part, i) => part / length / Math.sqrt(values[i] * values[i] + damping)));
      damping += (length / radius - 1) / (rate * rate);
    }
  }
}

export class LinearModel {
  /** The norm of each column of the Jacobian. */
  readonly sensitivities: number[];
  readonly gradient: number[];
  /** The parameters that are not held at a bound. */
  readonly free: number[];
  /** The Jacobian and the residuals, rotated so that they have no more rows than columns. */
  private readonly matrix: nd.Tensor;
  private readonly offset: nd.Tensor;

  constructor(
    private readonly problem: Problem,
    private readonly point: Point,
    jacobian: nd.Tensor,
  ) {
    const { parameters, residuals } = point;
    const both = weighted(nd.columnStack([jacobian, residuals]), problem.loss.weights(residuals));
    const triangle = nd.linalg.qr(both, 'r').get(`:${parameters.length}`);
    [this.matrix, this.offset] = [triangle.get(':', ':-1'), triangle.get(':', -1)];
    this.sensitivities = columnNorms(this.matrix);
    this.gradient = listOf(nd.matmul(this.offset, this.matrix));
    const downhillBound = (i: number) => (this.gradient[i] > 0 ? problem.lower[i] : problem.upper[i]);
    this.free = [...parameters.keys()].filter((i) => this.sensitivities[i] > 0 && parameters[i] !== downhillBound(i));
  }

  /** How much the cost would fall on the way to these parameters. */
  gainAt(parameters: number[]): number {
    const change = this.changeAt(parameters);
    return -(nd.dot(change, change.divide(2).add(this.offset)).item() as number);
  }

  /** Steps whose length is measured after multiplying each parameter by its scale. There must be a free parameter. */
  scaledBy(scales: number[]): { greatestGain: number; parametersWithin(radius: number): number[] } {
    const { lower, upper } = this.problem;
    const subproblemFor = (moving: number[], offset: nd.Tensor) =>
      new Subproblem(this.matrix.divide(scales).take(moving, { axis: 1 }), offset);
    const whole = subproblemFor(this.free, this.offset);

    // A parameter that would cross a bound stops there, and the step is found again for the others.
    const parametersWithin = (radius: number) => {
      const start = this.point.parameters;
      const stopped = [...start];
      for (let [moving, subproblem] = [this.free, whole]; ;) {
        const step = subproblem.stepWithin(radius);
        const next = [...stopped];
        moving.forEach((i, k) => (next[i] += step[k] / scales[i]));
        const crossing = moving.filter((i) => next[i] < lower[i] || next[i] > upper[i]);
        if (crossing.length === 0) return next;
        for (const i of crossing) stopped[i] = next[i] < lower[i] ? lower[i] : upper[i];
        moving = moving.filter((i) => !crossing.includes(i));
        if (moving.length === 0) return stopped;
        subproblem = subproblemFor(moving, this.offset.add(this.changeAt(stopped)));
      }
    };
    return { greatestGain: whole.greatestGain, parametersWithin };
  }

  private changeAt(parameters: number[]): nd.Tensor {
    return nd.matmul(this.matrix, nd.subtract(parameters, this.point.parameters));
  }
}
