import { classOf } from '../runtime/host';
import { Tensor } from './tensor';

/** Every object that can be reached from a value through arrays, maps, sets and properties. */
export function reachableFrom(root: unknown): Set<unknown> {
  const found = new Set([root]);
  for (const value of found) {
    if (typeof value !== 'object' || value === null || value instanceof Tensor || ArrayBuffer.isView(value)) continue;
    // A map yields its entries, and so its keys too.
    const children = ['Map', 'Set'].includes(classOf(value)) ? (value as Iterable<unknown>) : Object.values(value);
    for (const child of children) if (typeof child === 'object') found.add(child);
  }
  return found;
}
