import * as nd from 'ndwasm';
import { fail, native } from '../../internals';
import { axisOf, choiceOf, integerOf, numberOf } from '../shared/checks';
import { define } from '../shared/define';
import { type Computed, type ComputedDType, computedDType, numericOf, perAxis, vectorOf } from '../shared/tensors';
import { windowedSinc } from './fir-design';
import { isWindow, type Window } from './windows';

/** See cpp/ops/signal/filtering.h. */
const polyphase =
  native<(x: nd.Tensor, phases: nd.Tensor, firstStep: number, down: number, count: number) => nd.Tensor>('polyphase');

/** Levels that are taken from the signal before it is resampled, and added again afterwards. */
const LEVELS = { mean: nd.mean, median: nd.median, minimum: nd.min, maximum: nd.max };
const EXTENSIONS = ['constant', 'edge', 'wrap', 'symmetric', 'reflect', 'antireflect', 'line'] as const;

export interface ResampleOptions<W = Window> {
  /** By default, the first. */
  axis?: number;
  /** The window that the low-pass filter is designed with, `['kaiser', 5]` by default, or else the filter's own taps. */
  window?: W;
  /** What is assumed beyond the ends. By default, `'constant'`. */
  padtype?: (typeof EXTENSIONS)[number] | keyof typeof LEVELS;
  /** The value there for `'constant'`. By default, 0. */
  cval?: number | null;
}

/** Along the last axis. */
function extendedBy(x: nd.Tensor, margin: number, kind: (typeof EXTENSIONS)[number], cval: number): nd.Tensor {
  const widths = perAxis(x, x.ndim - 1, [margin, margin], [0, 0]);
  if (kind === 'constant') return nd.pad(x, widths, { constantValues: cval });
  if (kind === 'antireflect') return nd.pad(x, widths, { mode: 'reflect', reflectType: 'odd' });
  if (kind !== 'line') return nd.pad(x, widths, kind);
  const [first, last] = [x.get('...', ':1'), x.get('...', '-1:')];
  const slope = last.subtract(first).divide(Math.max(x.shape[x.ndim - 1] - 1, 1));
  const rises = slope.multiply(nd.arange(1, margin + 1).astype(x.dtype));
  return nd.concatenate([first.subtract(nd.flip(rises, -1)), x, last.add(rises)], -1);
}

const greatestCommonDivisor = (a: number, b: number): number => (b === 0 ? a : greatestCommonDivisor(b, a % b));

function lowPassFor(window: unknown, factor: number, x: nd.Tensor): nd.Tensor {
  if (!isWindow(window)) return vectorOf('window', numericOf('window', window));
  return nd.asarray(windowedSinc(20 * factor + 1, [0, 1 / factor], window), nd.real(x).dtype);
}

interface ResamplePoly {
  <T extends nd.TensorLike>(
    x: T,
    up: number,
    down: number,
    ...rest: nd.Params<[axis: number], ResampleOptions>
  ): nd.Tensor<Computed<nd.DTypeOf<T>>>;
  (x: nd.TensorLike, up: number, down: number, options: ResampleOptions<nd.TensorLike>): nd.Tensor<ComputedDType>;
}

/**
 * Changes the sampling rate by `up / down`, with a low-pass filter that prevents aliasing and delays nothing.
 * @example signal.resamplePoly(nd.ones([441]), 16000, 44100).shape // [160]
 */
export const resamplePoly = define<ResamplePoly>(
  'resamplePoly(x, up, down, axis=0, window=["kaiser",5], padtype="constant", cval=null)',
  (args) => {
    const given = numericOf('x', args.x);
    const axis = axisOf(args.axis, given.ndim);
    const factors = [integerOf('up', args.up, 1), integerOf('down', args.down, 1)];
    const [up, down] = factors.map((factor) => factor / greatestCommonDivisor(factors[0], factors[1]));
    if (args.padtype === 'smooth' || args.padtype === 'antisymmetric') {
      fail(nd.ValueError, `SciPy's padtype "${args.padtype}" is not supported`);
    }
    const padtype = choiceOf('padtype', args.padtype, [
      ...EXTENSIONS,
      ...(Object.keys(LEVELS) as (keyof typeof LEVELS)[]),
    ]);
    if (args.cval !== null && padtype !== 'constant') fail(nd.ValueError, `the padtype "${padtype}" takes no cval`);
    const cval = numberOf('cval', args.cval ?? 0);
    const length = given.shape[axis];
    if (up === down || length === 0) return given.astype(computedDType(given));

    const x = nd.moveaxis(nd.asarray(given, computedDType(given)), axis, -1);
    const filter = lowPassFor(args.window, Math.max(up, down), x);
    // Only every up-th tap meets a sample. A row of `phases` has those taps, in the order of the samples.
    const span = Math.ceil(filter.size / up);
    const taps = nd.pad(nd.asarray(filter, computedDType(filter)).multiply(up), [0, span * up - filter.size]);
    const phases = nd.flip(taps.reshape([span, up]), 0).T;
    const resampled = (samples: nd.Tensor, margin = 0) => {
      const firstStep = Math.floor((filter.size - 1) / 2) + (margin + 1 - span) * up;
      return polyphase(samples, phases, firstStep, down, Math.ceil((length * up) / down));
    };

    let result: nd.Tensor;
    if (padtype in LEVELS) {
      const level = (LEVELS[padtype as keyof typeof LEVELS] as typeof nd.mean)(x, { axis: -1, keepdims: true });
      result = resampled(x.subtract(level)).add(level);
    } else if (padtype === 'constant' && cval === 0) result = resampled(x);
    else result = resampled(extendedBy(x, span, padtype as (typeof EXTENSIONS)[number], cval), span);
    return nd.moveaxis(result, -1, axis);
  },
);
