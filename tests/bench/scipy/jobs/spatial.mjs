export const SIZES = { full: { n: 2000 }, tiny: { n: 20 } };

const points = { js: 'rng.standardNormal([n, 128])', py: 'rng.standard_normal((n, 128))' };
export const INPUTS = { a: points, b: points };

export const JOBS = {
  'cdist of 2,000 × 128': { js: 'spatial.cdist(a, b)', py: 'scipy.spatial.distance.cdist(a, b)' },
};
