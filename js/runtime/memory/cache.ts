// The wasm heap as a cache. No finalizer runs inside a synchronous loop, and the collector cannot see the heap, so the
// blocks that were used longest ago leave it.
import { type Block, BlockQueue } from './block';
import { budget, droppableBudget, noteDrop, noteExit } from './budget';
import { whenIdle } from '../host';
import { heapLimit, wasm } from '../module';
import { park, type Parked, SMALL_BYTES } from './parking';

/** The owner of a block, as far as the cache knows it. */
export interface Owner {
  block: Block<Owner> | null;
  parked: Parked | null;
  /**
   * Prepares for its bytes to be dropped. If they cannot be, it makes its block no longer droppable and gives false.
   */
  prepareDrop(): boolean;
}

/** The most blocks in the small or droppable queue: so few that abandoned ones die in the young generation. */
const MOST_SHORT_LIVED = 256;
/** This many droppable results always stay, since they may be the two operands of the next call. */
const FEWEST_DROPPABLE = 2;
/** The header of a storage, its padding and the allocator's own words. */
const MOST_BLOCK_OVERHEAD = 96;
/** The least share of the large blocks to evict at once, so that a full heap does not fail every allocation once. */
const LEAST_RECLAIMED_SHARE = 1 / 8;

const small = new BlockQueue<Owner>();
const large = new BlockQueue<Owner>();
/** Results that can be recomputed. The queue is short, so that new results reuse memory that is in the CPU cache. */
const droppable = new BlockQueue<Owner>();
/** Operands that the running call overwrites with its result. Each leaves as soon as it is unpinned. */
const overwritten = new BlockQueue<Owner>();

/** A block that is still pinned was lent to a promise that never settled, and may yet be written to. */
const finalizers = new FinalizationRegistry<Block<Owner>>((block) => block.pins === 0 && evict(block, null));
let handOverIsDue = false;

/** Takes in a block, as the one that was used last. */
export function admit(block: Block<Owner>): void {
  if (block.size <= SMALL_BYTES) return small.add(block);
  large.add(block);
  if (!handOverIsDue) whenIdle(handOver);
  handOverIsDue = true;
}

export const isDroppable = (block: Block<Owner>): boolean => block.queue === droppable;

export function setDroppable(block: Block<Owner>, mayDrop: boolean): void {
  if (mayDrop) droppable.add(block);
  else admit(block);
}

export const isOverwritten = (block: Block<Owner>): boolean => block.queue === overwritten;

export function setOverwritten(block: Block<Owner>): void {
  overwritten.add(block);
  block.recipe = -1;
}

/** Frees a block, and parts it from its owner if that is still alive. */
export function evict(block: Block<Owner>, owner: Owner | null): void {
  if (block.weakOwner !== null) finalizers.unregister(block);
  if (owner !== null) owner.block = null;
  block.queue!.remove(block);
  block.owner = block.weakOwner = null;
  block.recipe = -1;
  wasm.release(block.address);
}

const ownerOf = (block: Block<Owner>): Owner | null => block.owner ?? block.weakOwner!.deref() ?? null;

/**
 * Holds the owners of blocks that outlived their job weakly, so they can be collected. Doing so at once is too slow.
 */
function handOver(): void {
  handOverIsDue = false;
  for (const queue of [large, droppable]) {
    for (let block = queue.oldest; block !== null; block = block.newer) {
      if (block.owner === null) continue;
      finalizers.register(block.owner, block, block);
      block.weakOwner = new WeakRef(block.owner);
      block.owner = null;
    }
  }
}

/** Parks a block. False if there is no memory for the copy outside the heap. */
export function moveOut(block: Block<Owner>): boolean {
  const owner = ownerOf(block);
  if (block.size > SMALL_BYTES) noteExit(block.size);
  try {
    if (owner !== null) owner.parked = park(block.address, block.size);
  } catch {
    return false;
  }
  evict(block, owner);
  return true;
}

function drop(block: Block<Owner>): boolean {
  const owner = ownerOf(block);
  if (owner === null || owner.prepareDrop()) {
    noteDrop(block.size);
    evict(block, owner);
  }
  return true;
}

export const leave = (block: Block<Owner>): boolean => (isDroppable(block) ? drop : moveOut)(block);

const dropUnlessFew = (block: Block<Owner>): boolean => droppable.count > FEWEST_DROPPABLE && drop(block);

/** Evicts blocks until the rest are within the budget. */
export function trim(): void {
  if (small.count > MOST_SHORT_LIVED) small.shrink(MOST_SHORT_LIVED, Infinity, moveOut);
  if (droppable.count > FEWEST_DROPPABLE) droppable.shrink(MOST_SHORT_LIVED, droppableBudget(), dropUnlessFew);
  const room = budget(droppable.bytes);
  if (large.bytes > room) large.shrink(Infinity, room, moveOut);
}

/** The most that `reclaim` could free. */
function reclaimableBytes(): number {
  let bytes = 0;
  for (const queue of [small, droppable, large]) {
    for (let block = queue.oldest; block !== null; block = block.newer) {
      if (block.pins === 0) bytes += block.size + MOST_BLOCK_OVERHEAD;
    }
  }
  return bytes;
}

/** Called after an allocation has failed, until it succeeds or nothing more leaves. Cheap evictions come first. */
function reclaim(wantedBytes: number): boolean {
  const count = (): number => small.count + droppable.count + large.count;
  const before = count();
  droppable.shrink(0, 0, drop);
  if (count() < before) return true;
  small.shrink(0, 0, moveOut);
  large.shrink(Infinity, large.bytes - Math.max(wantedBytes, large.bytes * LEAST_RECLAIMED_SHARE), moveOut);
  return count() < before;
}

wasm.heapListener = { reclaimableBytes, reclaim };
wasm.connectHost(heapLimit);
