export const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);

export const countFrom = ([first, end]: [number, number]): number[] =>
  Array.from({ length: Math.max(0, end - first) }, (_, i) => first + i);
