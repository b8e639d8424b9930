import numpy as np


def gram_schmidt(n):
    rng = np.random.default_rng(4)
    a = rng.standard_normal((120, n))
    for _ in range(3):
        q = np.zeros((120, n))
        for j in range(n):
            v = a[:, j]
            for i in range(j):
                v = v - (q[:, i] @ v) * q[:, i]
            q[:, j] = v / np.linalg.norm(v)
        a = q
    return a


def principal_components(n):
    rng = np.random.default_rng(5)
    x = rng.standard_normal((n, 10)) @ rng.standard_normal((10, 100)) + rng.random((n, 100))
    centred = x - x.mean(axis=0)
    covariance = centred.T @ centred / (n - 1)
    values, vectors = np.linalg.eigh(covariance)
    top = vectors[:, np.argsort(values)[::-1][:10]]
    scores = centred @ top
    error = ((centred - scores @ top.T) ** 2).mean()
    return values, scores.std(axis=0), error


def kalman_filter(n):
    rng = np.random.default_rng(6)
    measurements = np.cumsum(rng.normal(0.5, 1, (n, 2)), axis=0)
    F = np.eye(4) + 0.1 * np.eye(4, k=2)
    H = np.eye(2, 4)
    Q = 0.01 * np.eye(4)
    R = 0.5 * np.eye(2)
    x = np.zeros(4)
    P = np.eye(4)
    track = np.zeros((n, 4))
    for t in range(n):
        x = F @ x
        P = F @ P @ F.T + Q
        S = H @ P @ H.T + R
        K = P @ H.T @ np.linalg.inv(S)
        x = x + K @ (measurements[t] - H @ x)
        P = (np.eye(4) - K @ H) @ P
        track[t] = x
    return track, P


def gaussian_process(n):
    rng = np.random.default_rng(7)
    x = np.sort(rng.uniform(0, 10, n))
    y = np.sin(x) + rng.normal(0, 0.1, n)
    grid = np.linspace(0, 10, 200)
    kernel = lambda a, b: np.exp(-0.5 * (a[:, None] - b[None, :]) ** 2)
    K = kernel(x, x) + 0.01 * np.eye(n)
    weights = np.linalg.solve(K, y)
    log_determinant = 2 * np.log(np.diag(np.linalg.cholesky(K))).sum()
    return kernel(grid, x) @ weights, log_determinant
