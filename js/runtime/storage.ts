// The wasm heap as a cache. No finalizer runs inside a synchronous loop, and the collector cannot see the heap, so the
// storages that were used longest ago move out to where it can.
import { Block, BlockQueue } from './block';
import { budget, expectBytes, noteEntry, noteExit } from './budget';
import { MemoryError } from './errors';
import { fail } from './failure';
import { whenIdle } from './host';
import { wasm } from './module';
import { park, type Parked, SMALL_BYTES, unpark } from './parking';

/** Few enough that abandoned small storages die in the collector's young generation. */
const MOST_SMALL_BLOCKS = 1024;

const small = new BlockQueue<Storage>();
const large = new BlockQueue<Storage>();
const queueFor = (size: number): BlockQueue<Storage> => (size > SMALL_BYTES ? large : small);

/** The bytes behind one or more tensors, either in the heap or parked outside it. */
export class Storage {
  block: Block<Storage> | null = null;
  parked: Parked | null = null;
  /** The tensors on it that are not disposed. */
  views = 0;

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
    block.pins++;
    queueFor(this.size).touch(block);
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
    free(this.block);
    this.block = null;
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
  if (block.address === 0) return;
  queueFor(block.size).remove(block);
  wasm.release(block.address);
  block.address = 0;
}

const finalizers = new FinalizationRegistry(free);
let handOverIsDue = false;

/** Lets the collector have the storages that outlived their job. Doing so for each at birth would slow every call. */
function handOver(): void {
  handOverIsDue = false;
  for (let block = large.oldest; block !== null; block = block.newer) {
    if (block.owner === null) continue;
    block.weakOwner = new WeakRef(block.owner);
    finalizers.register(block.owner, block);
    block.owner = null;
  }
}

/** False if there is no memory outside the heap either. */
function moveOut(block: Block<Storage>): boolean {
  const storage = block.owner ?? block.weakOwner!.deref();
  if (storage !== undefined) {
    try {
      storage.parked = park(block.address, block.size);
    } catch {
      return false;
    }
    storage.block = null;
  }
  if (block.size > SMALL_BYTES) noteExit(block.size);
  free(block);
  return true;
}

function shrink(queue: BlockQueue<Storage>, mostBlocks: number, mostBytes: number): void {
  let block = queue.oldest;
  while (block !== null && (queue.count > mostBlocks || queue.bytes > mostBytes)) {
    const { newer } = block;
    if (block.pins === 0 && !moveOut(block)) return;
    block = newer;
  }
}

/** Moves storages out until the rest are within the budget. */
export function trim(): void {
  if (small.count > MOST_SMALL_BLOCKS) shrink(small, MOST_SMALL_BLOCKS, Infinity);
  if (large.bytes > budget()) shrink(large, Infinity, budget());
}

// When an allocation fails, all that is not in use moves out, which also undoes any fragmentation.
wasm.setReclaimer(() => {
  const before = small.count + large.count;
  shrink(small, 0, 0);
  shrink(large, 0, 0);
  return small.count + large.count < before;
});
