import { integerOf, requireFunction } from '../../core/arguments';
import type { Tensor } from '../../core/tensor';
import type { TensorLike } from '../../core/types';
import { ValueError } from '../../runtime/errors';
import { calling, callingBack, fail } from '../../runtime/failure';
import { asarray } from '../creation/creation';
import { expandDims } from './views';

/**
 * Calls a function such as `sum` for each axis in turn, on its own last result. An axis that it removes is put back with
 * length 1.
 * @example nd.applyOverAxes((a, axis) => a.sum(axis), nd.ones([2, 3, 4]), [0, 2]) // [[[8], [8], [8]]]
 */
export function applyOverAxes(
  func: (a: Tensor, axis: number) => TensorLike,
  a: TensorLike,
  axes: number | readonly number[],
): Tensor {
  return calling('applyOverAxes', () => {
    requireFunction(func);
    let value: Tensor = asarray(a);
    const { ndim } = value;
    for (const given of [axes].flat()) {
      const axis = Number(integerOf('an axis', given)) + (given < 0 ? ndim : 0);
      const result: Tensor = asarray(
        callingBack(() => func(value, axis)) ?? fail(TypeError, 'the function returned nothing'),
      );
      value = result.ndim === ndim ? result : expandDims(result, axis);
      if (value.ndim !== ndim) {
        fail(ValueError, `the function must return ${ndim} or ${ndim - 1} axes, got shape [${result.shape}]`);
      }
    }
    return value;
  });
}
