"""What SciPy lacks, from its definition."""

import numpy as np


def mel_filters(sr, n_fft, n_mels=128, fmin=0, fmax=None, htk=False, norm="slaney"):
    step = np.log(6.4) / 27

    def to_mel(f):
        if htk:
            return 2595 * np.log10(1 + f / 700)
        return f / (200 / 3) if f < 1000 else 15 + np.log(f / 1000) / step

    def to_hertz(m):
        if htk:
            return 700 * (10 ** (m / 2595) - 1)
        return m * (200 / 3) if m < 15 else 1000 * np.exp(step * (m - 15))

    corners = [to_hertz(m) for m in np.linspace(to_mel(fmin), to_mel(fmax or sr / 2), n_mels + 2)]
    bins = np.arange(n_fft // 2 + 1) * sr / n_fft
    triples = zip(corners, corners[1:], corners[2:])
    return np.array([np.interp(bins, t, [0, 2 / (t[2] - t[0]) if norm else 1, 0]) for t in triples])
