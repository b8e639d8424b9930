// A scrolling table of values, of any size.
import { sum } from 'd3-array';
import { useRef } from 'preact/hooks';
import { isNumeric } from '../../js/inspect/dtypes';
import { plural, printable } from '../../js/inspect/text';
import { type Layout, placeWith, type Table, tableOf } from '../layout';
import { countFrom } from '../numbers';
import { digitsOn, fileAxisOf, positionOf, positionOn, trackOf } from '../positions';
import { complain, goTo, markPlace } from './actions';
import { Alert, NumberBox, useWidth } from './controls';
import { engine, useAnswer } from './engine';
import { ROW_HEIGHT, useScrolling } from './grid-scrolling';

const CHARACTER_WIDTH = 7.6;
const CELL_PADDING = 18;
/** In characters. The fields of a record share the room, so each gets less. */
const WIDEST = { cell: 48, field: 28 };
const SCROLL_BAR_HEIGHT = 16;

const widthFor = (characters: number): number => Math.ceil(characters * CHARACTER_WIDTH) + CELL_PADDING;

/** How the rows and columns of a table stand to the selection's places and the file's positions. */
function geometryOf(layout: Layout, { isWrapped, columns }: Table) {
  const { selection, axes, place } = layout;
  const { fields, tracks } = selection;
  const [down, across] = axes.map((axis) => trackOf(tracks, axis));
  const lonePosition = positionOf(tracks, place).join(', ');
  const [row = 0, column = 0] = axes.map((axis) => place[axis]);
  return {
    labelLength: down ? digitsOn(down) : lonePosition.length,
    rowLabel: (at: number): string => (down ? String(positionOn(down, isWrapped ? at * columns : at)) : lonePosition),
    /** A field has its dtype under its name. */
    columnLabels(at: number): string[] {
      if (fields) return [printable(fields[at].name), fields[at].dtype];
      if (isWrapped) return [`${down.step < 0 ? '-' : '+'}${Math.abs(at * down.step)}`];
      return [across ? String(positionOn(across, at)) : 'value'];
    },
    placeAt: (cell: number[]): number[] => placeWith(layout, axes, isWrapped ? [cell[0] * columns + cell[1]] : cell),
    /** A record takes a whole row. */
    cellOfPlace: isWrapped ? [Math.floor(row / columns), row % columns] : fields ? [row] : [row, column],
  };
}

/** Takes a whole position, or just a row, or a row and a column. */
function GoTo({ layout: { selection, axes, place } }: { layout: Layout }) {
  const here = positionOf(selection.tracks, place);
  const fileAxes = axes.slice(0, 2).map((axis) => fileAxisOf(selection.tracks, axis));
  function go(typed: number[]): void {
    if (typed.length === here.length) goTo(typed, true);
    else if (typed.length > fileAxes.length) complain(`A position here has ${plural(here.length, 'number')}.`);
    else
      goTo(
        here.map((position, fileAxis) => typed[fileAxes.indexOf(fileAxis)] ?? position),
        true,
      );
  }
  const size = sum(selection.tracks, (track) => digitsOn(track) + 2);
  return (
    <label>
      <span>Go to</span>
      <NumberBox name="Go to" value="" placeholder={here.join(', ')} size={Math.min(size, 24)} onEnter={go} />
    </label>
  );
}

