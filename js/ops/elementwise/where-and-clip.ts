import { native } from '../../core/native';
import type { Tensor } from '../../core/tensor';
import type {
  DTypeLike,
  DTypeOf,
  Given,
  HasMethod,
  InexactDType,
  OutOptions,
  Promoted,
  Result,
  TensorLike,
  WhereOptions,
} from '../../core/types';
import { calling } from '../../runtime/failure';
import { nonzero } from '../indexing/positions';

const chooseBetween = native<(...args: unknown[]) => Tensor>('where');

/**
 * `x` where the condition holds and `y` elsewhere. All three broadcast together. With a condition alone, it is `nonzero`.
 * @example nd.where([true, false], [1, 2], 0) // [1, 0]
 */
export function where<X extends TensorLike, Y extends TensorLike>(
  condition: TensorLike,
  x: X,
  y: Y,
): Tensor<Promoted<X, Y>>;
export function where(condition: TensorLike): Tensor<'int32'>[];
export function where(...args: TensorLike[]): Tensor | Tensor[] {
  return args.length === 1 ? calling('where', () => nonzero(args[0])) : chooseBetween(...args);
}

type Limit = TensorLike | null;
type Limited<T, L> = L extends null ? T : Tensor<Promoted<T, L>>;
type Clipped<T, Min, Max, C> = Result<'same', DTypeOf<Limited<Limited<T, Given<Min>>, Given<Max>>>, C>;

export interface ClipOptions<Min = Limit, Max = Limit, C extends DTypeLike = DTypeLike>
  extends OutOptions<C>, WhereOptions {
  min?: Min;
  max?: Max;
}

export interface Clip extends HasMethod<{
  <D extends InexactDType>(this: Tensor<D>, min: number | null, max: number | null): Tensor<D>;
  <T, Min extends Limit, Max extends Limit, C extends DTypeLike = never>(
    this: T,
    min: Min,
    max: Max,
    options?: ClipOptions<never, never, C>,
  ): Clipped<T, Min, Max, C>;
  <T, Min extends Limit, Max extends Limit = null, C extends DTypeLike = never>(
    this: T,
    min: Min,
    options?: ClipOptions<never, Max, C>,
  ): Clipped<T, Min, Max, C>;
  <T, Min extends Limit = null, Max extends Limit = null, C extends DTypeLike = never>(
    this: T,
    options?: ClipOptions<Min, Max, C>,
  ): Clipped<T, Min, Max, C>;
}> {
  <D extends InexactDType>(a: Tensor<D>, min: number | null, max: number | null): Tensor<D>;
  <T extends TensorLike, Min extends Limit, Max extends Limit, C extends DTypeLike = never>(
    a: T,
    min: Min,
    max: Max,
    options?: ClipOptions<never, never, C>,
  ): Clipped<T, Min, Max, C>;
  <T extends TensorLike, Min extends Limit, Max extends Limit = null, C extends DTypeLike = never>(
    a: T,
    min: Min,
    options?: ClipOptions<never, Max, C>,
  ): Clipped<T, Min, Max, C>;
  <T extends TensorLike, Min extends Limit = null, Max extends Limit = null, C extends DTypeLike = never>(
    a: T,
    options?: ClipOptions<Min, Max, C>,
  ): Clipped<T, Min, Max, C>;
}

/**
 * Each element, kept between two limits. Either may be null.
 * @example nd.clip([0, 3, 9], 1, 5) // [1, 3, 5]
 */
export const clip = native<Clip>('clip');
