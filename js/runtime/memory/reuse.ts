// An elementwise call may write its result over an operand that can be recomputed. That is a gain only if the operand
// is never used again, as in `a.add(b).multiply(c)`. This learns from the times that it was.

/** After a mistake, its pattern skips this many chances for each pass over the operand that recomputing takes. */
const SKIPS_PER_PASS = 8;
const MOST_PATTERNS = 256;

const skipsLeft = new Map<number, number>();

/** Stands in for a place in the program: the export that made the operand, the one that uses it, and the size. */
export const patternOf = (maker: number, user: number, size: number): number =>
  (Math.imul(maker, 0x9e3779b1) ^ Math.imul(user, 0x85ebca6b) ^ size) >> 2;

export function shouldReuse(pattern: number): boolean {
  const left = skipsLeft.get(pattern);
  if (left === undefined) return true;
  if (left > 1) skipsLeft.set(pattern, left - 1);
  else skipsLeft.delete(pattern);
  return false;
}

export function noteMistake(pattern: number, passes: number): void {
  if (skipsLeft.size === MOST_PATTERNS) skipsLeft.clear();
  skipsLeft.set(pattern, SKIPS_PER_PASS * passes);
}
