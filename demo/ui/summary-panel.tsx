import { useState } from 'preact/hooks';
import { sizeOf } from '../../js/inspect/blocks';
import { formatCount, formatNumber, formatShape } from '../../js/inspect/text';
import type { Extreme, Histogram, Row, Selection } from '../protocol';
import { complainOf, markPlace } from './actions';
import { Alert, Toggle } from './controls';
import { engine, useAnswer } from './engine';

const extremeNamed = (name: string): Extreme | undefined =>
  (['min', 'max'] as const).find((end) => name.startsWith(end));

/** With `onExtreme`, the minimum and the maximum are buttons. */
function Facts({ title, rows, onExtreme }: { title: string; rows: Row[]; onExtreme?: (extreme: Extreme) => void }) {
  const valueOf = ([name, value]: Row) => {
    const extreme = extremeNamed(name);
    if (!extreme || !onExtreme) return value;
    return (
      <button class="link" name={extreme} title="Go to this value" onClick={() => onExtreme(extreme)}>
        {value}
      </button>
    );
  };
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      <dl>
        {rows.map((row) => (
          <div>
            <dt>{row[0]}</dt>
            <dd>{valueOf(row)}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function Bars({ histogram: { counts, bins } }: { histogram: Histogram }) {
  const [isLog, setLog] = useState(false);
  const heights = isLog ? counts.map(Math.log1p) : counts;
  const tallest = Math.max(...heights);
  const [low, high] = [bins[0][0], bins[bins.length - 1][1]];
  return (
    <section aria-label="Histogram">
      <h3>
        Histogram
        <Toggle label="log" isOn={isLog} onChange={setLog} />
      </h3>
      <div class="histogram" role="img" aria-label={`${counts.length} bins from ${low} to ${high}`}>
        {counts.map((count, i) => (
          <div title={`${[...new Set(bins[i])].join(' to ')}: ${formatCount(count)}`}>
            {count > 0 && <div style={{ height: `${(100 * heights[i]) / tallest}%` }} />}
          </div>
        ))}
      </div>
      <div class="ends">
        <span>{low}</span>
        <span>{high}</span>
      </div>
    </section>
  );
}

export function SummaryPanel({ selection: { id, dtype, shape } }: { selection: Selection }) {
  const { value: summary, error } = useAnswer(() => engine.summary(id), [id]);
  async function leadTo(extreme: Extreme, missing?: number): Promise<void> {
    markPlace(await engine.placeOfExtreme(id, extreme, missing));
    document.querySelector('.stage figure')?.scrollIntoView({ block: 'nearest' });
  }
  const { withoutFill } = summary ?? {};
  const rows: Row[] = [
    ['dtype', dtype],
    ['shape', formatShape(shape)],
    ['elements', formatCount(sizeOf(shape))],
    ['hash', summary?.hash ?? '…'],
    ['threads', String(summary?.threads ?? '…')],
  ];
  return (
    <aside class="card" aria-busy={!summary && !error}>
      <Facts title="Selection" rows={rows} />
      <Alert error={error} />
      {summary && summary.statistics.length > 0 && (
        <Facts
          title="Statistics"
          rows={summary.statistics}
          onExtreme={(extreme) => void leadTo(extreme).catch(complainOf)}
        />
      )}
      {withoutFill && (
        <Facts
          title={`Without ${formatNumber(withoutFill.missing)}`}
          rows={withoutFill.rows}
          onExtreme={(extreme) => void leadTo(extreme, withoutFill.missing).catch(complainOf)}
        />
      )}
      {summary?.histogram && <Bars histogram={summary.histogram} />}
      {summary?.limits && <Facts {...summary.limits} />}
    </aside>
  );
}
