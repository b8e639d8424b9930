// How many bytes of large storages may stay in the heap.

const DEFAULT_BUDGET = 64 * 2 ** 20;
/** Leaves room in the 4 GiB for the operands and scratch space of one call. */
const CEILING = 3 * 2 ** 30;
/** Both allowances shrink by this share of each storage that moves out. */
const DECAY = 1 / 16;
/** A storage, its successor in a loop, and some room for the smaller ones beside them. */
const ROOM_PER_LARGEST = 2.25;
/** Of the configured budget. */
const DROPPABLE_SHARE = 1 / 32;
/** The allowance for results that had to be computed again shrinks by this share of each one that is dropped. */
const DROP_DECAY = 1 / 64;

/** For tests: each storage leaves the heap as soon as no call is using it, so that a write with no notice shows. */
export let evictsAtOnce = false;
export const setEvictsAtOnce = (value: boolean): void => void (evictsAtOnce = value);

let configured = DEFAULT_BUDGET;
let forWorkingSet = 0;
let forLargest = 0;
let forRecomputed = 0;

/** For results that can be computed again. */
export function droppableBudget(): number {
  return configured * DROPPABLE_SHARE + forRecomputed;
}

/** For all others. They share the room for the largest with those results. */
export function budget(droppableBytes: number): number {
  return Math.min(Math.max(configured + forWorkingSet, forLargest - droppableBytes), CEILING);
}

export function setBudget(bytes: number): void {
  configured = bytes;
  forWorkingSet = forLargest = forRecomputed = 0;
}

/** The heap never shrinks, so moving out a huge storage would only double its cost. */
export function noteEntry(size: number): void {
  forLargest = Math.max(forLargest, ROOM_PER_LARGEST * size);
}

/** Makes room for bytes that are known to be in use, as those of a storage that came back are. */
export function expectBytes(size: number): void {
  forWorkingSet = Math.min(forWorkingSet + size, CEILING);
}

export function noteExit(size: number): void {
  forWorkingSet = Math.max(forWorkingSet - size * DECAY, 0);
  forLargest = Math.max(forLargest - size * DECAY, 0);
}

/** A result was dropped too soon. */
export function noteRecomputed(size: number): void {
  forRecomputed = Math.min(forRecomputed + size, CEILING);
}

export function noteDrop(size: number): void {
  forRecomputed = Math.max(forRecomputed - size * DROP_DECAY, 0);
}
