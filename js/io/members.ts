// What the files of several named tensors share: .npz and safetensors.
import { reachableFrom } from '../core/reachable';
import { Tensor } from '../core/tensor';
import { ValueError } from '../runtime/errors';
import { describe } from '../runtime/failure';
import { checkDType } from './cast';
import { closable } from './open';
import type { Store } from './store';
import { checkLoadOptions, excerpt, LOAD_OPTIONS, Task } from './task';
import type { ReadOptions } from './types';

const NAMES_SHOWN = 10;

/** What a message calls one of the named things. */
type Noun = 'member' | 'tensor';

/** The task of reading one member, whose options are added to those of the file. */
export function memberTask(file: Task, noun: Noun, name: string, own?: ReadOptions): Task {
  return new Task(`${file.label}: ${noun} ${excerpt(name)}`, { ...file.options, ...own });
}

/** Gives an object without a prototype that `fill` has filled. If that fails, the tensors in it are freed. */
export async function collecting<T>(fill: (members: Record<string, T>) => Promise<void>): Promise<Record<string, T>> {
  const members = Object.create(null) as Record<string, T>;
  try {
    await fill(members);
    return members;
  } catch (error) {
    for (const value of reachableFrom(members)) if (value instanceof Tensor) value.dispose();
    throw error;
  }
}

/** A file whose directory has been read. */
export interface Directory<Entry> {
  names: readonly string[];
  /** All that is needed to read a member. It fails if the file has been closed. */
  find(name: string, own?: ReadOptions): [Store, Entry, Task];
  close(): Promise<void>;
}

export function directoryOf<Entry>(
  store: Store,
  entries: Map<string, Entry>,
  noun: Noun,
  task: Task,
  ownOptions: string[] = [],
): Directory<Entry> {
  const { storeFor, close } = closable(store);
  const names = Object.freeze([...entries.keys()]);
  const refuse = (name: string): never => {
    const some = names.slice(0, NAMES_SHOWN).map((known) => excerpt(known));
    if (names.length > NAMES_SHOWN) some.push('...');
    return task.fail(ValueError, `there is no ${noun} ${excerpt(name)} among [${some.join(', ')}]`);
  };
  const find = (name: string, own: ReadOptions = {}): [Store, Entry, Task] => {
    task.run(() => checkLoadOptions(own, ['dtype', ...ownOptions, ...LOAD_OPTIONS]));
    checkDType(own, task);
    if (typeof name !== 'string') task.fail(TypeError, `the name must be a string, got ${describe(name)}`);
    const entry = entries.get(name) ?? entries.get(noun === 'member' ? name.replace(/\.npy$/, '') : name);
    const member = memberTask(task, noun, name, own);
    return [storeFor(member), entry ?? refuse(name), member];
  };
  return { names, find, close };
}
