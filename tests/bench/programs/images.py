import numpy as np


def mandelbrot(n):
    imaginary = 1j * np.linspace(-1.2, 1.2, n)[:, None]
    c = np.linspace(-2, 0.6, n)[None, :] + imaginary
    z = np.zeros_like(c)
    counts = np.zeros((n, n), np.int32)
    for step in range(40):
        inside = np.abs(z) <= 2
        z[inside] = z[inside] ** 2 + c[inside]
        counts[inside] = step
    return counts


def edge_detection(n):
    rng = np.random.default_rng(12)
    photo = rng.integers(0, 256, (n, n, 3), dtype=np.uint8)
    grey = photo.astype(np.float32) @ np.array([0.299, 0.587, 0.114], np.float32)
    padded = np.pad(grey, 2, mode="reflect")
    taps = [1, 4, 6, 4, 1]
    blurred = np.zeros((n, n), np.float32)
    for i in range(5):
        for j in range(5):
            blurred += taps[i] * taps[j] / 256 * padded[i : i + n, j : j + n]
    across = blurred[1:-1, 2:] - blurred[1:-1, :-2]
    down = blurred[2:, 1:-1] - blurred[:-2, 1:-1]
    return np.sqrt(across**2 + down**2), np.abs(np.arctan2(down, across)).mean()


def tone_mapping(n):
    rng = np.random.default_rng(13)
    photo = rng.integers(30, 200, (n, n, 3), dtype=np.uint8)
    channels = []
    for c in range(3):
        channel = photo[:, :, c]
        totals = np.cumsum(np.bincount(channel.ravel(), minlength=256))
        levels = (totals / totals[-1] * 255).astype(np.uint8)
        channels.append(levels[channel])
    linear = (np.stack(channels, axis=-1) / 255) ** 2.2
    halved = linear.reshape(n // 2, 2, n // 2, 2, 3).mean(axis=(1, 3))
    return np.clip(halved ** (1 / 2.2) * 280 + 0.3, 0, 255).astype(np.uint8)
