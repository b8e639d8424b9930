// Zooming, panning and pointing in a plot, by mouse, touch and keyboard. Element i covers the span from i to i + 1.
import { useRef, useState } from 'preact/hooks';
import type { Span } from '../protocol';

const FEWEST_IN_SIGHT = 2;
const ARROWS: Record<string, number[] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const ZOOM_KEYS: Record<string, number | undefined> = { '+': 2, '=': 2, '-': 0.5, '0': 0 };

export const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);

/** The whole elements that are at least partly in `span`. */
export const covering = ([from, to]: Span, length: number): Span => [Math.floor(from), Math.min(length, Math.ceil(to))];

/** Where a pointer is in the element that listens, from 0 to 1 across and down. */
function sharesOf({ currentTarget, clientX, clientY }: MouseEvent): number[] {
  const { left, top, width, height } = (currentTarget as Element).getBoundingClientRect();
  return [(clientX - left) / width, (clientY - top) / height];
}

export type Navigation = ReturnType<typeof useNavigation>;

/** `lengths` are those of the axis across, and of the axis down if there is one. */
export function useNavigation(lengths: number[]) {
  const [{ scale, starts }, setSight] = useState({ scale: 1, starts: lengths.map(() => 0) });
  const [cursor, setCursor] = useState<number[]>();
  const grabbed = useRef<number[] | undefined>(undefined);

  const widthsAt = (zoom: number): number[] => lengths.map((length) => clamp(length / zoom, FEWEST_IN_SIGHT, length));
  const widths = widthsAt(scale);
  const pointAt = (shares: number[]): number[] => starts.map((start, i) => start + shares[i] * widths[i]);
  const elementAt = (point: number[]): number[] => point.map((place, i) => clamp(Math.floor(place), 0, lengths[i] - 1));

  /** Pans so that `point` lies at the fractions `shares` across and down the plot, as far as the edges allow. */
  function place(point: number[], shares: number[], wanted = scale): void {
    const zoom = clamp(wanted, 1, Math.max(...lengths) / FEWEST_IN_SIGHT);
    const moved = widthsAt(zoom).map((width, i) => clamp(point[i] - shares[i] * width, 0, lengths[i] - width));
    setSight({ scale: zoom, starts: moved });
  }

  const zoom = (factor: number, shares = [0.5, 0.5]): void => place(pointAt(shares), shares, scale * factor);

  function moveCursor(direction: number[], isLeap: boolean): void {
    const steps = widths.map((width, i) => direction[i] * (isLeap ? Math.ceil(width / 10) : 1));
    const moved = elementAt(cursor?.map((at, i) => at + steps[i]) ?? pointAt([0.5, 0.5]));
    setCursor(moved);
    setSight({ scale, starts: starts.map((start, i) => clamp(start, moved[i] + 1 - widths[i], moved[i])) });
  }

  const point = (event: PointerEvent): void => setCursor(elementAt(pointAt(sharesOf(event))));
  const release = (): void => (grabbed.current = undefined);
  const handlers = {
    onPointerDown(event: PointerEvent): void {
      if (event.button !== 0) return;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      grabbed.current = pointAt(sharesOf(event));
      point(event);
    },
    onPointerMove(event: PointerEvent): void {
      if (grabbed.current && scale > 1) place(grabbed.current, sharesOf(event));
      else point(event);
    },
    onPointerUp: release,
    onPointerCancel: release,
    onDblClick: (event: MouseEvent): void => zoom(2, sharesOf(event)),
    onWheel(event: WheelEvent): void {
      // Until the plot is chosen, the wheel scrolls the page. A pinch on a touchpad comes with ctrlKey.
      if (!event.ctrlKey && document.activeElement !== event.currentTarget) return;
      event.preventDefault();
      zoom(2 ** clamp(-event.deltaY / 200, -1, 1), sharesOf(event));
    },
    onKeyDown(event: KeyboardEvent): void {
      const [direction, factor] = [ARROWS[event.key], ZOOM_KEYS[event.key]];
      if (event.ctrlKey || event.metaKey || event.altKey || (!direction && factor === undefined)) return;
      event.preventDefault();
      if (direction) moveCursor(direction, event.shiftKey);
      else
        zoom(
          factor ?? 1,
          cursor?.map((at, i) => clamp((at + 0.5 - starts[i]) / widths[i], 0, 1)),
        );
    },
  };

  const spans = starts.map((start, i): Span => [start, start + widths[i]]);
  return { spans, cursor, isZoomed: scale > 1, zoom, handlers };
}
