import { useEffect, useLayoutEffect } from 'preact/hooks';
import { describeStorage } from '../../js/inspect/storage';
import { formatBytes, formatShape, printable } from '../../js/inspect/text';
import { layoutOf } from '../layout';
import { identityOf } from '../origins';
import type { View } from '../protocol';
import { visit } from './actions';
import { DropZone } from './drop-zone';
import { Explorer } from './explorer';
import { followHistory } from './history';
import { Members } from './members';
import { OpenBar } from './open-bar';
import { SelectionBar } from './selection-bar';
import { Loading, ProblemBanner } from './status';
import { useStore } from './store';
import { SummaryPanel } from './summary-panel';

const titleOf = ({ name, request: { member } }: View): string =>
  printable(member === undefined ? name : `${name} › ${member}`);

function Title({ view }: { view: View }) {
  const { array, metadata = [] } = view;
  const stored = array?.stored;
  return (
    <div class="title">
      <h2>{titleOf(view)}</h2>
      {stored && (
        <p>
          <b>{stored.dtype}</b> <b>{formatShape(stored.shape)}</b>{' '}
          <span>
            {formatBytes(stored.nbytes)}, {describeStorage(stored)}
          </span>
        </p>
      )}
      {metadata.length > 0 && (
        <details>
          <summary>Metadata</summary>
          <pre>{metadata.map((row) => printable(row.join(': '))).join('\n')}</pre>
        </details>
      )}
    </div>
  );
}

export function App() {
  const { view, look, pending, problem, draft } = useStore();
  useLayoutEffect(() => followHistory((address, origin) => void visit(address, origin)), []);
  useEffect(() => void (document.title = view ? `${titleOf(view)} · ndwasm viewer` : 'ndwasm viewer'), [view]);

  const { origin, member, index } = view?.request ?? {};
  const array = view?.array;
  return (
    <>
      <OpenBar />
      {pending && <Loading pending={pending} />}
      {problem && <ProblemBanner problem={problem} stillShown={view && titleOf(view)} />}
      <main aria-busy={pending !== undefined}>
        {view && <Title view={view} />}
        {view?.members && <Members key={identityOf(view.request)} view={view} isLoading={pending !== undefined} />}
        {array && (
          <div class="panels" key={JSON.stringify([origin?.key, member])}>
            <section class="card stage">
              <SelectionBar array={array} draft={draft} />
              <Explorer key={JSON.stringify([index, array.part])} layout={layoutOf(array.selection, look)} />
            </section>
            <SummaryPanel key={array.selection.id} selection={array.selection} />
          </div>
        )}
      </main>
      <footer>
        Drop a .npy, .npz, safetensors, pickle or CSV file anywhere on this page. Files never leave your browser.
      </footer>
      <DropZone />
    </>
  );
}
