import * as nd from 'ndwasm';
import { fail } from '../../internals';
import { axisOf, choiceOf, integerOf } from '../shared/checks';
import { define } from '../shared/define';
import { type Computed, computedDType, inDouble, numbersIn, numericOf, realOf, requireFinite } from '../shared/tensors';

export type Trend = 'linear' | 'constant';

export interface DetrendOptions {
  /** By default, the last. */
  axis?: number;
  /** Whether to remove the least-squares line, as by default, or the mean. */
  type?: Trend;
  /** The positions at which a new line starts. */
  bp?: nd.TensorLike;
}

/** Along the last axis. */
export function withoutTrend(x: nd.Tensor, trend: Trend): nd.Tensor {
  const centred = x.subtract(x.mean({ axis: -1, keepdims: true }));
  const length = x.shape[x.ndim - 1];
  if (trend === 'constant') return centred;
  requireFinite('a signal whose linear trend is removed', x);
  if (length === 1) return centred;
  const ramp = nd.linspace(-1, 1, length);
  const slopes = nd.matmul(centred, ramp.divide(nd.dot(ramp, ramp)).get(':', null));
  return centred.subtract(slopes.multiply(ramp));
}

function withoutLines(x: nd.Tensor, breakpoints: unknown): nd.Tensor {
  const length = x.shape[x.ndim - 1];
  if (length === 0) fail(nd.ValueError, 'a line cannot be fitted to no samples');
  const given = Array.from(numbersIn(realOf('bp', breakpoints)), (position) => integerOf('bp', position, 0));
  const ends = [...new Set([0, ...given, length])].sort((a, b) => a - b);
  if (ends.at(-1) !== length) fail(nd.ValueError, `bp must be at most the length, ${length}, got ${ends.at(-1)}`);
  const pieces = ends.slice(1).map((end, i) => withoutTrend(x.get('...', `${ends[i]}:${end}`), 'linear'));
  return pieces.length === 1 ? pieces[0] : nd.concatenate(pieces, -1);
}

/**
 * The data without its straight-line trend, or without its mean.
 * @example signal.detrend([1, 3, 8], { type: 'constant' }) // [-3, -1, 4]
 */
export const detrend = define<
  <T extends nd.TensorLike>(
    data: T,
    ...rest: nd.Params<[axis: number, type: Trend], DetrendOptions>
  ) => nd.Tensor<Computed<nd.DTypeOf<T>>>
>('detrend(data, axis=-1, type="linear", bp=0, !overwriteData)', (args) => {
  const data = numericOf('data', args.data);
  const axis = axisOf(args.axis, data.ndim);
  const isLinear = choiceOf('type', args.type, ['linear', 'constant', 'l', 'c']).startsWith('l');
  const lines = nd.moveaxis(inDouble(data), axis, -1);
  const result = isLinear ? withoutLines(lines, args.bp) : withoutTrend(lines, 'constant');
  return nd.asarray(nd.moveaxis(result, -1, axis), computedDType(data));
});
