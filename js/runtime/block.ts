// Allocations in the wasm heap, queued by their last use.

export class Block<Owner extends object> {
  older: Block<Owner> | null = null;
  newer: Block<Owner> | null = null;
  /** While above zero, the address is in use and the block stays where it is. */
  pins = 0;
  /** Takes over from `owner` once the job that made the block has ended. */
  weakOwner: WeakRef<Owner> | null = null;

  constructor(
    /** Zero once it is freed. */
    public address: number,
    readonly size: number,
    public owner: Owner | null,
  ) {}
}

export class BlockQueue<Owner extends object> {
  oldest: Block<Owner> | null = null;
  newest: Block<Owner> | null = null;
  count = 0;
  bytes = 0;

  add(block: Block<Owner>): void {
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
    block.older = block.newer = null;
    this.count--;
    this.bytes -= block.size;
  }

  touch(block: Block<Owner>): void {
    if (block === this.newest) return;
    this.remove(block);
    this.add(block);
  }
}
