// Filters that compute each element from a window of its neighbours, in any number of axes. See
// cpp/ops/signal/filtering.h for the two loops.
import * as nd from 'ndwasm';
import { native } from '../../internals';

/** The modes of `nd.pad`, by the names that scipy.ndimage has for them. */
const PAD_MODES = {
  reflect: 'symmetric',
  mirror: 'reflect',
  nearest: 'edge',
  wrap: 'wrap',
  constant: 'constant',
} as const;

export type BoundaryMode = keyof typeof PAD_MODES;

export interface Boundary {
  mode: BoundaryMode;
  /** The value beyond the edges in the mode `'constant'`. By default, 0. */
  cval?: nd.TensorLike;
}

/** How many elements to add before and after, along one axis. */
export type Margins = [before: number, after: number];

export function extended(a: nd.Tensor, margins: Margins[], { mode, cval = 0 }: Boundary): nd.Tensor {
  if (margins.flat().every((width) => width === 0)) return a;
  return mode === 'constant' ? nd.pad(a, margins, { constantValues: cval }) : nd.pad(a, margins, PAD_MODES[mode]);
}

/** The margins with which a window fits once for each element, and has it at the place `size // 2 + origin`. */
export function marginsAround(size: number, origin = 0): Margins {
  const before = Math.floor(size / 2) + origin;
  return [before, size - 1 - before];
}

/** For each place where the weights fit, the sum of their products with `a`, in the dtype that the two promote to. */
export const correlateWindows =
  native<(a: nd.Tensor, weights: nd.Tensor, skipsZeros: boolean) => nd.Tensor>('correlateWindows');

/** For each place where the footprint fits, the element of that rank among those where it is true. NaN ranks highest. */
export const rankWindows = native<(a: nd.Tensor, footprint: nd.Tensor, rank: number) => nd.Tensor>('rankWindows');
