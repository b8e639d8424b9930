"""Arguments that reach every branch and tail of each special function, and its values there to 50 digits."""

import mpmath as mp
import numpy as np

mp.mp.dps = 50


def _beta_series(a, b, x, y):
    total = term = mp.mpf(1)
    n = 0
    while term > total * mp.eps:
        term *= (a + b + n) / (a + 1 + n) * x
        total += term
        n += 1
    return total * x**a * y**b / (a * mp.beta(a, b))


def _beta_tail(a, b, x):
    """From a series of positive terms, or from that of the other tail if it needs far fewer."""
    with mp.workdps(380):
        y = 1 - x
        excess = (a + b) * x - a
        if (max(excess, 0) + 120) / y > (max(-excess, 0) + 900) / x:
            return 1 - _beta_series(b, a, y, x)
    return _beta_series(a, b, x, y)


@np.vectorize
def betainc_of_huge(a, b, x):
    """By integration, since a series would need millions of terms."""
    a, b, x = map(mp.mpf, (a, b, x))
    scale = mp.loggamma(a + b) - mp.loggamma(a) - mp.loggamma(b)
    spread = mp.sqrt(a * b / (a + b) ** 3)

    def density(t):
        return mp.exp(scale + (a - 1) * mp.log(t) + (b - 1) * mp.log(1 - t))

    return float(mp.quad(density, [x - 14 * spread, x - 4 * spread, x], method="gauss-legendre", maxdegree=4))


def _student(df, t):
    with mp.workdps(100):
        tail = _beta_tail(df / 2, mp.mpf(0.5), df / (df + t * t)) / 2
    return tail if t < 0 else 1 - tail


def _ndtri(p):
    if p > 0.5:
        return -_ndtri(1 - p)
    return mp.findroot(lambda x: mp.log(mp.ncdf(x) / p), -mp.sqrt(-2 * mp.log(2 * p)))


def _gamma_tails(a, x):
    """The lower and the upper. Each is 1 minus the other only where that is the smaller."""
    weight = mp.exp(a * mp.log(x) - x - mp.loggamma(a))
    if x < a + 1:
        lower = weight / a * mp.hyp1f1(1, a + 1, x, maxterms=10**6)
        return lower, 1 - lower
    depth = int(400 + 12 * mp.sqrt(a))
    fraction = x - a + 2 * depth + 1
    for m in range(depth, 0, -1):
        fraction = x - a + 2 * m - 1 + m * (a - m) / fraction
    return 1 - weight / fraction, weight / fraction


def _arguments(name, count):
    rng = np.random.default_rng(0)

    def even(low, high):
        return rng.uniform(low, high, count)

    def powers(low, high):
        return 10 ** even(low, high)

    def signed(values):
        return values * rng.choice([-1, 1], count)

    def joined(*parts):
        return [np.concatenate(column) for column in zip(*parts)]

    def one(*parts):
        return [np.concatenate(parts)]

    def around(mean, spread, low, high):
        return np.clip(mean + spread * even(-30, 30) * powers(-2, 0), low, high)

    probabilities = one(even(0, 1), powers(-300, -1), 1 - powers(-15, -1), 0.5 + signed(powers(-15, -1)))
    a, b, huge = powers(0, 3), powers(0, 3), powers(4, 5.5)[: count // 4].repeat(4)
    shapes = joined(
        (powers(-8, 0), powers(-8, 1)),
        (powers(-30, -8), powers(-3, 1)),
        (a, around(a, a**0.5, 1e-3, None)),
        (huge, around(huge, huge**0.5, 1, None)),
        (powers(-1, 1.5), powers(-10, 2.8)),
    )
    return {
        "erf": one(even(-6, 6), even(-1.2, 1.2), signed(powers(-300, 0))),
        "erfc": one(even(-6, 6), even(0, 1), even(6, 26.5)),
        "ndtr": one(even(-8, 8), even(-1, 1), even(-37.5, -8)),
        "erfinv": one(even(-1, 1), signed(powers(-300, -1)), signed(1 - powers(-15, -1))),
        "ndtri": probabilities,
        "logit": probabilities,
        "expit": one(even(-40, 40), even(-700, 700)),
        "xlogy": joined((even(-9, 9), powers(-300, 300)), (even(-9, 9), even(0.9, 1.1))),
        "gamma": one(even(0, 171), even(-170, 0), even(-5, 5), signed(powers(-300, 0))),
        "gammaln": one(even(0, 4), powers(-300, 300), 1 + signed(powers(-15, -1)), even(-200, -20)),
        "digamma": one(even(0, 20), powers(-300, 300), 1.4616321449683622 + signed(powers(-15, -1))),
        "beta": joined((powers(-9, 1), powers(-9, 1)), (even(1, 400), even(1, 400)), (powers(2, 12), even(0, 20))),
        "gammainc": shapes,
        "gammaincc": shapes,
        "betainc": joined(
            (powers(-6, 1), powers(-6, 1), even(0, 1)),
            (powers(-1, 1), powers(-30, -6), even(0.1, 1)),
            (powers(-2, 1), powers(-2, 3), powers(-20, 0)),
            (powers(-2, 3), powers(-6, 1), 1 - powers(-15, -1)),
            (a, b, around(a / (a + b), np.sqrt(a * b / (a + b) ** 3), 1e-3, 1 - 1e-3)),
        ),
        "stdtr": joined(
            (powers(-1, 2), even(-10, 10)),
            (powers(2, 15), even(-30, 5)),
            (even(0.5, 3), -powers(0, 100)),
            (powers(0, 5), signed(powers(-12, 0))),
        ),
    }[name]


_EXACT = {
    "erf": mp.erf,
    "erfc": mp.erfc,
    "ndtr": mp.ncdf,
    "erfinv": mp.erfinv,
    "ndtri": _ndtri,
    "logit": lambda p: mp.log(p / (1 - p)),
    "expit": lambda x: 1 / (1 + mp.exp(-x)),
    "xlogy": lambda x, y: x * mp.log(y),
    "gamma": mp.gamma,
    "gammaln": lambda x: mp.loggamma(x).real,
    "digamma": mp.digamma,
    "beta": mp.beta,
    "gammainc": lambda a, x: _gamma_tails(a, x)[0],
    "gammaincc": lambda a, x: _gamma_tails(a, x)[1],
    "betainc": _beta_tail,
    "stdtr": _student,
}


def cases(name, count):
    """The arguments and then the exact values, wherever those are normal numbers. `count` is for each range."""
    arguments = _arguments(name, count)
    values = np.array([float(_EXACT[name](*map(mp.mpf, point))) for point in zip(*arguments)])
    is_normal = np.isfinite(values) & (abs(values) > 1e-305)
    return tuple(column[is_normal] for column in (*arguments, values))
