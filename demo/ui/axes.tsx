// The axes of a plot, and its lines if it has any, drawn by uPlot.
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import uPlot from 'uplot';
import { digitsOn, positionOn, type Track } from '../positions';
import { countFrom } from '../numbers';
import type { Span } from '../protocol';
import type { Mark } from './value-scale';

export const MARGIN = { right: 14, top: 10, bottom: 28 };

const DIGIT_WIDTH = 7;
export const gutterFor = (longestLabel: number): number => 12 + DIGIT_WIDTH * longestLabel;

const WHOLE_STEPS = [...Array(13).keys()].flatMap((power) => [1, 2, 5].map((digit) => digit * 10 ** power));
const NO_DATA: uPlot.AlignedData = [[0], [null]];
const SERIES_COLOURS = ['--accent', '--second'];

/** Lines whose heights run from 0 to 1, since uPlot cannot place ticks among the largest and smallest floats. */
export interface Curves {
  x: number[];
  series: (number | null)[][];
  marks: Mark[];
}

export interface Frame {
  /** The size of the area inside the axes. */
  width: number;
  height: number;
  /** The room on the left, for the labels of the axis. */
  gutter: number;
  curves?: Curves;
}

/** `tracks` and `spans` are across, and down if there is such an axis. */
type Props = Frame & { tracks: Track[]; spans: Span[] };

const themed = (property: string) => (): string =>
  getComputedStyle(document.documentElement).getPropertyValue(property);

/** Ticks that are labelled with the file's positions, and fall on round ones where the track has such. */
function positionAxis(track: Track, isAcross: boolean): uPlot.Axis {
  const origin = track.list || track.start % track.step ? 0 : -track.start / track.step;
  const overhang = isAcross ? (DIGIT_WIDTH * digitsOn(track)) / 2 - MARGIN.right : 0;
  return {
    incrs: WHOLE_STEPS,
    space: isAcross ? Math.max(70, gutterFor(digitsOn(track)) + 12) : 30,
    splits(plot, _, min, max, step) {
      // A label that the canvas would cut off would read as another number.
      const last = max - (Math.max(0, overhang) * (max - min)) / Math.max(1, plot.bbox.width / devicePixelRatio);
      const turns: Span = [Math.ceil((min - origin) / step), Math.floor((last - origin) / step) + 1];
      return countFrom(turns).map((turn) => origin + turn * step);
    },
    values: (_, offsets) => offsets.map((offset) => String(positionOn(track, offset))),
  };
}

/** The points that have gaps so close on both sides that a line through them would not show. */
function lonePoints(plot: uPlot, series: number): number[] {
  const heights = plot.data[series];
  const isGap = (i: number): boolean => heights[i] == null;
  const isLone = (i: number): boolean =>
    (isGap(i - 1) && (isGap(i + 1) || isGap(i + 2))) || (isGap(i + 1) && isGap(i - 2));
  return countFrom([0, heights.length]).filter((i) => !isGap(i) && isLone(i));
}

function optionsFor({ curves, gutter, tracks: [across, down] }: Props): uPlot.Options {
  const seriesCount = curves?.series.length ?? 0;
  const rule = { stroke: themed('--rule'), width: 1 };
  const axis = {
    stroke: themed('--faint'),
    font: '11px system-ui, sans-serif',
    gap: 3,
    ticks: { ...rule, size: 4 },
    grid: { ...rule, show: seriesCount > 0 },
  };
  const marks = curves?.marks ?? [];
  const valueAxis = { splits: marks.map(({ share }) => share), values: marks.map(({ label }) => label) };
  const exactly = { auto: false, range: (_: uPlot, min: number, max: number): Span => [min, max] };
  const lines = SERIES_COLOURS.slice(0, seriesCount).map((colour): uPlot.Series => ({
    stroke: themed(colour),
    width: 1.25,
    points: {
      fill: themed(colour),
      size: 5,
      filter: (plot, series, showsAll) => (showsAll ? null : lonePoints(plot, series)),
    },
  }));
  return {
    width: 0,
    height: 0,
    padding: [MARGIN.top, MARGIN.right, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: { x: { ...exactly, time: false }, y: down ? { ...exactly, dir: -1 } : { range: [-0.04, 1.04] } },
    axes: [
      { ...axis, ...positionAxis(across, true), size: MARGIN.bottom },
      { ...axis, ...(down ? positionAxis(down, false) : valueAxis), size: gutter },
    ],
    series: [{}, ...(seriesCount > 0 ? lines : [{}])],
  };
}

export function Axes(props: Props) {
  const { width, height, gutter, curves, spans } = props;
  const holder = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot | undefined>(undefined);
  const design = JSON.stringify([gutter, curves?.marks, curves?.series.length]);
  useLayoutEffect(() => {
    const made = (plot.current = new uPlot(optionsFor(props), undefined, holder.current ?? undefined));
    return () => made.destroy();
  }, [design]);

  useEffect(() => {
    const scheme = matchMedia('(prefers-color-scheme: dark)');
    const redraw = (): void => plot.current?.redraw(false);
    scheme.addEventListener('change', redraw);
    return () => scheme.removeEventListener('change', redraw);
  }, []);

  useLayoutEffect(() => {
    plot.current?.batch((chart: uPlot) => {
      chart.setSize({ width: width + gutter + MARGIN.right, height: height + MARGIN.top + MARGIN.bottom });
      chart.setData(curves ? [curves.x, ...curves.series] : NO_DATA, false);
      // An element's tick is at its middle.
      spans.forEach(([from, to], i) => chart.setScale('xy'[i], { min: from - 0.5, max: to - 0.5 }));
    });
  }, [width, height, design, curves, spans.join()]);
  return <div ref={holder} aria-hidden="true" />;
}
