import { Block } from './block';
import { evictsAtOnce, expectBytes, noteEntry, noteRecomputed } from './budget';
import {
  admit,
  evict,
  isDroppable,
  isOverwritten,
  leave,
  moveOut,
  type Owner,
  setDroppable,
  setOverwritten,
} from './cache';
import { MemoryError } from '../errors';
import { fail } from '../failure';
import { allocate } from '../heap';
import { ELEMENT_BYTES, park, type Parked, parkElement, peekAtElement, SMALL_BYTES, unpark } from './parking';
import { type Origin, Recipe, Source } from './recipe';
import { recompute } from './recompute';
import { noteMistake, patternOf, shouldReuse } from './reuse';

/** Computing a larger result again could take more room than the heap has. */
const MOST_DROPPABLE_BYTES = 2 ** 27;
/** Once a write has replaced bytes that a dropped result needs, this many further writes are recorded as steps. */
const WRITES_PER_NEED = 256;

/** The bytes behind one or more tensors: in the heap, parked outside it, or dropped until they are used again. */
export class Storage implements Owner {
  block: Block<Owner> | null = null;
  parked: Parked | null = null;
  /** The tensors on it that are not disposed. */
  views = 0;
  /** Throws to refuse a write. */
  guard: (() => void) | null = null;
  /**
   * What tensors hold. Deep copies and proxies, such as Jest's and Vue's, leave functions alone, and a copy of a
   * storage would free its memory twice.
   */
  readonly handle = (): Storage => this;
  /** Whether a view reads it as another dtype. That can show the sign of a NaN, so no write to it may be repeated. */
  showsBits = false;
  private origin: Origin | null = null;
  /** How many loans of its bytes are open. Their writes come unannounced, so no recipe can rely on it meanwhile. */
  private loans = 0;
  private writesToRecord = 0;
  /** No tensor shows it: it is only kept, with a count of one view, as the source of some results. */
  private isOnlySource = false;

  private constructor(readonly size: number) {}

  /** Takes over a reference that C++ has given to JavaScript. */
  static adopt(address: number, size: number): Storage {
    const storage = new Storage(size);
    storage.settle(address);
    return storage;
  }

  /** A new storage with one of the elements. It starts out parked, since most are only ever read by JavaScript. */
  copyOfElement(offset: number, size: number): Storage {
    const copy = new Storage(size);
    copy.parked = parkElement(this.pin() + offset, size);
    this.unpin();
    return copy;
  }

  /** The bytes, if they are parked and no more than one element. They are valid until the next such call. */
  looseElement(): DataView | null {
    return this.parked !== null && this.size <= ELEMENT_BYTES ? peekAtElement(this.parked as number[]) : null;
  }

  /** Brings the bytes into the heap, keeps them there until `unpin`, and returns their address. */
  pin(): number {
    const block = this.block ?? this.comeBack();
    block.pins++;
    block.queue!.add(block);
    return block.address;
  }

  unpin(): void {
    this.block!.pins--;
    if (isOverwritten(this.block!)) evict(this.block!, this);
    if (this.views === 0) this.discard();
    else if (evictsAtOnce && this.block?.pins === 0) leave(this.block);
  }

  /** Drops it, if it may be a temporary, so that the export `user` can write its result there. It must be pinned. */
  giveUpTo(user: number): boolean {
    const { origin } = this;
    const block = this.block!;
    if (!(origin instanceof Recipe) || origin.uses > 0 || block.pins > 1 || !isDroppable(block)) return false;
    const pattern = patternOf(origin.exported, user, this.size);
    if (!shouldReuse(pattern) || !origin.secure()) return false;
    origin.overwrittenAs = pattern;
    setOverwritten(block);
    return true;
  }

  releaseSource(): void {
    if (this.isOnlySource && this.block !== null) this.dropView();
  }

  dropView(): void {
    if (--this.views === 0) this.discard();
  }

  /** Whether it is worth recording the call that made it. */
  get canBeDropped(): boolean {
    return (this.size > SMALL_BYTES && this.size <= MOST_DROPPABLE_BYTES) || evictsAtOnce;
  }

  /** Notes the call that made it. */
  madeBy(recipe: Recipe): void {
    if (!recipe.isWorthwhile()) return recipe.release();
    this.follow(recipe);
    setDroppable(this.block!, true);
  }

  /**
   * Makes sure that it is not dropped. It must be in the heap. This is also for bytes that have been seen, since the
   * sign of a computed NaN may change when the engine optimises a loop.
   */
  keep(): void {
    if (!(this.origin instanceof Recipe)) return;
    this.origin.release();
    this.origin = null;
    setDroppable(this.block!, false);
  }

