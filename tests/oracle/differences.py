"""NumPy's answer to a call, changed by ndwasm's documented differences and by nothing else."""

from dataclasses import dataclass

import numpy as np

from dtypes import NAMES, NUMERIC, cast, is_complex, is_inexact, is_narrow, narrowed_dtype, real_dtype, result_type
from dtypes import widened, widened_dtype


@dataclass
class Expected:
    """An array that a call must return: `values`, rounded to `dtype`, give or take some ulps of `scale`."""

    dtype: np.dtype
    values: np.ndarray
    scale: np.ndarray | None = None


def map_leaves(function, tree):
    if isinstance(tree, (tuple, list)):
        return tuple(map_leaves(function, item) for item in tree)
    if isinstance(tree, dict):
        return {key: map_leaves(function, item) for key, item in tree.items()}
    return function(tree)


def leaves(tree):
    found = []
    map_leaves(found.append, tree)
    return found


def _is_numeric(x):
    return isinstance(x, np.ndarray) and x.dtype in NAMES


def _call(function, args):
    has_keywords = args and isinstance(args[-1], dict)
    return function(*args[:-1], **args[-1]) if has_keywords else function(*args)


def _round_weak_scalars(args):
    """Beside a narrow float, a scalar is first rounded to that dtype, as it is beside NumPy's float16."""
    operands = [x for x in args if _is_numeric(x) or type(x) in (int, float, complex)]
    if not any(_is_numeric(x) and is_narrow(x.dtype) for x in operands):
        return args
    dtype = result_type(*operands)

    def rounded(x):
        value = cast(x + 0.0 if type(x) is int else x, dtype)
        # float8_e4m3fn has no infinity, so a scalar beyond its range stays as it is.
        return x if x == x and value != value else value

    return tuple(rounded(x) if type(x) in (int, float, complex) else x for x in args)


def _widen(x):
    if isinstance(x, np.dtype) and is_narrow(x):
        return NUMERIC["complex128" if is_complex(x) else "float64"]
    return widened(x) if isinstance(x, np.ndarray) else x


def _narrowing(args):
    """The function from the dtype of a result on widened arguments to its dtype on `args`."""
    found = leaves(args)
    requested = next((x for x in found if isinstance(x, np.dtype)), None)
    if requested is not None:
        return lambda dtype: requested if dtype == _widen(requested) else dtype
    # An operand too wide for float32, such as an int32 index, has had no part in a float32 result.
    operands = [x.dtype for x in found if _is_numeric(x) and np.can_cast(widened_dtype(x.dtype), np.complex64)]
    return lambda dtype: narrowed_dtype(dtype, operands)


def _more_precise(args, result):
    """The arguments, rounded as the computation of `result` rounds them and then given more bits."""
    real = real_dtype(widened_dtype(result.dtype))
    wider = np.float64 if real == np.float32 else np.longdouble

    def like(dtype, precision):
        return np.result_type(precision, 1j if is_complex(dtype) else 1.0)

    def convert(x):
        if isinstance(x, np.dtype):
            return like(x, wider)
        if type(x) is float:
            return float(real.type(x))
        return x.astype(like(x.dtype, real)).astype(like(x.dtype, wider)) if _is_numeric(x) else x

    return map_leaves(convert, args)


def _magnitudes(args):
    def convert(x):
        if isinstance(x, np.dtype):
            return NUMERIC["float64"]
        return np.abs(x.astype(np.result_type(x, np.float64))) if _is_numeric(x) else x

    return map_leaves(convert, args)


def _with_int32_indices(result, which):
    def convert(x):
        return x.astype(np.int32) if isinstance(x, (np.ndarray, np.generic)) and x.dtype == np.int64 else x

    if which is True:
        return map_leaves(convert, result)
    return tuple(map_leaves(convert, item) if i in which else item for i, item in enumerate(result))


def expected_result(function, args, *, widen=True, weak=False, in_place=False, indices=(), precise=False, scale=None):
    """The result of a call, with an `Expected` for each array. index.js describes the options."""
    args = map_leaves(lambda x: NUMERIC.get(x, x) if isinstance(x, str) else x, args)
    if weak:
        args = _round_weak_scalars(args)
    narrow = _narrowing(args) if widen else lambda dtype: dtype
    if widen:
        args = map_leaves(_widen, args)

    result = _call(function, args)
    if in_place:
        result = args[0]
    if indices:
        result = _with_int32_indices(result, indices)

    def expect(x):
        if not isinstance(x, (np.ndarray, np.generic)):
            return x
        expected = Expected(narrow(x.dtype), np.asarray(x))
        if not is_inexact(x.dtype):
            return expected
        if precise:
            expected.values = np.asarray(_call(function, _more_precise(args, x)))
        if scale == "largest":
            sizes = np.abs(widened(expected.values))
            expected.scale = sizes.max(initial=0, where=np.isfinite(sizes))
        elif scale == "magnitudes":
            expected.scale = _call(function, _magnitudes(args))
        elif scale:
            expected.scale = _call(scale, _more_precise(args, x) if precise else args)
        return expected

    return map_leaves(expect, result)
