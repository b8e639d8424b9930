"""The block hash of `hashCode`, written from its description."""

import numpy as np

BLOCK = 32


def as_int64(a):
    a = a.ravel()
    if a.dtype.names:
        return np.hstack([as_int64(a[name]).reshape(a.size, -1) for name in a.dtype.names]).ravel()
    if a.dtype.kind in "US":
        a = a.copy().view("u4" if a.dtype.kind == "U" else "u1")
    if a.dtype.kind == "c":
        a = np.stack([a.real, a.imag], axis=-1).ravel()
    if a.dtype.kind == "f":
        a = np.where(np.isnan(a), a.dtype.type(np.nan), a).view(f"i{a.itemsize}")
    return a.astype(np.int64)


def hash_blocks(blocks):
    result = np.ones(len(blocks), np.int64)
    for column in blocks.T:
        result = 31 * result + column
    return result


def hash_code(a):
    """Narrow floats must have been widened to float32."""
    values = as_int64(a)
    if values.size == 0:
        return 1
    while True:
        whole = values.size // BLOCK * BLOCK
        rest = [hash_blocks(values[None, whole:])] if whole < values.size else []
        values = np.concatenate([hash_blocks(values[:whole].reshape(-1, BLOCK)), *rest])
        if values.size == 1:
            return int(values[0])
