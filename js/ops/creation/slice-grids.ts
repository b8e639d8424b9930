// mgrid and ogrid, whose slices are written as text.
import { nativeIndices } from '../../core/index-tuples';
import { native } from '../../core/native';
import { scope } from '../../core/scope';
import type { Tensor } from '../../core/tensor';
import { OverflowError, ValueError } from '../../runtime/errors';
import { calling, describe, fail } from '../../runtime/failure';
import { add, multiply } from '../elementwise/arithmetic';
import { arange } from './creation';

export type Grid = Tensor<'int32' | 'float64'>;

interface Slice {
  start: number;
  stop: number;
  step: number;
  count: number;
  /** The step was given as a number of points. */
  isCounted: boolean;
}

const NUMBER = String.raw`\s*([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)`;
const SLICE = new RegExp(String.raw`^(?:${NUMBER})?\s*:${NUMBER}\s*(?::(?:${NUMBER}(j)?)?\s*)?$`, 'i');

const openGrid = nativeIndices<(vectors: Grid[]) => Grid[]>('openGrid');
const denseGrid = native<(vectors: Grid[], dtype: string) => Grid>('denseGrid');

function parseSlice(text: unknown): Slice {
  if (typeof text !== 'string') fail(TypeError, `each slice must be a string, got ${describe(text)}`);
  const parts =
    SLICE.exec(text) ?? fail(ValueError, `${JSON.stringify(text)} is not a slice such as '0:3' or '0:1:5j'`);
  const [start, stop, step] = [parts[1] ?? 0, parts[2], parts[3] ?? 1].map(Number);
  if (parts[4]) {
    const count = Math.trunc(Math.abs(step));
    return { start, stop, step: count > 1 ? (stop - start) / (count - 1) : 1, count, isCounted: true };
  }
  if (step === 0) fail(ValueError, `the step of slice ${JSON.stringify(text)} must not be zero`);
  return { start, stop, step, count: Math.ceil((stop - start) / step), isCounted: false };
}

function vectorsOf(texts: readonly string[]): Grid[] {
  if (texts.length === 0) fail(TypeError, 'at least one slice is needed');
  const slices = texts.map(parseSlice);
  const dtype = texts.some((text) => /[.ej]/i.test(text)) ? 'float64' : 'int32';
  return slices.map(({ start, stop, step, count, isCounted }) => {
    if (dtype === 'int32' && Math.max(Math.abs(start), Math.abs(stop)) >= 2 ** 31) {
      fail(OverflowError, `${start}:${stop} does not fit int32; write a bound with a decimal point to get float64`);
    }
    // NumPy rounds a lone slice as arange does, and any other as a product.
    if (slices.length === 1 && !isCounted) return arange(start, stop, step, dtype);
    return add(multiply(arange(count, { dtype }), step), start) as Grid;
  });
}

/**
 * The coordinates of every point of a grid, with a layer for each slice; for one slice, just its values. A step such
 * as `5j` asks for that many points, with the stop included. Slices of integers give int32, and any others float64.
 * @example nd.mgrid('0:2', '0:1:3j') // [[[0, 0, 0], [1, 1, 1]], [[0, 0.5, 1], [0, 0.5, 1]]]
 */
export function mgrid(...slices: string[]): Grid {
  return calling('mgrid', () =>
    scope(() => {
      const vectors = vectorsOf(slices);
      return vectors.length === 1 ? vectors[0] : denseGrid(vectors, vectors[0].dtype);
    }),
  );
}

/**
 * Like `mgrid`, but each slice gives a tensor that is long on its own axis only.
 * @example nd.ogrid('0:2', '5:8') // [[[0], [1]], [[5, 6, 7]]]
 */
export function ogrid(slice: string): Grid;
export function ogrid(...slices: string[]): Grid[];
export function ogrid(...slices: string[]): Grid | Grid[] {
  return calling('ogrid', () =>
    scope(() => (slices.length === 1 ? vectorsOf(slices)[0] : openGrid(vectorsOf(slices)))),
  );
}
