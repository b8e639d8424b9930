// The methods that every elementwise function of two operands has.
import type { DType } from '../../core/dtypes';
import { partsOf } from '../../core/index-tuples';
import { native } from '../../core/native';
import type { Tensor } from '../../core/tensor';
import type {
  Axes,
  DTypeOf,
  ElementwiseOptions,
  IndexPart,
  Params,
  Promoted,
  Result,
  Rule,
  TensorLike,
} from '../../core/types';
import { calling } from '../../runtime/failure';

export interface UfuncReduceOptions {
  /** The axes to reduce: the first by default, and all with null. If the order matters, there can be only one. */
  axis?: Axes;
  /** Whether the reduced axes stay, with length 1. */
  keepdims?: boolean;
  /** The value to start from. */
  initial?: TensorLike;
  /** Selects the elements that count. A function without an identity then needs `initial`. */
  where?: TensorLike;
}

export interface UfuncMethods<R extends Rule> {
  /**
   * Combines the elements along an axis into one.
   * @example nd.subtract.reduce([10, 1, 2]) // 7
   */
  reduce<T extends TensorLike, C extends DType = never>(
    a: T,
    ...rest: Params<[axis: Axes], UfuncReduceOptions & ElementwiseOptions<C>>
  ): Result<R | 'sum', DTypeOf<T>, C>;
  /**
   * The running results along an axis, by default the first.
   * @example nd.maximum.accumulate([1, 3, 2]) // [1, 3, 3]
   */
  accumulate<T extends TensorLike, C extends DType = never>(
    a: T,
    ...rest: Params<[axis: number], { axis?: number } & ElementwiseOptions<C>>
  ): Result<R | 'sum', DTypeOf<T>, C>;
  /**
   * Reduces the part of an axis, by default the first, from each index to the next, and from the last one to the end.
   * Where the next index is not greater, the result is the element at the index.
   * @example nd.add.reduceat([1, 2, 3, 4, 5], [0, 2, 3]) // [3, 3, 9]
   */
  reduceat<T extends TensorLike, C extends DType = never>(
    a: T,
    indices: TensorLike,
    ...rest: Params<[axis: number], { axis?: number } & ElementwiseOptions<C>>
  ): Result<R | 'sum', DTypeOf<T>, C>;
  /**
   * The function of every element of `a` with every element of `b`.
   * @example nd.multiply.outer([1, 2], [3, 4]) // [[3, 4], [6, 8]]
   */
  outer<A extends TensorLike, B extends TensorLike, C extends DType = never>(
    a: A,
    b: B,
    options?: ElementwiseOptions<C>,
  ): Result<R, Promoted<A, B>, C>;
  /**
   * Combines the elements that an index selects with a value, in place. A position that is repeated counts each time.
   * @example ((a) => (nd.add.at(a, [0, 0, 2], 1), a))(nd.zeros(3)) // [2, 0, 1]
   */
  at(a: Tensor, ...indexAndValue: [...index: IndexPart[], value: TensorLike]): void;
}

type Untyped = (...args: unknown[]) => unknown;

const reduce = native<Untyped>('ufunc.reduce');
const accumulate = native<Untyped>('ufunc.accumulate');
const reduceat = native<Untyped>('ufunc.reduceat');
const outer = native<Untyped>('ufunc.outer');
const at = native<Untyped>('ufunc.at');

/** @internal */
export function methodsOf<R extends Rule>(name: string, publicName = name): UfuncMethods<R> {
  const methods: Record<keyof UfuncMethods<R>, Untyped> = {
    reduce: (...args) => calling(`${publicName}.reduce`, () => reduce(name, ...args)),
    accumulate: (...args) => calling(`${publicName}.accumulate`, () => accumulate(name, ...args)),
    reduceat: (...args) => calling(`${publicName}.reduceat`, () => reduceat(name, ...args)),
    outer: (...args) => calling(`${publicName}.outer`, () => outer(name, ...args)),
    // An empty options object goes last, so that a value that is an object is not mistaken for the options.
    at: (a, ...rest) => calling(`${publicName}.at`, () => at(a, name, partsOf(rest.slice(0, -1)), rest.at(-1), {})),
  };
  return methods as UfuncMethods<R>;
}
