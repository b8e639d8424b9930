import type { DTypeLike } from './dtype-codes';
import type { FloatDType } from './dtypes';
import { native } from './native';
import type { Tensor } from './tensor';

type Row = [
  dtype: FloatDType,
  bits: number,
  eps: number,
  max: number,
  smallestNormal: number,
  smallestSubnormal: number,
  resolution: number,
];

/** The figures behind `finfo`, which printing needs too. */
export const floatLimits = native<(dtype: DTypeLike | Tensor) => Row>('finfo');
