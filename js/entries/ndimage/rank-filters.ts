import * as nd from 'ndwasm';
import { fail } from '../../internals';
import { integerOf } from '../shared/checks';
import { type Arguments, define } from '../shared/define';
import { extended, rankWindows } from '../shared/neighbourhoods';
import { realOf } from '../shared/tensors';
import { axesOf, boundaryOf, deliver, eachOf, outputDType, windowOf } from './arguments';
import { inPasses } from './lines';
import type { Filter, Mode, PerAxis, WindowOptions } from './types';

/** The rank that a filter picks among so many elements. */
type Rank = (count: number) => number;

function sizesOf({ size }: Arguments, count: number): number[] {
  if (size === null) fail(TypeError, 'size or footprint must be given');
  return eachOf('size', size, count).map((each) => integerOf('size', each, 1));
}

/** The axes of a box stand for the chosen axes in rising order, whereas `size` follows the order of `axes`. */
function footprintOf(args: Arguments, axes: number[]): nd.Tensor {
  if (args.footprint !== null) return realOf('footprint', args.footprint).astype('bool');
  const sizes = sizesOf(args, axes.length);
  return nd.ones(
    axes.toSorted((a, b) => a - b).map((axis) => sizes[axes.indexOf(axis)]),
    'bool',
  );
}

function ranked(a: nd.Tensor, footprint: nd.Tensor, rank: Rank, args: Arguments): nd.Tensor {
  const { shape, margins } = windowOf('footprint', footprint, a.ndim, args);
  const count = Number(shape.sum().item());
  if (count === 0) fail(nd.ValueError, 'footprint must be true somewhere');
  const { mode, cval } = boundaryOf(args.mode, args.cval);
  // A constant that the dtype cannot hold must still rank as itself.
  const isHeld = mode !== 'constant' || Number(nd.array(Float64Array.of(cval)).astype(a.dtype).item()) === cval;
  return rankWindows(extended(isHeld ? a : a.astype('float64'), margins, { mode, cval }), shape, rank(count));
}

/** With `isSeparable`, a box is filtered one axis at a time, which is far less work. */
function rankFilter(args: Arguments, rank: Rank, isSeparable: boolean): nd.Tensor {
  const input = realOf('input', args.input);
  const axes = axesOf(args.axes, input.ndim);
  const alongEach = () => {
    const [origins, modes] = ['origin', 'mode'].map((name) => eachOf(name, args[name], axes.length));
    return sizesOf(args, axes.length).map(
      (size, i) => (a: nd.Tensor) =>
        ranked(a, nd.ones(size, 'bool'), rank, { ...args, axes: axes[i], origin: origins[i], mode: modes[i] }),
    );
  };
  const passes =
    isSeparable && args.footprint === null
      ? alongEach()
      : [(a: nd.Tensor) => ranked(a, footprintOf(args, axes), rank, args)];
  return deliver(inPasses(input, outputDType(args.output, input), passes), args);
}

interface RankOptions<M> extends WindowOptions<M> {
  /** The lengths of a box around each element. */
  size?: PerAxis<number> | null;
  /** In place of a box, the neighbours at which this is true. */
  footprint?: nd.TensorLike | null;
}

type RankFilter<M> = Filter<[], [size: PerAxis<number> | null, footprint: nd.TensorLike | null], RankOptions<M>>;
const PARAMETERS = '(input, size=null, footprint=null, output=null, mode="reflect", cval=0, origin=0, axes=null)';

/**
 * The median of the neighbours of each element. Of an even number, it is the greater of the middle two.
 * @example ndimage.medianFilter([1, 9, 1, 2, 3], 3) // [1, 1, 2, 2, 3]
 */
export const medianFilter = define<RankFilter<Mode>>(`medianFilter${PARAMETERS}`, (args) =>
  rankFilter(args, (count) => count >> 1, false),
);

/**
 * The least of the neighbours of each element.
 * @example ndimage.minimumFilter([4, 9, 5, 7, 8], 3) // [4, 4, 5, 5, 7]
 */
export const minimumFilter = define<RankFilter<PerAxis<Mode>>>(`minimumFilter${PARAMETERS}`, (args) =>
  rankFilter(args, () => 0, true),
);

/**
 * The greatest of the neighbours of each element.
 * @example ndimage.maximumFilter([4, 9, 5, 7, 8], 3) // [9, 9, 9, 8, 8]
 */
export const maximumFilter = define<RankFilter<PerAxis<Mode>>>(`maximumFilter${PARAMETERS}`, (args) =>
  rankFilter(args, (count) => count - 1, true),
);
