// NumPy's `t[...]`, which is the methods `get`, `set`, `fill` and `item`, and iteration.
import type { Item } from '../../core/dtypes';
import { copyElement, offsetOf, readElement, writeElement } from '../../core/elements';
import { partsOf } from '../../core/index-tuples';
import { native } from '../../core/native';
import type { Tensor } from '../../core/tensor';
import { onlyItem } from '../../core/to-js';
import { basicView } from '../../core/views';
import { calling } from '../../runtime/failure';
import { reshape } from '../shape/views';

const getItems = native<(a: Tensor, ...index: unknown[]) => Tensor>('get');
const setItems = native<(a: Tensor, index: unknown[], value: unknown, options: object) => void>('set');

/** An empty options object goes last, so that no index or value is ever taken for one. */
const NO_OPTIONS = {};

export function get(tensor: Tensor, index: unknown[]): Tensor {
  const offset = offsetOf(tensor, index, index.length);
  const found = offset >= 0 ? copyElement(tensor, offset) : basicView(tensor, index);
  return found ?? getItems(tensor, ...partsOf(index), NO_OPTIONS);
}

/** The value follows the index. */
export function set(tensor: Tensor, indexAndValue: unknown[]): void {
  const count = indexAndValue.length - 1;
  const offset = offsetOf(tensor, indexAndValue, count);
  if (offset >= 0 && writeElement(tensor, offset, indexAndValue[count])) return;
  const index = indexAndValue.slice(0, -1);
  // Slicing here saves C++ from reading the index, which is a third of a small call.
  const view = basicView(tensor, index);
  try {
    setItems(view ?? tensor, view ? [] : partsOf(index), indexAndValue[count], NO_OPTIONS);
  } finally {
    view?.dispose();
  }
}

function itemThroughCalls(tensor: Tensor, position: unknown[]): Item {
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

export function itemAt(tensor: Tensor, position: unknown[]): Item {
  const offset = offsetOf(tensor, position, position.length);
  return (
    (offset >= 0 ? readElement(tensor, offset) : undefined) ??
    calling('item', () => itemThroughCalls(tensor, Array.isArray(position[0]) ? position.flat() : position))
  );
}

export function* layersOf(tensor: Tensor): IterableIterator<Tensor> {
  for (let i = 0; i < tensor.shape[0]; i++) yield get(tensor, [i]);
}
