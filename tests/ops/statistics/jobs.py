"""The inputs of the jobs in docs/examples.md, and those jobs as one would write them in NumPy."""

import functools

import numpy as np


@functools.cache
def embeddings():
    return np.random.default_rng(1).standard_normal((50_000, 384), np.float32).astype(np.float16)


def neighbours(rows, k):
    unit = embeddings().astype(np.float64)
    unit /= np.linalg.norm(unit, axis=1, keepdims=True)
    scores = unit[list(rows)] @ unit.T
    best = np.argsort(-scores, axis=1)[:, :k]
    return np.take_along_axis(scores, best, 1).astype(np.float32), best


def image():
    rng = np.random.default_rng(2)
    y, x = np.mgrid[:600, :800]
    pixels = 900 + 200 * np.sin(x / 70) * np.cos(y / 45) + rng.gamma(2, 30, x.shape)
    pixels[(np.hypot(x - 300, y - 200) < 80) | (rng.random(x.shape) < 0.01)] = np.nan
    return pixels.astype(np.float32)


def stretched(bins):
    low, high = np.nanpercentile(image(), [2, 98]).tolist()
    scaled = np.clip((image() - low) / (high - low), 0, 1)
    return {
        "pixels": np.rint(np.nan_to_num(scaled) * 255).astype(np.uint8),
        "counts": np.histogram(scaled[~np.isnan(scaled)], bins, (0, 1))[0],
    }


def records():
    rng = np.random.default_rng(3)
    table = np.zeros(100_000, [("id", "u1"), ("label", "U8"), ("score", "f4")])
    table["label"] = rng.choice(["cat", "caterer", "dog", "émeu", "zebra"], len(table), p=[0.5, 0.2, 0.2, 0.099, 0.001])
    table["score"] = rng.normal(50, 10, len(table))
    return table


def by_label():
    table = records()
    labels, counts = np.unique(table["label"], return_counts=True)
    groups = [table["score"][table["label"] == label] for label in labels]

    def each(statistic, dtype):
        return np.array([statistic(group.astype(dtype)) for group in groups])

    return {
        "labels": labels,
        "counts": counts,
        **{f.__name__: each(f, np.float64) for f in (np.mean, np.std)},
        **{f.__name__: each(f, np.float32) for f in (np.min, np.median, np.max)},
    }
