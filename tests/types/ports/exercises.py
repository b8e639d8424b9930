"""Exercises as one would solve them in NumPy. exercises.ts has a port of each, under the same name in camelCase."""

import numpy as np


def checkerboard():
    board = np.zeros((6, 6), "uint8")
    board[1::2, ::2] = 1
    board[::2, 1::2] = 1
    return np.pad(board * 255, 1, constant_values=128)


def standardised_columns():
    a = np.random.default_rng(1).normal(5, 2, (20, 3)).astype("f4")
    return (a - a.mean(axis=0)) / np.maximum(a.std(0), 1e-9)


def game_of_life():
    cells = np.random.default_rng(2).random((12, 12)) < 0.4
    for _ in range(5):
        around = sum(np.roll(cells, (i, j), (0, 1)).astype("int8") for i in (-1, 0, 1) for j in (-1, 0, 1)) - cells
        cells = (around == 3) | (cells & (around == 2))
    return cells


def heat_equation():
    u = np.zeros(30)
    u[10:20] = 1
    for _ in range(40):
        u[1:-1] += 0.25 * (u[:-2] - 2 * u[1:-1] + u[2:])
    return u


def mandelbrot():
    x, y = np.meshgrid(np.linspace(-2, 1, 13), np.linspace(-1, 1, 9))
    c = x + y * 1j
    z = np.zeros_like(c)
    steps = np.zeros(c.shape, "int32")
    for _ in range(12):
        inside = np.abs(z) < 1.99
        z[inside] = z[inside] ** 2 + c[inside]
        steps += inside
    return steps


def primes():
    is_prime = np.ones(100, bool)
    is_prime[:2] = False
    for i in range(2, 10):
        if is_prime[i]:
            is_prime[i * i :: i] = False
    return np.flatnonzero(is_prime)


def moving_average():
    sums = np.cumsum(np.insert(np.arange(12.0) ** 2, 0, 0))
    return (sums[3:] - sums[:-3]) / 3


def run_lengths():
    a = np.array([4, 4, 1, 1, 1, 7, 4, 4], "int16")
    starts = np.concatenate([[0], np.flatnonzero(np.diff(a)) + 1])
    lengths = np.diff(starts, append=a.size)
    return a[starts], lengths, np.repeat(a[starts], lengths)


def confusion_matrix():
    truth, guess = np.random.default_rng(3).integers(0, 3, (2, 50))
    counts = np.bincount(truth * 3 + guess, minlength=9).reshape(3, 3)
    return counts, np.trace(counts) / counts.sum()


def k_means():
    points = np.random.default_rng(4).normal(size=(40, 2))
    centres = points[:3]
    for _ in range(5):
        labels = np.linalg.norm(points[:, None] - centres, axis=2).argmin(1)
        centres = np.stack([points[labels == k].mean(0) for k in range(3)])
    return centres


def line_fit():
    x = np.linspace(0, 1, 15)
    y = 3 * x + 1 + np.random.default_rng(5).normal(0, 0.1, x.size)
    slope, intercept = np.polyfit(x, y, 1).tolist()
    solution, *_ = np.linalg.lstsq(np.column_stack([x, np.ones(x.size)]), y)
    return x * slope + intercept, solution


def explained_variance():
    data = np.random.default_rng(6).random((30, 4))
    _, s, _ = np.linalg.svd(data - data.mean(0), full_matrices=False)
    return np.cumsum(s**2) / np.sum(s**2)


def logistic_regression():
    rng = np.random.default_rng(7)
    x = rng.standard_normal((50, 3), dtype="float32")
    y = (x[:, 0] > x[:, 1]).astype("float32")
    w = np.zeros(3, "float32")
    for _ in range(20):
        w = w - 0.5 * x.T @ (1 / (1 + np.exp(-x @ w)) - y) / len(x)
    return w


