import * as nd from 'ndwasm';
import { fail } from '../../internals';
import { choiceOf, flagOf } from '../shared/checks';
import { define } from '../shared/define';
import { numericOf } from '../shared/tensors';

const FORCES = ['no', 'tovector', 'tomatrix'] as const;

export interface SquareformOptions {
  /** Makes it an error if the input calls for the other direction. */
  force?: (typeof FORCES)[number];
  /** Whether a matrix must be symmetric, with zeros on its diagonal. By default it must. */
  checks?: boolean;
}

const aboveDiagonal = (side: number): nd.Tensor<'bool'> => nd.tri(side, { dtype: 'bool' }).logicalNot();

function matrixOf(vector: nd.Tensor): nd.Tensor {
  const side = (1 + Math.sqrt(1 + 8 * vector.size)) / 2;
  if (!Number.isInteger(side)) fail(nd.ValueError, `no number of points has ${vector.size} pairs`);
  const matrix = nd.zeros([side, side], vector.dtype);
  const mask = aboveDiagonal(side);
  for (const half of [matrix, matrix.T]) half.set(mask, vector);
  return matrix;
}

function vectorOf(matrix: nd.Tensor, checks: boolean): nd.Tensor {
  if (matrix.ndim !== 2 || matrix.shape[0] !== matrix.shape[1]) {
    fail(nd.ValueError, `X must be a vector or a square matrix, got shape [${matrix.shape.join(', ')}]`);
  }
  if (checks && !nd.arrayEqual(matrix, matrix.T)) fail(nd.ValueError, 'X must be symmetric, unless checks is false');
  if (checks && matrix.diagonal().any().item()) {
    fail(nd.ValueError, 'the diagonal of X must be zero, unless checks is false');
  }
  return matrix.get(aboveDiagonal(matrix.shape[0]));
}

/**
 * Turns a vector of distances, as `pdist` gives it, into a symmetric matrix, and such a matrix into a vector.
 * @example spatial.squareform([1, 5, 4]) // [[0, 1, 5], [1, 0, 4], [5, 4, 0]]
 */
export const squareform = define<
  <T extends nd.TensorLike>(
    X: T,
    ...rest: nd.Params<[force: (typeof FORCES)[number], checks: boolean], SquareformOptions>
  ) => nd.Tensor<nd.DTypeOf<T>>
>('squareform(X, force="no", checks=true)', (args) => {
  const x = numericOf('X', args.X);
  const force = choiceOf('force', args.force, FORCES);
  if (force !== 'no' && x.ndim !== (force === 'tomatrix' ? 1 : 2)) {
    fail(nd.ValueError, `force is "${force}", but X has shape [${x.shape.join(', ')}]`);
  }
  return x.ndim === 1 ? matrixOf(x) : vectorOf(x, flagOf('checks', args.checks));
});
