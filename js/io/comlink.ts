// Carries tensors to and from a Worker for Comlink.
import { isIndexTuple, indexTuple } from '../core/index-tuples';
import { reachableFrom } from '../core/reachable';
import { Tensor } from '../core/tensor';
import { classOf } from '../runtime/host';
import { fromObject, type TensorObject } from './objects';

/** Comlink's `TransferHandler`, written out so that a program without Comlink compiles. */
export interface ComlinkHandler {
  canHandle(value: unknown): value is object;
  serialize(value: object): [message: unknown, transferred: ArrayBuffer[]];
  deserialize(message: unknown): object;
}

/** A clone keeps the identity of objects within one message, so these lists say which parts of `value` are special. */
interface Message {
  value: unknown;
  tensors: TensorObject[];
  indexTuples: unknown[][];
}

/** A copy of arrays, maps, sets and objects, with replacements. `copies` starts out as those, and gains the copies. */
function copyWith(copies: Map<unknown, unknown>, value: unknown, showsNames: boolean): unknown {
  if (copies.has(value)) return copies.get(value);
  const inner = (member: unknown): unknown => copyWith(copies, member, showsNames);
  const kind = classOf(value);
  const copy =
    kind === 'Array' ? [] : kind === 'Object' ? {} : kind === 'Map' ? new Map() : kind === 'Set' && new Set();
  if (!copy) return value;
  copies.set(value, copy);
  if (copy instanceof Map)
    for (const [key, member] of value as Map<unknown, unknown>) copy.set(inner(key), inner(member));
  else if (copy instanceof Set) for (const member of value as Set<unknown>) copy.add(inner(member));
  else if (Array.isArray(copy)) {
    (value as unknown[]).forEach((member, i) => (copy[i] = inner(member)));
    // The names of a tuple such as `svd`'s follow the indices and `length`. A clone drops them unless they are enumerable.
    const keys = Object.getOwnPropertyNames(value);
    for (const name of keys.slice(keys.indexOf('length') + 1))
      define(copy, name, inner((value as never)[name]), showsNames);
  } else for (const [key, member] of Object.entries(value as object)) define(copy, key, inner(member), true);
  return copy;
}

/** Unlike an assignment, this treats a key called __proto__ like any other. */
function define(holder: object, key: string, value: unknown, enumerable: boolean): void {
  Object.defineProperty(holder, key, { value, enumerable, writable: true, configurable: true });
}

const isTensor = (value: unknown): value is Tensor => value instanceof Tensor;

/**
 * Lets tensors be arguments and results of Comlink's calls, also inside arrays and objects. They cross as copies.
 * Register it on both sides: `Comlink.transferHandlers.set('ndwasm', nd.comlinkHandler)`.
 * @example nd.comlinkHandler.canHandle({ image: nd.zeros(2) }) // true
 */
export const comlinkHandler: ComlinkHandler = {
  canHandle: (value): value is object => [...reachableFrom(value)].some(isTensor),

  serialize(original) {
    const found = [...reachableFrom(original)];
    const copies = new Map<unknown, unknown>(found.filter(isTensor).map((tensor) => [tensor, tensor.toObject()]));
    const tensors = [...copies.values()] as TensorObject[];
    const value = copyWith(copies, original, true);
    const indexTuples = found.filter(isIndexTuple).map((tuple) => copies.get(tuple) as unknown[]);
    const message: Message = { value, tensors, indexTuples };
    return [message, tensors.flatMap(({ data }) => (Array.isArray(data) ? [] : [data.buffer as ArrayBuffer]))];
  },

  deserialize(message) {
    const { value, tensors, indexTuples } = message as Message;
    const copies = new Map<unknown, unknown>(tensors.map((object) => [object, fromObject(object)]));
    const result = copyWith(copies, value, false);
    for (const tuple of indexTuples) indexTuple(copies.get(tuple) as unknown[]);
    return result as object;
  },
};
