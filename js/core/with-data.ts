// Lends a tensor's own memory to a user's callback.
import { trim } from '../runtime/memory/cache';
import { ValueError } from '../runtime/errors';
import { callingBack, fail } from '../runtime/failure';
import { heapBytes } from '../runtime/heap';
import { classOf } from '../runtime/host';
import { bytesOf } from './bytes';
import type { TypedArrayOf } from './dtypes';
import { native } from './native';
import { reachableFrom } from './reachable';
import { isPromise } from './scope';
import { outsideScopes } from './scope';
import { FLAGS, isContiguous, OFFSET, READ_ONLY, storageOf, Tensor } from './tensor';
import { arrayClassOf } from './to-typed-array';

const normalizeBools = native<(a: Tensor) => void>('normalizeBools');

function isViewOf(lent: ArrayBufferView, value: unknown): value is ArrayBufferView {
  if (!ArrayBuffer.isView(value) || value.buffer !== lent.buffer) return false;
  return value.byteOffset >= lent.byteOffset && value.byteOffset <= lent.byteOffset + lent.byteLength;
}

function copyOf(view: ArrayBufferView): ArrayBufferView {
  if (classOf(view) === 'DataView') return new DataView(bytesOf(view).slice().buffer);
  // The `slice` of all typed arrays, since that of Node's Buffer makes no copy.
  return Uint8Array.prototype.slice.call(view);
}

/** A callback's result, with a copy in place of each view of the lent memory, which is about to serve other tensors. */
function withoutViewsOf(lent: ArrayBufferView, result: unknown): unknown {
  if (typeof result !== 'object') return result;
  if (isViewOf(lent, result)) return copyOf(result);
  const objects = [...reachableFrom(result)];
  const copies = new Map<unknown, unknown>(
    objects.filter((o) => isViewOf(lent, o)).map((view) => [view, copyOf(view)]),
  );
  if (copies.size > 0) for (const object of objects) replaceMembers(object, copies);
  return result;
}

function replaceMembers(holder: unknown, replacements: Map<unknown, unknown>): void {
  if (typeof holder !== 'object' || holder === null || ArrayBuffer.isView(holder)) return;
  const isCollection = ['Map', 'Set'].includes(classOf(holder));
  for (const [key, member] of isCollection
    ? [...(holder as Map<unknown, unknown>).entries()]
    : Object.entries(holder)) {
    const replacement = replacements.get(member);
    if (replacement === undefined) continue;
    if (classOf(holder) === 'Map') (holder as Map<unknown, unknown>).set(key, replacement);
    else if (isCollection) (holder as Set<unknown>).add(replacement).delete(member);
    else if (!Reflect.set(holder, key as string, replacement)) {
      fail(TypeError, `the result holds the lent memory in the read-only property ${key}; put a copy there`);
    }
  }
}

export function withData(tensor: Tensor, use: (data: TypedArrayOf) => unknown): unknown {
  const Class = arrayClassOf(tensor.dtype);
  if (!isContiguous(tensor) || tensor.layout[OFFSET] % Class.BYTES_PER_ELEMENT !== 0) {
    fail(ValueError, 'the elements are not next to each other in C order; call copy() first');
  }
  // A typed array cannot be made read-only, so a read-only tensor is not lent.
  if (tensor.layout[FLAGS] & READ_ONLY) fail(ValueError, 'the tensor is read-only; call copy() first');
  const storage = storageOf(tensor);
  const address = storage.lend() + (tensor.size === 0 ? 0 : tensor.layout[OFFSET]);
  const data = new Class(heapBytes(address, tensor.nbytes).buffer, address, tensor.nbytes / Class.BYTES_PER_ELEMENT);
  // A view of our own, since the user's may be disposed during the loan.
  const bools = tensor.dtype === 'bool' ? outsideScopes(() => new Tensor(storage, tensor.type, tensor.layout)) : null;
  const endLoan = (): void => {
    if (bools !== null) normalizeBools(bools);
    bools?.dispose();
    trim();
    storage.endLoan();
  };

  let pending: Promise<unknown> | undefined;
  try {
    const result = callingBack(() => use(data));
    if (!isPromise(result)) return withoutViewsOf(data, result);
    pending = Promise.resolve(result).then((value) => withoutViewsOf(data, value));
    return pending.finally(endLoan);
  } finally {
    if (pending === undefined) endLoan();
  }
}
