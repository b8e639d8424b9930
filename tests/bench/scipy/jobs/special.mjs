export const SIZES = { full: { n: 1_000_000 }, tiny: { n: 100 } };

export const INPUTS = { x: { js: 'rng.standardNormal(n)', py: 'rng.standard_normal(n)' } };

export const JOBS = { 'erf of a million': { js: 'special.erf(x)', py: 'scipy.special.erf(x)' } };
