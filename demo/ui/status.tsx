import { formatBytes, printable } from '../../js/inspect/text';
import { nameOf } from '../origins';
import type { Problem } from '../protocol';
import { show } from './actions';
import { cancel } from './loading';
import { type State, update } from './store';

export function Loading({ pending }: { pending: NonNullable<State['pending']> }) {
  const { request, progress, isComputing } = pending;
  const { loaded = 0, total } = isComputing ? {} : (progress ?? {});
  const amount = loaded > 0 && `: ${formatBytes(loaded)}${total ? ` of ${formatBytes(total)}` : ''}`;
  return (
    <div class="loading card" role="status">
      <span>
        {isComputing ? 'Computing' : `Loading ${printable(nameOf(request.origin))}`}
        {amount}
      </span>
      {total ? <progress key="known" max={total} value={loaded} /> : <progress key="unknown" />}
      <button onClick={cancel}>Cancel</button>
    </div>
  );
}

/** Stays in view however the page is scrolled, and says what the values under it belong to. */
export function ProblemBanner({ problem, stillShown }: { problem: Problem; stillShown?: string }) {
  const { message, excerpt, remedies = [] } = problem;
  return (
    <div class="problem" role="alert">
      <div class="bar">
        <p>{message}</p>
        {remedies.length > 0 && (
          <div class="remedies">
            {remedies.map(({ label, request }) => (
              <button onClick={() => void show(request)}>{label}</button>
            ))}
          </div>
        )}
        {excerpt && <pre>{excerpt}</pre>}
        {stillShown && <p class="still">Still on show: {stillShown}, as before.</p>}
      </div>
      <button aria-label="Dismiss" onClick={() => update({ problem: undefined })}>
        ×
      </button>
    </div>
  );
}
