// NumPy's `t[...]`, which is the methods `get`, `set`, `fill` and `item`, and iteration.
import type { Item } from '../../core/dtypes';
import { partsOf } from '../../core/index-tuples';
import { native } from '../../core/native';
import type { Tensor } from '../../core/tensor';
import { onlyItem } from '../../core/to-js';
import { reshape } from '../shape/views';

const getItems = native<(a: Tensor, ...index: unknown[]) => Tensor>('get');
const setItems = native<(a: Tensor, index: unknown[], value: unknown, options: object) => void>('set');

/** An empty options object goes last, so that no index or value is ever taken for one. */
const NO_OPTIONS = {};

export function get(tensor: Tensor, index: unknown[]): Tensor {
  return getItems(tensor, ...partsOf(index), NO_OPTIONS);
}

export function set(tensor: Tensor, index: unknown[], value: unknown): void {
  setItems(tensor, partsOf(index), value, NO_OPTIONS);
}

export function itemAt(tensor: Tensor, position: number[]): Item {
  if (position.length === 0) return onlyItem(tensor);
  const source = position.length === 1 && tensor.ndim !== 1 ? reshape(tensor, -1) : tensor;
  const selected = getItems(source, ...position, NO_OPTIONS);
  try {
    return onlyItem(selected);
  } finally {
    selected.dispose();
    if (source !== tensor) source.dispose();
  }
}

export function* layersOf(tensor: Tensor): IterableIterator<Tensor> {
  for (let i = 0; i < tensor.shape[0]; i++) yield getItems(tensor, i);
}