  /** Its present contents, for the recipe of another storage. It must be pinned. */
  asInput(): Origin {
    if (this.loans > 0) return new Source(null, this.size);
    if (this.origin instanceof Recipe && !this.origin.canServeAgain) this.keep();
    const origin = (this.origin ??= new Source(this, this.size));
    origin.uses++;
    return origin;
  }

  /** Must come before every change to bytes that a tensor has shown. It must be pinned. */
  beforeWrite(savesAnyway = false): void {
    this.guard?.();
    const { origin } = this;
    if (origin instanceof Source) {
      origin.bytes = origin.isNeeded || savesAnyway ? this.parkedCopy() : null;
      if (origin.isNeeded) this.noteOldBytesNeeded();
      else origin.overwritten = this;
    }
    this.keep();
    this.origin = null;
    this.block!.recipe = -1;
  }

  noteOldBytesNeeded(): void {
    if (this.canBeDropped) this.writesToRecord = WRITES_PER_NEED;
  }

  /**
   * Whether to note a write as a step of its own. A result can then still be dropped after it, and in a loop that
   * writes its temporaries back, one saved copy serves those of many turns. It must be pinned.
   */
  get recordsWrites(): boolean {
    const { origin } = this;
    if (this.showsBits) return false;
    if (this.writesToRecord > 0) return origin !== null && origin.users > 0;
    return origin instanceof Recipe && origin.canServeAgain && isDroppable(this.block!);
  }

  /** Makes such a write, which may raise the cost of the step. What a loop writes back to stays, since it is in use. */
  rewrite(step: Recipe, write: () => void): void {
    const isWorthwhile = step.isWorthwhile();
    const isWrittenBack = this.writesToRecord > 0;
    if (isWrittenBack) this.writesToRecord--;
    if (!isWorthwhile) step.release();
    try {
      this.beforeWrite(isWorthwhile);
      write();
    } catch (error) {
      if (isWorthwhile) step.release();
      throw error;
    }
    if (!isWorthwhile) return;
    if (isWrittenBack) this.follow(step);
    else this.madeBy(step);
  }

  /** Pins it for a borrower that may write at any moment until `endLoan`, and returns the address. */
  lend(): number {
    const address = this.pin();
    try {
      this.beforeWrite();
    } catch (error) {
      this.unpin();
      throw error;
    }
    this.loans++;
    return address;
  }

  endLoan(): void {
    this.loans--;
    this.unpin();
  }

  prepareDrop(): boolean {
    const isSecured = (this.origin as Recipe).secure();
    if (!isSecured) this.keep();
    return isSecured;
  }

  private follow(recipe: Recipe): void {
    this.origin = recipe;
    recipe.noteResultIn(this.block!);
  }

  private parkedCopy(): Storage {
    const copy = new Storage(this.size);
    copy.keepAsSource();
    try {
      copy.parked = park(this.block!.address, this.size);
    } catch {
      fail(MemoryError, `out of memory: cannot keep ${this.size} bytes that earlier results depend on`);
    }
    return copy;
  }

  private keepAsSource(): void {
    this.views = 1;
    this.isOnlySource = true;
  }

  private discard(): void {
    const { block, origin } = this;
    if (block !== null && block.pins > 0) return;
    this.origin = null;
    if (origin instanceof Source && origin.isNeeded) {
      this.keepAsSource();
      if (block !== null) moveOut(block);
      return;
    }
    if (origin instanceof Source) origin.bytes = null;
    else if (origin !== null) {
      if (block === null && this.parked === null) origin.unsecure();
      origin.release();
    }
    if (block !== null) evict(block, this);
    // A parked storage was used again, so parking it was a mistake and the budget grows by its size.
    else if (this.parked !== null && this.size > SMALL_BYTES) expectBytes(this.size);
    this.parked = null;
  }

  private comeBack(): Block<Owner> {
    const block = this.parked === null ? this.recompute(this.origin as Recipe) : this.unpark();
    if (this.size > SMALL_BYTES) expectBytes(this.size);
    return block;
  }

  private recompute(recipe: Recipe): Block<Owner> {
    const address = recompute(recipe);
    if (recipe.overwrittenAs === null) noteRecomputed(this.size);
    else noteMistake(recipe.overwrittenAs, recipe.totalPasses);
    this.origin = null;
    const block = this.settle(address);
    recipe.noteResultIn(block);
    recipe.unsecure();
    recipe.release();
    return block;
  }

  private unpark(): Block<Owner> {
    const address = allocate(this.size);
    unpark(this.parked!, address, this.size);
    this.parked = null;
    return this.settle(address);
  }

  private settle(address: number): Block<Owner> {
    const block = (this.block = new Block<Owner>(address, this.size, this));
    admit(block);
    if (this.size > SMALL_BYTES) noteEntry(this.size);
    return block;
  }
}
