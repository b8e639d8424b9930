// Weak references that the collector can clear inside a synchronous loop. A WeakRef holds its target until the end of
// the job that made or read it, which in such a loop is never. Node can be made to let go. A browser cannot, so there
// they come from a stock that an earlier job has made.
import { builtin, nodeProcess, pause, whenIdle } from './host';

/** What is held weakly in place of an owner. It may be kept for a whole job, so it is emptied when it has served. */
export interface Ticket<Owner> {
  owner: Owner | null;
}

type Issued<Owner> = [Ticket<Owner>, WeakRef<Ticket<Owner>>];

/** Every collection has to visit the stock, so it doubles only for programs that run out. */
const FIRST_STOCK = 2 ** 13;
const LARGEST_STOCK = 2 ** 16;

const stock: Issued<never>[] = [];
let wantedStock = FIRST_STOCK;
let restockIsDue = false;

function newTicket(): Issued<never> {
  const ticket = { owner: null };
  return [ticket, new WeakRef(ticket)];
}

function restock(): void {
  restockIsDue = false;
  while (stock.length < wantedStock) stock.push(newTicket());
}

function restockSoon(): void {
  if (restockIsDue || nodeProcess) return;
  restockIsDue = true;
  whenIdle(restock);
}

restockSoon();

export async function ticketsReady(): Promise<void> {
  if (restockIsDue) await pause();
}

/** Whether the next ticket could be collected before this job ends. */
export const canCollectTickets = (): boolean => nodeProcess !== undefined || stock.length > 0;

export function issueTicket<Owner>(): Issued<Owner> {
  restockSoon();
  if (stock.length === 1) wantedStock = Math.min(2 * wantedStock, LARGEST_STOCK);
  return stock.pop() ?? newTicket();
}

let release: (() => void) | undefined;

/** V8 lets go of them when any queue of microtasks has run, and Node can give a context a queue of its own. */
export function releaseTickets(): void {
  if (!nodeProcess) return;
  if (release === undefined) {
    const { createContext, Script } = builtin('vm')!;
    const [context, script] = [createContext({}, { microtaskMode: 'afterEvaluate' }), new Script('')];
    release = () => script.runInContext(context) as undefined;
  }
  release();
}
