// What a fused function computes on: tensors that record the calls made with them.
import type { Export } from '../runtime/exports';
import { fail } from '../runtime/failure';
import type { Storage } from '../runtime/memory/storage';
import { dtypeNamed } from './dtypes';
import { Tensor } from './tensor';

function refuse(): never {
  return fail(TypeError, 'this cannot be done inside fuse, where a tensor has no values yet');
}

/** A storage that refuses to be read. Overriding `pin` is enough, since every access to elements goes through it. */
const NO_STORAGE: Storage = { views: 0, handle: () => NO_STORAGE, pin: refuse, dropView() {} } as unknown as Storage;

/** One of the arguments, whose shape and dtype are known. */
export class Argument extends Tensor {
  constructor(readonly source: Tensor) {
    super(NO_STORAGE, source.type, source.layout);
  }
}

let callsDeferred = 0;

/** The result of a call that is still to be made. */
export class Deferred extends Tensor {
  /** Numbers the calls in order, so it is greater than that of any operand. */
  readonly number = callsDeferred++;

  constructor(
    readonly target: Export,
    /** The arguments, keyed by the name of the parameter. */
    readonly args: Record<string, unknown>,
  ) {
    super(NO_STORAGE, dtypeNamed('bool'), [0, 0, 0]);
  }
}

for (const name of ['dtype', 'shape', 'strides', 'ndim', 'size', 'itemsize', 'nbytes']) {
  const get = (): never =>
    fail(TypeError, `fuse: the ${name} of a result is not known until the function has returned`);
  Object.defineProperty(Deferred.prototype, name, { get });
}

export function isPlaceholder(value: unknown): value is Argument | Deferred {
  return value instanceof Argument || value instanceof Deferred;
}
