// What the page and its worker say to each other. Only the worker loads ndwasm, so the page never waits on it.
import type { NpyHeader } from 'ndwasm';
import type { SampleName } from '../js/inspect/sample-files';

/** Where a file comes from. `key` differs each time that the user opens one. */
export type Origin = { key: number } & ({ file: File } | { url: string } | { sample: SampleName });

/** All that the user has chosen. The worker fills in an index for an array that is too large to hold. */
export interface Request {
  origin: Origin;
  voidAs?: string;
  member?: string;
  index?: string;
  cast?: string;
}

export interface Member {
  name: string;
  /** Null if it cannot be read, and missing if it has not been looked at. */
  header?: NpyHeader | null;
}

/** The part of an array that is in memory and on show. */
export interface Selection {
  id: number;
  dtype: string;
  shape: number[];
  /** The dtype before the cast. */
  source: string;
  /** The dotted names of a record's fields. */
  fields?: string[];
}

export interface View {
  request: Request;
  name: string;
  members?: Member[];
  /** Missing for an archive of which no member is chosen. */
  array?: { stored: NpyHeader; selection: Selection };
}

/** A line, a plane or an image out of the selection: `axes` are kept in that order, and others are at `position`. */
export interface Slice {
  id: number;
  axes: number[];
  position: number[];
}

/** A start, which is included, and an end, which is not. */
export type Span = [number, number];

export type Row = [name: string, value: string];

export interface Histogram {
  counts: number[];
  /** The first and the last value of each bin. */
  bins: [string, string][];
}

export interface Summary {
  statistics: Row[];
  limits?: { title: string; rows: Row[] };
  hash: string;
  histogram?: Histogram;
  threads: number;
}

export interface Line {
  x: number[];
  /** One series, or the real and the imaginary parts. Values that are not finite are null. */
  series: (number | null)[][];
}

export type PaletteName = 'viridis' | 'magma' | 'grey' | 'diverging';

export interface Picture {
  pixels: ImageData;
  /** The elements that the pixels cover. */
  rows: Span;
  columns: Span;
  /** The values at the two ends of the colour scale, if any value is finite. */
  scale?: Span;
}

export interface Cell {
  text: string;
  exact: string;
}
