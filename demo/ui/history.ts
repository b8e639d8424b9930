// Keeps the browser's history in step with what is on show.
import type { Look } from '../layout';
import type { Origin, View } from '../protocol';
import { type Address, parseQuery, queryFor } from './address';

/** Browsers refuse a page that rewrites its address as often as a drag changes the look. */
const PAUSE_MS = 250;

/** Whether the user asked for something new, or the page is filling in the entry that it is on. */
export type Entry = 'pushState' | 'replaceState';

/** By the keys that entries of the history hold, so that Back finds a picked file again. A reload forgets them. */
const origins = new Map<number, Origin>();
let waiting: { timer: ReturnType<typeof setTimeout>; write(): void } | undefined;

function stopWaiting(): void {
  clearTimeout(waiting?.timer);
  waiting = undefined;
}

export function record(view: View, look: Look, how: Entry): void {
  if (how === 'pushState') waiting?.write();
  stopWaiting();
  const { origin } = view.request;
  origins.set(origin.key, origin);
  const query = queryFor(view, look);
  if (query !== location.search || origin.key !== history.state) history[how](origin.key, '', query);
}

/** Rewrites the current entry once the look has stopped changing. */
export function recordSoon(view: View, look: Look): void {
  stopWaiting();
  const write = (): void => record(view, look, 'replaceState');
  waiting = { write, timer: setTimeout(write, PAUSE_MS) };
}

/** Calls `visit` now and after each step through the history. It gets the origin too, if the page still has that. */
export function followHistory(visit: (address: Address, origin?: Origin) => void): void {
  const arrive = (): void => {
    stopWaiting();
    visit(parseQuery(location.search), origins.get(history.state as number));
  };
  addEventListener('popstate', arrive);
  arrive();
}
