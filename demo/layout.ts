// How a selection is laid out: which plot, along which axes, and in which table.
import { isNumeric, kindOf } from '../js/inspect/dtypes';
import { clamp } from './numbers';
import { trackOf } from './positions';
import type { Colouring, Selection, Slice } from './protocol';

export const MODES = ['image', 'heatmap', 'line', 'table'] as const;
export type Mode = (typeof MODES)[number];

/** How the user wants to see a selection. What is missing, or does not fit the selection, has a default. */
export interface Look extends Partial<Colouring> {
  mode?: Mode;
  /** Along for a line; rows and columns for a heatmap; those and the channels for an image. */
  axes?: number[];
  /** The sliders' places, and on the other axes the marked element's. */
  place?: number[];
  isMarked?: boolean;
  /** The magnification, and then the middle of the plot, across and down. */
  zoom?: number[];
}

/** A look that is complete, and fits its selection. */
export interface Layout extends Required<Pick<Look, 'mode' | 'axes' | 'place' | 'isMarked'>>, Pick<Look, 'zoom'> {
  selection: Selection;
  colouring: Colouring;
  slice: Slice;
}

const WRAPPED_COLUMNS = 5;

export const longAxes = (shape: number[]): number[] => [...shape.keys()].filter((axis) => shape[axis] > 1);

/** The axes that could hold an image's channels, the likeliest first: the last, and then the one before a plane. */
export function channelAxes({ dtype, shape }: Selection): number[] {
  const axes = longAxes(shape).reverse();
  if (axes.length < 3 || kindOf(dtype) === 'complex') return [];
  return [...new Set([axes[0], axes[2], ...axes])].filter((axis) => [3, 4].includes(shape[axis]));
}

export const imageAxes = (shape: number[], channels: number): number[] => [
  ...longAxes(shape)
    .filter((axis) => axis !== channels)
    .slice(-2),
  channels,
];

/** The ways to show a selection, the most fitting first. */
export function modesOf(selection: Selection): Mode[] {
  const { dtype, shape, tracks } = selection;
  const axes = longAxes(shape);
  if (!isNumeric(dtype) || axes.length === 0) return ['table'];
  if (axes.length === 1) return ['line'];
  const [channels] = channelAxes(selection);
  if (channels === undefined) return ['heatmap', 'line'];
  // Four planes, or three out of many, are more often a stack than a picture.
  const isPlanar = channels === axes.at(-3) && shape[channels] === 3 && trackOf(tracks, channels).length <= 4;
  const isUsual = channels === axes.at(-1) || isPlanar;
  // An array such as 2 × 3 × 4 is seldom meant as one either.
  const isTiny = imageAxes(shape, channels).every((axis) => shape[axis] <= 4);
  return isUsual && !isTiny ? ['image', 'heatmap', 'line'] : ['heatmap', 'image', 'line'];
}

function defaultAxes(mode: Mode, selection: Selection): number[] {
  const { dtype, shape } = selection;
  const axes = longAxes(shape);
  if (mode === 'line') return [shape.lastIndexOf(Math.max(...shape))];
  if (mode === 'image') return imageAxes(shape, channelAxes(selection)[0]);
  if (mode === 'table') return axes.slice(dtype === 'record' ? -1 : -2);
  // A short last axis beside long ones holds channels.
  const hasChannels = axes.length > 2 && axes.slice(-3).every((axis, i) => shape[axis] <= 4 === (i === 2));
  return hasChannels ? axes.slice(-3, -1) : axes.slice(-2);
}

function axesFor(mode: Mode, selection: Selection, wanted: number[] = []): number[] {
  const usual = defaultAxes(mode, selection);
  const allowed = (role: number): number[] => (role === 2 ? channelAxes(selection) : longAxes(selection.shape));
  const fit = wanted.every((axis, role) => allowed(role).includes(axis) && wanted.indexOf(axis) === role);
  return fit && wanted.length === usual.length ? wanted : usual;
}

export function layoutOf(selection: Selection, look: Look): Layout {
  const modes = modesOf(selection);
  const mode = modes.find((option) => option === look.mode) ?? modes[0];
  const axes = axesFor(mode, selection, look.axes);
  const place = selection.shape.map((length, axis) => clamp(Math.floor(look.place?.[axis] ?? 0), 0, length - 1));
  const { palette = 'viridis', range = 'auto', hasAlpha = false, isMarked = false, zoom } = look;
  const scale = look.scale ?? (palette === 'diverging' && mode === 'heatmap' ? 'symmetric' : 'linear');
  // Marking an element leaves the slice the same, so that nothing is drawn again.
  const slice = { id: selection.id, axes, place: place.map((offset, axis) => (axes.includes(axis) ? 0 : offset)) };
  return { selection, mode, axes, place, isMarked, zoom, slice, colouring: { palette, range, scale, hasAlpha } };
}

/** The axis that runs across a plot, and the one that runs down it if there is one. */
export const plotAxes = ({ axes }: Layout): number[] => axes.slice(0, 2).reverse();

/** The layout's place, with other offsets on some axes. */
export const placeWith = ({ place }: Layout, axes: number[], offsets: number[]): number[] =>
  place.map((offset, axis) => offsets[axes.indexOf(axis)] ?? offset);

/** The changes that mark an element, and bring it to the middle of a plot that is zoomed. */
export function leadingTo(layout: Layout, place: number[]): Look {
  const zoom = layout.zoom && [layout.zoom[0], ...plotAxes(layout).map((axis) => place[axis] + 0.5)];
  return { place, isMarked: true, zoom };
}

export interface Table {
  rows: number;
  columns: number;
  /** Whether this is a vector whose numbers wrap from row to row. */
  isWrapped: boolean;
}

export function tableOf({ dtype, shape, fields, tracks }: Selection, axes: number[]): Table {
  const [rows = 1, columns = fields?.length ?? 1] = axes.map((axis) => shape[axis]);
  const isWrapped = axes.length === 1 && isNumeric(dtype) && !trackOf(tracks, axes[0]).list;
  if (!isWrapped) return { rows, columns, isWrapped };
  return { rows: Math.ceil(rows / WRAPPED_COLUMNS), columns: Math.min(rows, WRAPPED_COLUMNS), isWrapped };
}
