// Zooming, panning, pointing and marking in a plot, by mouse, touch and keyboard.
import { useRef, useState } from 'preact/hooks';
import { type Layout, placeWith, plotAxes } from '../layout';
import { clamp } from '../numbers';
import { changeLook, complainOf } from './actions';
import { engine, useAnswer } from './engine';
import { sightOf } from './sight';

/** How many pixels a pointer may miss a spike by, and may move by during a click. */
const SLACK = { mouse: 3, touch: 10 };
const MIDDLE = [0.5, 0.5];
const ARROWS: Record<string, number[] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const ZOOM_KEYS: Record<string, number | undefined> = { '+': 2, '=': 2, '-': 0.5, '0': 0 };

type Spot = Pick<MouseEvent, 'clientX' | 'clientY'>;

/** The element under a pointer, and how many others on each side are as good as under it. */
interface Aim {
  under: number[];
  reaches: number[];
}

/** What the fingers, or the mouse, took hold of. */
interface Grip {
  point: number[];
  scale: number;
  spots: Spot[];
  isClick: boolean;
}

const slackOf = (event: MouseEvent): number =>
  SLACK[(event as PointerEvent).pointerType === 'touch' ? 'touch' : 'mouse'];

const distance = (a: Spot, b: Spot): number => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

const centreOf = (element: number[]): number[] => element.map((offset) => offset + 0.5);

/** Where the middle of one or two spots is in the element that listens, from 0 to 1 across and down. */
function sharesOf(event: MouseEvent, [first, second = first]: Spot[] = [event]): number[] {
  const { left, top, width, height } = (event.currentTarget as Element).getBoundingClientRect();
  return [((first.clientX + second.clientX) / 2 - left) / width, ((first.clientY + second.clientY) / 2 - top) / height];
}

export type Navigation = ReturnType<typeof useNavigation>;

/** `size` is that of the plot in pixels: across, and down if it has such an axis. */
export function useNavigation(layout: Layout, size: number[]) {
  const { scale, widths, spans, pointAt, sharesAt, elementAt, put } = sightOf(layout, size);
  const axes = plotAxes(layout);
  const [aim, setAim] = useState<Aim>();
  const touches = useRef(new Map<number, Spot>()).current;
  const grip = useRef<Grip | undefined>(undefined);

  const aimOf = (event: MouseEvent): Aim => ({
    under: elementAt(pointAt(sharesOf(event))),
    reaches: widths.map((width, i) => Math.floor((slackOf(event) * width) / size[i])),
  });
  async function elementMeant({ under, reaches }: Aim): Promise<number[]> {
    if (layout.mode === 'image' || reaches.every((reach) => reach === 0)) return under;
    return (await engine.pointedAt(layout.slice, under.toReversed(), reaches.toReversed())).reverse();
  }
  const pointed = useAnswer(() => aim && elementMeant(aim), [layout.slice, aim]);
  const cursor = (aim && pointed.value) ?? (layout.isMarked ? axes.map((axis) => layout.place[axis]) : undefined);

  function mark(element: number[]): void {
    setAim(undefined);
    changeLook({ place: placeWith(layout, axes, element), isMarked: true });
  }

  /** Keeps `element` where it is on the screen, or the middle if that element is not in sight. */
  function zoom(factor: number, element = cursor): void {
    const shares = element && sharesAt(centreOf(element));
    const anchor = shares?.every((share) => share >= 0 && share <= 1) ? shares : MIDDLE;
    put(pointAt(anchor), anchor, scale * factor);
  }

  function moveCursor(direction: number[], isLeap: boolean): void {
    const steps = widths.map((width, i) => direction[i] * (isLeap ? Math.ceil(width / 10) : 1));
    const moved = elementAt(cursor?.map((at, i) => at + steps[i]) ?? pointAt(MIDDLE));
    mark(moved);
    const shares = sharesAt(centreOf(moved)).map((share, i) => clamp(share, 0.5 / widths[i], 1 - 0.5 / widths[i]));
    put(centreOf(moved), shares);
  }

  /** A finger that comes or goes starts a new grip, so that the plot does not jump. */
  function takeHold(event: PointerEvent, isClick: boolean): void {
    const spots = [...touches.values()];
    grip.current = spots.length > 0 ? { point: pointAt(sharesOf(event, spots)), scale, spots, isClick } : undefined;
  }

  function release(event: PointerEvent): void {
    if (touches.delete(event.pointerId)) takeHold(event, false);
  }

  const handlers = {
    onPointerDown(event: PointerEvent): void {
      if (event.button !== 0) return;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      touches.set(event.pointerId, event);
      takeHold(event, touches.size === 1);
    },
    onPointerMove(event: PointerEvent): void {
      const held = grip.current;
      if (!held || !touches.has(event.pointerId)) return setAim(aimOf(event));
      const spots = [...touches.set(event.pointerId, event).values()];
      held.isClick &&= distance(event, held.spots[0]) <= slackOf(event);
      const stretch =
        spots.length > 1 ? distance(spots[0], spots[1]) / (distance(held.spots[0], held.spots[1]) || 1) : 1;
      if (spots.length === 1 && scale === 1) setAim(aimOf(event));
      else if (!held.isClick) put(held.point, sharesOf(event, spots), held.scale * stretch);
    },
    onPointerUp(event: PointerEvent): void {
      if (grip.current?.isClick) elementMeant(aimOf(event)).then(mark, complainOf);
      release(event);
    },
    onPointerCancel: release,
    onPointerLeave: (): void => setAim(undefined),
    onDblClick: (event: MouseEvent): void =>
      void elementMeant(aimOf(event)).then((meant) => zoom(2, meant), complainOf),
    onWheel(event: WheelEvent): void {
      // Until the plot is chosen, the wheel scrolls the page. A pinch on a touchpad comes with ctrlKey.
      if (!event.ctrlKey && document.activeElement !== event.currentTarget) return;
      event.preventDefault();
      const isSettled = !aim || pointed.isCurrent;
      zoom(2 ** clamp(-event.deltaY / 200, -1, 1), (isSettled && cursor) || aimOf(event).under);
    },
    onKeyDown(event: KeyboardEvent): void {
      const [direction, factor] = [ARROWS[event.key], ZOOM_KEYS[event.key]];
      if (event.key === 'Escape') changeLook({ isMarked: false });
      if (event.ctrlKey || event.metaKey || event.altKey || (!direction && factor === undefined)) return;
      event.preventDefault();
      if (direction) moveCursor(direction, event.shiftKey);
      else zoom(factor ?? 1);
    },
  };

  return { spans, cursor, isZoomed: scale > 1, zoom, handlers };
}
