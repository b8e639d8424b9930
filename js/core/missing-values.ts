// Null in an array, which stands for NaN or NaT when the dtype that is asked for has one.
import { enter, fail, leave } from '../runtime/failure';
import { classOf } from '../runtime/host';
import { isOptions, refuseSlipsOfArray } from './binding';
import { dtypeNamed, isTime } from './dtypes';
import { Tensor } from './tensor';

export const NOT_A_TIME = -(2n ** 63n);

/** The dtype argument of the `array` or `asarray` that is running. */
let askedFor: unknown;

/** What takes the place of null among some values, so that they make one tensor that converts to the dtype. */
export function missingValue(values: readonly unknown[]): unknown {
  const dtype =
    askedFor instanceof Tensor ? askedFor.dtype : typeof askedFor === 'string' ? dtypeNamed(askedFor).name : '';
  const other = values.find((value) => value !== null);
  if (isTime(dtype)) {
    return classOf(other) === 'Date' ? new Date(NaN) : typeof (other ?? '') === 'string' ? 'NaT' : NOT_A_TIME;
  }
  if (!/float|complex/.test(dtype)) {
    fail(TypeError, "an array can hold null only as NaN or NaT: ask for such a dtype, as in array(values, 'float64')");
  }
  return typeof other === 'string' ? 'nan' : dtype.startsWith('complex') ? { re: NaN, im: NaN } : NaN;
}

/** Wraps `array` or `asarray`, so that the conversion of its first argument knows the dtype. */
export function readingNulls<F extends (...args: never[]) => unknown>(convert: F): F {
  const { name } = convert;
  const wrapper = (...args: unknown[]): unknown => {
    const outerDType = askedFor;
    const outer = enter(name);
    askedFor = isOptions(args[1]) ? args[1].dtype : args[1];
    try {
      refuseSlipsOfArray(args[0], args[1]);
      if (args[0] === null && askedFor) args[0] = missingValue([]);
      return convert(...(args as never[]));
    } finally {
      askedFor = outerDType;
      leave(outer);
    }
  };
  return Object.defineProperty(wrapper, 'name', { value: name }) as unknown as F;
}
