"""The numeric dtypes, with the promotion and rounding of those for which NumPy has none."""

import ml_dtypes
import numpy as np

# Neither NumPy nor ml_dtypes has this type, so a record stands for it.
COMPLEX32 = np.dtype([("half_re", "<f2"), ("half_im", "<f2")])

# In order of preference for promotion: narrowest first, and float16 before bfloat16.
NARROW_FLOATS = [np.dtype(name) for name in ("float8_e4m3fn", "float8_e5m2", "float16", "bfloat16")]
NARROW = [*NARROW_FLOATS, COMPLEX32]

_INTEGERS = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
NUMERIC = {
    **{name: np.dtype(name) for name in ("bool", *_INTEGERS, "float32", "float64", "complex64", "complex128")},
    **{dtype.name: dtype for dtype in NARROW_FLOATS},
    "complex32": COMPLEX32,
}
NAMES = {dtype: name for name, dtype in NUMERIC.items()}
_NARROW = frozenset(NARROW)


def name_of(dtype):
    return NAMES.get(dtype) or str(dtype)


def is_narrow(dtype):
    return dtype in _NARROW


def is_complex(dtype):
    return dtype.kind == "c" or dtype == COMPLEX32


def is_inexact(dtype):
    return dtype.kind in "fc" or is_narrow(dtype)


def real_dtype(dtype):
    if dtype == COMPLEX32:
        return NUMERIC["float16"]
    return np.finfo(dtype).dtype if dtype.kind == "c" else dtype


def widened_dtype(dtype):
    """The dtype in which `dtype` computes."""
    if not is_narrow(dtype):
        return dtype
    return NUMERIC["complex64" if dtype == COMPLEX32 else "float32"]


def widened(a):
    if a.dtype == COMPLEX32:
        return from_parts(a["half_re"], a["half_im"], NUMERIC["complex64"])
    return a.astype(np.float32) if is_narrow(a.dtype) else a


def from_parts(re, im, dtype):
    """Complex numbers, without the NaNs and lost signs that `re + 1j * im` gives."""
    result = np.empty(np.broadcast(re, im).shape, dtype)
    if dtype == COMPLEX32:
        result["half_re"], result["half_im"] = cast(re, "float16"), cast(im, "float16")
    else:
        result.real, result.imag = re, im
    return result


def _float32_rounded_to_odd(a):
    """Keeps a trace of the dropped bits, so that rounding again to fewer bits is the same as rounding once."""
    exact = a.astype(np.longdouble) if a.dtype.kind in "iu" else a
    rounded = exact.astype(np.float32)
    must_move = (rounded != exact) & (rounded.view(np.uint32) % 2 == 0) & ~np.isnan(exact)
    direction = np.where(exact > rounded, np.float32(np.inf), np.float32(-np.inf))
    return np.where(must_move, np.nextafter(rounded, direction), rounded)


def cast(a, dtype):
    """`astype` for every dtype. It rounds once, where ml_dtypes goes through float32 and rounds twice."""
    a, dtype = np.asarray(a), NUMERIC.get(dtype) or np.dtype(dtype)
    if a.dtype == dtype:
        return a
    a = widened(a)
    if not is_narrow(dtype):
        return a.astype(dtype)
    if dtype == COMPLEX32:
        return from_parts(a.real, a.imag, dtype)
    return (a.real if a.real.dtype == np.float32 else _float32_rounded_to_odd(a.real)).astype(dtype)


def holds(narrow_float, dtype):
    """Whether a narrow float has every value of `dtype`, or of its parts."""
    if dtype.kind == "b":
        return True
    ours = ml_dtypes.finfo(narrow_float)
    if dtype.kind in "iu":
        return np.iinfo(dtype).max <= 2 ** (ours.nmant + 1)
    theirs = ml_dtypes.finfo(real_dtype(dtype))
    return ours.nmant >= theirs.nmant and float(ours.max) >= float(theirs.max)


def narrowed_dtype(result, operands):
    """The dtype of a result that NumPy gave as `result` once the dtypes `operands` were widened."""
    if not any(map(is_narrow, operands)):
        return result
    if result == np.float32:
        return next((t for t in NARROW_FLOATS if all(holds(t, operand) for operand in operands)), result)
    if result == np.complex64 and COMPLEX32 in operands:
        return COMPLEX32 if all(holds(np.float16, operand) for operand in operands) else result
    return result


def result_type(*operands):
    """`np.result_type` for every dtype, of dtypes, arrays and weak scalars."""
    operands = [x.dtype if isinstance(x, np.ndarray) else x for x in operands]
    result = np.result_type(*(widened_dtype(x) if isinstance(x, np.dtype) else x for x in operands))
    return narrowed_dtype(result, [x for x in operands if isinstance(x, np.dtype)])


def promoted_to_float(*operands):
    """The operands, cast to the dtype in which a function of floats takes them."""
    if any(isinstance(x, np.ndarray) and is_narrow(x.dtype) for x in operands):
        return [cast(x, result_type(*operands)) for x in operands]
    return operands
