import * as nd from 'ndwasm';
import { isFinite } from '../shared/tensors';
import { columnNorms, listOf } from './problem';

/** Finite differences cannot tell a smaller singular value from 0. */
const LEAST_SINGULAR_VALUE = 1e-10;

/** The inverse of J.T @ J, which is all Infinity if the data do not determine the parameters. */
export function inverseOfGram(jacobian: nd.Tensor): nd.Tensor {
  const [rows, columns] = jacobian.shape;
  // With columns of length 1, the units of the parameters do not matter.
  const norms = columnNorms(jacobian);
  const balanced = jacobian.divide(norms);
  if (rows >= columns && isFinite(balanced)) {
    const [, values, directions] = nd.linalg.svd(nd.linalg.qr(balanced, 'r'));
    const factor = directions.divide(nd.outer(values, norms));
    if (listOf(values)[columns - 1] > LEAST_SINGULAR_VALUE) return nd.matmul(factor.T, factor);
  }
  return nd.full([columns, columns], Infinity);
}
