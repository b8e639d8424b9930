import numpy as np


def spectrogram(n):
    rng = np.random.default_rng(14)
    t = np.arange(n) / 16000
    phase = 2 * np.pi * (200 + 40 * t) * t
    sound = np.sin(phase) + 0.1 * rng.standard_normal(n)
    frames = np.lib.stride_tricks.sliding_window_view(sound, 512)[::128]
    power = np.abs(np.fft.rfft(frames * np.hanning(512))) ** 2
    centroid = (power * np.fft.rfftfreq(512, 1 / 16000)).sum(axis=1) / power.sum(axis=1)
    return 10 * np.log10(power + 1e-6), centroid


def synthesizer(count):
    rng = np.random.default_rng(15)
    t = np.arange(8000) / 32000
    envelope = np.interp(t, [0, 0.02, 0.1, 0.25], [0, 1, 0.6, 0])
    notes = []
    for pitch in rng.integers(-12, 12, count).tolist():
        frequency = 440 * 2 ** (pitch / 12)
        wave = np.zeros(8000)
        for harmonic in range(1, 5):
            wave = wave + np.sin(2 * np.pi * frequency * harmonic * t) / harmonic
        notes.append(wave * envelope)
    smooth = np.convolve(np.concatenate(notes), np.hamming(31) / 16, mode="same")
    smooth[4000:] = smooth[4000:] + 0.4 * smooth[:-4000]
    return (np.tanh(smooth) * 32767).astype(np.int16)
