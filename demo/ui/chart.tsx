// What the plots share: axes, an area that takes the user's input, and the value under the pointer.
import type { ComponentChildren } from 'preact';
import { type Layout, placeWith, plotAxes } from '../layout';
import { positionOf, trackOf } from '../positions';
import type { Span } from '../protocol';
import { Axes, type Frame, MARGIN } from './axes';
import { engine, useAnswer } from './engine';
import type { Navigation } from './navigation';

/** The CSS `left` and `width`, or `top` and `height`, of `part` in a box that shows `whole`. */
export const placeIn = ([from, to]: Span, part: Span): string[] =>
  [part[0] - from, part[1] - part[0]].map((length) => `${(100 * length) / (to - from)}%`);

interface Props extends Frame {
  label: string;
  layout: Layout;
  navigation: Navigation;
  /** False while what is drawn lags behind the layout. */
  isCurrent: boolean;
  /** What lies in the area, and what stands beside it. */
  children?: ComponentChildren;
  legend?: ComponentChildren;
}

function Readout({ layout, navigation: { cursor } }: Props) {
  const { slice, selection, axes } = layout;
  const { value, error } = useAnswer(async () => {
    if (!cursor) return undefined;
    const isChannel = (fileAxis: number): boolean => axes.length > 2 && selection.tracks[fileAxis].along === axes[2];
    const position = positionOf(selection.tracks, placeWith(layout, plotAxes(layout), cursor));
    const index = position.map((at, fileAxis) => (isChannel(fileAxis) ? ':' : at));
    return `[${index.join(', ')}] = ${await engine.valueAt(slice, cursor.toReversed())}`;
  }, [slice, cursor]);
  return (
    <output class={value ? 'readout' : 'note'}>
      {value ?? error ?? 'Point for a value. Pinch, or click and scroll, to zoom.'}
    </output>
  );
}

export function Chart(props: Props) {
  const { label, width, height, gutter, children, legend, layout, isCurrent } = props;
  const tracks = plotAxes(layout).map((axis) => trackOf(layout.selection.tracks, axis));
  const { spans, cursor, isZoomed, zoom, handlers } = props.navigation;
  const [[left, across] = [], [top, down] = []] = cursor?.map((at, i) => placeIn(spans[i], [at, at + 1])) ?? [];
  return (
    <figure aria-busy={!isCurrent}>
      <div class="plot">
        <div class="frame">
          <Axes {...props} {...{ tracks, spans }} />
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
