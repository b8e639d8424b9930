// Keeps what the deferred steps of a fused function read as it was when they were called.
import type { Export } from '../runtime/exports';
import { fail } from '../runtime/failure';
import { native } from './native';
import { Argument, isPlaceholder } from './placeholder';
import { outsideScopes } from './scope';
import { Tensor } from './tensor';

const asarray = native<(a: unknown) => Tensor>('asarray');

/** The exports that write to the first tensor among their arguments. */
const IN_PLACE = /^(set|put(AlongAxis|mask)?|place|copyto|fillDiagonal|ufunc\.at|Tensor\.\w+|random\.shuffle)$/;

function destinationsOf({ name, names, out }: Export, values: unknown[]): unknown[] {
  const isInPlace = IN_PLACE.test(name) || (name === 'nanToNum' && values[names.indexOf('copy')] === false);
  return isInPlace ? [values.find((value) => value instanceof Tensor)] : [values[out]].flat();
}

export class DeferredInputs {
  private readonly read = new Set<Tensor>();
  private readonly owned: Tensor[] = [];

  /** What a step must read later in place of an operand: arrays can change, and so are copied. */
  keep(operand: unknown): unknown {
    if (operand instanceof Argument) this.read.add(operand.source);
    else if (operand instanceof Tensor && !isPlaceholder(operand)) this.read.add(operand);
    if (!Array.isArray(operand) && !ArrayBuffer.isView(operand)) return operand;
    const copy = outsideScopes(() => asarray(operand));
    this.owned.push(copy);
    return copy;
  }

  /** Refuses a call that would change the memory that a step has still to read. */
  protectFrom(target: Export, values: unknown[]): void {
    for (const destination of destinationsOf(target, values)) {
      if (destination instanceof Tensor && [...this.read].some(({ storage }) => storage === destination.storage)) {
        fail(TypeError, 'inside fuse, a tensor cannot be written to once a step has used it');
      }
    }
  }

  dispose(): void {
    for (const copy of this.owned) copy.dispose();
  }
}
