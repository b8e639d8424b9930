// The page's end of the workers.
import { createEndpoint, transfer, wrap } from 'comlink';
import { useEffect, useRef, useState } from 'preact/hooks';
import { explain } from '../../js/inspect/text';
import type { Engine } from '../engine/worker';

const startWorker = (script: string): Worker => new Worker(new URL(script, import.meta.url), { type: 'module' });

/** Rejects if a worker cannot run, in which case no call to it would ever settle. */
const breakdownOf = (worker: Worker): Promise<never> =>
  new Promise((_, reject) => {
    worker.addEventListener('error', ({ message }) => {
      reject(new Error(`ndwasm could not run in this browser${message ? `: ${message}` : ''}`));
    });
  });

const worker = startWorker('worker.js');
export const engine = wrap<Engine>(worker);
export const breakdown = breakdownOf(worker);

/** The page starts and ends the calculator, since Firefox can hang when a worker starts another. */
export function calculatorOnDemand(): { start(): Promise<MessagePort>; stop(): void } {
  let calculator: Worker | undefined;
  let isStopped = false;
  return {
    async start() {
      if (isStopped) throw new DOMException('The request has ended', 'AbortError');
      calculator = startWorker('calculator.js');
      const port = await Promise.race([wrap(calculator)[createEndpoint](), breakdownOf(calculator)]);
      return transfer(port, [port]);
    },
    stop() {
      isStopped = true;
      calculator?.terminate();
    },
  };
}

export const isAbort = (error: unknown): boolean => (error as Error | undefined)?.name === 'AbortError';

interface Answer<T> {
  value?: T;
  error?: string;
  /** False while the answer is to an earlier question. */
  isCurrent: boolean;
}

/**
 * The latest answer to `ask`, which is asked again when `inputs` change. One question is out at a time, and those
 * that are overtaken meanwhile are dropped, so that dragging a slider builds up no backlog.
 */
export function useAnswer<T>(ask: () => Promise<T> | undefined, inputs: unknown[]): Answer<T> {
  const question = JSON.stringify(inputs);
  const [answer, setAnswer] = useState<{ question?: string; value?: T; error?: string }>({});
  const queue = useRef<{ next?: { question: string; ask: typeof ask }; isBusy: boolean }>({ isBusy: false }).current;

  async function drain(): Promise<void> {
    queue.isBusy = true;
    for (let next = queue.next; next; next = queue.next) {
      queue.next = undefined;
      try {
        setAnswer({ question: next.question, value: await next.ask() });
      } catch (error) {
        if (!isAbort(error)) setAnswer({ question: next.question, error: explain(error) });
      }
    }
    queue.isBusy = false;
  }

  useEffect(() => {
    queue.next = { question, ask };
    if (!queue.isBusy) void drain();
  }, [question]);
  return { ...answer, isCurrent: answer.question === question };
}
