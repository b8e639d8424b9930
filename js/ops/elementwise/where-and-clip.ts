import { native } from '../../core/native';
import type { Tensor } from '../../core/tensor';
import type { DTypeOf, HasMethod, OutOptions, Params, Promoted, TensorLike } from '../../core/types';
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
type ClipParams<L> = Params<[min: L, max: L], OutOptions & { min?: L; max?: L }>;
type Clipped<T, L> = Tensor<[L] extends [null] ? DTypeOf<T> : Promoted<T, NonNullable<L>>>;

export interface Clip extends HasMethod<{
  <T>(this: T, ...rest: ClipParams<number | null>): Clipped<T, number>;
  <T>(this: T, ...rest: ClipParams<Limit>): Clipped<T, Limit>;
}> {
  <T extends TensorLike>(a: T, ...rest: ClipParams<number | null>): Clipped<T, number>;
  <T extends TensorLike>(a: T, ...rest: ClipParams<Limit>): Clipped<T, Limit>;
}

/**
 * Each element, kept between two limits. Either may be null.
 * @example nd.clip([0, 3, 9], 1, 5) // [1, 3, 5]
 */
export const clip = native<Clip>('clip');
