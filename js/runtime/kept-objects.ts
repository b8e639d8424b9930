// A WeakRef holds its target until the current job ends, which in a synchronous loop is never.
import { builtin, nodeProcess } from './host';

export const canReleaseKeptObjects = nodeProcess !== undefined;

let release: (() => void) | undefined;

/** V8 lets go of them when any queue of microtasks has run, and Node can give a context a queue of its own. */
export function releaseKeptObjects(): void {
  if (release === undefined) {
    const { createContext, Script } = builtin('vm')!;
    const [context, script] = [createContext({}, { microtaskMode: 'afterEvaluate' }), new Script('')];
    release = () => script.runInContext(context) as undefined;
  }
  release();
}
