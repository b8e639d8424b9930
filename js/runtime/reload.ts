// Jest loads a new copy of the library for each test file, and a running worker would keep each old copy in memory.
// Node's diagnostics channels are the one thing here that reaches from one of its sandboxes to another.
import { builtin } from './host';

const CHANNEL = 'ndwasm:loaded';
const channels = builtin('diagnostics_channel');
channels?.channel(CHANNEL).publish(null);

let isWaiting = false;

/** Runs a chore once, when this process next loads the library. Until then, further calls do nothing. */
export function whenLoadedAgain(chore: () => unknown): void {
  if (!channels || isWaiting) return;
  isWaiting = true;
  channels.subscribe(CHANNEL, function listener() {
    // Unsubscribing during a broadcast would make it skip the next listener.
    void Promise.resolve().then(() => {
      if (!channels.unsubscribe(CHANNEL, listener)) return;
      isWaiting = false;
      chore();
    });
  });
}