def low_pass():
    t = np.arange(64, dtype="float32") / 64
    spectrum = np.fft.rfft(np.sin(2 * np.pi * 3 * t) + np.sin(2 * np.pi * 20 * t))
    spectrum[np.fft.rfftfreq(64, 1 / 64) > 10] = 0
    return np.fft.irfft(spectrum)


def equalised_histogram():
    image = np.random.default_rng(8).integers(60, 120, (8, 8), dtype="uint8")
    counts, _ = np.histogram(image, 256, (0, 256))
    table = (counts.cumsum() * 255 / image.size).round().astype("uint8")
    return table[image]


def grey_and_pooled():
    image = np.random.default_rng(9).integers(0, 256, (4, 6, 3), dtype="uint8")
    grey = np.einsum("hwc,c->hw", image, np.array([0.25, 0.5, 0.25], "float32"))
    return grey.reshape(2, 2, 3, 2).max(axis=(1, 3)), np.where(grey > 128, image[..., 0], 0)


def filled_gaps():
    a = np.array([1, np.nan, np.nan, 7, np.nan, 3])
    missing = np.isnan(a)
    if missing.any():
        a[missing] = np.interp(np.flatnonzero(missing), np.flatnonzero(~missing), a[~missing])
    return a, np.ones(missing.sum())


def without_outliers():
    a = np.random.default_rng(10).lognormal(size=40)
    low, high = np.percentile(a, [25, 75])
    return a[np.abs(a - np.median(a)) < 1.5 * (high - low)], a.clip(low, high)


def commonest_words():
    words, counts = np.unique(np.array("the cat and the dog and the bird".split()), return_counts=True)
    order = np.argsort(-counts, stable=True)[:2]
    return words[order], counts[order]


def days_between_visits():
    visits = np.array(["2024-01-30", "2024-03-01", "2024-03-04"], "datetime64[D]")
    gaps = np.diff(visits)
    return gaps / np.timedelta64(1, "D"), visits[-1] + gaps.max(), visits > np.datetime64("2024-02-15")


def stationary_distribution():
    chain = np.array([[0.9, 0.1, 0], [0.2, 0.7, 0.1], [0, 0.5, 0.5]])
    values, vectors = np.linalg.eig(chain.T)
    steady = vectors[:, values.real.argmax()].real
    return steady / steady.sum(), np.linalg.matrix_power(chain, 50)[0]


def arc_length():
    angle = np.linspace(0, np.pi, 50)
    dx, dy = np.gradient(np.cos(angle), angle), np.gradient(np.sin(angle), angle)
    return np.trapezoid(np.hypot(dx, dy), angle)


def gray_codes():
    n = np.arange(8, dtype="uint8")
    return np.unpackbits((n ^ (n >> 1))[:, None], axis=1)[:, -3:]


def largest_drawdown():
    prices = 100 * np.cumprod(1 + np.random.default_rng(11).normal(0, 0.02, 60))
    drawdown = 1 - prices / np.maximum.accumulate(prices)
    return drawdown.max(), drawdown.argmax()


def causal_attention():
    q, k, v = np.random.default_rng(12).random((3, 5, 4), dtype="float32")
    scores = np.where(np.tri(5, dtype=bool), q @ k.T / 2, -np.inf)
    weights = np.exp(scores - scores.max(-1, keepdims=True))
    return weights / weights.sum(-1, keepdims=True) @ v


def classified(pixels, weights):
    """What onnx.ts does. The model averages each channel, and multiplies by the weights."""
    image = np.array(pixels, "uint8")[1:-1, 1:-1, :3]
    mean, std = np.array([0.485, 0.456, 0.406], "float32"), np.array([0.229, 0.224, 0.225], "float32")
    batch = ((image.astype("float32") / 255.0 - mean) / std).transpose(2, 0, 1)[None]
    logits = (batch.mean(axis=(2, 3)) @ np.array(weights, "float32"))[0]
    scores = np.exp(logits - logits.max())
    best = np.argsort(-logits)[:3]
    return best, (scores / scores.sum())[best]
