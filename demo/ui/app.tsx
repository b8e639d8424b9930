import { useEffect, useState } from 'preact/hooks';
import { formatBytes, formatShape, printable } from '../../js/inspect/text';
import { type SampleName, SAMPLES } from '../../js/inspect/sample-files';
import { describeStorage } from '../../js/inspect/storage';
import type { Origin, View } from '../protocol';
import { Explorer } from './explorer';
import { Members } from './members';
import { type Choice, OpenBar } from './open-bar';
import { SelectionBar } from './selection-bar';
import { Loading, Problem } from './status';
import { SummaryPanel } from './summary-panel';
import { useView } from './use-view';

let lastKey = 0;

function choiceInAddress(): Choice {
  const query = new URLSearchParams(location.search);
  const [url, sample] = [query.get('url'), query.get('sample') ?? ''];
  return url ? { url } : { sample: Object.hasOwn(SAMPLES, sample) ? (sample as SampleName) : 'waves' };
}

/** Keeps the page's address a link to what is on show. */
function recordInAddress(origin: Origin): void {
  const query = 'url' in origin ? { url: origin.url } : 'sample' in origin ? { sample: origin.sample } : {};
  const address = new URL(location.href);
  address.search = String(new URLSearchParams(Object.entries(query)));
  history.replaceState(null, '', address);
}

/** Takes a file that is dropped anywhere on the page, and tells whether one is being dragged over it. */
function useDrop(onFile: (file: File) => void): boolean {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listen = (type: 'dragover' | 'dragleave' | 'drop'): void =>
      addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        setOver(type === 'dragover');
        if (type === 'drop' && event.dataTransfer.files.length > 0) onFile(event.dataTransfer.files[0]);
      });
    (['dragover', 'dragleave', 'drop'] as const).forEach(listen);
  }, []);
  return isOver;
}

function Title({ view: { name, request, array } }: { view: View }) {
  const stored = array?.stored;
  return (
    <div class="title">
      <h2>{printable(request.member === undefined ? name : `${name} › ${request.member}`)}</h2>
      {stored && (
        <p>
          <b>{stored.dtype}</b> <b>{formatShape(stored.shape)}</b>{' '}
          <span>
            {formatBytes(stored.nbytes)}, {describeStorage(stored)}
          </span>
        </p>
      )}
    </div>
  );
}

export function App() {
  const { view, progress, failure, show, cancel, fail } = useView();

  function open(choice: Choice): void {
    if (!('url' in choice)) return show({ origin: { ...choice, key: ++lastKey } });
    const url = URL.canParse(choice.url, location.href) ? new URL(choice.url, location.href) : undefined;
    if (url && /^https?:$/.test(url.protocol)) show({ origin: { url: url.href, key: ++lastKey } });
    else fail(`'${choice.url}' is not a web address. For a file on this computer, use “Open a file”.`);
  }

  const isDragging = useDrop((file) => open({ file }));
  useEffect(() => open(choiceInAddress()), []);
  useEffect(() => {
    if (!view) return;
    document.title = `${printable(view.name)} · ndwasm viewer`;
    recordInAddress(view.request.origin);
  }, [view?.request.origin.key]);

  const selection = view?.array?.selection;
  const place = view && JSON.stringify([view.request.origin.key, view.request.member]);
  return (
    <>
      <OpenBar onOpen={open} />
      {progress && <Loading progress={progress} onCancel={cancel} />}
      {failure && <Problem failure={failure} onRetry={show} />}
      <main aria-busy={progress !== undefined}>
        {view && <Title view={view} />}
        {view?.members && <Members view={view} onShow={show} />}
        {view?.array && selection && (
          <div class="panels" key={place}>
            <section class="card stage">
              <SelectionBar view={view} array={view.array} onShow={show} onError={fail} />
              <Explorer key={`${selection.dtype} ${formatShape(selection.shape)}`} selection={selection} />
            </section>
            <SummaryPanel key={selection.id} selection={selection} />
          </div>
        )}
      </main>
      <footer>Drop a .npy or .npz file anywhere on this page. Files never leave your browser.</footer>
      {isDragging && <div class="drop">Drop to open</div>}
    </>
  );
}
