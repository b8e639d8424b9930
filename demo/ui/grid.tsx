// A scrolling table of values, of any size: only the cells in sight exist.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { isNumeric } from '../../js/inspect/dtypes';
import { plural, printable } from '../../js/inspect/text';
import { countFrom, tableOf } from '../layout';
import type { Selection, Slice, Span } from '../protocol';
import { Alert, useWidth } from './controls';
import { engine, useAnswer } from './engine';
import { clamp } from './navigation';

const ROW_HEIGHT = 26;
const CHARACTER_WIDTH = 7.6;
const CELL_PADDING = 18;
const WIDEST_CELL = 48;
// Browsers limit the size of an element, so a long table scrolls by more than a row for each row's height.
const LONGEST_SCROLL = 4e6;

const widthFor = (characters: number): number => Math.ceil(characters * CHARACTER_WIDTH) + CELL_PADDING;

/** One direction of the table: `count` cells of `size` pixels, `inSight` at a time, from the cell `wanted`. */
function scrolling(count: number, inSight: number, size: number, wanted: number) {
  const hidden = Math.max(0, count - inSight);
  const reach = Math.min(hidden * size, LONGEST_SCROLL);
  const first = clamp(wanted, 0, hidden);
  const offset = hidden && (first / hidden) * reach;
  const span: Span = [first, Math.min(count, first + inSight)];
  const firstAt = (scrolled: number): number =>
    Math.abs(scrolled - offset) < 1 || !reach ? first : Math.round((scrolled / reach) * hidden);
  return { span, reach, offsetOf: (cell: number) => hidden && (clamp(cell, 0, hidden) / hidden) * reach, firstAt };
}

export function Grid({ slice, selection, isAlone }: { slice: Slice; selection: Selection; isAlone: boolean }) {
  const table = tableOf(selection, slice.axes);
  const [scroller, room] = useWidth();
  const [[top, left], setCorner] = useState([0, 0]);
  const longest = useRef(String(table.columns).length + 2);

  const rowLabel = (row: number): number => (table.isWrapped ? row * table.columns : row);
  const columnLabel = (column: number): string => {
    if (selection.fields) return printable(selection.fields[column]);
    return table.isWrapped ? `+${column}` : slice.axes.length > 1 ? String(column) : 'value';
  };
  const labelWidth = widthFor(String(rowLabel(table.rows - 1)).length);
  const cellWidth = widthFor(Math.min(longest.current, WIDEST_CELL));
  const rowsInSight = Math.min(table.rows, isAlone ? 20 : 8);
  const rows = scrolling(table.rows, rowsInSight, ROW_HEIGHT, top);
  const columns = scrolling(table.columns, Math.max(1, Math.floor((room - labelWidth) / cellWidth)), cellWidth, left);

  const { value: block, error } = useAnswer(async () => {
    const [down, across] = [rows.span, columns.span];
    const cells = await engine.cells(slice, down, across);
    const texts = [...cells.flat().map(({ text }) => text), ...countFrom(across).map(columnLabel)];
    longest.current = Math.max(longest.current, ...texts.map(({ length }) => length));
    return { cells, firstRow: down[0], columns: countFrom(across) };
  }, [slice, rows.span, columns.span]);

  function moveTo(row: number, column: number): void {
    setCorner([row, column]);
    scroller.current?.scrollTo(columns.offsetOf(column), rows.offsetOf(row));
  }
  useLayoutEffect(() => moveTo(rows.span[0], columns.span[0]), [columns.reach]);

  // The browser's own steps would pass over rows of a long table.
  function onKeyDown(event: KeyboardEvent): void {
    const steps: Record<string, number[] | undefined> = {
      ...{ ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] },
      ...{ PageUp: [-rowsInSight, 0], PageDown: [rowsInSight, 0], Home: [-table.rows, 0], End: [table.rows, 0] },
    };
    const step = steps[event.key];
    if (!step || event.altKey) return;
    event.preventDefault();
    moveTo(rows.span[0] + step[0], columns.span[0] + step[1]);
  }

  // Some systems hide scroll bars, and nothing else would tell that there is more.
  const extents = [
    rows.reach > 0 && plural(table.rows, 'row'),
    columns.reach > 0 && plural(table.columns, 'column'),
  ].filter(Boolean);
  const height = (rowsInSight + 1) * ROW_HEIGHT;
  return (
    <>
      <Alert error={error} />
      <div
        ref={scroller}
        class={`grid ${isNumeric(selection.dtype) || selection.fields ? 'numbers' : ''}`}
        style={{ height: `${height + (columns.reach > 0 ? 16 : 0)}px`, '--row': `${ROW_HEIGHT}px` }}
        role="region"
        aria-label="Values"
        tabIndex={0}
        onKeyDown={onKeyDown}
        onScroll={({ currentTarget }) =>
          setCorner([rows.firstAt(currentTarget.scrollTop), columns.firstAt(currentTarget.scrollLeft)])
        }
      >
        <div style={{ height: `calc(100% + ${rows.reach}px)`, width: `calc(100% + ${columns.reach}px)` }}>
          <table style={{ width: `${room}px` }}>
            <thead>
              <tr>
                <td style={{ width: `${labelWidth}px` }} />
                {block?.columns.map((column) => (
                  <th scope="col">{columnLabel(column)}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {block?.cells.map((cells, i) => (
                <tr>
                  <th scope="row">{rowLabel(block.firstRow + i)}</th>
                  {cells.map(({ text, exact }) => (
                    <td title={exact}>{text}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </div>
      {extents.length > 0 && <p class="note extent">Scroll for all {extents.join(' and ')}</p>}
    </>
  );
}
