// Turns elements of any numeric dtype into the floats that are drawn.
import * as nd from 'ndwasm';
import { WORK_LIMIT } from '../../js/inspect/blocks';
import { realValues } from '../../js/inspect/statistics';
import { countFrom } from '../numbers';
import type { Span } from '../protocol';

export const numbersOf = (values: nd.Tensor): number[] => values.astype('float64').tolist() as number[];

/** The values as float64, with `standIn` for those that are not finite or that equal `missing`. */
export function finiteOr(values: nd.Tensor, standIn: number, missing?: number): nd.Tensor {
  const floats = realValues(values).astype('float64');
  const isFinite = nd.isfinite(floats);
  return nd.where(
    missing === undefined ? isFinite : nd.logicalAnd(isFinite, floats.notEqual(missing)),
    floats,
    standIn,
  );
}

/** The finite values, as a vector of float64. */
export function finiteValues(values: nd.Tensor, missing?: number): nd.Tensor {
  const floats = finiteOr(values, NaN, missing).ravel();
  return floats.get(nd.isfinite(floats));
}

/** Maps `low` to 0 and `high` to 1, or everything to a half if they are equal. */
export function levelsOf(values: nd.Tensor, [low, high]: Span): nd.Tensor {
  // The distance between two finite numbers can overflow, but not that between their halves.
  const shrink = Number.isFinite(high - low) ? 1 : 0.5;
  const offsets = realValues(values)
    .astype('float64')
    .multiply(shrink)
    .subtract(low * shrink);
  return high > low ? offsets.divide(high * shrink - low * shrink) : offsets.add(0.5);
}

/**
 * The least and the greatest finite value in each tile of `steps` elements, or NaN if it has none. Drawing these
 * instead of every so many elements loses no spike.
 */
export function tileExtremes(values: nd.Tensor, steps: number[], missing?: number): nd.Tensor[] {
  const tiles = steps.map((step, axis) => Math.ceil(values.shape[axis] / step));
  const cutAxis = tiles.indexOf(Math.max(...tiles));
  const tilesInBand = Math.max(1, Math.floor((WORK_LIMIT * tiles[cutAxis]) / values.size));
  const width = tilesInBand * steps[cutAxis];
  const bands = countFrom([0, Math.ceil(tiles[cutAxis] / tilesInBand)]).map((i) =>
    nd.scope(() => {
      const index = steps.map((_, axis) => (axis === cutAxis ? `${i * width}:${(i + 1) * width}` : ':'));
      const band = finiteOr(values.get(...index), NaN, missing);
      return [nd.fmin, nd.fmax].map((pick) =>
        steps.reduceRight<nd.Tensor>(
          (rest, step, axis) => pick.reduceat(rest, nd.arange(0, band.shape[axis], step).astype('int32'), axis),
          band,
        ),
      );
    }),
  );
  return [0, 1].map((side) =>
    nd.concatenate(
      bands.map((extremes) => extremes[side]),
      { axis: cutAxis },
    ),
  );
}
