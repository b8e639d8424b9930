// How many bytes of large storages may stay in the heap.

const DEFAULT_BUDGET = 64 * 2 ** 20;
/** Leaves room in the 4 GiB for the operands and scratch space of one call. */
const CEILING = 3 * 2 ** 30;
/** `forWorkingSet` and `forLargest` shrink by this share of each storage that is evicted. */
const DECAY = 1 / 16;
/** Room for the largest storage, the one that replaces it in a loop, and some smaller ones beside them. */
const ROOM_PER_LARGEST = 2.25;
/** The share of the configured budget that recomputable results get. */
const DROPPABLE_SHARE = 1 / 32;
/** The allowance for results that had to be computed again shrinks by this share of each one that is dropped. */
const DROP_DECAY = 1 / 64;

/** For tests: each storage leaves the heap as soon as no call is using it, which exposes unannounced writes. */
export let evictsAtOnce = false;
export const setEvictsAtOnce = (value: boolean): void => void (evictsAtOnce = value);

let configured = DEFAULT_BUDGET;
let forWorkingSet = 0;
let forLargest = 0;
let forRecomputed = 0;

/** The budget for results that can be recomputed. */
export function droppableBudget(): number {
  return configured * DROPPABLE_SHARE + forRecomputed;
}

/** The budget for all other storages. Recomputable results count against the room for the largest storage. */
export function budget(droppableBytes: number): number {
  return Math.min(Math.max(configured + forWorkingSet, forLargest - droppableBytes), CEILING);
}

export function setBudget(bytes: number): void {
  configured = bytes;
  forWorkingSet = forLargest = forRecomputed = 0;
}

/** Makes room for a huge storage. The heap never shrinks, so parking one would only double the memory that it takes. */
export function noteEntry(size: number): void {
  forLargest = Math.max(forLargest, ROOM_PER_LARGEST * size);
}

/** Grows the budget by bytes that are known to be in use, such as those of a parked storage that was needed again. */
export function expectBytes(size: number): void {
  forWorkingSet = Math.min(forWorkingSet + size, CEILING);
}

export function noteExit(size: number): void {
  forWorkingSet = Math.max(forWorkingSet - size * DECAY, 0);
  forLargest = Math.max(forLargest - size * DECAY, 0);
}

/** A dropped result was needed again, so the budget for such results grows by its size. */
export function noteRecomputed(size: number): void {
  forRecomputed = Math.min(forRecomputed + size, CEILING);
}

export function noteDrop(size: number): void {
  forRecomputed = Math.max(forRecomputed - size * DROP_DECAY, 0);
}
