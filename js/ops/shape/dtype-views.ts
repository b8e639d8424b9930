import { native } from '../../core/native';
import { storageOf, type Tensor } from '../../core/tensor';

const view = native<(a: Tensor, ...rest: unknown[]) => Tensor>('view');

/** @internal The method `view`. */
export function viewAs(tensor: Tensor, args: unknown[]): Tensor {
  const result = view(tensor, ...args);
  if (result.type !== tensor.type) storageOf(result).showsBits = true;
  return result;
}
