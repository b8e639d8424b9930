// The methods that every elementwise function of two operands has.
import { partsOf } from '../../core/index-tuples';
import { native } from '../../core/native';
import type { Weak } from '../../core/promotion';
import type { Tensor } from '../../core/tensor';
import type {
  Axes,
  BinaryResult,
  DTypeLike,
  DTypeOf,
  ElementwiseOptions,
  IndexPart,
  Params,
  PromotedAsArrays,
  Result,
  Rule,
  TensorLike,
  WhereOptions,
} from '../../core/types';
import { calling } from '../../runtime/failure';

/** `outer` makes an array of a scalar, which then no longer adapts to the other operand. */
type AsArray<T, Other> = T extends Weak ? Tensor<PromotedAsArrays<T, Other>> : T;

export interface UfuncReduceOptions extends WhereOptions {
  /** The axes to reduce: the first by default, and all with null. If the order matters, there can be only one. */
  axis?: Axes;
  /** Whether the reduced axes stay, with length 1. */
  keepdims?: boolean;
  /** The value to start from. */
  initial?: TensorLike;
  /** Selects the elements that count. A function without an identity then needs `initial`. */
  where?: TensorLike;
}

/** R is the rule of the function itself, and Folded that of its reductions. */
export interface UfuncMethods<R extends Rule, Folded extends Rule = R> {
  /**
   * Combines the elements along an axis into one.
   * @example nd.subtract.reduce([10, 1, 2]) // 7
   */
  reduce<T extends TensorLike, C extends DTypeLike = never>(
    a: T,
    ...rest: Params<[axis: Axes], UfuncReduceOptions & ElementwiseOptions<C>>
  ): Result<Folded, DTypeOf<T>, C>;
  /**
   * The running results along an axis, by default the first.
   * @example nd.maximum.accumulate([1, 3, 2]) // [1, 3, 3]
   */
  accumulate<T extends TensorLike, C extends DTypeLike = never>(
    a: T,
    ...rest: Params<[axis: number], { axis?: number } & ElementwiseOptions<C>>
  ): Result<Folded, DTypeOf<T>, C>;
  /**
   * Reduces the part of an axis, by default the first, from each index to the next, and from the last one to the end.
   * Where the next index is not greater, the result is the element at the index.
   * @example nd.add.reduceat([1, 2, 3, 4, 5], [0, 2, 3]) // [3, 3, 9]
   */
  reduceat<T extends TensorLike, C extends DTypeLike = never>(
    a: T,
    indices: TensorLike,
    ...rest: Params<[axis: number], { axis?: number } & ElementwiseOptions<C>>
  ): Result<Folded, DTypeOf<T>, C>;
  /**
   * The function of every element of `a` with every element of `b`.
   * @example nd.multiply.outer([1, 2], [3, 4]) // [[3, 4], [6, 8]]
   */
  outer<A extends TensorLike, B extends TensorLike, C extends DTypeLike = never>(
    a: A,
    b: B,
    options?: ElementwiseOptions<C> & WhereOptions,
  ): BinaryResult<R, AsArray<A, B>, AsArray<B, A>, C>;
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
export function methodsOf<R extends Rule, Folded extends Rule>(
  name: string,
  publicName = name,
): UfuncMethods<R, Folded> {
  const methods: Record<keyof UfuncMethods<R>, Untyped> = {
    reduce: (...args) => calling(`${publicName}.reduce`, () => reduce(name, ...args)),
    accumulate: (...args) => calling(`${publicName}.accumulate`, () => accumulate(name, ...args)),
    reduceat: (...args) => calling(`${publicName}.reduceat`, () => reduceat(name, ...args)),
    outer: (...args) => calling(`${publicName}.outer`, () => outer(name, ...args)),
    // An empty options object goes last, so that a value that is an object is not mistaken for the options.
    at: (a, ...rest) => calling(`${publicName}.at`, () => at(a, name, partsOf(rest.slice(0, -1)), rest.at(-1), {})),
  };
  return methods as UfuncMethods<R, Folded>;
}
