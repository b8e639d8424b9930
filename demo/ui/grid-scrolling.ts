// Moves a grid by whole cells. Only the cells in sight exist, so its scroll bars stand for rows and columns.
import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { clamp } from '../numbers';
import type { Span } from '../protocol';

export const ROW_HEIGHT = 26;
/** How far a scroll bar moves for a column. */
const COLUMN_STRIDE = 90;
// Browsers limit the size of an element, so a long table scrolls by more than a row for each row's height.
const LONGEST_SCROLL = 4e6;

/** One direction of a grid. */
export interface Extent {
  count: number;
  /** How many cells fit from `first` on, going forwards or backwards. */
  fitting(first: number, direction: 1 | -1): number;
}

function scrolling({ count, fitting }: Extent, stride: number, wanted: number) {
  const hidden = Math.max(0, count - fitting(count - 1, -1));
  const reach = Math.min(hidden * stride, LONGEST_SCROLL);
  const first = clamp(wanted, 0, hidden);
  const offset = hidden && (first / hidden) * reach;
  const span: Span = [first, Math.min(count, first + fitting(first, 1))];
  return {
    span,
    reach,
    offset,
    movedBy: (cells: number): number => clamp(first + cells, 0, hidden),
    firstAt: (scrolled: number): number =>
      Math.abs(scrolled - offset) < 1 || !reach ? first : Math.round((scrolled / reach) * hidden),
    bringing: (cell = first): number => (cell >= first && cell < span[1] ? first : cell),
  };
}

/** `marked` is a row, or the row and the column of a cell, which is brought into sight when it changes. */
export function useScrolling(scroller: RefObject<HTMLElement | null>, down: Extent, across: Extent, marked?: number[]) {
  const [[top, left], setCorner] = useState([0, 0]);
  const [rows, columns] = [scrolling(down, ROW_HEIGHT, top), scrolling(across, COLUMN_STRIDE, left)];
  const [[firstRow, endRow], [firstColumn]] = [rows.span, columns.span];
  const page = endRow - firstRow;
  const leftOver = useRef(0);

  useLayoutEffect(() => {
    const { scrollTop = 0, scrollLeft = 0 } = scroller.current ?? {};
    const isThere = rows.firstAt(scrollTop) === firstRow && columns.firstAt(scrollLeft) === firstColumn;
    if (!isThere) scroller.current?.scrollTo(columns.offset, rows.offset);
  }, [rows.offset, columns.offset]);

  // Columns widen as their cells arrive, so the mark is followed until the user scrolls away.
  const followed = useRef(marked);
  useLayoutEffect(() => void (followed.current = marked), [marked?.join()]);
  useLayoutEffect(() => {
    const cell = followed.current;
    if (cell) setCorner([rows.bringing(cell[0]), columns.bringing(cell[1])]);
  }, [marked?.join(), columns.span[1]]);

  function moveTo(row: number, column: number): void {
    if (row === firstRow && column === firstColumn) return;
    followed.current = undefined;
    setCorner([row, column]);
  }

  // The browser's own steps, for keys and for the wheel, would pass over rows of a long table.
  const handlers = {
    onKeyDown(event: KeyboardEvent): void {
      const steps: Record<string, number[] | undefined> = {
        ...{ ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] },
        ...{ PageUp: [-page, 0], PageDown: [page, 0], Home: [-down.count, 0], End: [down.count, 0] },
      };
      const step = steps[event.key];
      if (!step || event.altKey) return;
      event.preventDefault();
      moveTo(rows.movedBy(step[0]), columns.movedBy(step[1]));
    },
    onWheel(event: WheelEvent): void {
      const { deltaX, deltaY, deltaMode, ctrlKey, shiftKey } = event;
      // At either end of the table, the wheel scrolls the page.
      if (ctrlKey || shiftKey || Math.abs(deltaX) > Math.abs(deltaY) || rows.movedBy(Math.sign(deltaY)) === firstRow)
        return;
      event.preventDefault();
      const wanted = clamp(leftOver.current + deltaY * [1 / ROW_HEIGHT, 1, page][deltaMode], -page, page);
      leftOver.current = wanted % 1;
      moveTo(rows.movedBy(Math.trunc(wanted)), firstColumn);
    },
    onScroll(event: Event): void {
      const { scrollTop, scrollLeft } = event.currentTarget as Element;
      moveTo(rows.firstAt(scrollTop), columns.firstAt(scrollLeft));
    },
  };
  return { rows, columns, handlers };
}
