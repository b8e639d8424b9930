// The steps of a fused function run later than they are called. This keeps their inputs unchanged until then.
import { fail } from '../runtime/failure';
import type { Storage } from '../runtime/memory/storage';
import { native } from './native';
import { Argument, Deferred } from './placeholder';
import { outsideScopes } from './scope';
import { storageOf, Tensor } from './tensor';

const asarray = native<(a: unknown) => Tensor>('asarray');

function refuseWrite(): never {
  return fail(TypeError, 'inside fuse, a tensor cannot be written to once a step has used it');
}

export const isArrayLike = (value: unknown): boolean => Array.isArray(value) || ArrayBuffer.isView(value);

export class DeferredInputs {
  /** Our own view of each tensor that a step reads, since the user's may be disposed first. */
  private readonly views = new Map<Tensor, Tensor>();
  private readonly copies: Tensor[] = [];
  private readonly locked: Storage[] = [];

  /** A tensor with the present values of an array, which lasts until `dispose`. */
  copy(array: unknown): Tensor {
    const copy = outsideScopes(() => asarray(array));
    this.copies.push(copy);
    return copy;
  }

  /** The stand-in for an operand that a step will read later: our own view of a tensor, or a copy of an array. */
  keep(operand: unknown): unknown {
    if (operand instanceof Deferred) return operand;
    if (operand instanceof Tensor) return this.viewOf(operand instanceof Argument ? operand.source : operand);
    return isArrayLike(operand) ? this.copy(operand) : operand;
  }

  allowWrites(): void {
    for (const storage of this.locked.splice(0)) storage.guard = null;
  }

  dispose(): void {
    for (const tensor of [...this.copies, ...this.views.values()]) tensor.dispose();
  }

  private viewOf(tensor: Tensor): Tensor {
    const storage = storageOf(tensor);
    if (storage.guard === null) this.locked.push(storage);
    storage.guard ??= refuseWrite;
    const view = this.views.get(tensor) ?? outsideScopes(() => new Tensor(storage, tensor.type, tensor.layout));
    this.views.set(tensor, view);
    return view;
  }
}
