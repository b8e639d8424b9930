import type { Complex } from '../../core/dtypes';
import type { Tensor } from '../../core/tensor';

/** What a Python value becomes. Values may be shared, and may contain themselves. */
export type PickleValue =
  | null
  | boolean
  | number
  | bigint
  | string
  | Complex
  | Uint8Array
  | Tensor
  | PickledObject
  | PickleValue[]
  | Set<PickleValue>
  | Map<PickleValue, PickleValue>
  | { [key: string]: PickleValue };

/** What a pickle says about an instance of a class that has no JavaScript form. It is data, and nothing was called. */
export class PickledObject {
  /** What Python would pass to the class. Null if the pickle names the class or function itself. */
  args: PickleValue[] | null = null;
  /** The keywords that Python would pass, if any. */
  keywords: PickleValue = null;
  /** What Python would then restore, which for most classes is a dict of the attributes. */
  state: PickleValue = null;
  /** What Python would append to it as to a list, if anything. */
  items: PickleValue[] | null = null;
  /** What Python would set in it as in a dict, if anything. */
  entries: PickleValue = null;

  /** `className` has the module in front, as in `'argparse.Namespace'`. It may also be a function that makes the object. */
  constructor(readonly className: string) {}
}
