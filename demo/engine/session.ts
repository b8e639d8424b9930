// Keeps the open file and the selection. A request that fails or is cancelled leaves both as they were.
import * as nd from 'ndwasm';
import { leafFields } from '../../js/inspect/dtypes';
import { parseIndex } from '../../js/inspect/index-text';
import { pathOfSample } from '../../js/inspect/sample-files';
import { type ArrayFile, openFile } from '../../js/inspect/source';
import { headerOf, partsOf } from '../../js/inspect/storage';
import type { Member, Origin, Request, Selection, Slice, View } from '../protocol';

interface Opened {
  identity: string;
  name: string;
  file: ArrayFile;
  members?: Member[];
  /** An aborted file cannot be read again, so it is reopened after a cancel. */
  controller: AbortController;
}

/** The most members of an archive whose headers are read. Each costs a read, and from a URL a request. */
const MOST_DESCRIBED = 300;

let opened: Opened | undefined;
let selected: { selection: Selection; tensor: nd.Tensor } | undefined;
let running: { controller: AbortController; onProgress(progress: nd.Progress): void } | undefined;
let lastId = 0;

function nameOf(url: string): string {
  const { pathname, host } = new URL(url);
  const name = pathname.slice(pathname.lastIndexOf('/') + 1) || host;
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

function sourceOf(origin: Origin): File | string {
  if ('sample' in origin) return new URL(pathOfSample(origin.sample), location.href).href;
  return 'file' in origin ? origin.file : origin.url;
}

async function listMembers(file: ArrayFile, signal: AbortSignal): Promise<Member[] | undefined> {
  if (!file.names) return undefined;
  const members: Member[] = [];
  for (const name of file.names) {
    signal.throwIfAborted();
    const header = members.length < MOST_DESCRIBED ? await file.array(name).then(headerOf, () => null) : undefined;
    members.push({ name, header });
  }
  return members;
}

async function open({ origin, voidAs }: Request, identity: string, controller: AbortController): Promise<Opened> {
  const source = sourceOf(origin);
  const { signal } = controller;
  const onProgress = (progress: nd.Progress): void => running?.onProgress(progress);
  const file = await openFile(source, { voidAs: voidAs as nd.DType | undefined, signal, onProgress });
  const name = typeof source === 'string' ? nameOf(source) : source.name;
  return { identity, name, file, members: await listMembers(file, signal), controller };
}

async function read({ name, file, members }: Opened, request: Request): Promise<[View, nd.Tensor?]> {
  const { member } = request;
  if (members && member === undefined) return [{ request, name, members }];
  const array = await file.array(member);
  const parts = partsOf(array);
  const index = request.index?.trim() || (parts.count > 1 ? parts.at(0).join(', ') : '');
  const values = await array.get(...(index ? parseIndex(index) : ['...']));
  const tensor = request.cast ? values.astype(request.cast as nd.DType) : values;
  const fields = tensor.dtype === 'record' ? leafFields(tensor).map(([field]) => field) : undefined;
  const selection = { id: ++lastId, dtype: tensor.dtype, shape: [...tensor.shape], source: values.dtype, fields };
  if (tensor !== values) values.dispose();
  const shown = { stored: headerOf(array), selection };
  return [{ request: { ...request, index }, name, members, array: shown }, tensor];
}

export function cancel(): void {
  running?.controller.abort();
}

export async function show(request: Request, onProgress: (progress: nd.Progress) => void): Promise<View> {
  cancel();
  const identity = `${request.origin.key} ${request.voidAs}`;
  const reused = opened?.identity === identity && !opened.controller.signal.aborted ? opened : undefined;
  const controller = reused?.controller ?? new AbortController();
  const task = (running = { controller, onProgress });
  let target = reused;
  try {
    target ??= await open(request, identity, controller);
    const [view, tensor] = await read(target, request);
    // Yields to the event loop, so that a cancel that was sent during the computation can arrive.
    await new Promise((resolve) => setTimeout(resolve));
    controller.signal.throwIfAborted();
    [opened, target] = [target, opened];
    selected?.tensor.dispose();
    selected = view.array && tensor && { selection: view.array.selection, tensor };
    return view;
  } finally {
    if (running === task) running = undefined;
    if (target !== opened) void target?.file.close();
  }
}

/** Throws for a selection that has been replaced, whose answers the page no longer wants. */
export function selectionOf(id: number): { selection: Selection; tensor: nd.Tensor } {
  if (selected?.selection.id !== id) throw new DOMException('The selection has changed', 'AbortError');
  return selected;
}

export function tensorOf({ id, axes, position }: Slice): nd.Tensor {
  const kept = selectionOf(id).tensor.get(...position.map((place, axis) => (axes.includes(axis) ? ':' : place)), '...');
  return nd.transpose(
    kept,
    axes.map((axis) => axes.filter((other) => other < axis).length),
  );
}
