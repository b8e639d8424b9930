import { DisposedError } from '../runtime/errors';
import { fail } from '../runtime/failure';
import { Storage } from '../runtime/memory/storage';
import type { DType, DTypeEntry } from './dtypes';

/** @internal Positions in a `layout` array, which is ordered as in the frame. The strides follow the shape. */
export const FLAGS = 0,
  OFFSET = 1,
  NDIM = 2,
  SHAPE = 3;
/** @internal As in cpp/core/shape.h. */
export const MOST_AXES = 32;
/** @internal As in cpp/bindings/frame.h. */
export const READ_ONLY = 1,
  LITERAL = 2,
  TEMPORARY = 4;

/** @internal New tensors. They get no recipes, since `scope` is about to free them, unless `keepsRecipes` is set. */
export interface Collection extends Array<Tensor> {
  keepsRecipes?: boolean;
}

let collected: Collection | null = null;

/** @internal Adds every new tensor to a list from now on, and returns the list that was in use before. */
export function collectInto(list: Collection | null): Collection | null {
  const previous = collected;
  collected = list;
  return previous;
}

/** @internal */
export const isInScope = (): boolean => collected !== null && collected.keepsRecipes !== true;

/** The state that a tensor cannot store in itself once a user has frozen it, as state libraries do. */
const shapesOfFrozen = new WeakMap<Tensor, readonly number[]>();
let disposedFrozen: WeakSet<Tensor> | undefined;

/**
 * An n-dimensional array: a strided view of elements of one dtype. Make one with `array`, `zeros` or `load`.
 * Its memory is freed without any help; `dispose` and `scope` only do so sooner.
 */
export class Tensor<out D extends DType = DType> {
  /** @internal The storage's handle, or null once disposed. */
  storage: (() => Storage) | null;
  /** @internal */
  readonly type: DTypeEntry;
  /** @internal */
  readonly layout: number[];
  private cachedShape: readonly number[] | null = null;

  /** @internal */
  constructor(storage: Storage, type: DTypeEntry, layout: number[]) {
    this.storage = storage.handle;
    this.type = type;
    this.layout = layout;
    storage.views++;
    if (collected !== null) collected.push(this);
  }

  /** The type of the elements, such as `'float32'`. */
  get dtype(): D {
    return this.type.name as D;
  }

  /** The length of each axis. */
  get shape(): readonly number[] {
    if (this.cachedShape) return this.cachedShape; // A copy that Jest makes for a diff lacks the field.
    const shape = Object.freeze(this.layout.slice(SHAPE, SHAPE + this.ndim));
    try {
      return (this.cachedShape = shape);
    } catch {
      return shapesOfFrozen.get(this) ?? shapesOfFrozen.set(this, shape).get(this)!;
    }
  }

  /** The bytes from one element to the next, along each axis. */
  get strides(): readonly number[] {
    return this.layout.slice(SHAPE + this.ndim);
  }

  /** The number of axes. */
  get ndim(): number {
    return this.layout[NDIM];
  }

  /** The number of elements. */
  get size(): number {
    let size = 1;
    for (let axis = 0; axis < this.ndim; axis++) size *= this.layout[SHAPE + axis];
    return size;
  }

  /** The bytes in one element. */
  get itemsize(): number {
    return this.type.itemsize;
  }

  /** The bytes in all elements. */
  get nbytes(): number {
    return this.size * this.itemsize;
  }

  /** Gives up this tensor's share of its memory at once. Views of it stay valid, and a second call does nothing. */
  dispose(): void {
    if (isDisposed(this)) return;
    const storage = this.storage!();
    try {
      this.storage = null;
    } catch {
      (disposedFrozen ??= new WeakSet()).add(this);
    }
    // Through a read-only proxy the write above is ignored, and the tensor must then keep its storage.
    if (isDisposed(this)) storage.dropView();
  }
}

/** @internal */
export const isDisposed = (tensor: Tensor): boolean => tensor.storage === null || disposedFrozen?.has(tensor) === true;

/** @internal */
export function storageOf(tensor: Tensor): Storage {
  if (isDisposed(tensor)) fail(DisposedError, `the ${tensor.dtype} tensor of shape [${tensor.shape}] was disposed`);
  return tensor.storage!();
}

/** @internal Undefined for a tensor that is disposed, or that only stands in for one inside `fuse`. */
export function usableStorageOf(tensor: Tensor): Storage | undefined {
  const storage = isDisposed(tensor) ? undefined : tensor.storage!();
  return storage instanceof Storage ? storage : undefined;
}

/** @internal Whether the elements lie next to each other in C order. */
export function isContiguous({ layout, ndim, itemsize, size }: Tensor): boolean {
  let expected = itemsize;
  for (let axis = ndim - 1; axis >= 0; axis--) {
    const length = layout[SHAPE + axis];
    if (length !== 1 && layout[SHAPE + ndim + axis] !== expected) return size === 0;
    expected *= length;
  }
  return true;
}
