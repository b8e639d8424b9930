// A cheap result need not be copied out of the heap: it can be dropped, and computed again if it is ever used.
// Most never are, which is what makes code that does not dispose fast.
import type { Block } from './block';
import { evictsAtOnce } from './budget';
import { SMALL_BYTES } from './parking';

/** The most work that recomputing may take, in passes over the result. Parking it would cost nearly as much. */
const MOST_PASSES = 32;
/** Passes over a result that fits in the CPU cache are several times cheaper, so its steps may add up to more. */
const MOST_CACHED_PASSES = 128;
const MOST_CACHED_BYTES = 2 ** 21;
/** A step takes about 500 bytes of the JavaScript heap, so a recipe may have one step per this many bytes of result. */
const BYTES_PER_STEP = 256;
/** A source counts as at least this many bytes, for its JavaScript objects. */
const LEAST_SOURCE_BYTES = 256;
/** A dropped result keeps its sources alive, so together they may be at most this many times its size. */
const MOST_KEPT = 3.5;
/** A second limit, with each source's size divided among its uses. The first holds too, as those uses may be gone. */
const MOST_KEPT_SHARED = 1.5;
/** A storage with this many uses is taken to be long-lived. No source counts as shared more widely. */
const MANY_USES = 8;

/** A storage, as far as recipes know it. */
export interface Pinnable {
  pin(): number;
  unpin(): void;
  /** Called when no result depends on a source any more. */
  releaseSource(): void;
}

/** The contents of a storage between two writes, as far as recipes know them. */
export type Origin = Source | Recipe;

/** Contents that cannot be computed again. */
export class Source {
  /** How many recipes have ever read it, and how many of those still serve a tensor. */
  uses = 0;
  users = 0;
  /** The `totals.number` of the last count that included it, so that it is counted only once. */
  countedIn = -1;
  /** How many of the recipes that read it serve a result that has been dropped. */
  private securers = 0;
  /** The storage that held it until a write, to be told if a result needs it after that. */
  overwritten: { noteOldBytesNeeded(): void } | null = null;

  constructor(
    /** Null once the contents are gone. */
    public bytes: Pinnable | null,
    readonly size: number,
  ) {}

  /** Whether to save it before a write or `dispose`. Small ones always are: they are often lists, gone after the call. */
  get isNeeded(): boolean {
    return this.users > 0 && (this.securers > 0 || this.size <= SMALL_BYTES);
  }

  secure(): boolean {
    this.securers++;
    return true;
  }

  unsecure(): void {
    this.securers--;
  }

  release(): void {
    if (--this.users === 0) this.bytes?.releaseSource();
  }
}

const isLost = (origin: Origin): boolean => origin instanceof Source && origin.bytes === null;

let recipesMade = 0;
/** The count that `isWorthwhile` makes. Work and what is kept are in bytes. */
const totals = { number: 0, work: 0, steps: 0, kept: 0, keptShared: 0 };

/** A call that C++ can repeat. */
export class Recipe {
  uses = 0;
  /** The storage that it made, and the recipes that build on it. */
  users = 1;
  countedIn = -1;
  /** For a write, the inputs that it changes. They are all one storage, whose new contents are the result. */
  rewritten: number[] | null = null;
  /** What the call costs, in additions for each element of the result. */
  passes = 1;
  /** The same for the call and all the steps that it draws on. */
  totalPasses = 1;
  /** The pattern of the call that wrote over the result, if one did. See reuse.ts. */
  overwrittenAs: number | null = null;
  /** Which of the call's new storages is the result. */
  part = 0;
  /** Greater than that of any input. */
  readonly number = recipesMade++;
  private block: Block<object> | null = null;
  /** The dropped result and the secured recipes that depend on it. */
  private securers = 0;

  constructor(
    readonly exported: number,
    /** The arguments, as they stood in the frame. */
    readonly words: number[],
    /** Where the address of each input stands among the words. */
    readonly slots: number[],
    readonly inputs: Origin[],
    readonly size: number,
  ) {
    for (const input of inputs) input.users++;
  }

  release(): void {
    if (--this.users === 0) for (const input of this.inputs) input.release();
  }

  /** Whether dropping the result would be a gain, in time and in memory. */
  isWorthwhile(): boolean {
    totals.number++;
    totals.work = totals.steps = totals.kept = totals.keptShared = 0;
    const isWithinLimits = this.countFor(evictsAtOnce ? Infinity : this.size);
    this.totalPasses = totals.work / this.size;
    return isWithinLimits;
  }

  noteResultIn(block: Block<object>): void {
    this.block = block;
    block.recipe = this.number;
  }

  /** The block that still holds the result, which spares this step. */
  get result(): Block<object> | null {
    return this.block?.recipe === this.number ? this.block : null;
  }

  /** Whether one more recipe may build on it. Otherwise its result is better kept, as a source. */
  get canServeAgain(): boolean {
    return this.uses < MANY_USES && !this.hasLostInput;
  }

  private get hasLostInput(): boolean {
    return this.inputs.some(isLost);
  }

  /** Makes sure that the sources stay until `unsecure`. False if one is gone already. */
  secure(): boolean {
    if (this.securers === 0 && !this.secureInputs()) return false;
    this.securers++;
    return true;
  }

  unsecure(): void {
    if (--this.securers === 0) for (const input of this.inputs) input.unsecure();
  }

  private secureInputs(): boolean {
    const { inputs } = this;
    for (const input of inputs) {
      if (input instanceof Recipe) continue;
      input.overwritten?.noteOldBytesNeeded();
      input.overwritten = null;
    }
    if (this.hasLostInput) return false;
    const failed = inputs.findIndex((input) => !input.secure());
    for (let i = 0; i < failed; i++) inputs[i].unsecure();
    return failed < 0;
  }

  /** Adds this step and all that it draws on to the totals for a result, each once. False if they grow too large. */
  private countFor(size: number): boolean {
    totals.work += this.passes * Math.max(this.size, size);
    const mostWork = (size <= MOST_CACHED_BYTES ? MOST_CACHED_PASSES : MOST_PASSES) * size;
    if (this.passes * this.size > MOST_PASSES * Math.max(this.size, size) || totals.work > mostWork) return false;
    if (totals.steps++ * BYTES_PER_STEP > size) return false;
    for (const input of this.inputs) {
      if (input.countedIn === totals.number) continue;
      input.countedIn = totals.number;
      if (input instanceof Recipe) {
        if (!input.countFor(size)) return false;
      } else {
        const bytes = Math.max(input.size, LEAST_SOURCE_BYTES);
        totals.kept += bytes;
        totals.keptShared += bytes / Math.min(input.uses, MANY_USES);
        if (input.bytes === null || totals.kept > MOST_KEPT * size || totals.keptShared > MOST_KEPT_SHARED * size)
          return false;
      }
    }
    return true;
  }
}
