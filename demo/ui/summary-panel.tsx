import { useState } from 'preact/hooks';
import { sizeOf } from '../../js/inspect/blocks';
import { formatCount, formatShape } from '../../js/inspect/text';
import type { Histogram, Row, Selection } from '../protocol';
import { Alert } from './controls';
import { engine, useAnswer } from './engine';

function Facts({ title, rows }: { title: string; rows: Row[] }) {
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      <dl>
        {rows.map(([name, value]) => (
          <div>
            <dt>{name}</dt>
            <dd>{value}</dd>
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
        <label>
          <input type="checkbox" checked={isLog} onChange={() => setLog(!isLog)} /> log
        </label>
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
      {summary && summary.statistics.length > 0 && <Facts title="Statistics" rows={summary.statistics} />}
      {summary?.histogram && <Bars histogram={summary.histogram} />}
      {summary?.limits && <Facts {...summary.limits} />}
    </aside>
  );
}
