/** The viewer's samples. The page fetches them from the folder `samples` beside it. */
export const SAMPLES = {
  waves: { file: 'waves.npy', about: 'Interference of waves' },
  chirp: { file: 'chirp.npy', about: 'A signal of a million points' },
  julia: { file: 'julia.npy', about: 'A colour image' },
  orbital: { file: 'orbital.npy', about: 'A complex volume' },
  archive: { file: 'archive.npz', about: 'An archive' },
};
export type SampleName = keyof typeof SAMPLES;

export const pathOfSample = (name: SampleName): string => `samples/${SAMPLES[name].file}`;
