import { native } from '../../core/native';
import type { TypedOp } from '../../core/types';

export interface RunningOptions {
  /** The axis to run along. By default the tensor is flattened first. */
  axis?: number | null;
}

export interface CumulativeOptions {
  /** The axis to run along. Only a vector may go without. */
  axis?: number | null;
  /** Whether the result starts with the total of no elements, and so is one longer. */
  includeInitial?: boolean;
}

export type Running<O = RunningOptions> = TypedOp<'sum', [axis: number | null], O>;

/**
 * The running sums.
 * @example nd.cumsum([[1, 2], [3, 4]], { axis: 0 }) // [[1, 2], [4, 6]]
 */
export const cumsum = native<Running>('cumsum');

/**
 * The running products.
 * @example nd.cumprod([2, 3, 4]) // [2, 6, 24]
 */
export const cumprod = native<Running>('cumprod');

/**
 * The running sums, as the Array API defines them.
 * @example nd.cumulativeSum([1, 2, 3], { includeInitial: true }) // [0, 1, 3, 6]
 */
export const cumulativeSum = native<Running<CumulativeOptions>>('cumulativeSum');

/**
 * The running products, as the Array API defines them.
 * @example nd.cumulativeProd([2, 3], { includeInitial: true }) // [1, 2, 6]
 */
export const cumulativeProd = native<Running<CumulativeOptions>>('cumulativeProd');
