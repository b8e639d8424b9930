import numpy as np


def edit_distance(n):
    rng = np.random.default_rng(1)
    a = rng.integers(0, 4, n).tolist()
    b = rng.integers(0, 4, n).tolist()
    table = np.zeros((n + 1, n + 1), np.int32)
    table[:, 0] = np.arange(n + 1)
    table[0, :] = np.arange(n + 1)
    for i in range(1, n + 1):
        for j in range(1, n + 1):
            replaced = table[i - 1, j - 1] + (0 if a[i - 1] == b[j - 1] else 1)
            table[i, j] = min(table[i - 1, j] + 1, table[i, j - 1] + 1, replaced)
    return table


def page_rank(n):
    rng = np.random.default_rng(2)
    sources = rng.integers(0, n, 8 * n)
    targets = (rng.random(8 * n) ** 2 * n).astype(np.int32)
    degree = np.bincount(sources, minlength=n)
    rank = np.full(n, 1 / n)
    for _ in range(30):
        share = rank / np.maximum(degree, 1)
        received = np.bincount(targets, weights=share[sources], minlength=n)
        stranded = rank[degree == 0].sum()
        rank = 0.15 / n + 0.85 * (received + stranded / n)
    return rank


def shortest_paths(n):
    rng = np.random.default_rng(3)
    distance = np.where(rng.random((n, n)) < 0.1, rng.uniform(1, 10, (n, n)), np.inf)
    np.fill_diagonal(distance, 0)
    for k in range(n):
        distance = np.minimum(distance, distance[:, k, None] + distance[None, k, :])
    return distance


def prime_gaps(n):
    is_prime = np.ones(n, bool)
    is_prime[:2] = False
    for p in range(2, int(n**0.5) + 1):
        if is_prime[p]:
            is_prime[p * p :: p] = False
    primes = np.nonzero(is_prime)[0]
    return np.bincount(np.diff(primes) // 2), np.bincount(primes % 10)
