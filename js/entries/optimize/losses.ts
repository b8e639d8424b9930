// How much each residual counts. A robust loss grows more slowly than the square, so that outliers count for less.
import * as nd from 'ndwasm';
import { choiceOf, positiveOf } from '../shared/checks';

export interface Loss {
  cost(residuals: nd.Tensor): number;
  /** Factors for the residuals, with which their sum of squares has the gradient of the cost. */
  weights(residuals: nd.Tensor): nd.Tensor | null;
  /** Factors for the rows of the Jacobian J, with which J.T @ J approximates the second derivatives of the cost. */
  curvatureWeights(residuals: nd.Tensor): nd.Tensor | null;
}

type OfSquare = (z: nd.Tensor) => nd.Tensor;

/** Each is a function f of a squared residual z, then f'(z), and then f'(z) + 2 z f''(z). */
const ROBUST = {
  soft_l1: [
    (z) => z.multiply(2).divide(nd.sqrt(z.add(1)).add(1)),
    (z) => nd.power(z.add(1), -0.5),
    (z) => nd.power(z.add(1), -1.5),
  ],
  huber: [
    (z) => nd.where(z.lessEqual(1), z, nd.sqrt(z).multiply(2).subtract(1)),
    (z) => nd.power(nd.maximum(z, 1), -0.5),
    (z) => z.lessEqual(1).astype('float64'),
  ],
  cauchy: [(z) => nd.log1p(z), (z) => nd.reciprocal(z.add(1)), (z) => nd.subtract(1, z).divide(nd.square(z.add(1)))],
  arctan: [
    // Adding z - z keeps an infinite residual from costing a finite amount.
    (z) => nd.arctan(z).add(z.subtract(z)),
    (z) => nd.reciprocal(nd.square(z).add(1)),
    (z) => nd.subtract(1, nd.square(z).multiply(3)).divide(nd.square(nd.square(z).add(1))),
  ],
} satisfies Record<string, [OfSquare, OfSquare, OfSquare]>;

export type LossName = 'linear' | keyof typeof ROBUST;

const SQUARES: Loss = {
  cost: (residuals) => (nd.dot(residuals, residuals).item() as number) / 2,
  weights: () => null,
  curvatureWeights: () => null,
};

export function lossOf(loss: unknown, fScale: unknown): Loss {
  const name = choiceOf('loss', loss, ['linear', ...Object.keys(ROBUST)] as LossName[]);
  const margin = positiveOf('fScale', fScale);
  if (name === 'linear') return SQUARES;
  const [value, slope, curvature] = (ROBUST[name] as OfSquare[]).map(
    (formula) => (residuals: nd.Tensor) => formula(nd.square(residuals.divide(margin))),
  );
  return {
    cost: (residuals) => ((value(residuals).sum().item() as number) * margin * margin) / 2,
    weights: (residuals) => nd.sqrt(slope(residuals)),
    curvatureWeights: (residuals) => nd.sqrt(nd.maximum(curvature(residuals), Number.EPSILON)),
  };
}

/** A matrix with each row times its weight. */
export const weighted = (matrix: nd.Tensor, weights: nd.Tensor | null): nd.Tensor =>
  weights ? matrix.multiply(weights.get(':', null)) : matrix;
