export const SIZES = { full: { n: 1_000_000, seconds: 30 }, tiny: { n: 2000, seconds: 1 } };

export const INPUTS = {
  x: { js: 'rng.standardNormal(n)', py: 'rng.standard_normal(n)' },
  sos: {
    js: "signal.butter(4, [5, 15], 'band', { fs: 360, output: 'sos' })",
    py: "scipy.signal.butter(4, [5, 15], 'band', fs=360, output='sos')",
  },
  sound: {
    js: "rng.standardNormal(16000 * seconds).astype('float32')",
    py: "rng.standard_normal(16000 * seconds).astype('float32')",
  },
  // SciPy has no mel filters, so both sides get the same matrix of their size. Its values do not affect the time.
  mel: { js: "rng.random([80, 201]).astype('float32')", py: "rng.random((80, 201)).astype('float32')" },
};

export const JOBS = {
  'sosfiltfilt of a million samples': { js: 'signal.sosfiltfilt(sos, x)', py: 'scipy.signal.sosfiltfilt(sos, x)' },
  'welch of a million samples': {
    js: 'signal.welch(x, { fs: 360, nperseg: 1024 })',
    py: 'scipy.signal.welch(x, fs=360, nperseg=1024)',
  },
  'log-mel spectrogram of 30 s': {
    js: 'nd.log10(nd.maximum(mel.matmul(nd.abs(signal.stft(sound, { nperseg: 400, noverlap: 240 })[2]).power(2)), 1e-10))',
    py: 'np.log10(np.maximum(mel @ np.abs(scipy.signal.stft(sound, nperseg=400, noverlap=240)[2]) ** 2, 1e-10))',
  },
};
