import { native } from '../../core/native';
import type { Op, TensorLike } from '../../core/types';

export interface NanToNumOptions {
  /** False changes the tensor itself. */
  copy?: boolean;
  /** What NaN becomes. By default 0. */
  nan?: TensorLike;
  /** What Infinity becomes. By default the dtype's largest finite value. */
  posinf?: TensorLike | null;
  /** What -Infinity becomes. By default the dtype's lowest finite value. */
  neginf?: TensorLike | null;
}

/**
 * The tensor with finite numbers in place of NaN and the infinities.
 * @example nd.nanToNum([NaN, Infinity, 1], { posinf: 9 }) // [0, 9, 1]
 */
export const nanToNum = native<Op<'same', [options?: NanToNumOptions]>>('nanToNum');
