// The wasm heap as a cache. No finalizer runs inside a synchronous loop, and the collector cannot see the heap, so the
// storages that were used longest ago move out to where it can.
import { Block, BlockQueue, type Ticket } from './block';
import { budget, expectBytes, noteEntry, noteExit, waitingBudget } from './budget';
import { MemoryError } from './errors';
import { fail } from './failure';
import { whenIdle } from './host';
import { releaseKeptObjects } from './kept-objects';
import { wasm } from './module';
import { park, type Parked, parkingSpace, SMALL_BYTES, unpark } from './parking';

/** Few enough that abandoned small storages die in the collector's young generation. */
const MOST_SMALL_BLOCKS = 1024;
/** Smaller storages are copied out faster than they could be watched. */
const LEAST_WAITING_BYTES = 2 ** 17;

const small = new BlockQueue<Storage>();
const large = new BlockQueue<Storage>();
/** Large blocks on their way out. Those that the collector finds abandoned meanwhile need no copy. */
const waiting = new BlockQueue<Storage>();
const queueFor = (size: number): BlockQueue<Storage> => (size > SMALL_BYTES ? large : small);

/** The bytes behind one or more tensors, either in the heap or parked outside it. */
export class Storage {
  block: Block<Storage> | null = null;
  parked: Parked | null = null;
  ticket: Ticket<Storage> | null = null;
  /** The tensors on it that are not disposed. */
  views = 0;
  /**
   * What tensors hold. Deep copies and proxies, such as Jest's and Vue's, leave functions alone, and a copy of a
   * storage would free its memory twice.
   */
  readonly handle = (): Storage => this;

  /** Takes over a reference that C++ has given to JavaScript. */
  constructor(
    address: number,
    readonly size: number,
  ) {
    this.settle(address);
  }

  /** Uninitialised bytes, or a MemoryError. */
  static allocate(size: number): Storage {
    return new Storage(allocate(size), size);
  }

  /** Brings the bytes into the heap, keeps them there until `unpin`, and returns their address. */
  pin(): number {
    const block = this.block ?? this.comeBack();
    if (block.queue === waiting) {
      this.ticket!.space = null;
      expectBytes(this.size);
    }
    block.pins++;
    queueFor(this.size).add(block);
    return block.address;
  }

  unpin(): void {
    this.block!.pins--;
    if (this.views === 0) this.discard();
  }

  dropView(): void {
    if (--this.views === 0) this.discard();
  }

  private discard(): void {
    this.parked = null;
    if (this.block === null || this.block.pins > 0) return;
    this.leaveHeap();
  }

  leaveHeap(): void {
    free(this.block!);
    if (this.ticket !== null) this.ticket.owner = this.ticket.space = null;
    this.block = this.ticket = null;
  }

  private comeBack(): Block<Storage> {
    const address = allocate(this.size);
    unpark(this.parked!, address, this.size);
    this.parked = null;
    if (this.size > SMALL_BYTES) expectBytes(this.size);
    return this.settle(address);
  }

  private settle(address: number): Block<Storage> {
    const block = (this.block = new Block<Storage>(address, this.size, this));
    queueFor(this.size).add(block);
    if (this.size > SMALL_BYTES) {
      noteEntry(this.size);
      if (!handOverIsDue) whenIdle(handOver);
      handOverIsDue = true;
    }
    return block;
  }
}

function allocate(size: number): number {
  const address = size < 2 ** 31 ? wasm.allocate(size) >>> 0 : 0;
  return address || fail(MemoryError, `out of memory: cannot allocate ${size} bytes`);
}

function free(block: Block<Storage>): void {
  if (block.queue === null) return;
  block.queue.remove(block);
  wasm.release(block.address);
}

const finalizers = new FinalizationRegistry(free);
let handOverIsDue = false;

/** Lets the collector have a block's storage. Doing so for each at birth would slow every call. */
function holdWeakly(block: Block<Storage>): void {
  const { owner } = block;
  if (owner === null) return;
  owner.ticket = { owner, space: null };
  block.ticket = new WeakRef(owner.ticket);
  block.owner = null;
  finalizers.register(owner.ticket, block);
}

/** For the storages that outlived their job. */
function handOver(): void {
  handOverIsDue = false;
  for (let block = large.oldest; block !== null; block = block.newer) holdWeakly(block);
}

/** False if there is no memory outside the heap either. */
function moveOut(block: Block<Storage>): boolean {
  const storage = block.owner ?? block.ticket!.deref()?.owner;
  if (block.size > SMALL_BYTES) noteExit(block.size);
  if (!storage) {
    free(block);
    return true;
  }
  try {
    storage.parked = park(block.address, block.size, storage.ticket?.space);
  } catch {
    return false;
  }
  storage.leaveHeap();
  return true;
}

/** Reserving its parking space now tells the collector what a block costs, and so brings on a collection. */
function startWaiting(block: Block<Storage>): boolean {
  if (block.size < LEAST_WAITING_BYTES || 2 * block.size > waitingBudget()) return moveOut(block);
  holdWeakly(block);
  const ticket = block.ticket!.deref();
  releaseKeptObjects();
  if (ticket === undefined) return moveOut(block);
  try {
    ticket.space = parkingSpace(block.size);
  } catch {
    return false;
  }
  waiting.add(block);
  return true;
}

/** Moves storages out until the rest are within the budget. */
export function trim(): void {
  if (small.count > MOST_SMALL_BLOCKS) small.shrink(MOST_SMALL_BLOCKS, Infinity, moveOut);
  if (large.bytes > budget()) large.shrink(Infinity, budget(), startWaiting);
  if (waiting.bytes > waitingBudget()) waiting.shrink(Infinity, waitingBudget(), moveOut);
}

// When an allocation fails, all that is not in use moves out, which also undoes any fragmentation.
wasm.setReclaimer(() => {
  const count = (): number => small.count + large.count + waiting.count;
  const before = count();
  for (const queue of [small, large, waiting]) queue.shrink(0, 0, moveOut);
  return count() < before;
});
