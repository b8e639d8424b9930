import { outsideScopes } from '../core/scope';
import type { Tensor } from '../core/tensor';
import type { TensorLike } from '../core/types';
import { checkOptions, describe, fail } from '../runtime/failure';
import { classOf } from '../runtime/host';
import { isOptions } from '../core/binding';
import { asTensor, npyChunks, npySize } from './serialize';
import { nameOf } from './source';
import { writeTo } from './target';
import { Task } from './task';
import type { Members, SavezOptions, Target } from './types';
import { checkMemberName, npzChunks } from './zip-writer';

/**
 * Checks everything before the target is touched. The tensors that `write` gets are views of our own, so that the
 * caller may dispose theirs without waiting.
 */
export async function holding(
  values: Iterable<[string, TensorLike]>,
  task: Task,
  write: (tensors: Map<string, Tensor>) => Promise<void>,
): Promise<void> {
  const tensors = new Map<string, Tensor>();
  try {
    for (const [name, value] of values) {
      tensors.set(
        name,
        task.run(() => outsideScopes(() => asTensor(value))),
      );
      task.run(() => npySize(tensors.get(name)!));
    }
    await write(tensors);
  } finally {
    for (const tensor of tensors.values()) tensor.dispose();
  }
}

/**
 * Writes a .npy file. A path is replaced atomically, a stream is closed at the end, and in a page a name starts a
 * download. Do not change the elements until the promise has settled.
 * @example await nd.save('scores.npy', [1, 2]); await nd.load('scores.npy') // [1, 2]
 */
export async function save(target: Target, a: TensorLike): Promise<void> {
  const task = new Task(`save${nameOf(target)}`);
  return holding([['', a]], task, (tensors) => writeTo(target, npyChunks(tensors.get('')!, task), task));
}

/** `checkName` fails for a name that the format cannot hold. */
export function entriesOf(members: Members, checkName: (name: string) => void): [string, TensorLike][] {
  if (Array.isArray(members)) return members.map((value: TensorLike, i) => [`arr_${i}`, value]);
  const isMap = classOf(members) === 'Map';
  if (!isMap && !isOptions(members))
    fail(TypeError, `the tensors must be in an object, Map or array, got ${describe(members)}`);
  const entries = isMap ? [...(members as Map<string, TensorLike>)] : Object.entries(members);
  for (const [name] of entries) {
    if (typeof name !== 'string') fail(TypeError, `a name must be a string, got ${describe(name)}`);
    checkName(name);
  }
  return entries;
}

async function saveArchive(caller: string, target: Target, members: Members, options: SavezOptions): Promise<void> {
  const task = new Task(caller + nameOf(target));
  task.run(() => checkOptions(options, ['compress']));
  const { compress = false } = options;
  if (typeof compress !== 'boolean') task.fail(TypeError, `compress must be true or false, got ${describe(compress)}`);
  const entries = task.run(() => entriesOf(members, checkMemberName));
  return holding(entries, task, (tensors) => writeTo(target, npzChunks(tensors, compress, task), task));
}

/**
 * Writes an .npz archive, to the same targets as `save`.
 * @example await nd.savez('model.npz', { w: [1, 2], b: [0] }); (await nd.loadNpz('model.npz')).b // [0]
 */
export function savez(target: Target, tensors: Members, options: SavezOptions = {}): Promise<void> {
  return saveArchive('savez', target, tensors, options);
}

/**
 * The same as `savez` with `{ compress: true }`.
 * @example await nd.savezCompressed('model.npz', [[1, 2]]); (await nd.loadNpz('model.npz')).arr_0 // [1, 2]
 */
export function savezCompressed(target: Target, tensors: Members): Promise<void> {
  return saveArchive('savezCompressed', target, tensors, { compress: true });
}
