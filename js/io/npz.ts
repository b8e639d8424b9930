// Reading .npz archives.
import type { DTypeLike, DTypeNamed } from '../core/dtype-codes';
import type { Tensor } from '../core/tensor';
import { noteEntry } from '../runtime/memory/budget';
import { describe } from '../runtime/failure';
import { startReading } from './cast';
import { closing, ignore } from './input';
import { collecting, directoryOf, memberTask } from './members';
import { handingOver, storeFor } from './source';
import type { Store } from './store';
import type { Task } from './task';
import type { NpyHeader, NpzFile, NpzOptions, PickleValue, ReadAs, ReadOptions, Source, WithoutPickle } from './types';
import { type Entry, readDirectory, requireNpz } from './zip-directory';
import { readMember, readMemberHeader } from './zip-member';

const OWN_OPTIONS = ['allowPickle'];

function checkAllowPickle(task: Task): void {
  const { allowPickle = false } = task.options as NpzOptions;
  if (typeof allowPickle !== 'boolean')
    task.fail(TypeError, `allowPickle must be true or false, got ${describe(allowPickle)}`);
}

export async function readArchive(store: Store, task: Task): Promise<Record<string, PickleValue>> {
  const entries = await readDirectory(store, task);
  // If the archive was downloaded, its progress has been reported already.
  const onBytes = task.loaded > 0 ? ignore : (count: number) => task.advance(count);
  if (task.loaded === 0) task.total = store.size;
  // All the tensors will be alive at once, so the heap budget must make room for their total size.
  noteEntry([...entries.values()].reduce((total, { size, refusal }) => total + (refusal ? 0 : size), 0));
  store.readOnce?.();
  return collecting(async (members) => {
    for (const [name, entry] of [...entries].sort(([, a], [, b]) => a.start - b.start)) {
      const member = memberTask(task, 'member', name);
      members[name] = await readMember(store, entry, member, onBytes, () => Promise.resolve());
    }
    task.finish();
  });
}

/**
 * Reads every member of an .npz archive, into an object without a prototype. With `allowPickle`, a pickled member is
 * read as `loadObject` reads it.
 * @example await nd.savez('model.npz', { w: [1, 2] }); (await nd.loadNpz('model.npz')).w // [1, 2]
 */
export function loadNpz<D extends DTypeLike>(
  source: Source,
  options: ReadAs<D> & WithoutPickle,
): Promise<Record<string, Tensor<DTypeNamed<D>>>>;
export function loadNpz(source: Source, options?: ReadOptions & WithoutPickle): Promise<Record<string, Tensor>>;
export function loadNpz(source: Source, options: NpzOptions): Promise<Record<string, PickleValue>>;
export async function loadNpz(source: Source, options: NpzOptions = {}): Promise<Record<string, PickleValue>> {
  const task = startReading('loadNpz', source, options, OWN_OPTIONS);
  checkAllowPickle(task);
  return closing(await storeFor(source, task, requireNpz), (store) => readArchive(store, task));
}

/**
 * Reads the directory of an .npz archive of any size. `load` then reads one member, whatever is wrong with the others.
 * @example await nd.savez('model.npz', { w: [1, 2], b: [0] }); (await nd.openNpz('model.npz')).names // ['w', 'b']
 */
export function openNpz(source: Source, options?: ReadOptions & WithoutPickle): Promise<NpzFile>;
export function openNpz(source: Source, options: NpzOptions): Promise<NpzFile<PickleValue>>;
export async function openNpz(source: Source, options: NpzOptions = {}): Promise<NpzFile<PickleValue>> {
  const task = startReading('openNpz', source, options, OWN_OPTIONS);
  checkAllowPickle(task);
  const store = await storeFor(source, task, requireNpz, () => undefined);
  const entries = await handingOver(store, () => readDirectory(store, task));
  const { names, find, close } = directoryOf(store, entries, 'member', task, OWN_OPTIONS);
  const start = async (name: string, own?: NpzOptions): Promise<[Store, Entry, Task]> => {
    const [file, entry, member] = find(name, own);
    checkAllowPickle(member);
    member.total = entry.limit - entry.start;
    await file.requireUnchanged?.(member);
    return [file, entry, member];
  };
  const header = async (name: string): Promise<NpyHeader> => readMemberHeader(...(await start(name)));
  const load = async (name: string, own?: NpzOptions): Promise<PickleValue> => {
    const [file, entry, member] = await start(name, own);
    return readMember(
      file,
      entry,
      member,
      (count) => member.advance(count),
      async () => member.finish(),
    );
  };
  return { names, header, load, close } as NpzFile<PickleValue>;
}
