// Follows a recipe. The steps on the way are bare references to C++ storages, which no scope or queue knows of.
import type { Block } from './block';
import { frame } from './frame';
import { wasm } from './module';
import { type Pinnable, Recipe } from './recipe';

function run({ exported, words, slots, inputs }: Recipe, computed: Map<Recipe, number>): number {
  const pinned: Pinnable[] = [];
  const start = frame.position;
  try {
    frame.claim(words.length);
    frame.words.set(words, start);
    inputs.forEach((input, i) => {
      const address = input instanceof Recipe ? (computed.get(input) ?? input.block!.address) : input.bytes!.pin();
      if (!(input instanceof Recipe)) pinned.push(input.bytes!);
      frame.words[start + slots[i]] = address;
    });
    frame.invoke(exported, start);
    // The address follows the tag.
    return frame.words[frame.position + 1];
  } finally {
    frame.position = start;
    for (const bytes of pinned) bytes.unpin();
  }
}

/** The steps to take, each after its inputs, and the blocks that still hold the results of the others. */
function planFor(result: Recipe): [steps: Recipe[], blocks: Block<unknown>[]] {
  const steps = new Set([result]);
  const blocks: Block<unknown>[] = [];
  for (const { inputs } of steps) {
    for (const input of inputs) {
      if (!(input instanceof Recipe)) continue;
      if (input.block?.unchanged) blocks.push(input.block);
      else steps.add(input);
    }
  }
  return [[...steps].sort((a, b) => a.number - b.number), blocks];
}

/** Gives the address of a new reference to the result. After a MemoryError the recipe is as good as before. */
export function recompute(result: Recipe): number {
  const [steps, blocks] = planFor(result);
  const lastUser = new Map(steps.flatMap((step) => step.inputs.map((input) => [input, step])));
  const computed = new Map<Recipe, number>();
  for (const block of blocks) block.pins++;
  try {
    for (const step of steps) {
      computed.set(step, run(step, computed));
      for (const [earlier, address] of computed) {
        if (lastUser.get(earlier) !== step) continue;
        computed.delete(earlier);
        wasm.release(address);
      }
    }
    return computed.get(result)!;
  } catch (error) {
    for (const address of computed.values()) wasm.release(address);
    throw error;
  } finally {
    for (const block of blocks) block.pins--;
  }
}
