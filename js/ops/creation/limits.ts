// The limits of each dtype, from the C++ dtype table.
import type { DType, FloatDType, IntegerDType } from '../../core/dtypes';
import { floatLimits } from '../../core/float-limits';
import { native } from '../../core/native';
import type { Tensor } from '../../core/tensor';
import type { DTypeLike, DTypeNamed } from '../../core/types';

export interface FloatInfo {
  /** For a complex dtype, that of its parts. */
  readonly dtype: FloatDType;
  readonly bits: number;
  /** The gap between 1 and the next value up. */
  readonly eps: number;
  readonly max: number;
  readonly min: number;
  /** The same as `smallestNormal`. */
  readonly tiny: number;
  readonly smallestNormal: number;
  readonly smallest_normal: number;
  readonly smallestSubnormal: number;
  /** The smallest power of ten that is always resolved beside 1. */
  readonly resolution: number;
}

type Limit<D> = D extends 'int64' | 'uint64' ? bigint : D extends IntegerDType | 'bool' ? number : never;

export interface IntegerInfo<D extends DType = IntegerDType | 'bool'> {
  readonly dtype: D;
  readonly bits: number;
  readonly min: Limit<D>;
  readonly max: Limit<D>;
}

/** Freezes the figures, and makes them print as a call with some of them as keywords. */
function printingAs<T extends object>(name: string, keys: (keyof T & string)[], figures: T): T {
  const toString = (): string => `${name}(${keys.map((key) => `${key}=${String(figures[key])}`).join(', ')})`;
  return Object.freeze(Object.defineProperty(figures, 'toString', { value: toString }));
}

const integerLimits = native<(dtype: DTypeLike | Tensor) => [DType, number, bigint, bigint]>('iinfo');

/**
 * The limits of a float or complex dtype, or of a tensor's.
 * @example nd.finfo('float16').max // 65504
 */
export function finfo(of: DTypeLike | Tensor): FloatInfo {
  const [dtype, bits, eps, max, tiny, smallestSubnormal, resolution] = floatLimits(of);
  const smallest = { tiny, smallestNormal: tiny, smallest_normal: tiny, smallestSubnormal };
  const figures = { dtype, bits, eps, max, min: -max, ...smallest, resolution };
  return printingAs('finfo', ['resolution', 'min', 'max', 'eps', 'smallest_normal', 'tiny'], figures);
}

/**
 * The limits of an integer or bool dtype, or of a tensor's. At 64 bits they are bigints.
 * @example nd.iinfo('int8').min // -128
 */
export function iinfo<D extends DType>(of: D | Tensor<D>): IntegerInfo<D>;
export function iinfo<C extends DTypeLike>(of: C): IntegerInfo<DTypeNamed<C>>;
export function iinfo(of: DTypeLike | Tensor): IntegerInfo<DType> {
  const [dtype, bits, ...ends] = integerLimits(of);
  const [min, max] = bits === 64 ? ends : ends.map(Number);
  return printingAs('iinfo', ['min', 'max', 'dtype'], { dtype, bits, min, max });
}
