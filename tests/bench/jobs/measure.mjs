// Checks and times one job, a whole program or a case of the sweep, in Node or in a page. measure.py does it for NumPy.
import { prepareProgram } from '../programs/prepare.mjs';
import * as entries from '../scipy/entries.mjs';
import { prepareCase } from '../sweep/prepare.mjs';
import { differenceFrom } from './summary.mjs';

export const prepare = (job) => (job.program ? prepareProgram(job) : prepareCase(job, entries));

/** The milliseconds for each of `count` calls. */
function sample(run, count) {
  const start = performance.now();
  for (let i = 0; i < count; i++) run();
  return (performance.now() - start) / count;
}

/** A sample repeats a short call until it lasts `sampleMs`. Sampling ends early for a call that is very slow. */
function samplesOf(run, { warmUpMs, sampleMs, totalMs, leastSamples, limitMs }) {
  let count = 1;
  for (const end = performance.now() + warmUpMs; performance.now() < end;) {
    count = Math.min(Math.ceil(sampleMs / sample(run, count)), 4 * count);
  }
  const samples = [];
  const start = performance.now();
  do samples.push(sample(run, count));
  while (performance.now() - start < (samples.length < leastSamples ? limitMs : totalMs));
  return samples;
}

/** Gives `{ wrong }` if the result is not `job.expected`, and otherwise `{ samples }` if the job has a `timing`. */
export function measure(_library, job) {
  try {
    const { result, run } = prepare(job);
    const wrong = differenceFrom(job.expected, result, job.tolerance);
    return wrong ? { wrong } : { samples: job.timing && samplesOf(run, job.timing) };
  } catch (error) {
    return { wrong: String(error) };
  }
}
