"""Says how a result differs from the expected one. Each function gives None when it does not."""

import numpy as np

from differences import Expected
from dtypes import cast, is_complex, is_inexact, name_of, real_dtype, widened, widened_dtype


def _same(a, b):
    return (a == b) | ((a != a) & (b != b))


def _parts(a):
    a = widened(a)
    return np.stack([a.real, a.imag]) if is_complex(a.dtype) else a[None]


def _has_open_sign(exact, args):
    """The parts of complex results whose sign C may leave open: that beside a NaN, and a zero from no finite part."""
    operands = [_parts(x) for x in args if isinstance(x, np.ndarray)]
    has_no_finite_part = np.any([~np.isfinite(parts).any(axis=0) for parts in operands], axis=0)
    return np.isnan(exact[::-1]) | ((exact == 0) & has_no_finite_part)


def _inexact_matches(actual, expected, args, ulps=0, complex_ulps=None, ignore=None):
    dtype = real_dtype(expected.dtype)
    if complex_ulps is not None and any(is_complex(x.dtype) for x in (actual, *args) if isinstance(x, np.ndarray)):
        ulps = complex_ulps
    got, exact = _parts(actual), _parts(expected.values)
    if is_complex(expected.dtype) and len(exact) == 1:
        exact = np.concatenate([exact, np.zeros_like(exact)])
    if ignore in ("sign", "openSigns"):
        is_open = ignore == "sign" or _has_open_sign(exact, args)
        got, exact = (np.where(is_open, np.abs(parts), parts) for parts in (got, exact))

    def rounded(x):
        return widened(cast(x, dtype))

    matches = _same(got, rounded(exact))
    if ulps:
        # The slack is in ulps of the dtype that computes, so a narrow result may differ only next to a tie.
        computing = widened_dtype(dtype)
        scale = expected.scale
        if scale is None:
            scale = np.hypot.reduce(np.where(np.isfinite(exact), exact, 0), initial=0)
        largest = np.finfo(computing).max
        slack = ulps * np.spacing(np.fmin(np.abs(scale), largest / 2).astype(computing))
        if expected.scale is not None:
            # A row's own scale may be in a wider type, and lie beyond the range of this one.
            slack = slack * np.where(np.isfinite(scale), np.fmax(np.abs(scale) / largest, 1), 1).astype(float)
        low, high = rounded(exact - slack), rounded(exact + slack)
        matches |= ((low <= got) & (got <= high)) | _same(got, low) | _same(got, high)
    if ignore != "zeroSign" and expected.scale is None:
        matches &= ~((got == 0) & (exact == 0) & (np.signbit(got) != np.signbit(exact)))
    return matches.all(axis=0)


def _exact_matches(actual, values):
    if not actual.dtype.names:
        return np.asarray(_same(actual, values))
    matches = np.ones(actual.shape, bool)
    for name in actual.dtype.names:
        field = _exact_matches(actual[name], values[name])
        matches &= field.all(axis=tuple(range(actual.ndim, field.ndim)))
    return matches


def _operands_at(args, shape, index):
    """What an elementwise function would have read for one element, as a help in finding the fault."""
    arrays = [x for x in args if isinstance(x, np.ndarray)]
    try:
        values = [str(np.broadcast_to(widened(x), shape)[index]) for x in arrays]
    except ValueError:
        return ""
    return f" (operands there: {', '.join(values)})" if values else ""


def _array_difference(actual, expected, args, tolerance):
    wanted = f"{name_of(expected.dtype)} {list(expected.values.shape)}"
    if not isinstance(actual, np.ndarray):
        return f"expected a tensor, {wanted}, got {actual!r:.200}"
    if (actual.dtype, actual.shape) != (expected.dtype, expected.values.shape):
        return f"expected {wanted}, got {name_of(actual.dtype)} {list(actual.shape)}"
    values = cast(expected.values, expected.dtype)
    if actual.tobytes() == values.tobytes():
        return None
    inexact = is_inexact(expected.dtype)
    matches = _inexact_matches(actual, expected, args, **tolerance) if inexact else _exact_matches(actual, values)
    if matches.all():
        return None
    index = tuple(np.argwhere(~matches)[0].tolist())
    return (
        f"{np.count_nonzero(~matches)} of {actual.size} differ; at {list(index)} expected {widened(values)[index]!s}, "
        f"got {widened(actual)[index]!s}{_operands_at(args, actual.shape, index)}"
    )


def _is_same_value(actual, expected):
    if isinstance(expected, np.dtype):
        expected = name_of(expected)
    if type(expected) in (float, complex) and type(actual) in (int, float, complex):
        return repr(complex(actual)) == repr(complex(expected))
    return type(actual) is type(expected) and actual == expected


def difference(actual, expected, args, tolerance):
    if isinstance(expected, Expected):
        return _array_difference(actual, expected, args, tolerance)
    if isinstance(expected, tuple):
        if not isinstance(actual, tuple) or len(actual) != len(expected):
            return f"expected an array of {len(expected)} items, got {actual!r:.200}"
        keys = range(len(expected))
    elif isinstance(expected, dict):
        if not isinstance(actual, dict) or actual.keys() != expected.keys():
            return f"expected an object with the keys {list(expected)}, got {actual!r:.200}"
        keys = expected
    elif _is_same_value(actual, expected):
        return None
    elif isinstance(expected, str) and isinstance(actual, str):
        return f"expected\n{expected:.1500}\ngot\n{actual:.1500}"
    else:
        return f"expected {expected!r:.200}, got {actual!r:.200}"
    found = ((key, difference(actual[key], expected[key], args, tolerance)) for key in keys)
    return next((f"item {key}: {text}" for key, text in found if text), None)
