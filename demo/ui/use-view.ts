import { proxy } from 'comlink';
import { useRef, useState } from 'preact/hooks';
import type { Progress } from 'ndwasm';
import { explain } from '../../js/inspect/text';
import type { Request, View } from '../protocol';
import { breakdown, engine, isAbort } from './engine';

export interface Failure {
  message: string;
  request?: Request;
}

/** What is on show, and the request under way. The view stays until another has loaded. */
export function useView() {
  const [view, setView] = useState<View>();
  const [progress, setProgress] = useState<Progress>();
  const [failure, setFailure] = useState<Failure>();
  const latest = useRef<Request | undefined>(undefined);

  async function load(request: Request): Promise<void> {
    const isLatest = (): boolean => latest.current === request;
    latest.current = request;
    setFailure(undefined);
    setProgress({ loaded: 0, total: undefined });
    try {
      const onProgress = proxy((reached: Progress) => void (isLatest() && setProgress(reached)));
      const loaded = await Promise.race([engine.show(request, onProgress), breakdown]);
      setView(loaded);
      // An archive's first readable member is loaded by a second request, so that the list stays if that fails.
      const first = loaded.array ? undefined : loaded.members?.find(({ header }) => header);
      if (first && isLatest()) return await load({ ...request, member: first.name });
    } catch (error) {
      if (isLatest() && !isAbort(error)) setFailure({ message: explain(error), request });
    }
    if (!isLatest()) return;
    latest.current = undefined;
    setProgress(undefined);
  }

  return {
    view,
    progress,
    failure,
    show: (request: Request): void => void load(request),
    cancel: (): void => void engine.cancel(),
    fail: (error: unknown): void => setFailure({ message: explain(error) }),
  };
}
