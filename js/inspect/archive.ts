// The members of an .npz archive.
import * as nd from 'ndwasm';
import { type ArrayFile, inMemory, type ReadOptions, refuseMember, type StoredArray } from './array-file';
import type { IndexPart } from './index-text';
import { flatten } from './pickled';

export const isPickled = (error: unknown): boolean =>
  error instanceof nd.FormatError && /\bpickled\b/.test(error.message);

export async function openArchive(source: string | File, options: ReadOptions): Promise<ArrayFile> {
  const archive = await nd.openNpz(source, options);
  const { names } = archive;

  // A member can only be read whole, so the last one is kept for further parts of it.
  let kept: { member: string; values: nd.Tensor } | undefined;
  async function read(member: string, index: IndexPart[]): Promise<nd.Tensor> {
    if (kept?.member !== member) {
      const values = await archive.load(member);
      kept?.values.dispose();
      kept = { member, values };
    }
    return kept.values.get(...index);
  }

  const inspected = new Map<string, nd.NpyHeader | Map<string, nd.Tensor>>();
  /** The header of an array, or the values inside a pickled member. */
  async function inspect(member: string): Promise<nd.NpyHeader | Map<string, nd.Tensor>> {
    const unpickle = async (error: unknown): Promise<Map<string, nd.Tensor>> => {
      if (!isPickled(error)) throw error;
      return flatten(await archive.load(member, { allowPickle: true }), member);
    };
    if (!inspected.has(member)) inspected.set(member, await archive.header(member).catch(unpickle));
    return inspected.get(member)!;
  }

  const known = new Set(names);
  async function array(member = ''): Promise<StoredArray> {
    const holders = known.has(member) ? [] : names.filter((name) => member.startsWith(`${name}.`));
    for (const holder of holders) {
      const inside = await inspect(holder);
      if (inside instanceof Map && inside.has(member)) return inMemory(inside.get(member)!, 'pickle');
    }
    const found = await inspect(member);
    if (!(found instanceof Map)) return { ...found, get: (...index) => read(member, index) };
    return inMemory(found.get(member) ?? refuseMember(member, [...found.keys()]), 'pickle');
  }

  async function expand(member: string): Promise<string[]> {
    // A member that cannot be read keeps its name, and fails again when it is asked for.
    const found = await inspect(member).catch(() => undefined);
    return found instanceof Map ? [...found.keys()] : [member];
  }

  async function close(): Promise<void> {
    kept?.values.dispose();
    for (const inside of inspected.values()) if (inside instanceof Map) inside.forEach((values) => values.dispose());
    return archive.close();
  }
  return { names, array, expand, close };
}
