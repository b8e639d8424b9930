import * as nd from 'ndwasm';
import { fail } from '../../internals';
import { numberOf } from '../shared/checks';
import { type Arguments, define } from '../shared/define';
import { inDouble, numbersIn, realOf } from '../shared/tensors';
import { baseOf, crossingOf, spacedPeaks } from './peak-shapes';

/** A least value, or `[least, most]` with null for no limit. A limit is a number, or has a value for each sample. */
export type PeakLimits = nd.TensorLike | readonly [least: nd.TensorLike | null, most: nd.TensorLike | null] | null;

export interface PeakOptions {
  height?: PeakLimits;
  /** Limits on how far a peak is above each of its two neighbours. */
  threshold?: PeakLimits;
  /** The fewest samples between two peaks. The lower one is dropped. */
  distance?: number | null;
  /** Limits on how far a peak is above the lowest point between it and a higher one. */
  prominence?: PeakLimits;
  /** Limits on the width, in samples. */
  width?: PeakLimits;
  /** The size of the window that a prominence is measured in. By default, the whole signal. */
  wlen?: number | null;
  /** How far down the prominence a width is measured. By default, 0.5. */
  relHeight?: number;
  /** Limits on the number of samples in the flat top. */
  plateauSize?: PeakLimits;
}

type Indices = nd.Tensor<'int32'>;
type Measures = nd.Tensor<'float64'>;

/** What was measured for each peak. An option of `findPeaks` brings the properties that it needs. */
export interface PeakProperties {
  plateauSizes?: Indices;
  leftEdges?: Indices;
  rightEdges?: Indices;
  peakHeights?: Measures;
  leftThresholds?: Measures;
  rightThresholds?: Measures;
  prominences?: Measures;
  leftBases?: Indices;
  rightBases?: Indices;
  widths?: Measures;
  widthHeights?: Measures;
  leftIps?: Measures;
  rightIps?: Measures;
}

const indicesIn = (a: nd.Tensor) => (a as Indices).toTypedArray();

/** The peaks that have met every condition so far. */
class Candidates {
  positions: nd.Tensor;
  properties: Record<string, nd.Tensor> = {};
  private copied?: Float64Array;

  /** A peak is a run of equal samples, usually one, that the signal rises to and falls from. */
  constructor(
    private readonly x: nd.Tensor,
    private readonly args: Arguments,
  ) {
    const [before, after] = [x.get(':-1'), x.get('1:')];
    const changes = nd.flatnonzero(after.notEqual(before));
    const [rises, falls] = [after.greater(before), after.less(before)].map((steps) => steps.take(changes));
    const tops = nd.flatnonzero(nd.logicalAnd(rises.get(':-1'), falls.get('1:')));
    const [leftEdges, rightEdges] = [changes.take(tops).add(1), changes.take(tops.add(1))];
    const plateauSizes = rightEdges.subtract(leftEdges).add(1);
    this.positions = leftEdges.add(rightEdges.subtract(leftEdges).floorDivide(2));
    if (args.plateauSize !== null) this.limit('plateauSize', { plateauSizes, leftEdges, rightEdges }, plateauSizes);
  }

  get samples(): Float64Array {
    return (this.copied ??= numbersIn(this.x));
  }

  heightsAt(offset = 0): nd.Tensor {
    return this.x.take(this.positions.add(offset));
  }

  /** A number for each peak. */
  measure(ofPeak: (position: number, i: number) => number): nd.Tensor {
    return nd.array(Float64Array.from(indicesIn(this.positions), ofPeak));
  }

  keep(mask: nd.Tensor): void {
    this.positions = this.positions.get(mask);
    for (const [name, values] of Object.entries(this.properties)) this.properties[name] = values.get(mask);
  }

