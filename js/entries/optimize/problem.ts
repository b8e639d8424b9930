// A least-squares problem as the solver takes it. Parameters are plain numbers, and residuals are float64 vectors.
import * as nd from 'ndwasm';
import type { Loss } from './losses';

export interface Problem {
  residuals(parameters: number[]): nd.Tensor;
  /** The derivatives as [residuals, parameters], if the user has a formula for them. */
  jacobian?(parameters: number[]): nd.Tensor;
  lower: number[];
  upper: number[];
  loss: Loss;
  /** The norm of the data that the residuals are differences from, which their rounding error is in proportion to. */
  dataNorm: number;
}

/** Parameters, with what the model gave for them. The cost is Infinity if a residual is not finite. */
export interface Point {
  parameters: number[];
  residuals: nd.Tensor;
  cost: number;
}

export function pointAt({ residuals: residualsAt, loss }: Problem, parameters: number[]): Point {
  const residuals = residualsAt(parameters);
  const cost = loss.cost(residuals);
  return { parameters, residuals, cost: Number.isNaN(cost) ? Infinity : cost };
}

export const listOf = (vector: nd.Tensor): number[] => Array.from(vector.toTypedArray() as Float64Array);
export const normOf = (vector: nd.Tensor): number => Math.sqrt(nd.dot(vector, vector).item() as number);
export const lengthOf = (values: number[]): number => Math.sqrt(values.reduce((sum, value) => sum + value * value, 0));
export const columnNorms = (matrix: nd.Tensor): number[] => listOf(nd.linalg.norm(matrix, { axis: 0 }));
