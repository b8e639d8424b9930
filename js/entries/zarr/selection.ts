// Cuts what an index selects into pieces that each lie in one chunk.
//
// Positions and masks broadcast together to a list of points, and slices cover the other axes. So a result is laid out
// as [point, ...slices] while it is being filled, and a chunk is transposed to have the points' axes first.
import { asarray, broadcastArrays, type IndexPart, nonzero, scope, type Tensor } from 'ndwasm';

interface Slice {
  axis: number;
  start: number;
  step: number;
  count: number;
}

export interface Selection {
  slices: Slice[];
  /** The position of each point along each of their axes. */
  points: { axis: number; positions: Float64Array }[];
  pointCount: number;
  /** How many of the slices stand before the points in the result. */
  pointsPlace: number;
}

/** A piece, or its share along some axes. */
export interface Piece {
  /** Of the chunk, in the order of the transposed axes. */
  coordinates: number[];
  /** Indices into the transposed chunk, and into the result. */
  from: IndexPart[];
  to: IndexPart[];
}

function sliceOf(text: string, axis: number, length: number): Slice {
  const [first, last, step = 1] = text.split(':').map((bound) => (bound.trim() === '' ? undefined : Number(bound)));
  const [low, high] = step > 0 ? [0, length] : [-1, length - 1];
  const clamp = (bound: number): number => Math.min(Math.max(bound < 0 ? bound + length : bound, low), high);
  const start = first === undefined ? (step > 0 ? low : high) : clamp(first);
  const stop = last === undefined ? (step > 0 ? high : low) : clamp(last);
  const distance = (stop - start) * Math.sign(step);
  const count = distance > 0 ? Math.floor((distance - 1) / Math.abs(step)) + 1 : 0;
  return { axis, start, step: count > 1 ? step : 1, count };
}

/** The arrays of positions that a part stands for, one for each axis that it takes. */
function positionsIn(part: Exclude<IndexPart, null>): readonly Tensor[] {
  const tensor = asarray(part);
  return tensor.dtype !== 'bool' ? [tensor] : tensor.ndim === 0 ? [] : nonzero(tensor);
}

/** The index must be valid for the shape. */
export function select(index: IndexPart[], shape: readonly number[]): Selection {
  return scope(() => {
    const parts = index.map((part) => (part == null || typeof part === 'string' ? part : positionsIn(part)));
    const taken = parts.flat().filter((part) => part != null && part !== '...').length;
    const slices: Slice[] = [];
    const pointAxes: number[] = [];
    let axis = 0;
    let pointsPlace: number | undefined;
    const addSlice = (text: string): unknown => slices.push(sliceOf(text, axis, shape[axis++]));
    parts.forEach((part, i) => {
      if (part === '...') for (let spare = shape.length - taken; spare > 0; spare--) addSlice(':');
      else if (typeof part === 'string') addSlice(part);
      else if (part) {
        // As in NumPy, the points go first if anything stands between the parts that give them.
        if (!Array.isArray(parts[i - 1])) pointsPlace = pointsPlace === undefined ? slices.length : 0;
        part.forEach(() => pointAxes.push(axis++));
      }
    });
    while (axis < shape.length) addSlice(':');

    const arrays = parts.flat().filter((part) => typeof part === 'object' && part !== null);
    const points = (arrays.length > 0 ? broadcastArrays(...arrays) : []).map((array, i) => {
      const length = shape[pointAxes[i]];
      const positions = array.astype('float64').toTypedArray();
      return { axis: pointAxes[i], positions: positions.map((at) => (at < 0 ? at + length : at)) };
    });
    return { slices, points, pointCount: points[0]?.positions.length ?? 1, pointsPlace: pointsPlace ?? 0 };
  });
}

function cutSlice({ start, step, count }: Slice, chunkLength: number): Piece[] {
  const pieces: Piece[] = [];
  for (let done = 0; done < count;) {
    const position = start + done * step;
    const first = position % chunkLength;
    const room = step > 0 ? chunkLength - 1 - first : first;
    const length = Math.min(count - done, Math.floor(room / Math.abs(step)) + 1);
    const stop = first + length * step;
    const from = [`${first}:${stop < 0 ? '' : stop}:${step}`];
    pieces.push({ coordinates: [(position - first) / chunkLength], from, to: [`${done}:${(done += length)}`] });
  }
  return pieces;
}

function cutPoints({ points, pointCount }: Selection, chunks: readonly number[]): Piece[] {
  const coordinatesOf = (point: number): number[] =>
    points.map(({ axis, positions }) => Math.floor(positions[point] / chunks[axis]));
  const byChunk = new Map<string, number[]>();
  for (let point = 0; point < pointCount; point++) {
    const key = coordinatesOf(point).join();
    if (!byChunk.has(key)) byChunk.set(key, []);
    byChunk.get(key)!.push(point);
  }
  // A lone point is given by numbers, which make views where arrays would make copies.
  const asPart = (positions: number[]): IndexPart => (positions.length === 1 ? positions[0] : positions);
  return [...byChunk.values()].map((group) => ({
    coordinates: coordinatesOf(group[0]),
    from: points.map(({ axis, positions }) => asPart(group.map((point) => positions[point] % chunks[axis]))),
    to: [asPart(group)],
  }));
}

function* combinations([shares, ...rest]: Piece[][], before: Piece): Generator<Piece> {
  if (!shares) return yield before;
  for (const { coordinates, from, to } of shares) {
    yield* combinations(rest, {
      coordinates: [...before.coordinates, ...coordinates],
      from: [...before.from, ...from],
      to: [...before.to, ...to],
    });
  }
}

/** One piece for each chunk that the selection touches. `axes` is the order into which a chunk is transposed. */
export function cut(
  selection: Selection,
  chunks: readonly number[],
): { axes: number[]; count: number; pieces: Iterable<Piece> } {
  const { points, slices } = selection;
  const shares = [cutPoints(selection, chunks), ...slices.map((slice) => cutSlice(slice, chunks[slice.axis]))];
  return {
    axes: [...points, ...slices].map(({ axis }) => axis),
    count: shares.reduce((product, { length }) => product * length, 1),
    pieces: combinations(shares, { coordinates: [], from: [], to: [] }),
  };
}
