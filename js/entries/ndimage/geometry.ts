// Functions that look up, for each element of the result, a place in the input.
import * as nd from 'ndwasm';
import { fail } from '../../internals';
import { flagOf, integerOf, numberOf } from '../shared/checks';
import { type Arguments, define } from '../shared/define';
import { numbersIn, numericOf, realOf } from '../shared/tensors';
import { axesOf, deliver, eachOf, outputDType } from './arguments';
import { interpolate, orderOf } from './splines';
import type { Filter, PerAxis, SplineOptions } from './types';

const SPLINE = 'output=null, order=3, mode="constant", cval=0, prefilter=true';

function inputOf(args: Arguments, leastAxes = 1): nd.Tensor {
  const input = numericOf('input', args.input);
  if (input.ndim < leastAxes) fail(nd.ValueError, `input must have at least ${leastAxes} axes, got ${input.ndim}`);
  return input;
}

/** The positions along each axis of a shape, in forms that broadcast to it. */
const positionsIn = (shape: readonly number[]): nd.Tensor[] => nd.indices(shape, { dtype: 'float64', sparse: true });

const stacked = (parts: nd.Tensor[], shape: readonly number[]): nd.Tensor =>
  nd.stack(parts.map((part) => nd.broadcastTo(part, shape)));

/** The coordinates `matrix @ position + offset` for each position in a shape. */
function affineCoordinates(matrix: number[][], offset: number[], shape: readonly number[]): nd.Tensor {
  const positions = positionsIn(shape);
  const along = (row: number[], axis: number) =>
    row.reduce((sum: nd.Tensor, factor, i) => sum.add(positions[i].multiply(factor)), nd.array(offset[axis]));
  return nd.scope(() => stacked(matrix.map(along), shape));
}

function valuesAt(input: nd.Tensor, coordinates: nd.Tensor, args: Arguments): nd.Tensor {
  return deliver(interpolate(input.get(null), coordinates, args).get(0, '...'), args);
}

/**
 * The values of the input at places between its elements. `coordinates` has a first axis for the axes of the input.
 * @example ndimage.mapCoordinates([[0, 2], [4, 6]], [[0.5, 1], [0.5, 0]], { order: 1 }) // [3, 4]
 */
export const mapCoordinates = define<Filter<[coordinates: nd.TensorLike], [], SplineOptions>>(
  `mapCoordinates(input, coordinates, ${SPLINE})`,
  (args) => {
    const input = inputOf(args);
    const coordinates = realOf('coordinates', args.coordinates);
    if (coordinates.ndim < 2 || coordinates.shape[0] !== input.ndim) {
      fail(
        nd.ValueError,
        `coordinates must have the shape [${input.ndim}, points, …], got [${coordinates.shape.join(', ')}]`,
      );
    }
    return valuesAt(input, coordinates, args);
  },
);

/** The rows of the matrix and the offset, from any of the forms that `matrix` may have. */
function affineMapOf(args: Arguments, ndim: number): [matrix: number[][], offset: number[]] {
  const given = realOf('matrix', args.matrix);
  const matrix = given.ndim === 1 ? nd.diag(given) : given;
  const [height, width] = matrix.shape;
  const hasOffset = given.ndim === 2 && width === ndim + 1;
  if (matrix.ndim !== 2 || !(hasOffset ? [ndim, width].includes(height) : height === ndim && width === ndim)) {
    fail(nd.ValueError, `a matrix of shape [${given.shape.join(', ')}] does not suit an input of ${ndim} axes`);
  }
  const rows = [...matrix].map((row) => [...numbersIn(row)]);
  if (height > ndim && !rows.pop()!.every((value, i) => value === Number(i === ndim))) {
    fail(nd.ValueError, 'the last row of a matrix in homogeneous coordinates must be 0, …, 0, 1');
  }
  const offset = hasOffset ? rows.map((row) => row.pop()) : eachOf('offset', args.offset, ndim);
  return [rows, offset.map((each) => numberOf('offset', each))];
}

interface AffineOptions extends SplineOptions {
  offset?: PerAxis<number> | nd.Tensor;
  /** By default, that of `output` or of the input. */
  outputShape?: readonly number[] | null;
}

/**
 * The element at position `p` is the input's value at `matrix @ p + offset`. The matrix may also be a vector, for its
 * diagonal, or have the offset as a last column.
 * @example ndimage.affineTransform([0, 10, 20], [1], 0.5, { order: 1 }) // [5, 15, 0]
 */
export const affineTransform = define<
  Filter<
    [matrix: nd.TensorLike],
    [offset: PerAxis<number> | nd.Tensor, outputShape: readonly number[] | null],
    AffineOptions
  >
