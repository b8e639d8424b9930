// Notes calls as recipes, so that what they made or wrote can be dropped from the heap.
import type { Export } from '../runtime/exports';
import { frame } from '../runtime/frame';
import { wasm } from '../runtime/module';
import { pinned, slots } from '../runtime/memory/pinned';
import { type Origin, Recipe } from '../runtime/memory/recipe';
import type { Storage } from '../runtime/memory/storage';
import { isInScope, storageOf, Tensor } from './tensor';

/** A call with more words of arguments than this is not worth remembering. */
const LONGEST_RECIPE = 512;

/** Results inside a scope need no recipe, since the scope frees them. */
export const isWorthRecording = (words: number): boolean => !isInScope() && words <= LONGEST_RECIPE;

/** The call whose arguments lie between two places in the frame, and whose operands lie between two in `pinned`. */
function recipeOf(target: Export, start: number, end: number, first: number, last: number, size: number): Recipe {
  const places = new Array<number>(last - first);
  const inputs = new Array<Origin>(last - first);
  for (let i = first; i < last; i++) {
    places[i - first] = slots[i] - start;
    inputs[i - first] = pinned[i].asInput();
  }
  return new Recipe(target.address, frame.slice(start, end), places, inputs, size);
}

/** What the last call cost, in additions for each element of a storage that it wrote through a tensor. */
function passesOver(storage: Storage, { type }: Tensor): number {
  return Math.max(1, (wasm.workOfLastCall() * Math.min(type.itemsize, 8)) / storage.size);
}

/** Makes a call that writes to a tensor, and notes it as the way to the new contents of its storage. */
export function invokeAsStep(target: Export, start: number, first: number, changed: Tensor): void {
  const written = storageOf(changed);
  const step = recipeOf(target, start, frame.position, first, pinned.length, written.size);
  step.rewritten = pinned.slice(first).flatMap((operand, i) => (operand === written ? i : []));
  written.rewrite(step, () => {
    frame.invoke(target.address, start);
    step.passes = passesOver(written, changed);
  });
}

const isViewOf = (storage: Storage, value: unknown): boolean => value instanceof Tensor && storageOf(value) === storage;

/** Gives a recipe to each new storage among the results. Those follow the operands in `pinned`. */
export function recordResults(
  target: Export,
  start: number,
  end: number,
  first: number,
  last: number,
  results: unknown,
): void {
  let madeBytes = 0;
  for (let i = last; i < pinned.length; i++) madeBytes += pinned[i].size;
  for (let i = last; i < pinned.length; i++) {
    const made = pinned[i];
    if (!made.canBeDropped) continue;
    const tensor = Array.isArray(results) ? results.find((result) => isViewOf(made, result)) : results;
    const recipe = recipeOf(target, start, end, first, last, made.size);
    recipe.part = i - last;
    // Recomputing one of a call's results recomputes them all, so the cost counts all their bytes.
    recipe.passes = Math.max(passesOver(made, tensor as Tensor), madeBytes / made.size);
    made.madeBy(recipe);
  }
}
