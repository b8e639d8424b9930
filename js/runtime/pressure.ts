// The collector cannot see the wasm heap, but it counts buffers, and the system gives those no memory until they are
// written. So buffers that are never written tell it when a collection would be worth its time.
import { nodeProcess } from './host';
import { unwrittenBytes } from './parking';
import { issueTicket } from './tickets';

/** Smaller buffers may be cleared by hand, and each costs a call to the system. */
const LEAST_REPORT = 7 * 2 ** 20;
const MOST_REPORT = 2 ** 28;
/** Node collects about once in 64 MB. Browsers let buffers grow to a multiple of all that is alive, the heap included. */
const MOST_EXAGGERATION = nodeProcess ? 1 : 16;
/** About half of what it costs to copy a byte out of the heap, which is what a collection can save. */
const MS_SAVED_PER_BYTE = 5e-7;
const MOST_CREDIT_MS = 50;

const survivors = new FinalizationRegistry<null>(() => {});
let unreported = 0;
let exaggeration = 1;
/** Runs out where collections are slow, as beside a large JavaScript heap, or where buffers are not free. */
let creditMs = MOST_CREDIT_MS;

/** Minor collections clear no weak reference, so a buffer must outlive them. Tickets are old only in a browser. */
function keepUntilMajorCollection(buffer: ArrayBufferLike): void {
  if (nodeProcess) survivors.register(buffer, null);
  else issueTicket<ArrayBufferLike>()[0].owner = buffer;
}

/** Reports bytes of the heap that may be garbage. */
export function urgeCollection(size: number): void {
  creditMs = Math.min(creditMs + size * MS_SAVED_PER_BYTE, MOST_CREDIT_MS);
  if (creditMs < 0 || (unreported += size) < LEAST_REPORT) return;
  const start = performance.now();
  try {
    keepUntilMajorCollection(unwrittenBytes(Math.min(exaggeration * unreported, MOST_REPORT)).buffer);
    creditMs -= performance.now() - start;
  } catch {
    creditMs = -MOST_CREDIT_MS;
  }
  unreported = 0;
  exaggeration = creditMs < 0 ? 1 : Math.min(2 * exaggeration, MOST_EXAGGERATION);
}
