// Takes a pickle from a file.
import { native } from '../../core/native';
import { MemoryError } from '../../runtime/errors';
import type { Input } from '../input';
import type { Task } from '../task';

const LARGEST_PICKLE = 2 ** 31 - 1;
const FIRST_GUESS = 2 ** 16;

/** Whether the header of a .npy file is followed by a pickle. */
export const holdsPickle = native<(header: Uint8Array) => boolean>('npyHoldsPickle');

/** The rest of an input. `size` is what the whole of it is said to have, if that is known. */
export async function readPickle(input: Input, size: number | undefined, task: Task): Promise<Uint8Array> {
  const refuse = (): never => task.fail(MemoryError, 'the pickle is too large: the limit is 2 GiB');
  if ((size ?? 0) >= LARGEST_PICKLE) refuse();
  // One byte to spare shows that the end has been reached.
  let bytes = new Uint8Array((size ?? FIRST_GUESS) + 1);
  let count = 0;
  while ((count += await input.fill(bytes.subarray(count))) === bytes.length) {
    if (count === LARGEST_PICKLE) refuse();
    const larger = new Uint8Array(Math.min(2 * count, LARGEST_PICKLE));
    larger.set(bytes);
    bytes = larger;
  }
  return bytes.subarray(0, count);
}
