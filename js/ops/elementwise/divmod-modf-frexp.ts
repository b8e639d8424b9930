// Elementwise functions that give two tensors.
import { native } from '../../core/native';
import type { Tensor } from '../../core/tensor';
import type { BinaryResult, DTypeOf, HasMethod, Result, Rule, TensorLike, WhereOptions } from '../../core/types';

export interface TwoOutOptions extends WhereOptions {
  /** For each result, the tensor to write it to, or null. */
  out?: readonly [Tensor | null, Tensor | null];
}

type Parts<Second extends Rule, T> = [Result<'float', DTypeOf<T>>, Result<Second, DTypeOf<T>>];
type Division<A, B> = [quotient: BinaryResult<'floorQuotient', A, B>, remainder: BinaryResult<'number', A, B>];

export interface FloatParts<Second extends Rule> extends HasMethod<
  <T>(this: T, options?: TwoOutOptions) => Parts<Second, T>
> {
  <T extends TensorLike>(x: T, options?: TwoOutOptions): Parts<Second, T>;
}

export interface Divmod extends HasMethod<
  <A, B extends TensorLike>(this: A, other: B, options?: TwoOutOptions) => Division<A, B>
> {
  <A extends TensorLike, B extends TensorLike>(a: A, b: B, options?: TwoOutOptions): Division<A, B>;
}

/**
 * `floorDivide` and `remainder` together.
 * @example nd.divmod([7, -7], 2) // [[3, -4], [1, 1]]
 */
export const divmod = native<Divmod>('divmod');

/**
 * The fractional and the whole part of each element, both with its sign.
 * @example nd.modf([2.5, -1.25]) // [[0.5, -0.25], [2, -1]]
 */
export const modf = native<FloatParts<'float'>>('modf');

/**
 * Each element as `mantissa * 2 ** exponent`, with a mantissa from 0.5 up to 1 and an int32 exponent.
 * @example nd.frexp([8, 3]) // [[0.5, 0.75], [4, 2]]
 */
export const frexp = native<FloatParts<'index'>>('frexp');
