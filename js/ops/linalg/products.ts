// Chains of products, and the Array API's forms of functions that nd has too.
import type { DType } from '../../core/dtypes';
import { native } from '../../core/native';
import { scope } from '../../core/scope';
import type { Tensor } from '../../core/tensor';
import type {
  Count,
  DTypeLike,
  DTypeOf,
  DTypeOptions,
  JoinedDType,
  Op,
  OutOptions,
  Result,
  Rules,
  Several,
  TensorLike,
} from '../../core/types';
import { isBeyondInt64 } from '../../core/huge-integers';
import { matmul } from '../products/matmul';
import type { Product } from '../products/products';
import { calling } from '../../runtime/failure';

/** A negative power goes through the inverse, which makes floats of integers. */
type PowerDType<D extends DType, N> = N extends number | bigint
  ? `${N}` extends `-${string}`
    ? Rules<D>['mean']
    : D | (number extends N ? Rules<D>['mean'] : bigint extends N ? Rules<D>['mean'] : never)
  : D | Rules<D>['mean'];

const raise = native<(...args: unknown[]) => Tensor>('linalg.matrixPower');

/** Takes the exponent in digits that fit in int64, from the lowest up. */
function raiseByDigits(a: TensorLike, n: bigint): Tensor {
  const radix = 2n ** 62n;
  let base = raise(a, n < 0n ? -1 : 1);
  const factors: Tensor[] = [];
  for (let rest = n < 0n ? -n : n; rest > 0n; rest /= radix) {
    // A digit of 0 is left out, since the zeros of an identity would turn infinities into NaNs.
    if (rest % radix > 0n) factors.push(raise(base, rest % radix));
    if (rest >= radix) base = raise(base, radix);
  }
  return factors.reduce((product, factor) => matmul(product, factor));
}

/**
 * Each matrix to a whole power, by repeated squaring. A negative power is one of the inverse.
 * @example nd.linalg.matrixPower([[1, 1], [1, 0]], 10) // [[89, 55], [55, 34]]
 */
export const matrixPower = function matrixPower(a: TensorLike, n: unknown, ...rest: unknown[]): Tensor {
  if (!isBeyondInt64(n)) return raise(a, n, ...rest);
  return calling('linalg.matrixPower', () => scope(() => raiseByDigits(a, BigInt(n))));
} as <T extends TensorLike, N extends Count>(a: T, n: N) => Tensor<PowerDType<DTypeOf<T>, N>>;

/**
 * The product of matrices, in the order that takes the least work. The first and the last may be vectors.
 * @example nd.linalg.multiDot([[1, 1], [[1, 2], [3, 4]], [1, 10]]) // 64
 */
export const multiDot =
  native<
    <T extends Several, C extends DTypeLike = never>(
      arrays: T,
      options?: OutOptions<C>,
    ) => Result<'same', JoinedDType<T>, C>
  >('linalg.multiDot');

/**
 * A read-only view of a diagonal of the last two axes.
 * @example nd.linalg.diagonal([[[1, 2], [3, 4]]]) // [[1, 4]]
 */
export const diagonal = native<Op<'same', [options?: { offset?: number }]>>('linalg.diagonal');

/**
 * The sum along a diagonal of the last two axes.
 * @example nd.linalg.trace([[[1, 2], [3, 4]]]) // [5]
 */
export const trace =
  native<
    <T extends TensorLike, C extends DTypeLike = never>(
      x: T,
      options?: DTypeOptions<C> & { offset?: number },
    ) => Result<'sum', DTypeOf<T>, C>
  >('linalg.trace');

/**
 * The cross products of vectors with three components, along one axis.
 * @example nd.linalg.cross([1, 2, 3], [4, 5, 6]) // [-3, 6, -3]
 */
export const cross = native<Product<[options?: { axis?: number }]>>('linalg.cross');

/**
 * The outer product of two vectors.
 * @example nd.linalg.outer([1, 2], [1, 10]) // [[1, 10], [2, 20]]
 */
export const outer = native<Product>('linalg.outer');