  /** Adds properties, and keeps the peaks whose measures are all within the limits that the option `name` gives. */
  limit(name: string, properties: Record<string, nd.Tensor>, ...measures: nd.Tensor[]): void {
    Object.assign(this.properties, properties);
    const option = this.args[name];
    const limits: unknown[] = Array.isArray(option) && option.length === 2 ? option : [option];
    let mask: nd.Tensor = nd.ones(this.positions.shape, 'bool');
    limits.forEach((limit, side) => {
      if (limit === null || limit === undefined) return;
      const bound = realOf(name, limit);
      if (bound.ndim > 0 && bound.size !== this.x.size) {
        fail(
          nd.ValueError,
          `a limit of ${name} must be a number or have the ${this.x.size} values of x, got ${bound.size}`,
        );
      }
      const own = bound.ndim > 0 ? bound.take(this.positions) : bound;
      for (const values of measures)
        mask = nd.logicalAnd(mask, side === 0 ? values.greaterEqual(own) : values.lessEqual(own));
    });
    this.keep(mask);
  }
}

function limitProminence(peaks: Candidates, x: nd.Tensor, wlen: unknown): void {
  const window = numberOf('wlen', wlen ?? Infinity);
  if (!(window > 1)) fail(nd.ValueError, `wlen must be above 1, got ${window}`);
  const [reach, { samples }] = [Math.floor(Math.ceil(window) / 2), peaks];
  const [leftBases, rightBases] = ([-1, 1] as const).map((direction) =>
    peaks.measure((peak) => baseOf(samples, peak, direction, reach)).astype('int32'),
  );
  const prominences = peaks.heightsAt().subtract(nd.maximum(x.take(leftBases), x.take(rightBases)));
  peaks.limit('prominence', { prominences, leftBases, rightBases }, prominences);
}

function limitWidth(peaks: Candidates, relHeight: unknown): void {
  const depth = numberOf('relHeight', relHeight);
  if (!(depth >= 0)) fail(nd.ValueError, `relHeight must not be negative, got ${depth}`);
  const { prominences, leftBases, rightBases } = peaks.properties;
  const widthHeights = peaks.heightsAt().subtract(prominences.multiply(depth));
  const [heights, { samples }] = [numbersIn(widthHeights), peaks];
  const [leftIps, rightIps] = [leftBases, rightBases]
    .map(indicesIn)
    .map((bases) => peaks.measure((peak, i) => crossingOf(samples, peak, bases[i], heights[i])));
  const widths = rightIps.subtract(leftIps);
  peaks.limit('width', { widths, widthHeights, leftIps, rightIps }, widths);
}

/**
 * The positions of the local maxima that meet some conditions, and what was measured to test them. The position of a
 * flat peak is its middle.
 * @example signal.findPeaks([0, 1, 0, 3, 0, 2, 0], { height: 2 }) // [[3, 5], { peakHeights: [3, 2] }]
 */
export const findPeaks = define<
  (
    x: nd.TensorLike,
    ...rest: nd.Params<[height: PeakLimits], PeakOptions>
  ) => [peaks: Indices, properties: PeakProperties]
>(
  'findPeaks(x, height=null, threshold=null, distance=null, prominence=null, width=null, wlen=null, relHeight=0.5, plateauSize=null)',
  (args) => {
    const x = inDouble(realOf('x', args.x));
    if (x.ndim !== 1) fail(nd.ValueError, `x must be a vector, got shape [${x.shape.join(', ')}]`);
    const peaks = new Candidates(x, args);
    if (args.height !== null) {
      const peakHeights = peaks.heightsAt();
      peaks.limit('height', { peakHeights }, peakHeights);
    }
    if (args.threshold !== null) {
      const [leftThresholds, rightThresholds] = [-1, 1].map((side) =>
        peaks.heightsAt().subtract(peaks.heightsAt(side)),
      );
      peaks.limit('threshold', { leftThresholds, rightThresholds }, leftThresholds, rightThresholds);
    }
    if (args.distance !== null) {
      const distance = numberOf('distance', args.distance);
      if (!(distance >= 1)) fail(nd.ValueError, `distance must be at least 1, got ${distance}`);
      // Of two equal peaks, the later one goes first.
      const highestFirst = nd.flip(nd.argsort(peaks.heightsAt(), { stable: true })).toTypedArray();
      peaks.keep(nd.array(spacedPeaks(indicesIn(peaks.positions), highestFirst, distance), 'bool'));
    }
    if (args.prominence !== null || args.width !== null) limitProminence(peaks, x, args.wlen);
    if (args.width !== null) limitWidth(peaks, args.relHeight);
    return [peaks.positions, peaks.properties];
  },
);
