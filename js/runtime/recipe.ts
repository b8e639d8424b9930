// A cheap result need not be copied out of the heap: it can be dropped, and computed again if it is ever used.
// Most never are, which is what makes code that does not dispose fast.
import type { Block } from './block';

/** Computing again takes at most this many calls, none counted as smaller than the result. */
const MOST_STEPS = 32;
/** A dropped result keeps its sources alive. They may be this many times its size, each shared among its uses. */
const MOST_KEPT = 1.5;
/** A storage with this many uses is taken to be long-lived. No source counts as shared more widely. */
export const MANY_USES = 8;

export interface Pinnable {
  pin(): number;
  unpin(): void;
}

/** The contents of a storage between two writes, as far as recipes know them. */
export type Origin = Source | Recipe;

/** Contents that cannot be computed again. */
export class Source {
  uses = 0;
  /** The last recipe to have counted it. */
  countedBy = -1;

  constructor(
    /** Null once the contents are gone. */
    public bytes: Pinnable | null,
    readonly size: number,
    /** Whether the contents must be saved before their storage is written to or disposed. */
    public isNeeded: boolean,
  ) {}
}

const isLost = (origin: Origin): boolean => origin instanceof Source && origin.bytes === null;

let recipesMade = 0;
/** The totals of `isWorthwhile`, in bytes. */
const totals = { work: 0, kept: 0 };

/** A call that C++ can repeat. */
export class Recipe {
  uses = 0;
  countedBy = -1;
  /** Where the result was last put. While that is `unchanged`, this step can be skipped. */
  block: Block<unknown> | null = null;
  /** Greater than that of any input. */
  readonly number = recipesMade++;
  private isSecured = false;

  constructor(
    readonly exported: number,
    /** The arguments, as they stood in the frame. */
    readonly words: number[],
    /** Where the address of each input stands among the words. */
    readonly slots: number[],
    readonly inputs: Origin[],
    readonly size: number,
  ) {}

  /** Whether dropping the result would be a gain, in time and in memory. It can be asked only once. */
  isWorthwhile(): boolean {
    totals.work = totals.kept = 0;
    return this.countFor(this);
  }

  get hasLostInput(): boolean {
    return this.inputs.some(isLost);
  }

  /** Makes sure that the sources stay from now on. False if one is gone already. */
  secure(): boolean {
    if (this.isSecured) return true;
    if (this.hasLostInput || !this.inputs.every((input) => input instanceof Source || input.secure())) return false;
    for (const input of this.inputs) if (input instanceof Source) input.isNeeded = true;
    return (this.isSecured = true);
  }

  /** Adds this step and all that it draws on to the totals for a result, each once. False if they grow too large. */
  private countFor(result: Recipe): boolean {
    totals.work += Math.max(this.size, result.size);
    if (totals.work > MOST_STEPS * result.size) return false;
    for (const input of this.inputs) {
      if (input.countedBy === result.number) continue;
      input.countedBy = result.number;
      if (input instanceof Recipe) {
        if (!input.countFor(result)) return false;
      } else {
        totals.kept += input.size / Math.min(input.uses, MANY_USES);
        if (input.bytes === null || totals.kept > MOST_KEPT * result.size) return false;
      }
    }
    return true;
  }
}
