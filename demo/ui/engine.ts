// The page's end of the worker.
import { wrap } from 'comlink';
import { useEffect, useRef, useState } from 'preact/hooks';
import { explain } from '../../js/inspect/text';
import type { Engine } from '../engine/worker';

const worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });

export const engine = wrap<Engine>(worker);

/** Rejects if the worker cannot run, in which case no call to it would ever settle. */
export const breakdown = new Promise<never>((_, reject) => {
  worker.addEventListener('error', ({ message }) => {
    reject(new Error(`ndwasm could not run in this browser${message ? `: ${message}` : ''}`));
  });
});

export const isAbort = (error: unknown): boolean => (error as Error | undefined)?.name === 'AbortError';

interface Answer<T> {
  value?: T;
  error?: string;
}

/**
 * The latest answer to `ask`, which is asked again when `inputs` change. One question is out at a time, and those
 * that are overtaken meanwhile are dropped, so that dragging a slider builds up no backlog.
 */
export function useAnswer<T>(ask: () => Promise<T> | undefined, inputs: unknown[]): Answer<T> {
  const [answer, setAnswer] = useState<Answer<T>>({});
  const queue = useRef<{ next?: typeof ask; isBusy: boolean }>({ isBusy: false }).current;

  async function drain(): Promise<void> {
    queue.isBusy = true;
    for (let next = queue.next; next; next = queue.next) {
      queue.next = undefined;
      try {
        setAnswer({ value: await next() });
      } catch (error) {
        if (!isAbort(error)) setAnswer({ error: explain(error) });
      }
    }
    queue.isBusy = false;
  }

  useEffect(() => {
    queue.next = ask;
    if (!queue.isBusy) void drain();
  }, [JSON.stringify(inputs)]);
  return answer;
}
