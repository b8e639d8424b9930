// How a selection is laid out: which plot, along which axes, and in which table.
import { isNumeric, kindOf } from '../js/inspect/dtypes';
import type { Selection } from './protocol';

export type Mode = 'image' | 'heatmap' | 'line' | 'table';

const WRAPPED_COLUMNS = 5;

const longAxes = (shape: number[]): number[] => [...shape.keys()].filter((axis) => shape[axis] > 1);

/** The ways to show a selection, the most fitting first. */
export function modesOf({ dtype, shape }: Selection): Mode[] {
  const rank = longAxes(shape).length;
  if (!isNumeric(dtype) || rank === 0) return ['table'];
  if (rank === 1) return ['line'];
  const hasChannels = rank > 2 && [3, 4].includes(shape[shape.length - 1]) && kindOf(dtype) !== 'complex';
  if (!hasChannels) return ['heatmap', 'line'];
  // An array such as 2 × 3 × 4 is seldom meant as a picture.
  const isTiny = defaultAxes('image', { dtype, shape }).every((axis) => shape[axis] <= 4);
  return isTiny ? ['heatmap', 'image', 'line'] : ['image', 'heatmap', 'line'];
}

export function defaultAxes(mode: Mode, { dtype, shape }: Pick<Selection, 'dtype' | 'shape'>): number[] {
  const axes = longAxes(shape);
  if (mode === 'line') return [shape.lastIndexOf(Math.max(...shape))];
  if (mode === 'image') return axes.slice(-3);
  if (mode === 'table') return axes.slice(dtype === 'record' ? -1 : -2);
  // A short last axis beside long ones holds channels.
  const hasChannels = axes.length > 2 && axes.slice(-3).every((axis, i) => shape[axis] <= 4 === (i === 2));
  return hasChannels ? axes.slice(-3, -1) : axes.slice(-2);
}

export interface Table {
  rows: number;
  columns: number;
  /** Whether this is a vector whose numbers wrap from row to row. */
  isWrapped: boolean;
}

export function tableOf({ dtype, shape, fields }: Selection, axes: number[]): Table {
  const [rows = 1, columns = fields?.length ?? 1] = axes.map((axis) => shape[axis]);
  if (axes.length !== 1 || !isNumeric(dtype)) return { rows, columns, isWrapped: false };
  return { rows: Math.ceil(rows / WRAPPED_COLUMNS), columns: Math.min(rows, WRAPPED_COLUMNS), isWrapped: true };
}

export const countFrom = ([first, end]: [number, number]): number[] =>
  Array.from({ length: Math.max(0, end - first) }, (_, i) => first + i);
