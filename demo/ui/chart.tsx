// What the plots share: axes drawn by uPlot, an area that takes the user's input, and the value under the pointer.
import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import uPlot from 'uplot';
import type { Slice, Span } from '../protocol';
import { engine, useAnswer } from './engine';
import type { Navigation } from './navigation';

export const MARGIN = { right: 14, top: 10, bottom: 28 };

export const gutterFor = (longestLabel: number): number => 12 + 7 * longestLabel;

const WHOLE_STEPS = [...Array(13).keys()].flatMap((power) => [1, 2, 5].map((digit) => digit * 10 ** power));
const NO_DATA: uPlot.AlignedData = [[0], [null]];
const SERIES_COLOURS = ['--accent', '--second'];

const themed = (property: string) => (): string =>
  getComputedStyle(document.documentElement).getPropertyValue(property);

/** The CSS `left` and `width`, or `top` and `height`, of `part` in a box that shows `whole`. */
export const placeIn = ([from, to]: Span, part: Span): string[] =>
  [part[0] - from, part[1] - part[0]].map((length) => `${(100 * length) / (to - from)}%`);

function optionsFor({ curves, gutter }: Props): uPlot.Options {
  const seriesCount = curves?.series.length ?? 0;
  const rule = { stroke: themed('--rule'), width: 1 };
  const axis = {
    stroke: themed('--faint'),
    font: '11px system-ui, sans-serif',
    gap: 3,
    ticks: { ...rule, size: 4 },
    grid: { ...rule, show: seriesCount > 0 },
  };
  const indexAxis = { ...axis, incrs: WHOLE_STEPS, values: (_: uPlot, ticks: number[]) => ticks.map(String) };
  const marks = curves?.marks ?? [];
  const valueAxis = { ...axis, splits: marks.map(({ share }) => share), values: marks.map(({ label }) => label) };
  const exactly = { auto: false, range: (_: uPlot, min: number, max: number): Span => [min, max] };
  const lines = SERIES_COLOURS.slice(0, seriesCount).map((colour) => ({
    stroke: themed(colour),
    width: 1.25,
    points: { fill: themed(colour), size: 5 },
  }));
  return {
    width: 0,
    height: 0,
    padding: [MARGIN.top, MARGIN.right, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: { x: { ...exactly, time: false }, y: curves ? { range: [-0.04, 1.04] } : { ...exactly, dir: -1 } },
    axes: [
      { ...indexAxis, size: MARGIN.bottom, space: 70 },
      { ...(curves ? valueAxis : indexAxis), size: gutter },
    ],
    series: [{}, ...(seriesCount > 0 ? lines : [{}])],
  };
}

/** Lines whose heights run from 0 to 1, since uPlot cannot place ticks among the largest and smallest floats. */
export interface Curves {
  x: number[];
  series: (number | null)[][];
  marks: { share: number; label: string }[];
}

interface Props {
  label: string;
  slice: Slice;
  navigation: Navigation;
  /** The size of the area inside the axes. */
  width: number;
  height: number;
  /** The room on the left, for the labels of the axis. */
  gutter: number;
  curves?: Curves;
  /** What lies in the area, and what stands beside it. */
  children?: ComponentChildren;
  legend?: ComponentChildren;
}

function Axes(props: Props) {
  const { width, height, gutter, curves } = props;
  const { spans } = props.navigation;
  const holder = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot | undefined>(undefined);
  const layout = JSON.stringify([gutter, curves?.marks]);
  useLayoutEffect(() => {
    const made = (plot.current = new uPlot(optionsFor(props), undefined, holder.current ?? undefined));
    return () => made.destroy();
  }, [layout]);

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
  }, [width, height, layout, curves, spans.join()]);
  return <div ref={holder} aria-hidden="true" />;
}

function Readout({ slice, navigation: { cursor } }: Props) {
  const { value, error } = useAnswer(async () => {
    if (!cursor) return undefined;
    const place = cursor.toReversed();
    const index = slice.position.map((fixed, axis) =>
      slice.axes.includes(axis) ? (place[slice.axes.indexOf(axis)] ?? ':') : fixed,
    );
    return `[${index.join(', ')}] = ${await engine.valueAt(slice, place)}`;
  }, [slice, cursor]);
  return (
    <output class={value ? 'readout' : 'note'}>
      {value ?? error ?? 'Point for a value. Click and scroll to zoom.'}
    </output>
  );
}

export function Chart(props: Props) {
  const { label, width, height, gutter, children, legend } = props;
  const { spans, cursor, isZoomed, zoom, handlers } = props.navigation;
  const [[left, across] = [], [top, down] = []] = cursor?.map((at, i) => placeIn(spans[i], [at, at + 1])) ?? [];
  return (
    <figure>
      <div class="plot">
        <div class="frame">
          <Axes {...props} />
          <div
            class={`area ${spans.length === 1 ? 'of-line' : 'of-picture'} ${isZoomed ? 'zoomed' : ''}`}
            style={{ left: `${gutter}px`, top: `${MARGIN.top}px`, width: `${width}px`, height: `${height}px` }}
            role="application"
            aria-label={`${label}. Arrow keys move through the values, plus and minus zoom, and zero resets.`}
            tabIndex={0}
            {...handlers}
          >
            {children}
            {cursor && <div class="cursor" style={{ left, top, width: across, height: down }} />}
          </div>
        </div>
        {legend}
      </div>
      <figcaption class="bar">
        <Readout {...props} />
        <div class="modes" role="group" aria-label="Zoom">
          <button aria-label="Zoom out" disabled={!isZoomed} onClick={() => zoom(0.5)}>
            −
          </button>
          <button aria-label="Zoom in" onClick={() => zoom(2)}>
            +
          </button>
          <button disabled={!isZoomed} onClick={() => zoom(0)}>
            Reset
          </button>
        </div>
      </figcaption>
    </figure>
  );
}
