// The properties of a tensor, as functions that take any value which `array` accepts.
import { requireTensor } from '../../core/binding';
import { native } from '../../core/native';
import { scope } from '../../core/scope';
import { isContiguous, Tensor } from '../../core/tensor';
import type { Axes, Params, TensorLike } from '../../core/types';
import { calling } from '../../runtime/failure';
import { asarray } from '../creation/creation';

/** @internal `name` is that of the public function. */
export function attributeOf<K extends 'dtype' | 'shape' | 'ndim'>(name: string, a: TensorLike, key: K): Tensor[K] {
  // An empty options object goes last, so that a record is not mistaken for the options.
  return a instanceof Tensor ? a[key] : calling(name, () => scope(() => asarray(a, {})[key]));
}

/**
 * The number of axes.
 * @example nd.ndim([[1, 2]]) // 2
 */
export function ndim(a: TensorLike): number {
  return attributeOf('ndim', a, 'ndim');
}

/**
 * The length of each axis.
 * @example nd.shape([[1, 2]]) // [1, 2]
 */
export function shape(a: TensorLike): readonly number[] {
  return attributeOf('shape', a, 'shape');
}

/**
 * The number of elements, in all or along some axes.
 * @example nd.size([[1, 2, 3], [4, 5, 6]], 1) // 3
 */
export const size = native<(a: TensorLike, ...rest: Params<[axis: Axes], { axis?: Axes }>) => number>('size');

/**
 * Whether the elements lie next to each other by columns, and not by rows too.
 * @example nd.isfortran(nd.zeros([2, 3]).T) // true
 */
export function isfortran(a: Tensor): boolean {
  if (!(a instanceof Tensor)) calling('isfortran', () => requireTensor('a', a));
  return !isContiguous(a) && scope(() => isContiguous(a.T));
}
