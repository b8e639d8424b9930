"""The mel filters, which SciPy lacks, and the examples of docs/scipy.md."""

import numpy as np
from scipy import signal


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


def heart_rate():
    fs = 100
    t = np.arange(60 * fs) / fs
    pulse = np.sin(np.pi * 1.2 * t) ** 8 + 2 * np.sin(0.5 * t) + np.random.default_rng(0).normal(0, 0.3, t.size)
    clean = signal.sosfiltfilt(signal.butter(3, [0.7, 3.5], "bandpass", fs=fs, output="sos"), pulse)
    beats, _ = signal.find_peaks(clean, distance=0.4 * fs, prominence=0.5)
    return clean, beats, 60 * fs / np.diff(beats).mean()


def log_mel():
    time = np.arange(32000) / 16000
    sound = np.sin(2 * np.pi * (200 + 900 * time) * time) + np.random.default_rng(1).normal(0, 0.01, time.size)
    _, _, spectra = signal.stft(sound, fs=16000, nperseg=400, noverlap=240, boundary="even")
    return np.log10(np.maximum(mel_filters(16000, 400, n_mels=80) @ np.abs(spectra) ** 2, 1e-10))
