// Between a place, which counts within the selection, and a position, which counts within the file's array.
import type { IndexPart } from '../js/inspect/index-text';
import { clamp, countFrom } from './numbers';

/** The positions that a selection takes on one axis of the file's array. */
export interface Track {
  /** The length of the file's axis. */
  length: number;
  /** The selection's axis that moves along it. Without one, the position is always `start`. */
  along?: number;
  start: number;
  step: number;
  /** The positions, if a list chose them. */
  list?: number[];
}

export const fromStart = (position: number, length: number): number => (position < 0 ? position + length : position);

function sliceTrack(slice: string, length: number): Track {
  const [start, , step = 1] = slice.split(':').map((bound) => (bound.trim() ? Number(bound) : undefined));
  const first = start === undefined ? (step > 0 ? 0 : length) : fromStart(start, length);
  return { length, start: clamp(first, 0, length - 1), step };
}

function pickedTrack(picked: number | number[] | boolean[], length: number, along?: number): Track {
  const list = [picked]
    .flat()
    .flatMap((item, i) => (typeof item === 'number' ? [fromStart(item, length)] : item ? [i] : []));
  return list.length === 1 ? { length, start: list[0], step: 1 } : { length, start: 0, step: 1, along, list };
}

/** A track for each axis of `shape`, after a valid index. */
export function tracksOf(index: IndexPart[], shape: readonly number[]): Track[] {
  const skipped = shape.length - index.filter((part) => part !== null && part !== '...').length;
  const hasList = index.some(Array.isArray);
  const picking = [...index.keys()].filter((i) => index[i] !== null && typeof index[i] !== 'string');
  const tracks: Track[] = [];
  let axes = 0;
  // As in NumPy, all lists share one axis. It stands where they do, or first if a slice parts lists and numbers.
  let listAxis = hasList && picking[picking.length - 1] - picking[0] >= picking.length ? axes++ : undefined;
  const addSlice = (slice: string): number =>
    tracks.push({ ...sliceTrack(slice, shape[tracks.length]), along: axes++ });
  for (const part of index.includes('...') ? index : [...index, '...']) {
    if (part === null) axes++;
    else if (part === '...') countFrom([0, skipped]).forEach(() => addSlice(':'));
    else if (typeof part === 'string') addSlice(part);
    else tracks.push(pickedTrack(part, shape[tracks.length], hasList ? (listAxis ??= axes++) : undefined));
  }
  return tracks;
}

export const positionOn = ({ start, step, list }: Track, offset: number): number =>
  list?.[offset] ?? start + step * offset;

/** The file's axis that an axis of the selection moves along. Each axis with more than one element has one. */
export const fileAxisOf = (tracks: Track[], axis: number): number => tracks.findIndex(({ along }) => along === axis);

export const trackOf = (tracks: Track[], axis: number): Track => tracks[fileAxisOf(tracks, axis)];

export const positionOf = (tracks: Track[], place: number[]): number[] =>
  tracks.map((track) => positionOn(track, track.along === undefined ? 0 : place[track.along]));

/** The place of a position in a selection of this shape, if it is there. */
export function placeOf(tracks: Track[], shape: readonly number[], position: number[]): number[] | undefined {
  const place = shape.map((_, axis) => {
    const fileAxis = fileAxisOf(tracks, axis);
    if (fileAxis < 0) return 0;
    const { start, step, list } = tracks[fileAxis];
    const leadsThere = (offset: number): boolean =>
      tracks.every((track, i) => track.along !== axis || positionOn(track, offset) === position[i]);
    return list ? list.findIndex((_, offset) => leadsThere(offset)) : (position[fileAxis] - start) / step;
  });
  const isInside = place.every((offset, axis) => Number.isInteger(offset) && offset >= 0 && offset < shape[axis]);
  return isInside && positionOf(tracks, place).join() === position.join() ? place : undefined;
}

/** The digits of the longest position on a track. */
export const digitsOn = ({ length }: Track): number => String(length - 1).length;
