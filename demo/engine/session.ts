// Keeps the open file and the selection. A request that fails or is cancelled leaves both as they were.
import * as nd from 'ndwasm';
import { describeField, leafFields } from '../../js/inspect/dtypes';
import { headerOf } from '../../js/inspect/storage';
import { identityOf, nameOf } from '../origins';
import { tracksOf } from '../positions';
import type { Assistant, Outcome, Request, Selection, Slice, View } from '../protocol';
import { OpenFile } from './open-file';
import { problemOf } from './problems';
import { queryOf } from './query';
import { type Job, select, type Stock } from './selecting';

interface Selected {
  selection: Selection;
  tensor: nd.Tensor;
}

let current: { file?: OpenFile; stock: Stock; selected?: Selected } = { stock: new Map() };
let running: AbortController | undefined;
let lastId = 0;

async function load(job: Job, stock: Stock): Promise<[View, Selected?]> {
  const { request, file, signal } = job;
  const { names: members, isTable, metadata = {} } = await file.reading(signal, (opened) => opened);
  const view = { request, name: nameOf(request.origin), members, isTable, metadata: Object.entries(metadata) };
  if (members && !isTable && request.member === undefined) return [view];

  const stored = headerOf(await file.reading(signal, ({ array }) => array(request.member)));
  const query = queryOf(request, stored);
  const values = await select(query, job, current.stock, stock);
  const tensor = request.cast ? values.astype(request.cast as nd.DType) : values;
  stock.set('cast', tensor);
  const { dtype, shape } = tensor;
  const isComputed = !('index' in query);
  const selection = {
    ...{ id: ++lastId, dtype, shape: [...shape], source: values.dtype, isComputed },
    tracks: isComputed ? tracksOf([], shape) : tracksOf(query.index, stored.shape),
    fields:
      dtype === 'record'
        ? leafFields(tensor).map(([name, field]) => ({ name, dtype: describeField(field, tensor) }))
        : undefined,
  };
  return [
    { ...view, array: { stored, selection, part: isComputed ? undefined : query.part } },
    { selection, tensor },
  ];
}

/** Frees what a state holds and the current one does not. */
function release({ file, stock }: typeof current): void {
  const kept = new Set(current.stock.values());
  for (const tensor of stock.values()) if (!kept.has(tensor)) tensor.dispose();
  if (file !== current.file) file?.close();
}

export function cancel(): void {
  running?.abort();
}

export async function show(request: Request, assistant: Assistant): Promise<Outcome> {
  cancel();
  const { signal } = (running = new AbortController());
  const before = current;
  const file = before.file?.identity === identityOf(request) ? before.file : new OpenFile(request);
  const stock: Stock = new Map();
  file.onProgress = (progress) => void assistant.onProgress(progress);
  try {
    const [view, selected] = await load({ request, file, signal, assistant }, stock);
    // Yields to the event loop, so that a cancel that was sent during the computation can arrive.
    await new Promise((resolve) => setTimeout(resolve));
    signal.throwIfAborted();
    current = { file, stock, selected };
    release(before);
    return { view };
  } catch (error) {
    release({ file, stock });
    return signal.aborted ? {} : { problem: problemOf(error, request) };
  }
}

const outdated = (): DOMException => new DOMException('Something else is on show by now', 'AbortError');

/** Throws for a file that has been replaced. */
export function fileOf(request: Request): OpenFile {
  if (current.file?.identity !== identityOf(request)) throw outdated();
  return current.file;
}

/** Throws for a selection that has been replaced, whose answers the page no longer wants. */
export function selectionOf(id: number): Selected {
  if (current.selected?.selection.id !== id) throw outdated();
  return current.selected;
}

export function tensorOf({ id, axes, place }: Slice): nd.Tensor {
  const kept = selectionOf(id).tensor.get(...place.map((offset, axis) => (axes.includes(axis) ? ':' : offset)), '...');
  return nd.transpose(
    kept,
    axes.map((axis) => axes.filter((other) => other < axis).length),
  );
}
