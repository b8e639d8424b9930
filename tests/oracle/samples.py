"""Input arrays: their values, and their layout in memory."""

import zlib

import ml_dtypes
import numpy as np

from dtypes import NUMERIC, cast, from_parts, is_complex, is_inexact, real_dtype


def _special_reals(dtype):
    if dtype.kind == "b":
        return np.array([False, True])
    if dtype.kind in "iu":
        info = np.iinfo(dtype)
        near_ends = [info.min, info.min + 1, info.max - 1, info.max, info.max // 2 + 1]
        values = [0, 1, 2, 3, 7, -1, -2, -7, info.bits - 1, info.bits, info.bits + 1, 2**24 + 1, 2**53 + 1, *near_ends]
        return np.array([x for x in values if info.min <= x <= info.max], dtype)
    info = ml_dtypes.finfo(dtype)
    eps = float(info.eps)
    limits = [float(x) for x in (info.max, info.smallest_normal, info.smallest_subnormal)]
    edges_of_exp = [88.7, 103.0, 709.7, 745.0]
    positive = [0, 0.5, 1, 1.5, 2, 2.5, 3, eps, 1 + eps, 1 - eps / 2, np.pi / 2, 1e5, 1e22, np.inf]
    positive += limits + edges_of_exp
    return np.array([*positive, *(-float(x) for x in positive), np.nan])


def _extreme_complexes(dtype):
    """Parts at which sums, squares or exponentials of a complex number leave the range, beside ordinary ones."""
    info = ml_dtypes.finfo(real_dtype(dtype))
    largest, normal, least = (float(x) for x in (info.max, info.smallest_normal, info.smallest_subnormal))
    sizes = [0, 3 * least, normal, np.sqrt(normal) / 3, float(info.eps), 1, 2, np.log(largest) + 0.25]
    sizes += [1.9 * np.log(largest), 3 * np.sqrt(largest), 0.7 * largest, largest]
    parts = np.array([*sizes, *(-float(size) for size in sizes)])
    return from_parts(parts[:, None], parts, dtype).ravel()


def _special(dtype, finite):
    if not is_complex(dtype):
        values = cast(_special_reals(dtype), dtype)
        return values[np.isfinite(values)] if finite else values
    parts = np.array([0.0, -0.0, 1, -1, 0.5, 2, -2] if finite else [0.0, -0.0, 1, -2, np.inf, -np.inf, np.nan])
    return from_parts(parts[:, None], parts, dtype).ravel()


def _random_integers(rng, dtype, size, values):
    low, high = (0, 1) if dtype.kind == "b" else (np.iinfo(dtype).min, np.iinfo(dtype).max)

    def between(start, stop):
        start, stop = (min(max(int(end), low), high) for end in (start, stop))
        return rng.integers(start, stop, size, dtype, endpoint=True)

    if values == "mixed":
        return np.where(rng.random(size) < 0.5, between(-20, 20), between(low, high))
    return between(*{"wide": (low, high), "whole": (-8, 8)}.get(values, values))


def _random_reals(rng, dtype, size, values):
    if not is_inexact(dtype):
        return _random_integers(rng, dtype, size, values)
    if values == "mixed":
        return rng.standard_normal(size) * 10 ** rng.uniform(-1, 1, size)
    if values == "whole":
        return rng.integers(-8, 8, size, endpoint=True)
    if values == "wide":
        info = ml_dtypes.finfo(dtype)
        exponents = rng.uniform(np.log2(float(info.smallest_subnormal)), np.log2(float(info.max)), size)
        return rng.choice([-1, 1], size) * 2**exponents
    return rng.uniform(*values, size)


def draw(dtype, shape, values, seed):
    """The same array for the same arguments. `sample` in arguments.js describes `values`."""
    rng = np.random.default_rng([seed, zlib.crc32(dtype.encode())])
    dtype, size = NUMERIC[dtype], int(np.prod(shape))
    if values in ("special", "finiteSpecial"):
        special = _special(dtype, finite=values == "finiteSpecial")
        flat = special[np.arange(size) // len(special) ** (seed % 2) % len(special)]
    elif values == "extreme":
        flat = rng.permutation(np.resize(_extreme_complexes(dtype), size))
    elif is_complex(dtype):
        re, im = (_random_reals(rng, real_dtype(dtype), size, values) for _ in range(2))
        flat = from_parts(re, im, dtype)
    else:
        flat = cast(_random_reals(rng, dtype, size, values), dtype)
    return flat.reshape(shape)


def as_index(parts):
    """NumPy's index for the arguments of `get`."""

    def convert(part):
        if not isinstance(part, str):
            return part
        return ... if part == "..." else slice(*(int(end) if end else None for end in part.split(":")))

    return tuple(map(convert, parts))


def view_of(base, recipe):
    """The twin of `viewOf` in arguments.js."""
    view = base[as_index(recipe["index"])] if "index" in recipe else base
    view = view.T if "transpose" in recipe else view
    return np.broadcast_to(view, recipe["broadcast"]) if "broadcast" in recipe else view


_SLICED_LAYOUTS = {
    "reversed": ("::-1", lambda n: n),
    "stepped": ("1::2", lambda n: 2 * n + 1),
    "window": ("1:-2", lambda n: n + 3),
}


def lay_out(a, layout):
    """A C-ordered base, and the recipe for a view of it that has the values of `a` (or repeats its first ones)."""
    if layout == "contiguous" or a.ndim == 0:
        return a.copy(), {}
    if layout == "transposed":
        return a.T.copy(), {"transpose": True}
    if layout in ("broadcast", "broadcastLast"):
        return (a[:1] if layout == "broadcast" else a[..., :1]).copy(), {"broadcast": a.shape}
    index, length = _SLICED_LAYOUTS[layout]
    recipe = {"index": [index] * a.ndim}
    # The gaps hold other plausible values, so that reading one changes the result.
    base = np.resize(a.ravel()[::-1], [length(n) for n in a.shape])
    view_of(base, recipe)[...] = a
    return base, recipe
