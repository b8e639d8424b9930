// Coordinates on grids, and samples on a logarithmic scale.
import { nativeIndices } from '../../core/index-tuples';
import { native } from '../../core/native';
import type { Tensor } from '../../core/tensor';
import type { Count, DTypeLike, DTypeOf, DTypeOptions, Promoted, Result, TensorLike } from '../../core/types';
import type { LinspaceOptions } from './creation';

export interface Spaced<R extends 'mean' | 'double', O = unknown> {
  <A extends TensorLike, B extends TensorLike, C extends DTypeLike = never>(
    start: A,
    stop: B,
    num: Count,
    options?: LinspaceOptions<C> & O,
  ): Result<R, Promoted<A, B>, C>;
  <A extends TensorLike, B extends TensorLike, C extends DTypeLike = never>(
    start: A,
    stop: B,
    options?: LinspaceOptions<C> & O,
  ): Result<R, Promoted<A, B>, C>;
}

/** One tensor for each of the values T, of its dtype. */
export type TensorsOf<T extends readonly unknown[]> = { -readonly [K in keyof T]: Tensor<DTypeOf<T[K]>> };

export interface MeshgridOptions {
  /** With `'xy'`, the default, the first vector runs along the columns, and with `'ij'` along the rows. */
  indexing?: 'xy' | 'ij';
  /** Whether each result keeps a length of 1 on the axes of the others. */
  sparse?: boolean;
  /** With false, the results are views. */
  copy?: boolean;
}

export interface Meshgrid {
  <T extends TensorLike[]>(...vectors: T): TensorsOf<T>;
  <T extends TensorLike[]>(...vectorsAndOptions: [...T, MeshgridOptions]): TensorsOf<T>;
}

export interface Indices {
  <C extends DTypeLike = never>(
    dimensions: readonly Count[],
    options: DTypeOptions<C> & { sparse: true },
  ): Result<'index', never, C>[];
  <C extends DTypeLike = never>(
    dimensions: readonly Count[],
    options?: DTypeOptions<C> & { sparse?: false },
  ): Result<'index', never, C>;
  <C extends DTypeLike>(dimensions: readonly Count[], dtype: C): Result<'index', never, C>;
}

/**
 * `base`, by default 10, to the powers that `linspace` gives.
 * @example nd.logspace(0, 3, 4, { base: 2 }) // [1, 2, 4, 8]
 */
export const logspace = native<Spaced<'mean', { base?: TensorLike }>>('logspace');

/**
 * `num` values from `start` to `stop`, each a constant multiple of the one before.
 * @example nd.geomspace(1, 100, 3) // [1, 10, 100]
 */
export const geomspace = native<Spaced<'double'>>('geomspace');

/**
 * For each vector, its value at every point of the grid that they span.
 * @example nd.meshgrid([1, 2], [7, 8]) // [[[1, 2], [1, 2]], [[7, 7], [8, 8]]]
 */
export const meshgrid = nativeIndices<Meshgrid>('meshgrid');

/**
 * For each axis of a shape, the position along it of every element.
 * @example nd.indices([1, 2]) // [[[0, 0]], [[0, 1]]]
 */
export const indices = nativeIndices<Indices>('indices');

/**
 * NumPy's `ix_`: indices that select every combination of these positions, or of the true elements of masks.
 * @example nd.ix([0, 2], [true, false]) // [[[0], [2]], [[0]]]
 */
export const ix = nativeIndices<(...selections: TensorLike[]) => Tensor[]>('ix');
