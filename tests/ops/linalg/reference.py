"""Matrices that are hard to decompose, and checks of the decompositions that are not unique."""

import numpy as np
from dtypes import NUMERIC, cast, widened


def _adjoint(a):
    return a.conj().swapaxes(-1, -2)


def matrices(kind, dtype, shape):
    """A seeded stack. For a dtype that is not floating, the kinds that need fractions lose their meaning."""
    rng = np.random.default_rng(shape)
    *batch, rows, columns = shape
    count = min(rows, columns)

    def normal(*core):
        real, imaginary = rng.standard_normal((2, *batch, *core))
        return real + 1j * imaginary if "complex" in dtype else real

    def orthonormal(length):
        return np.linalg.qr(normal(length, count)).Q

    def with_singular_values(values):
        return orthonormal(rows) * values @ _adjoint(orthonormal(columns))

    def with_eigenvalues(values):
        q = orthonormal(rows)
        return q * values @ _adjoint(q)

    def eye(k=0):
        return np.broadcast_to(np.eye(rows, columns, k), shape)

    def adjacency():
        """Random graphs, of which many have a defective eigenvalue 0."""
        return 1.0 * (rng.random(shape) < rng.uniform(0.5, 3, (*batch, 1, 1)) / max(rows, 1))

    def skew(a):
        return a - _adjoint(a)

    def rotated(a):
        q = orthonormal(rows)
        return q @ a @ _adjoint(q)

    steps = np.linspace(0, 1, count)
    kinds = {
        "random": lambda: normal(rows, columns),
        "regular": lambda: with_singular_values(10 + 10 * steps),
        "positive": lambda: with_eigenvalues(10 + 10 * steps),
        "illConditioned": lambda: with_singular_values(1e-15**steps),
        "barelyPositive": lambda: with_eigenvalues(1e-12**steps),
        "deficient": lambda: normal(rows, count // 2) @ normal(count // 2, columns),
        "repeated": lambda: with_singular_values(np.arange(count) % 3),
        "clustered": lambda: with_eigenvalues(np.arange(count) % 3 - 1 + 1e-14 * steps),
        "graded": lambda: normal(rows, columns) * 1e-40 ** np.linspace(0, 1, columns),
        "unbalanced": lambda: normal(rows, columns) * 1e12**steps / 1e12 ** steps[:, None],
        "sparse": lambda: np.sign(normal(rows, columns).real) * (rng.random(shape) < 2 / max(rows, 1)),
        "adjacency": adjacency,
        "skew": lambda: skew(adjacency()),
        "nearlyAdjacency": lambda: adjacency() + adjacency() * 10 ** rng.uniform(-18, -6, shape),
        "gradedAdjacency": lambda: adjacency() * 1e-30**steps * 1e-30 ** steps[:, None],
        "hiddenNilpotent": lambda: rotated(np.triu(adjacency(), 1)),
        "hiddenJordan": lambda: rotated(eye() * (np.arange(count) // 3) + eye(1)),
        "huge": lambda: normal(rows, columns) * 1e300,
        "tiny": lambda: normal(rows, columns) * 1e-290,
        "zeros": lambda: np.zeros(shape),
        "ones": lambda: np.ones(shape),
        "identity": eye,
        "hilbert": lambda: np.ones(shape) / (1 + np.add.outer(np.arange(rows), np.arange(columns))),
        "lower": lambda: np.tril(normal(rows, columns)),
        "jordan": lambda: 2 * eye() + eye(1),
        "nilpotent": lambda: eye(-1),
        "cyclic": lambda: np.roll(eye(), 1, axis=-1),
        "permutation": lambda: rng.permutation(eye(), axis=-1) * np.sign(normal(1, columns)),
        "scattered": lambda: normal(rows, columns) * 10 ** rng.uniform(-150, 150, shape) * (rng.random(shape) < 0.3),
        "wilkinson": lambda: eye() * np.abs(np.arange(columns) - columns // 2) + eye(1) + eye(-1),
    }
    values = kinds[kind]()
    return cast(np.abs(values) if dtype.startswith("uint") else values, NUMERIC[dtype])


class _Checks:
    """Collects what is wrong with a decomposition of `a`, allowing the error of a backward stable method."""

    def __init__(self, a, results, expected):
        self.faults = []
        self.tolerance = np.finfo(results[0].dtype).eps * (16 + 2 * max(a.shape[-2:]))
        # Dividing by this keeps the checks themselves in range.
        self.scale = np.abs(a).max(initial=0) or 1
        self.a = self.scaled(a)
        self.size = np.linalg.norm(self.a, 2, axis=(-2, -1)).max(initial=0)
        for got, wanted in zip(results, expected, strict=True):
            self.require(f"{got.dtype} {got.shape} is NumPy's", (got.dtype, got.shape) == (wanted.dtype, wanted.shape))

    def scaled(self, x):
        return x.astype(np.result_type(x, np.float64)) / self.scale

    def require(self, claim, holds):
        if not np.all(holds):
            self.faults.append(f"untrue: {claim}")

    def small(self, name, error, size):
        error = np.abs(error).max(initial=0)
        self.require(f"the error of {name}, {error:.1e}, is small", error <= self.tolerance * size)

    def orthonormal(self, name, q):
        self.small(f"{name}'s orthogonality", _adjoint(q) @ q - np.eye(q.shape[-1]), 1)


def _mirrored(a):
    below = np.tril(a, -1)
    return below + _adjoint(below) + a.real * np.eye(a.shape[-1], dtype=a.real.dtype)


def check_svd(a, results, options):
    hermitian = options.get("hermitian", False)
    expected = np.linalg.svd(a, options.get("fullMatrices", True), hermitian=hermitian)
    checks = _Checks(_mirrored(a) if hermitian else a, results, expected)
    u, s, vh = results
    count = s.shape[-1]
    checks.small("U S Vh", u[..., :count] * checks.scaled(s)[..., None, :] @ vh[..., :count, :] - checks.a, checks.size)
    checks.small("S", checks.scaled(s - expected.S), checks.size)
    checks.require("S descends to no less than 0", np.diff(s, append=0) <= 0)
    checks.orthonormal("U", u)
    checks.orthonormal("V", _adjoint(vh))
    return checks.faults


def check_qr(a, results, options):
    checks = _Checks(a, results, np.linalg.qr(a, **options))
    q, r = results
    checks.small("Q R", q @ checks.scaled(r) - checks.a, checks.size)
    checks.require("R is triangular", np.tril(r, -1) == 0)
    checks.orthonormal("Q", q)
    return checks.faults


def check_eigh(a, results, options):
    expected = np.linalg.eigh(a, **options)
    checks = _Checks(_mirrored(_adjoint(a) if options.get("UPLO") == "U" else a), results, expected)
    values, vectors = results
    checks.small("A V - V W", checks.a @ vectors - vectors * checks.scaled(values)[..., None, :], checks.size)
    checks.small("W", checks.scaled(values - expected.eigenvalues), checks.size)
    checks.require("W ascends", np.diff(values) >= 0)
    checks.orthonormal("V", vectors)
    return checks.faults


def check_eig(a, results, _options):
    checks = _Checks(a, results, np.linalg.eig(a))
    values, vectors = checks.scaled(results[0]), results[1]
    checks.small("A V - V W", checks.a @ vectors - vectors * values[..., None, :], checks.size)
    checks.small("the trace", values.sum(axis=-1) - np.linalg.trace(checks.a), checks.size * np.sqrt(a.shape[-1]))
    checks.small("V's lengths", np.linalg.norm(vectors, axis=-2) - 1, 1)
    if not np.iscomplexobj(a):
        checks.require("W comes in exact pairs", np.sort(values) == np.sort(values.conj()))
        checks.require("a real value has a real vector", (values.imag != 0) | (vectors.imag == 0).all(axis=-2))
    return checks.faults


def check_cholesky(a, results, _options):
    checks = _Checks(a, results, [np.linalg.cholesky(a)])
    checks.small("L Lh", checks.scaled(results[0] @ _adjoint(results[0])) - checks.a, checks.size)
    return checks.faults


def check_solve(a, results, options):
    b = options["b"]
    checks = _Checks(a, results, [np.linalg.solve(a, b)])
    checks.small("A x - b", checks.scaled(a @ results[0] - b), checks.size * np.abs(results[0]).max())
    return checks.faults


def in_order(values):
    """Eigenvalues or roots, in an order that their rounding errors do not change: along a line of no special slope."""
    wide = widened(values)
    return np.take_along_axis(values, np.argsort(wide.real + 0.3 * wide.imag), axis=-1)
