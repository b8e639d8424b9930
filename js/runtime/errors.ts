/** An argument has the right type but an impossible value, such as shapes that do not broadcast. */
export class ValueError extends Error {
  override name = 'ValueError';
}

/** An index is out of range, or is not an index. */
export class IndexError extends Error {
  override name = 'IndexError';

  /** NumPy's AxisError has two base classes, and a JavaScript class can extend only one. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    // Not `this === IndexError`, since bundlers rename a class that mentions itself.
    return super[Symbol.hasInstance](value) || (Object.hasOwn(this, Symbol.hasInstance) && value instanceof AxisError);
  }
}

/** An axis is out of range. As in NumPy, it is both a ValueError and an IndexError. */
export class AxisError extends ValueError {
  override name = 'AxisError';
}

/** A matrix is singular, not square or not positive definite, or a decomposition does not converge. */
export class LinAlgError extends ValueError {
  override name = 'LinAlgError';
}

/** A file is not a valid .npy or .npz, or holds something that cannot be loaded. */
export class FormatError extends Error {
  override name = 'FormatError';
}

/** A tensor would be 2 GiB or more, or the operands of one call do not fit in memory together. */
export class MemoryError extends Error {
  override name = 'MemoryError';
}

/** An integer does not fit the dtype that it must take. */
export class OverflowError extends Error {
  override name = 'OverflowError';
}

/** A tensor was used after `dispose`, or after the end of its `scope`. */
export class DisposedError extends Error {
  override name = 'DisposedError';
}
