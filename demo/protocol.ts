// What the page and its workers say to each other. Only the workers load ndwasm, so the page never waits on it.
import type { Progress } from 'ndwasm';
import type { Header } from '../js/inspect/storage';
import type { PaletteName } from './palettes';
import type { Track } from './positions';
import type { TableChoice } from './readings';

/** Where a file comes from. `key` differs each time that the user opens one. */
export type Origin = { key: number } & ({ file: File } | { url: string } | { sample: string });

/** Which values to show. */
export interface Request {
  origin: Origin;
  voidAs?: string;
  table?: TableChoice[];
  member?: string;
  /** An index, or an expression on `a`. */
  index?: string;
  /** Which part of a large array, if there is no index. */
  part?: number;
  cast?: string;
}

/** What the page does for the worker while that serves a request. */
export interface Assistant {
  onProgress(progress: Progress): unknown;
  /** Starts a calculator, and gives the way to it. */
  startCalculator(): Promise<MessagePort>;
}

/** Why a request has failed, for a visitor to read. */
export interface Problem {
  message: string;
  /** The expression, with a mark under the fault. */
  excerpt?: string;
  /** Requests that may work instead. */
  remedies?: { label: string; request: Request }[];
}

export interface Member {
  name: string;
  /** Null if it cannot be read. */
  header: Header | null;
}

export interface Field {
  /** With dots, for one inside another. */
  name: string;
  dtype: string;
}

/** The values that are in memory and on show. */
export interface Selection {
  id: number;
  dtype: string;
  shape: number[];
  /** The dtype before the cast. */
  source: string;
  fields?: Field[];
  /** Where the values are in the file's array or, if they are computed, in the result. */
  tracks: Track[];
  isComputed: boolean;
}

export interface View {
  request: Request;
  name: string;
  members?: readonly string[];
  /** Whether the members are the columns of a table, which is shown whole if none is chosen. */
  isTable?: boolean;
  metadata?: Row[];
  /** Missing for an archive of which no member is chosen. `part` is there if the selection is one of the parts. */
  array?: { stored: Header; selection: Selection; part?: number };
}

/** Has neither if the request was cancelled, or another overtook it. */
export interface Outcome {
  view?: View;
  problem?: Problem;
}

/** A line, a plane or an image out of the selection: `axes` are kept in that order, and others are at `place`. */
export interface Slice {
  id: number;
  axes: number[];
  place: number[];
}

/** A start, which is included, and an end, which is not. */
export type Span = [number, number];

export type Row = [name: string, value: string];

export type Extreme = 'min' | 'max';

export interface Histogram {
  counts: number[];
  /** The first and the last value of each bin. */
  bins: [string, string][];
}

export interface Summary {
  statistics: Row[];
  /** If a fill value is taken for missing data, the statistics of the other values. The histogram is then of those. */
  withoutFill?: { missing: number; rows: Row[] };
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

export const RANGES = { auto: 'automatic', full: 'min to max', p1: '1% to 99%', p5: '5% to 95%' };
export const SCALES = ['linear', 'log', 'symmetric'] as const;

/** How values become colours. */
export interface Colouring {
  palette: PaletteName;
  /** A rule for finding the limits, or the limits. */
  range: keyof typeof RANGES | Span;
  scale: (typeof SCALES)[number];
  /** Whether the fourth channel of an image is its opacity. Otherwise it is left out. */
  hasAlpha: boolean;
}

export interface ColourRange {
  /** The values at the two ends of the colours. */
  limits: Span;
  /** False for a log scale too, if no value is positive. */
  isLog: boolean;
  /** Whether the automatic range leaves out a few values that lie far from the rest. */
  clipsOutliers: boolean;
  /** A value such as -9999, which is taken for missing data and left clear. */
  missing?: number;
}

export interface Picture {
  pixels: ImageData;
  /** The elements that the pixels cover. */
  rows: Span;
  columns: Span;
  /** How many elements a pixel stands for. */
  tileSize: number;
  /** Missing if no value is finite. */
  range?: ColourRange;
}

export interface Cell {
  text: string;
  exact: string;
}
