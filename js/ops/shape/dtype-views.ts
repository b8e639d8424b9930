import { dtypeNamed } from '../../core/dtypes';
import { native } from '../../core/native';
import { storageOf, Tensor, usableStorageOf } from '../../core/tensor';
import { calling } from '../../runtime/failure';

const view = native<(a: Tensor, ...rest: unknown[]) => Tensor>('view');

/** The plain case, numbers as others of their size, which needs no call. */
function retyped(tensor: Tensor, name: string): Tensor | undefined {
  const storage = usableStorageOf(tensor);
  const [from, to] = [tensor.type, calling('view', () => dtypeNamed(name))];
  if (storage === undefined || !from.isNumeric || !to.isNumeric || from.itemsize !== to.itemsize) return undefined;
  if (from.name === 'bool' || to.name === 'bool') return undefined;
  // As `announceBitsRead` does in C++.
  storage.pin();
  storage.keep();
  storage.unpin();
  return new Tensor(storage, to, tensor.layout.slice());
}

/** @internal The method `view`. */
export function viewAs(tensor: Tensor, args: unknown[]): Tensor {
  const plain = args.length === 1 && typeof args[0] === 'string' ? retyped(tensor, args[0]) : undefined;
  const result = plain ?? view(tensor, ...args);
  if (result.type !== tensor.type) storageOf(result).showsBits = true;
  return result;
}
