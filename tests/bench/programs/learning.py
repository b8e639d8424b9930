import numpy as np


def neural_network(steps):
    rng = np.random.default_rng(8)
    x = rng.standard_normal((1024, 64), dtype=np.float32)
    targets = np.eye(10, dtype=np.float32)[x[:, :10].argmax(axis=1)]
    w1 = 0.1 * rng.standard_normal((64, 128), dtype=np.float32)
    w2 = 0.1 * rng.standard_normal((128, 10), dtype=np.float32)
    b1 = np.zeros(128, np.float32)
    for step in range(steps):
        rows = slice(step % 8 * 128, step % 8 * 128 + 128)
        batch = x[rows]
        hidden = np.maximum(batch @ w1 + b1, 0)
        logits = hidden @ w2
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        d_logits = (odds / odds.sum(axis=1, keepdims=True) - targets[rows]) / 128
        d_hidden = (d_logits @ w2.T) * (hidden > 0)
        w2 = w2 - 0.1 * (hidden.T @ d_logits)
        w1 = w1 - 0.1 * (batch.T @ d_hidden)
        b1 = b1 - 0.1 * d_hidden.sum(axis=0)
    return w1, w2


def gradient_descent(n):
    rng = np.random.default_rng(9)
    x = rng.standard_normal((n, 50))
    y = x @ rng.standard_normal(50) + rng.standard_normal(n) > 0
    w = np.zeros(50)
    for _ in range(300):
        p = 1 / (1 + np.exp(-(x @ w)))
        w = w - 0.5 * (x.T @ (p - y)) / n
    return w


def k_means(n):
    rng = np.random.default_rng(10)
    points = rng.uniform(-3, 3, (8, 6))[rng.integers(0, 8, n)] + rng.standard_normal((n, 6))
    centres = points[:8].copy()
    for _ in range(15):
        distances = ((points[:, None, :] - centres[None, :, :]) ** 2).sum(axis=2)
        labels = distances.argmin(axis=1)
        for k in range(8):
            centres[k] = points[labels == k].mean(axis=0)
    return centres


def nearest_neighbours(n):
    rng = np.random.default_rng(11)
    known = rng.standard_normal((n, 16))
    labels = known[:, :4].argmax(axis=1)
    queries = rng.standard_normal((500, 16))
    distances = (queries**2).sum(axis=1)[:, None] + (known**2).sum(axis=1) - 2 * (queries @ known.T)
    nearest = np.argpartition(distances, 7, axis=1)[:, :7]
    votes = (labels[nearest][:, :, None] == np.arange(4)).sum(axis=1)
    return votes.argmax(axis=1)
