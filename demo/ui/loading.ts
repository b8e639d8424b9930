// Has the worker serve a request, and puts the outcome into the state and the history.
import { proxy } from 'comlink';
import { explain } from '../../js/inspect/text';
import type { Look } from '../layout';
import type { Assistant, Outcome, Request, View } from '../protocol';
import { breakdown, calculatorOnDemand, engine } from './engine';
import { type Entry, record } from './history';
import { state, type State, update } from './store';

/** The look for a view that has loaded, given the look that the page has by then. */
export type NextLook = (look: Look, view: View) => Look;

async function serve(request: Request, report: (news: Partial<State['pending']>) => void): Promise<Outcome> {
  const calculator = calculatorOnDemand();
  const assistant: Assistant = {
    onProgress: (progress) => report({ progress }),
    startCalculator: () => (report({ isComputing: true }), calculator.start()),
  };
  try {
    return await Promise.race([engine.show(request, proxy(assistant)), breakdown]);
  } catch (error) {
    return { problem: { message: explain(error) } };
  } finally {
    calculator.stop();
  }
}

/** Gives whether the request has come on show, or nothing if another has overtaken it. */
export async function load(
  wanted: Request,
  nextLook: NextLook,
  entry: Entry = 'pushState',
): Promise<boolean | undefined> {
  const request = { ...wanted };
  const isLatest = (): boolean => state.pending?.request === request;
  update({ pending: { request }, problem: undefined });
  const { view, problem } = await serve(request, (news) => {
    if (isLatest()) update({ pending: { ...state.pending, ...news, request } });
  });
  if (view) {
    const isSameArray =
      state.view?.request.origin.key === request.origin.key && state.view.request.member === request.member;
    const keepsDraft = isSameArray && state.draft?.trim() !== (request.index ?? '');
    update({ view, look: nextLook(state.look, view), draft: keepsDraft ? state.draft : undefined });
    record(view, state.look, entry);
  }
  if (view && !view.array && isLatest()) {
    // An archive's first member is loaded by a second request, so that the names show at once, and stay if it fails.
    const member = await engine.firstReadable(request).catch(() => undefined);
    if (member !== undefined && isLatest()) await load({ ...request, member }, nextLook, 'replaceState');
  }
  if (!isLatest()) return view && true;
  update({ pending: undefined, problem });
  return view !== undefined;
}

export function cancel(): void {
  void engine.cancel();
  // The search for an archive's first member is no request of the worker's, so it ends here.
  if (!state.view?.array) update({ pending: undefined });
}
