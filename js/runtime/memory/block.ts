// Allocations in the wasm heap, queued by their last use.

export class Block<Owner extends object> {
  queue: BlockQueue<Owner> | null = null;
  older: Block<Owner> | null = null;
  newer: Block<Owner> | null = null;
  /** While above zero, the address is in use and the block stays where it is. */
  pins = 0;
  /** The number of the recipe whose result it holds, or -1. */
  recipe = -1;
  /** Replaces `owner` once the block has outlived its job, so that the collector can find the owner abandoned. */
  weakOwner: WeakRef<Owner> | null = null;

  constructor(
    readonly address: number,
    readonly size: number,
    public owner: Owner | null,
  ) {}
}

export class BlockQueue<Owner extends object> {
  oldest: Block<Owner> | null = null;
  newest: Block<Owner> | null = null;
  count = 0;
  bytes = 0;

  /** Makes a block the newest here, whichever queue it was in. */
  add(block: Block<Owner>): void {
    if (block === this.newest) return;
    block.queue?.remove(block);
    block.queue = this;
    block.older = this.newest;
    if (this.newest === null) this.oldest = block;
    else this.newest.newer = block;
    this.newest = block;
    this.count++;
    this.bytes += block.size;
  }

  remove(block: Block<Owner>): void {
    const { older, newer } = block;
    if (older === null) this.oldest = newer;
    else older.newer = newer;
    if (newer === null) this.newest = older;
    else newer.older = older;
    block.queue = block.older = block.newer = null;
    this.count--;
    this.bytes -= block.size;
  }

  /** Visits the blocks that are not pinned, oldest first, while the queue is over its limits and `evict` succeeds. */
  shrink(mostBlocks: number, mostBytes: number, evict: (block: Block<Owner>) => boolean): void {
    let block = this.oldest;
    while (block !== null && (this.count > mostBlocks || this.bytes > mostBytes)) {
      const { newer } = block;
      if (block.pins === 0 && !evict(block)) return;
      block = newer;
    }
  }
}
