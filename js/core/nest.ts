import type { Nested } from './dtypes';

/** Nests items that are in C order. */
export function nest<T>(items: ArrayLike<T>, shape: readonly number[]): Nested<T> {
  let next = 0;
  const build = (axis: number): Nested<T> => {
    const list = new Array<Nested<T>>(shape[axis]);
    if (axis === shape.length - 1) for (let i = 0; i < list.length; i++) list[i] = items[next++];
    else for (let i = 0; i < list.length; i++) list[i] = build(axis + 1);
    return list;
  };
  return shape.length === 0 ? items[0] : build(0);
}
