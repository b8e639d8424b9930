// The commonest views, made without a call into C++. A loop makes one for every few operations, and the call would
// be most of its cost. Each function gives undefined for an unusual or wrong request, which C++ then answers.
import { FLAGS, isContiguous, MOST_AXES, NDIM, OFFSET, SHAPE, Tensor, usableStorageOf } from './tensor';

const COLON = 0x3a;
const MINUS = 0x2d;
const ZERO = 0x30;

function viewOf(tensor: Tensor, layout: number[]): Tensor | undefined {
  const storage = usableStorageOf(tensor);
  return storage && new Tensor(storage, tensor.type, layout);
}

function newLayout(flags: number, offset: number, ndim: number): number[] {
  const layout = new Array<number>(SHAPE + 2 * ndim);
  layout[FLAGS] = flags;
  layout[OFFSET] = offset;
  layout[NDIM] = ndim;
  return layout;
}

/** Where `parseSlice` leaves the start, stop and step. NaN stands for one that was left out. */
const bounds = new Float64Array(3);

/** False unless the text is two or three whole numbers or gaps, between colons. */
function parseSlice(text: string): boolean {
  let part = 0;
  let value = NaN;
  let sign = 1;
  bounds[2] = NaN;
  for (let i = 0; i <= text.length; i++) {
    const code = i < text.length ? text.charCodeAt(i) : COLON;
    if (code >= ZERO && code <= ZERO + 9) value = (value || 0) * 10 + (code - ZERO);
    else if (code === MINUS && sign === 1 && Number.isNaN(value)) sign = -1;
    else if (code !== COLON || part === 3 || (sign === -1 && Number.isNaN(value))) return false;
    else {
      bounds[part++] = sign * value;
      value = NaN;
      sign = 1;
    }
  }
  return part >= 2 && bounds[2] !== 0 && !(Math.abs(bounds[2]) >= 2 ** 31);
}

/** A slice's bound as a position from `lowest` to `lowest + length`. */
function placeOf(bound: number, length: number, lowest: number): number {
  return Math.min(Math.max(bound < 0 ? bound + length : bound, lowest), lowest + length) | 0;
}

/** A position counted from the start of its axis, or -1. */
export function positionIn(length: number, index: unknown): number {
  if (typeof index !== 'number' || (index | 0) !== index || index < -length || index >= length) return -1;
  return index < 0 ? index + length : index | 0;
}

/** The view that positions, slices, null and `'...'` select, if it has an axis. */
export function basicView(tensor: Tensor, index: readonly unknown[]): Tensor | undefined {
  const { layout } = tensor;
  const count = index.length;
  const ndim = layout[NDIM];
  let spareAxes = ndim;
  let viewAxes = ndim;
  let ellipses = 0;
  for (let i = 0; i < count; i++) {
    const part = index[i];
    if (part === null) viewAxes++;
    else if (typeof part !== 'number' && typeof part !== 'string') return undefined;
    else if (part === '...') ellipses++;
    else spareAxes--;
    if (typeof part === 'number') viewAxes--;
  }
  if (spareAxes < 0 || ellipses > 1 || viewAxes === 0 || viewAxes > MOST_AXES) return undefined;

  const view = newLayout(layout[FLAGS], layout[OFFSET], viewAxes);
  let from = SHAPE;
  let to = SHAPE;
  // Without an ellipsis, the spare axes follow the last part.
  for (let i = 0; i < count + 1 - ellipses; i++) {
    const part = i < count ? index[i] : '...';
    if (part === null) {
      view[to] = 1;
      view[to++ + viewAxes] = 0;
    } else if (typeof part === 'number') {
      const position = positionIn(layout[from], part);
      if (position < 0) return undefined;
      view[OFFSET] += (position * layout[from++ + ndim]) | 0;
    } else if (part === '...') {
      for (let left = spareAxes; left > 0; left--) {
        view[to] = layout[from];
        view[to++ + viewAxes] = layout[from++ + ndim];
      }
    } else {
      if (!parseSlice(part as string)) return undefined;
      const length = layout[from];
      const stride = layout[from++ + ndim];
      const step = (bounds[2] || 1) | 0;
      const lowest = step > 0 ? 0 : -1;
      const start = placeOf(Number.isNaN(bounds[0]) ? -step * Infinity : bounds[0], length, lowest);
      const stop = placeOf(Number.isNaN(bounds[1]) ? step * Infinity : bounds[1], length, lowest);
      const selected = Math.max(Math.ceil((stop - start) / step), 0) | 0;
      if (selected > 0) view[OFFSET] += (start * stride) | 0;
      view[to] = selected;
      view[to++ + viewAxes] = selected > 1 ? (step * stride) | 0 : stride;
    }
  }
  return viewOf(tensor, view);
}

/** The view with the axes in reverse. */
export function reversedView(tensor: Tensor): Tensor | undefined {
  const { layout } = tensor;
  const ndim = layout[NDIM];
  const view = newLayout(layout[FLAGS], layout[OFFSET], ndim);
  for (let to = SHAPE, from = SHAPE + ndim - 1; from >= SHAPE; to++, from--) {
    view[to] = layout[from];
    view[to + ndim] = layout[from + ndim];
  }
  return viewOf(tensor, view);
}

/** A tensor in C order that is not empty, in another shape. */
export function reshapedView(tensor: Tensor, shape: readonly unknown[]): Tensor | undefined {
  if (usableStorageOf(tensor) === undefined || shape.length > MOST_AXES) return undefined;
  const { layout, size } = tensor;
  if (size === 0 || !isContiguous(tensor)) return undefined;
  let known = 1;
  for (let axis = 0; axis < shape.length; axis++) {
    const length = shape[axis];
    if (typeof length !== 'number' || (length | 0) !== length) return undefined;
    if (length > 0) known *= length;
    else if (length !== -1 || shape.indexOf(-1) !== axis) return undefined;
  }
  if (known !== size && !(size % known === 0 && shape.includes(-1))) return undefined;

  const view = newLayout(layout[FLAGS], layout[OFFSET], shape.length);
  for (let axis = shape.length - 1, stride = tensor.itemsize; axis >= 0; axis--) {
    view[SHAPE + axis] = (shape[axis] === -1 ? size / known : (shape[axis] as number)) | 0;
    view[SHAPE + shape.length + axis] = stride;
    stride *= view[SHAPE + axis];
  }
  return viewOf(tensor, view);
}
