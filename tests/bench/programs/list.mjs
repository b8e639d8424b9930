// The whole programs, by the name of their two files. Each is a function of one size: `full` takes NumPy some tens of
// milliseconds, and `tiny` is for the test. A port never disposes, and has `out` only for Python's `+=`.
import { snakeCase } from '../jobs/python-spelling.mjs';

const PROGRAMS = {
  algorithms: {
    editDistance: { full: 250, tiny: 12 },
    pageRank: { full: 50_000, tiny: 50 },
    shortestPaths: { full: 350, tiny: 20 },
    primeGaps: { full: 15_000_000, tiny: 500 },
  },
  audio: {
    spectrogram: { full: 800_000, tiny: 2000 },
    synthesizer: { full: 100, tiny: 2 },
  },
  images: {
    mandelbrot: { full: 500, tiny: 20 },
    edgeDetection: { full: 1400, tiny: 16 },
    toneMapping: { full: 800, tiny: 16 },
  },
  learning: {
    // Rounding in float32 adds up over the steps, and can switch a unit on or off.
    neuralNetwork: { full: 300, tiny: 3, tolerance: 1e-4 },
    gradientDescent: { full: 5000, tiny: 200 },
    kMeans: { full: 12_000, tiny: 200 },
    nearestNeighbours: { full: 10_000, tiny: 30 },
  },
  matrices: {
    gramSchmidt: { full: 120, tiny: 6 },
    principalComponents: { full: 25_000, tiny: 150 },
    kalmanFilter: { full: 2500, tiny: 10 },
    gaussianProcess: { full: 1100, tiny: 20 },
  },
  simulation: {
    heatStencil: { full: 300, tiny: 10 },
    nBody: { full: 220, tiny: 8 },
    gameOfLife: { full: 512, tiny: 24 },
    monteCarloOption: { full: 30_000, tiny: 40 },
    orbit: { full: 2500, tiny: 10 },
  },
  statistics: {
    bootstrap: { full: 700, tiny: 5 },
    salesByShop: { full: 600_000, tiny: 2000 },
    rollingRisk: { full: 10_000, tiny: 100 },
  },
};

/** A job for each program, at the size `'full'` or `'tiny'`. */
export const programJobs = (size) =>
  Object.entries(PROGRAMS).flatMap(([field, programs]) =>
    Object.entries(programs).map(([program, { tolerance, ...sizes }]) => ({
      name: `${field}/${program}`,
      field,
      program,
      python: snakeCase(program),
      size: sizes[size],
      tolerance,
    })),
  );
