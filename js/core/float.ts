import { calling, describe, fail } from '../runtime/failure';

/** A number that counts as a Python float even when it is whole. `float` makes one. */
export class Float {
  /** @internal */
  constructor(readonly value: number) {}

  /** The tag keeps it from being taken for an options object or a record. */
  get [Symbol.toStringTag](): 'Float' {
    return 'Float';
  }

  valueOf(): number {
    return this.value;
  }

  toString(): string {
    return String(this.value);
  }
}

/**
 * Python's `127.0`, which JavaScript cannot tell from `127`. Beside an integer tensor it makes the result float64, and
 * beside a float tensor it takes that tensor's dtype.
 * @example nd.array([100, 200], 'uint8').subtract(nd.float(127)) // [-27, 73]
 */
export function float(x: number | bigint | Float): Float {
  if (typeof x === 'number' || typeof x === 'bigint' || x instanceof Float) return new Float(Number(x));
  return calling('float', () => fail(TypeError, `expected a number, got ${describe(x)}`));
}
