import type * as nd from 'ndwasm';
import { native } from '../../internals';
import { define } from '../shared/define';

export type Metric = 'euclidean' | 'sqeuclidean' | 'cityblock' | 'chebyshev' | 'cosine';

export interface DistanceOptions {
  /** By default, `'euclidean'`. */
  metric?: Metric;
  /** The tensor to write the result to, and to return. */
  out?: nd.Tensor<'float64'> | null;
}

type Rest = nd.Params<[metric: Metric], DistanceOptions>;

const between = native<(...args: unknown[]) => nd.Tensor>('distances.between');
const within = native<(...args: unknown[]) => nd.Tensor>('distances.within');

/**
 * The distance from each row of `XA` to each row of `XB`.
 * @example spatial.cdist([[0, 0]], [[3, 4], [0, 1]]) // [[5, 1]]
 */
export const cdist = define<(XA: nd.TensorLike, XB: nd.TensorLike, ...rest: Rest) => nd.Tensor<'float64'>>(
  'cdist(XA, XB, metric="euclidean", out=null, !w, !p, !V, !VI)',
  ({ XA, XB, metric, out }) => between(XA, XB, metric, out),
);

/**
 * The distances between the rows of `X`, as a vector: those from the first row to the later ones, then those from the
 * second, and so on. `squareform` makes a matrix of it.
 * @example spatial.pdist([[0], [1], [5]], 'cityblock') // [1, 5, 4]
 */
export const pdist = define<(X: nd.TensorLike, ...rest: Rest) => nd.Tensor<'float64'>>(
  'pdist(X, metric="euclidean", out=null, !w, !p, !V, !VI)',
  ({ X, metric, out }) => within(X, metric, out),
);
