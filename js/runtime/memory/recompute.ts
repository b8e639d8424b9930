// Follows a recipe. The steps on the way are bare references to C++ storages, which no scope or queue knows of.
import type { Block } from './block';
import { frame } from '../frame';
import { allocate, heapBytes } from '../heap';
import { wasm } from '../module';
import { type Pinnable, Recipe } from './recipe';

/** Gives the addresses of the new storages among the results. */
function invoke({ exported, words, slots }: Recipe, addresses: number[]): number[] {
  const start = frame.position;
  try {
    frame.claim(words.length);
    frame.words.set(words, start);
    addresses.forEach((address, i) => (frame.words[start + slots[i]] = address));
    frame.invoke(exported, start);
    return frame.readNewStorages();
  } finally {
    frame.position = start;
  }
}

function repeat(step: Recipe, addresses: number[]): number {
  const made = invoke(step, addresses);
  const [result] = made.splice(step.part, 1);
  for (const other of made) wasm.release(other);
  return result;
}

/** Repeats a write on a copy of what it changed. */
function rewrite(step: Recipe, rewritten: number[], addresses: number[]): number {
  const copy = allocate(step.size);
  try {
    heapBytes(copy, step.size).set(heapBytes(addresses[rewritten[0]], step.size));
    for (const i of rewritten) addresses[i] = copy;
    invoke(step, addresses);
    return copy;
  } catch (error) {
    wasm.release(copy);
    throw error;
  }
}

function run(step: Recipe, computed: Map<Recipe, number>): number {
  const pinned: Pinnable[] = [];
  try {
    const addresses = step.inputs.map((input) => {
      if (input instanceof Recipe) return computed.get(input) ?? input.result!.address;
      const address = input.bytes!.pin();
      pinned.push(input.bytes!);
      return address;
    });
    return step.rewritten === null ? repeat(step, addresses) : rewrite(step, step.rewritten, addresses);
  } finally {
    for (const bytes of pinned) bytes.unpin();
  }
}

/** The steps to take, each after its inputs, and the blocks that still hold the results of the others. */
function planFor(result: Recipe): [steps: Recipe[], blocks: Block<object>[]] {
  const steps = new Set([result]);
  const blocks: Block<object>[] = [];
  for (const { inputs } of steps) {
    for (const input of inputs) {
      if (!(input instanceof Recipe)) continue;
      if (input.result !== null) blocks.push(input.result);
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
