import type * as nd from 'ndwasm';

/** How the input goes on beyond its edges. For `a b c`: `b a | a b c` reflects, and `c b | a b c` mirrors. */
export type Mode =
  'reflect' | 'mirror' | 'nearest' | 'wrap' | 'constant' | 'grid-mirror' | 'grid-wrap' | 'grid-constant';

/** One value for all axes, or one for each. */
export type PerAxis<T> = T | readonly T[];

export interface OutputOptions<C extends nd.NumericDType = nd.NumericDType> {
  /** The dtype of the result, or a tensor to write it to. By default it has the dtype of the input. */
  output?: C | nd.Tensor<C> | null;
}

export interface BoundaryOptions<M = Mode> {
  mode?: M;
  /** The value beyond the edges in the constant modes. By default, 0. */
  cval?: number;
}

export interface AxesOptions {
  /** The axes to work along. By default, all. */
  axes?: nd.Axes;
}

export interface WindowOptions<M = Mode> extends BoundaryOptions<M>, AxesOptions {
  /** Shifts the window. A positive number moves it towards the start of the axis. */
  origin?: PerAxis<number>;
}

export interface SplineOptions extends BoundaryOptions {
  /** The degree of the spline, from 0 to 5. By default, 3. */
  order?: number;
  /** Whether the input is samples, which is the default, rather than the coefficients of a spline. */
  prefilter?: boolean;
}

/** The dtype D of the input, or at least complex64 if it or the dtype W of the weights is complex. */
type Filtered<D extends nd.DType, W extends nd.DType = 'float64'> = D extends nd.ComplexDType
  ? nd.CommonDType<D, 'complex64'>
  : W extends nd.ComplexDType
    ? nd.CommonDType<D, 'complex64'>
    : D;

/** A function of an input, the required parameters R, any leading part of the parameters P, and the options O. */
export type Filter<R extends unknown[], P extends unknown[], O> = <
  T extends nd.TensorLike,
  C extends nd.NumericDType = never,
>(
  input: T,
  ...rest: [...R, ...nd.Params<P, O & OutputOptions<C>>]
) => nd.Result<'same', Filtered<nd.DTypeOf<T>>, C>;

/** A Filter whose one required parameter is the weights. */
export type WeightedFilter<P extends unknown[], O> = <
  T extends nd.TensorLike,
  W extends nd.TensorLike,
  C extends nd.NumericDType = never,
>(
  input: T,
  weights: W,
  ...rest: nd.Params<P, O & OutputOptions<C>>
) => nd.Result<'same', Filtered<nd.DTypeOf<T>, nd.DTypeOf<W>>, C>;
