// Reading .npz archives.
import type { DType } from '../core/dtypes';
import type { Tensor } from '../core/tensor';
import { noteEntry } from '../runtime/memory/budget';
import { ValueError } from '../runtime/errors';
import { describe } from '../runtime/failure';
import { checkDType, startReading } from './cast';
import { closing, ignore } from './input';
import { closable } from './open';
import { handingOver, storeFor } from './source';
import type { Store } from './store';
import { checkLoadOptions, excerpt, LOAD_OPTIONS, Task } from './task';
import type { NpyHeader, NpzFile, ReadAs, ReadOptions, Source } from './types';
import { type Entry, readDirectory, requireNpz } from './zip-directory';
import { readMember, readMemberHeader } from './zip-member';

const NAMES_SHOWN = 10;

const memberLabel = (archive: Task, name: string): string => `${archive.label}: member ${excerpt(name)}`;

async function readAll(store: Store, task: Task): Promise<Record<string, Tensor>> {
  const members = await readDirectory(store, task);
  // If the archive was downloaded, its progress has been reported already.
  const onBytes = task.loaded > 0 ? ignore : (count: number) => task.advance(count);
  if (task.loaded === 0) task.total = store.size;
  // All the tensors will be alive at once, so the heap budget must make room for their total size.
  noteEntry([...members.values()].reduce((total, { size, refusal }) => total + (refusal ? 0 : size), 0));
  store.readOnce?.();
  const tensors = Object.create(null) as Record<string, Tensor>;
  try {
    for (const [name, entry] of [...members].sort(([, a], [, b]) => a.start - b.start)) {
      const member = new Task(memberLabel(task, name), task.options);
      tensors[name] = await readMember(store, entry, member, onBytes, () => Promise.resolve());
    }
    task.finish();
    return tensors;
  } catch (error) {
    for (const tensor of Object.values(tensors)) tensor.dispose();
    throw error;
  }
}

/**
 * Reads every member of an .npz archive, into an object without a prototype.
 * @example await nd.savez('model.npz', { w: [1, 2] }); (await nd.loadNpz('model.npz')).w // [1, 2]
 */
export function loadNpz<D extends DType>(source: Source, options: ReadAs<D>): Promise<Record<string, Tensor<D>>>;
export function loadNpz(source: Source, options?: ReadOptions): Promise<Record<string, Tensor>>;
export async function loadNpz(source: Source, options: ReadOptions = {}): Promise<Record<string, Tensor>> {
  const task = startReading('loadNpz', source, options);
  return closing(await storeFor(source, task, requireNpz), (store) => readAll(store, task));
}

function entryNamed(members: Map<string, Entry>, name: string, task: Task): Entry {
  if (typeof name !== 'string') task.fail(TypeError, `the name must be a string, got ${describe(name)}`);
  const entry = members.get(name) ?? members.get(name.replace(/\.npy$/, ''));
  if (entry !== undefined) return entry;
  const some = [...members.keys()].slice(0, NAMES_SHOWN).map((known) => excerpt(known));
  if (members.size > NAMES_SHOWN) some.push('...');
  return task.fail(ValueError, `there is no member ${excerpt(name)} among [${some.join(', ')}]`);
}

/**
 * Reads the directory of an .npz archive of any size. `load` then reads one member, whatever is wrong with the others.
 * @example await nd.savez('model.npz', { w: [1, 2], b: [0] }); (await nd.openNpz('model.npz')).names // ['w', 'b']
 */
export async function openNpz(source: Source, options: ReadOptions = {}): Promise<NpzFile> {
  const task = startReading('openNpz', source, options);
  const store = await storeFor(source, task, requireNpz, () => undefined);
  const members = await handingOver(store, () => readDirectory(store, task));
  const handle = closable(store);
  const find = async (name: string, own?: ReadOptions): Promise<[Store, Entry, Task]> => {
    const entry = entryNamed(members, name, task);
    const member = new Task(memberLabel(task, name), { ...options, ...own });
    const file = handle.storeFor(member);
    member.total = entry.limit - entry.start;
    await file.requireUnchanged?.(member);
    return [file, entry, member];
  };
  const header = async (name: string): Promise<NpyHeader> => readMemberHeader(...(await find(name)));
  const load = async (name: string, own: ReadOptions = {}): Promise<Tensor> => {
    task.run(() => checkLoadOptions(own, ['dtype', ...LOAD_OPTIONS]));
    checkDType(own, task);
    const [file, entry, member] = await find(name, own);
    return readMember(
      file,
      entry,
      member,
      (count) => member.advance(count),
      async () => member.finish(),
    );
  };
  return { names: Object.freeze([...members.keys()]), header, load, close: handle.close };
}
