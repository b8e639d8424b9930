// The page's one state. Components read it, and change it through actions.ts.
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Progress } from 'ndwasm';
import type { Look } from '../layout';
import type { Problem, Request, View } from '../protocol';

export interface State {
  /** What is on show, which stays until something else has loaded. The address holds its request and the look. */
  view?: View;
  look: Look;
  /** The request under way. */
  pending?: { request: Request; progress?: Progress; isComputing?: boolean };
  problem?: Problem;
  /** The text in the box, while that is not what is on show. */
  draft?: string;
}

export let state: State = { look: {} };
const listeners = new Set<(state: State) => void>();

export function update(changes: Partial<State>): void {
  state = { ...state, ...changes };
  for (const listener of listeners) listener(state);
}

export function useStore(): State {
  const [, listener] = useState(state);
  useLayoutEffect(() => {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }, []);
  return state;
}