>(`affineTransform(input, matrix, offset=0, outputShape=null, ${SPLINE})`, (args) => {
  const input = inputOf(args);
  const wanted = args.outputShape ?? (args.output instanceof nd.Tensor ? args.output : input).shape;
  const shape = eachOf('outputShape', wanted, input.ndim).map((length) => integerOf('outputShape', length, 0));
  return valuesAt(input, affineCoordinates(...affineMapOf(args, input.ndim), shape), args);
});

/**
 * Scales each axis by a factor. The first and last elements stay on the ends, or with `gridMode` their outer edges do.
 * It does not smooth before it shrinks; `resize` does.
 * @example ndimage.zoom([0, 3], 2, { order: 1 }).round() // [0, 1, 2, 3]
 */
export const zoom = define<Filter<[zoom: PerAxis<number>], [], SplineOptions & { gridMode?: boolean }>>(
  `zoom(input, zoom, ${SPLINE}, gridMode=false)`,
  (args) => {
    const input = inputOf(args);
    const factors = eachOf('zoom', args.zoom, input.ndim).map((factor) => numberOf('zoom', factor));
    const shape = [...numbersIn(nd.multiply(input.shape, factors).rint())].map((length) =>
      integerOf('a zoomed length', length, 0),
    );
    if (factors.every((factor) => factor === 1) && flagOf('prefilter', args.prefilter)) {
      orderOf(args);
      return deliver(input.astype(outputDType(args.output, input)), args);
    }
    const isByEdges = flagOf('gridMode', args.gridMode);
    const places = positionsIn(shape).map((positions, axis) => {
      const [from, to] = [input.shape[axis], shape[axis]];
      if (isByEdges)
        return positions
          .add(0.5)
          .multiply(from / to)
          .subtract(0.5);
      return positions.multiply(to > 1 ? (from - 1) / (to - 1) : 1);
    });
    return valuesAt(input, stacked(places, shape), args);
  },
);

/** The cosine and sine of an angle in degrees. They are exact for right angles, and the same in every engine. */
function directionOf(degrees: number): [cosine: number, sine: number] {
  if (!Number.isFinite(degrees)) fail(nd.ValueError, `angle must be finite, got ${degrees}`);
  const turns = Math.round((degrees % 360) / 90);
  const rest = nd.deg2rad((degrees % 360) - 90 * turns);
  let direction: [number, number] = [rest.cos().item(), rest.sin().item()];
  for (let left = (turns + 4) % 4; left > 0; left--) direction = [-direction[1], direction[0]];
  return direction;
}

interface RotateOptions extends SplineOptions {
  /** The two axes of the plane. By default, the first two. */
  axes?: readonly [number, number];
  /** Whether the result grows to hold the whole input, which is the default. */
  reshape?: boolean;
}

/**
 * Turns the input by an angle in degrees, anticlockwise for an image.
 * @example ndimage.rotate([[1, 2], [3, 4]], 90, { order: 0 }) // [[2, 4], [1, 3]]
 */
export const rotate = define<
  Filter<[angle: number], [axes: readonly [number, number], reshape: boolean], RotateOptions>
>(`rotate(input, angle, axes=[1,0], reshape=true, ${SPLINE})`, (args) => {
  const input = inputOf(args, 2);
  const axes = axesOf(eachOf('axes', args.axes, 2), input.ndim).sort((a, b) => a - b);
  const [cosine, sine] = directionOf(numberOf('angle', args.angle));
  const matrix = [
    [cosine, sine],
    [-sine, cosine],
  ];
  const planes = nd.moveaxis(input, axes, [-2, -1]);
  const others = planes.shape.slice(0, -2);
  const [height, width] = planes.shape.slice(-2);
  const extent = ([down, across]: number[]) => Math.trunc(Math.abs(down * height) + Math.abs(across * width) + 0.5);
  const shape = flagOf('reshape', args.reshape) ? matrix.map(extent) : [height, width];
  const centreOf = ([down, across]: number[]) => (down * (shape[0] - 1)) / 2 + (across * (shape[1] - 1)) / 2;
  const offset = [height, width].map((length, axis) => (length - 1) / 2 - centreOf(matrix[axis]));

  const grids = planes.reshape([others.reduce((a, b) => a * b, 1), height, width]);
  const turned = interpolate(grids, affineCoordinates(matrix, offset, shape), args).reshape([...others, ...shape]);
  return deliver(nd.ascontiguousarray(nd.moveaxis(turned, [-2, -1], axes)), args);
});
