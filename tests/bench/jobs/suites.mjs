// The sets of jobs that are timed against Python, and how long each job may take. See `samplesOf` in measure.mjs.
import { programJobs } from '../programs/list.mjs';
import { scipyJobs } from '../scipy/list.mjs';
import { sweepJobs } from '../sweep/list.mjs';

// The run whose result is checked is a program's warm-up.
const PROGRAM = { warmUpMs: 0, sampleMs: 0, totalMs: 200, leastSamples: 3, limitMs: 500 };
const SMALL = { warmUpMs: 8, sampleMs: 1, totalMs: 10, leastSamples: 5, limitMs: 100 };
const LARGE = { warmUpMs: 5, sampleMs: 1, totalMs: 20, leastSamples: 5, limitMs: 80 };

const timed = (jobs, timing) => jobs.map((job) => ({ ...job, timing }));

export const SUITES = {
  programs: timed(programJobs('full'), PROGRAM),
  scipy: timed(scipyJobs('full'), { ...PROGRAM, warmUpMs: 50, sampleMs: 1 }),
  sweep: [...timed(sweepJobs('small'), SMALL), ...timed(sweepJobs('large'), LARGE)],
};

/** The same job, timed for `factor` times as long. */
export function lengthened(job, factor) {
  const times = ['warmUpMs', 'totalMs', 'limitMs'].map((key) => [key, factor * job.timing[key]]);
  return { ...job, timing: { ...job.timing, ...Object.fromEntries(times) } };
}

/** The jobs whose name or JavaScript has one of the words, or all of them if there are no words. */
export const selected = (jobs, words) =>
  jobs.filter(({ name, js = '' }) => words.length === 0 || words.some((word) => `${name}\n${js}`.includes(word)));