export function Grid({ layout }: { layout: Layout }) {
  const { selection, slice, isMarked } = layout;
  const { fields } = selection;
  const table = tableOf(selection, layout.axes);
  const { labelLength, rowLabel, columnLabels, placeAt, cellOfPlace } = geometryOf(layout, table);
  const [scroller, room] = useWidth();

  // A column keeps the width of the longest text that it has had. Only those of a record differ in width.
  const longest = useRef<number[]>([]).current;
  const slotOf = (column: number): number => (fields ? column : 0);
  const widthOf = (column: number): number => {
    const labels = fields ? columnLabels(column) : [...columnLabels(0), ...columnLabels(table.columns - 1)];
    const characters = Math.max(longest[slotOf(column)] ?? 0, ...labels.map(({ length }) => length));
    return widthFor(Math.min(characters, fields ? WIDEST.field : WIDEST.cell));
  };
  const labelWidth = widthFor(labelLength);
  function columnsFitting(first: number, direction: number): number {
    let [count, free] = [0, room - labelWidth];
    for (let at = first; at >= 0 && at < table.columns && (free -= widthOf(at)) >= 0; at += direction) count++;
    return Math.max(1, count);
  }
  const rowsInSight = Math.min(table.rows, layout.mode === 'table' ? 20 : 8);
  const { rows, columns, handlers } = useScrolling(
    scroller,
    { count: table.rows, fitting: () => rowsInSight },
    { count: table.columns, fitting: columnsFitting },
    isMarked ? cellOfPlace : undefined,
  );

  const {
    value: block,
    error,
    isCurrent,
  } = useAnswer(async () => {
    const shown = countFrom(columns.span);
    const cells = await engine.cells(slice, rows.span, columns.span);
    for (const row of cells) {
      row.forEach(({ text }, i) => (longest[slotOf(shown[i])] = Math.max(longest[slotOf(shown[i])] ?? 0, text.length)));
    }
    return { cells, rows: countFrom(rows.span), columns: shown };
  }, [slice, rows.span, columns.span]);

  const stretch = (room - labelWidth) / sum(block?.columns ?? [], widthOf);
  const isMarkedCell = (row: number, column: number): boolean =>
    isMarked && cellOfPlace.every((at, i) => at === [row, column][i]);
  const alignment = (column: number): string => (isNumeric(fields?.[column].dtype ?? selection.dtype) ? 'numbers' : '');

  // Some systems hide scroll bars, and nothing else would tell that there is more.
  const extents = [
    rows.reach > 0 && plural(table.rows, 'row'),
    columns.reach > 0 && plural(table.columns, 'column'),
  ].filter(Boolean);
  const height = (rowsInSight + (fields ? 2 : 1)) * ROW_HEIGHT + (columns.reach > 0 ? SCROLL_BAR_HEIGHT : 0);
  return (
    <>
      <Alert error={error} />
      <div
        ref={scroller}
        class="grid"
        style={{ height: `${height}px`, '--row': `${ROW_HEIGHT}px` }}
        role="region"
        aria-label="Values"
        aria-busy={!isCurrent}
        tabIndex={0}
        {...handlers}
      >
        <div style={{ height: `calc(100% + ${rows.reach}px)`, width: `calc(100% + ${columns.reach}px)` }}>
          <table style={{ width: `${room}px` }}>
            <thead>
              {countFrom([0, fields ? 2 : 1]).map((line) => (
                <tr>
                  <td style={{ width: `${labelWidth}px` }} />
                  {block?.columns.map((column) => (
                    <th scope="col" class={alignment(column)} style={{ width: `${stretch * widthOf(column)}px` }}>
                      {columnLabels(column)[line]}
                    </th>
                  ))}
                </tr>
              ))}
            </thead>
            <tbody>
              {block?.rows.map((row, i) => (
                <tr>
                  <th scope="row">{rowLabel(row)}</th>
                  {block.cells[i].map(({ text, exact }, j) => {
                    const column = block.columns[j];
                    return (
                      <td
                        class={`${alignment(column)} ${isMarkedCell(row, column) ? 'marked' : ''}`}
                        title={exact}
                        onClick={() => markPlace(placeAt([row, column]))}
                      >
                        {text}
                      </td>
                    );
                  })}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </div>
      {layout.axes.length > 0 && (
        <div class="bar extent">
          <GoTo layout={layout} />
          {extents.length > 0 && <p class="note">Scroll for all {extents.join(' and ')}</p>}
        </div>
      )}
    </>
  );
}
