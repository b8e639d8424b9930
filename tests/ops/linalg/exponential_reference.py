"""Matrix exponentials to far more digits than a float has, for matrices on which SciPy's own error matters."""

import decimal

import numpy as np
import scipy.linalg


def exact_expm(a):
    """A Taylor series with scaling and squaring, in decimals. A complex matrix is done as a real one of twice the size."""
    size = len(a)
    if np.iscomplexobj(a):
        doubled = exact_expm(np.block([[a.real, -a.imag], [a.imag, a.real]]))
        return doubled[:size, :size] + 1j * doubled[size:, :size]
    halvings = max(0, int(np.frexp(np.abs(a).max())[1])) + 16
    with decimal.localcontext(prec=60 + halvings):
        small = np.vectorize(decimal.Decimal)(a) / 2**halvings
        total = term = np.eye(size, dtype=object)
        for k in range(1, 20):
            term = term @ small / k
            total = total + term
        for _ in range(halvings):
            total = total @ total
    return total.astype(float)


def errors(a, result):
    """The errors of a result and of SciPy's, in epsilons of the largest element."""
    exact = exact_expm(a)
    unit = np.abs(exact).max() * np.finfo(float).eps
    return [float(np.abs(each - exact).max() / unit) for each in (result, scipy.linalg.expm(a))]
