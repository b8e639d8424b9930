import { isOptions } from '../../core/binding';
import { native } from '../../core/native';
import type { Tensor } from '../../core/tensor';
import type { DTypeOf, Params, TensorLike } from '../../core/types';
import { calling, callingBack, checkOptions } from '../../runtime/failure';
import { linesAlong } from './apply-along-axis';
import { broadcastTo } from './views';

export type PadMode =
  | 'constant'
  | 'edge'
  | 'linear_ramp'
  | 'maximum'
  | 'mean'
  | 'median'
  | 'minimum'
  | 'reflect'
  | 'symmetric'
  | 'wrap'
  | 'empty';

/** Fills the ends of one line, which are zero so far, in place. */
export type PadFunction = (lane: Tensor, widths: [before: number, after: number], axis: number) => void;

/** Like the widths, each value is one for all, a pair for before and after, or a pair for each axis. */
export interface PadOptions {
  /** `'constant'` by default. */
  mode?: PadMode | PadFunction;
  /** For `'constant'`: the value to pad with, 0 by default. */
  constantValues?: TensorLike;
  /** For `'linear_ramp'`: the value at the outer edge, 0 by default. */
  endValues?: TensorLike;
  /** For `'maximum'`, `'mean'`, `'median'` and `'minimum'`: how many elements at each end count, by default all. */
  statLength?: TensorLike | null;
  /** For `'reflect'` and `'symmetric'`: `'odd'` also mirrors the values about the one at the edge. */
  reflectType?: 'even' | 'odd';
}

const padByName = native<(array: TensorLike, padWidth: TensorLike, ...rest: unknown[]) => Tensor>('pad');

function padByFunction(array: TensorLike, padWidth: TensorLike, fill: PadFunction): Tensor {
  const padded = padByName(array, padWidth);
  const widths = broadcastTo(padWidth, [padded.ndim, 2]);
  for (let axis = 0; axis < padded.ndim; axis++) {
    const [before, after] = [0, 1].map((side) => Number(widths.item(axis, side)));
    for (const [line] of linesAlong(padded, axis)) callingBack(() => fill(line, [before, after], axis));
  }
  return padded;
}

/**
 * A copy with more elements before and after each axis. The widths are one for all, a pair, or a pair for each axis.
 * @example nd.pad([1, 2, 3], [2, 1], 'reflect') // [3, 2, 1, 2, 3, 2]
 */
export function pad<T extends TensorLike>(
  array: T,
  padWidth: TensorLike,
  ...rest: Params<[mode: PadMode | PadFunction], PadOptions>
): Tensor<DTypeOf<T>>;
export function pad(array: TensorLike, padWidth: TensorLike, ...rest: unknown[]): Tensor {
  const [first, second = {}] = rest;
  const mode = isOptions(first) ? first.mode : first;
  if (typeof mode !== 'function') return padByName(array, padWidth, ...rest);
  return calling('pad', () => {
    checkOptions(isOptions(first) ? first : second, ['mode']);
    return padByFunction(array, padWidth, mode as PadFunction);
  });
}
