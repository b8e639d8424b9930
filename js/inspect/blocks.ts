export const sizeOf = (shape: readonly number[]): number => shape.reduce((size, length) => size * length, 1);

/** The number of elements to compute on at a time. */
export const WORK_LIMIT = 2 ** 20;

/** The position that `offset` elements in C order lead to. */
export function positionAt(offset: number, shape: readonly number[]): number[] {
  return shape.map((length, axis) => Math.floor(offset / sizeOf(shape.slice(axis + 1))) % length);
}

export type Block = (number | string)[];

export interface Division {
  count: number;
  /** The index of a block. */
  at: (block: number) => Block;
  /** The block that holds an element. */
  holding: (position: readonly number[]) => number;
}

/** Divides an array, in C order, into the largest blocks of at most `limit` elements. */
export function divide(shape: readonly number[], limit: number): Division {
  if (sizeOf(shape) <= limit) return { count: 1, at: () => ['...'], holding: () => 0 };
  const axis = shape.findIndex((_, candidate) => sizeOf(shape.slice(candidate + 1)) <= limit);
  const step = Math.floor(limit / sizeOf(shape.slice(axis + 1)));
  const outer = shape.slice(0, axis);
  const steps = Math.ceil(shape[axis] / step);
  const at = (block: number): Block => {
    const start = (block % steps) * step;
    return [...positionAt(Math.floor(block / steps), outer), `${start}:${Math.min(start + step, shape[axis])}`];
  };
  const holding = (position: readonly number[]): number =>
    outer.reduce((offset, length, i) => offset * length + position[i], 0) * steps + Math.floor(position[axis] / step);
  return { count: sizeOf(outer) * steps, at, holding };
}

/** Indices that cover an array in C order, so that work on a large one needs little memory. */
export function* blocksOf(shape: readonly number[], limit: number): Generator<Block> {
  const { count, at } = divide(shape, limit);
  for (let block = 0; block < count; block++) yield at(block);
}
