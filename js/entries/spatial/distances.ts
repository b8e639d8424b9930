import type * as nd from 'ndwasm';
import { native } from '../../internals';
import { define } from '../shared/define';

export type Metric = 'euclidean' | 'sqeuclidean' | 'cityblock' | 'chebyshev' | 'cosine';

export interface DistanceOptions<C extends nd.DType = nd.DType> {
  /** By default, `'euclidean'`. */
  metric?: Metric;
  /** The tensor to write the result to, and to return. */
  out?: nd.Tensor<C> | null;
}

type Rest<C extends nd.DType> = nd.Params<[metric: Metric], DistanceOptions<C>>;

const between = native<(...args: unknown[]) => nd.Tensor>('distances.between');
const within = native<(...args: unknown[]) => nd.Tensor>('distances.within');

/**
 * The distance from each row of `XA` to each row of `XB`.
 * @example spatial.cdist([[0, 0]], [[3, 4], [0, 1]]) // [[5, 1]]
 */
export const cdist = define<
  <C extends nd.DType = never>(XA: nd.TensorLike, XB: nd.TensorLike, ...rest: Rest<C>) => nd.Result<'float64', never, C>
>('cdist(XA, XB, metric="euclidean", out=null, !w, !p, !V, !VI)', ({ XA, XB, metric, out }) =>
  between(XA, XB, metric, out),
);

/**
 * The distances between the rows of `X`, as a vector: those from the first row to the later ones, then those from the
 * second, and so on. `squareform` makes a matrix of it.
 * @example spatial.pdist([[0], [1], [5]], 'cityblock') // [1, 5, 4]
 */
export const pdist = define<
  <C extends nd.DType = never>(X: nd.TensorLike, ...rest: Rest<C>) => nd.Result<'float64', never, C>
>('pdist(X, metric="euclidean", out=null, !w, !p, !V, !VI)', ({ X, metric, out }) => within(X, metric, out));
