// The texts of the elements of stored dtypes.
import type { Tensor } from './tensor';
import { itemsOf } from './to-js';

/** Each element in C order, as it stands between brackets. */
export function formatStored(tensor: Tensor): string[] {
  return Array.from(itemsOf(tensor), (item) => JSON.stringify(String(item)));
}

/** The one element of a tensor without axes. */
export function formatLoneStored(tensor: Tensor): string {
  return String(itemsOf(tensor)[0]);
}
