// The dtypes of nd.linalg's results, which are computed in double precision and rounded once.
import type { ComplexDType } from '../../core/dtypes';
import type { Tensor } from '../../core/tensor';
import type { DTypeOf, Promoted, Result, Rules } from '../../core/types';

/** Has the dtype of the input, with integers counted as float64. */
export type Inexact<T> = Result<'mean', DTypeOf<T>>;

/** The same, or its real part if it is complex. */
export type Real<T> = Result<'spread', DTypeOf<T>>;

/** The same, or the complex dtype that holds it. */
export type Complexified<T> = Tensor<ComplexOf<Rules<DTypeOf<T>>['mean']>>;

export type ComplexOf<D> = D extends ComplexDType ? D : D extends 'float64' ? 'complex128' : 'complex64';

/** A tensor of the common dtype of two inputs. */
export type Both<A, B> = Tensor<Promoted<Inexact<A>, Inexact<B>>>;
