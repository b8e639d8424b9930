// Which part of a slice a plot shows. Element i covers the span from i to i + 1, and lists run across and then down.
import { type Layout, plotAxes } from '../layout';
import { clamp } from '../numbers';
import type { Span } from '../protocol';
import { changeLook } from './actions';

const FEWEST_IN_SIGHT = 2;

/** The whole elements that are at least partly in `span`. */
export const covering = ([from, to]: Span, length: number): Span => [Math.floor(from), Math.min(length, Math.ceil(to))];

export type Sight = ReturnType<typeof sightOf>;

/** `size` is that of the plot in pixels. A share is a fraction of it, and a point is measured in elements. */
export function sightOf(layout: Layout, size: number[]) {
  const lengths = plotAxes(layout).map((axis) => layout.selection.shape[axis]);
  // The axis with more elements to a pixel zooms alone, until the elements are square.
  const crowding = Math.max(...lengths.map((length, i) => length / size[i]));
  const allowed = (wanted: number): number =>
    clamp(wanted, 1, Math.max(1, (crowding * Math.max(...size)) / FEWEST_IN_SIGHT));
  const widthsAt = (zoom: number): number[] =>
    zoom === 1 ? lengths : lengths.map((length, i) => clamp((crowding * size[i]) / zoom, FEWEST_IN_SIGHT, length));

  const [wanted = 1, ...middle] = layout.zoom ?? [];
  const scale = allowed(wanted);
  const widths = widthsAt(scale);
  const starts = widths.map((width, i) => clamp((middle[i] ?? 0) - width / 2, 0, lengths[i] - width));

  return {
    scale,
    widths,
    spans: starts.map((start, i): Span => [start, start + widths[i]]),
    pointAt: (shares: number[]): number[] => starts.map((start, i) => start + shares[i] * widths[i]),
    sharesAt: (point: number[]): number[] => starts.map((start, i) => (point[i] - start) / widths[i]),
    elementAt: (point: number[]): number[] => point.map((at, i) => clamp(Math.floor(at), 0, lengths[i] - 1)),
    /** Zooms and pans so that `point` lies at `shares`, as far as the edges allow. */
    put(point: number[], shares: number[], newScale = scale): void {
      const zoom = allowed(newScale);
      const centres = widthsAt(zoom).map((width, i) => point[i] + (0.5 - shares[i]) * width);
      changeLook({ zoom: zoom > 1 ? [zoom, ...centres] : undefined });
    },
  };
}
