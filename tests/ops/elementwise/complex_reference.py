"""References for complex functions, where NumPy loses digits or lacks a special value of the Array API standard."""

import numpy as np
from dtypes import from_parts


def sign(z):
    if not np.iscomplexobj(z):
        return np.sign(z)
    return np.where(np.isnan(z), complex(np.nan, np.nan), np.sign(z))


def expm1(z):
    if not np.iscomplexobj(z):
        return np.expm1(z)
    # NumPy's overflows early, and multiplies an infinity by a zero.
    result = np.where(np.isfinite(z) & (z.real < 50), np.expm1(z), np.exp(z) - 1)
    return np.where(z == 0, from_parts(0, z.imag, z.dtype), result)


def log1p(z):
    if not np.iscomplexobj(z):
        return np.log1p(z)
    # NumPy's adds the 1 first, which loses a small real part.
    return np.where((z != 0) & (abs(z) < 1e-3), -sum((-z) ** n / n for n in range(1, 8)), np.log1p(z))


def arccosh(z):
    if not np.iscomplexobj(z):
        return np.arccosh(z)
    return np.where((z.real == 0) & np.isnan(z.imag), complex(np.nan, np.pi / 2), np.arccosh(z))


def power(a, b):
    """In double precision, whose overflow in the angle decides where NaNs are. Small whole powers have no angle."""
    is_product = (b.imag == 0) & (abs(b.real) < 100) & (b.real % 1 == 0)
    a, b = a.astype(complex), b.astype(complex)
    return np.where(is_product, a.astype(np.clongdouble) ** b, a**b).astype(complex)


def power_scale(a, b):
    """A power is exp(b log a), whose relative error grows with the size of b log a."""
    a = a.astype(np.clongdouble)
    return abs(a**b) * (1 + abs(b * np.log(a)))


def tanh(z):
    if not np.iscomplexobj(z):
        return np.tanh(z)
    return np.where(np.isinf(z.real), from_parts(np.sign(z.real), np.copysign(0, z.imag), z.dtype), np.tanh(z))


def tan(z):
    if not np.iscomplexobj(z):
        return np.tan(z)
    turned = tanh(from_parts(-z.imag, z.real, z.dtype))
    return from_parts(turned.imag, -turned.real, z.dtype)


def textbook_product(a, b):
    """NumPy's is this too, except that some processors fuse its steps, which changes where it overflows."""
    return from_parts(a.real * b.real - a.imag * b.imag, a.real * b.imag + a.imag * b.real, a.dtype)
