import { formatShape } from '../../js/inspect/text';
import type { Layout } from '../layout';
import { positionOf } from '../positions';
import { Alert } from './controls';
import { engine, useAnswer } from './engine';

/** The marked element of a table with nothing cut off, since a cell has room for little. */
export function WholeValue({ layout: { selection, place, isMarked } }: { layout: Layout }) {
  const { value, error } = useAnswer(async () => {
    if (!isMarked) return undefined;
    return { position: positionOf(selection.tracks, place), rows: await engine.wholeValueAt(selection.id, place) };
  }, [selection.id, place, isMarked]);
  if (!value) return error ? <Alert error={error} /> : <p class="note">Click a cell to read all of it.</p>;
  return (
    <section class="whole" aria-label="Marked element">
      <h3>{formatShape(value.position)}</h3>
      <dl>
        {value.rows.map(([name, text]) => (
          <div>
            {name && <dt>{name}</dt>}
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
