import { globals } from './host';

/**
 * Rejects with the reason as soon as the caller's signal aborts, whether or not a store heeds that. The signal that
 * `work` gets also aborts when it ends, so that no request outlives a failure.
 */
export async function abortable<R>(
  signal: AbortSignal | null | undefined,
  work: (signal: AbortSignal) => Promise<R>,
): Promise<R> {
  if (signal?.aborted) throw signal.reason;
  const controller = new (globals().AbortController)();
  let onAbort!: () => void;
  const aborted = new Promise<never>((_, reject) => {
    onAbort = () => {
      controller.abort();
      reject(signal!.reason);
    };
  });
  signal?.addEventListener('abort', onAbort);
  try {
    return await Promise.race([aborted, work(controller.signal)]);
  } finally {
    signal?.removeEventListener('abort', onAbort);
    controller.abort();
  }
}
