// What the plots share: axes drawn by uPlot, an area that takes the user's input, and the value under the pointer.
import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import uPlot from 'uplot';
import { formatNumber } from '../../js/inspect/text';
import type { Line, Slice, Span } from '../protocol';
import { engine, useAnswer } from './engine';
import type { Navigation } from './navigation';

export const MARGIN = { right: 14, top: 10, bottom: 28 };

const WHOLE_STEPS = [...Array(13).keys()].flatMap((power) => [1, 2, 5].map((digit) => digit * 10 ** power));
const SERIES_COLOURS = ['--accent', '--second'];

const themed = (property: string) => (): string =>
  getComputedStyle(document.documentElement).getPropertyValue(property);

/** The CSS `left` and `width`, or `top` and `height`, of `part` in a box that shows `whole`. */
export const placeIn = ([from, to]: Span, part: Span): string[] =>
  [part[0] - from, part[1] - part[0]].map((length) => `${(100 * length) / (to - from)}%`);

/** Enough digits to tell neighbouring ticks apart. */
function labelValues(_: uPlot, ticks: number[]): string[] {
  const digits = Math.log10(Math.max(...ticks.map(Math.abs)) / Math.abs(ticks[1] - ticks[0]));
  return ticks.map((tick) => formatNumber(tick, Number.isFinite(digits) ? Math.min(17, Math.ceil(digits) + 2) : 4));
}

function optionsFor(seriesCount: number, gutter: number): uPlot.Options {
  const rule = { stroke: themed('--rule'), width: 1 };
  const axis = {
    stroke: themed('--faint'),
    font: '11px system-ui, sans-serif',
    gap: 3,
    ticks: { ...rule, size: 4 },
    grid: { ...rule, show: seriesCount > 0 },
  };
  const indexAxis = { ...axis, incrs: WHOLE_STEPS, values: (_: uPlot, ticks: number[]) => ticks.map(String) };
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
    scales: { x: { ...exactly, time: false }, y: seriesCount > 0 ? {} : { ...exactly, dir: -1 } },
    axes: [
      { ...indexAxis, size: MARGIN.bottom, space: 70 },
      { ...(seriesCount > 0 ? { ...axis, values: labelValues } : indexAxis), size: gutter },
    ],
    series: [{}, ...(seriesCount > 0 ? lines : [{}])],
  };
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
  line?: Line;
  /** What lies in the area, and what stands beside it. */
  children?: ComponentChildren;
  legend?: ComponentChildren;
}

function Axes({ navigation: { spans }, width, height, gutter, line }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot | undefined>(undefined);
  const seriesCount = line?.series.length ?? 0;
  useLayoutEffect(() => {
    const made = (plot.current = new uPlot(optionsFor(seriesCount, gutter), undefined, holder.current ?? undefined));
    return () => made.destroy();
  }, [seriesCount]);

  useEffect(() => {
    const scheme = matchMedia('(prefers-color-scheme: dark)');
    const redraw = (): void => plot.current?.redraw(false);
    scheme.addEventListener('change', redraw);
    return () => scheme.removeEventListener('change', redraw);
  }, []);

  useLayoutEffect(() => {
    plot.current?.batch((chart: uPlot) => {
      chart.setSize({ width: width + gutter + MARGIN.right, height: height + MARGIN.top + MARGIN.bottom });
      chart.setData(
        line
          ? [line.x, ...line.series]
          : [
              [0, 1],
              [null, null],
            ],
        false,
      );
      // An element's tick is at its middle.
      spans.forEach(([from, to], i) => chart.setScale('xy'[i], { min: from - 0.5, max: to - 0.5 }));
    });
  }, [width, height, line, spans.join()]);
  return <div ref={holder} aria-hidden="true" />;
}

function Readout({ slice, navigation: { cursor } }: Props) {
  const { value } = useAnswer(async () => {
    if (!cursor) return undefined;
    const place = cursor.toReversed();
    const index = slice.position.map((fixed, axis) =>
      slice.axes.includes(axis) ? (place[slice.axes.indexOf(axis)] ?? ':') : fixed,
    );
    return `[${index.join(', ')}] = ${await engine.valueAt(slice, place)}`;
  }, [slice, cursor]);
  return <output class={value ? 'readout' : 'note'}>{value ?? 'Point for a value. Click and scroll to zoom.'}</output>;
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
