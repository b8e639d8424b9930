// Takes the jobs of a suite through NumPy and ndwasm.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { median } from '../figures.mjs';
import { askNumpyAndSave } from './numpy.mjs';

const CASES_PER_BATCH = 100;

const mean = (values) => values.reduce((a, b) => a + b) / values.length;

/** The first job of a new process also waits for the engine to optimise the code that all calls share. */
const withWarmStart = ([first, ...rest]) => [
  { ...first, timing: { ...first.timing, warmUpMs: 200 + first.timing.warmUpMs } },
  ...rest,
];

async function measureAll(host, library, jobs) {
  const measure = await host.load({ ...library, measurer: 'jobs/measure.mjs' });
  const results = [];
  for (const job of jobs) results.push(await measure(job));
  await measure.end();
  return results;
}

/**
 * Gives a record for each job: its `milliseconds` and `samples` by library, or else what was `wrong`. The records also
 * go to a JSON file in `folder`.
 */
export async function runSuite(suite, jobs, { host, libraries, python, folder, reuseNumpy, undisposed, rounds }) {
  mkdirSync(folder, { recursive: true });
  const records = jobs.map(({ name, isProduct }) => ({ name, isProduct, samples: {} }));
  const recordOf = (job) => records[jobs.indexOf(job)];
  const addSamples = (job, library, samples) => (recordOf(job).samples[library] ??= []).push(...samples);

  // The speed of a shared machine drifts, so NumPy and ndwasm take turns, a batch at a time. Each batch has a new
  // process, so that a program's time does not depend on which others ran before it.
  const batchSize = suite === 'programs' ? 1 : CASES_PER_BATCH;
  for (let round = 0; round < rounds; round++) {
    console.error(`Timing the ${suite}, round ${round + 1}`);
    for (let first = 0; first < jobs.length; first += batchSize) {
      const batch = jobs.slice(first, first + batchSize);
      const answers = askNumpyAndSave(batch, python, join(folder, 'numpy.json'), reuseNumpy);
      batch.forEach((job, i) => addSamples(job, 'NumPy', answers[i].samples));
      const tasks = batch.map((job, i) => ({ ...job, undisposed, expected: answers[i].summary }));
      for (const [name, library] of Object.entries(libraries)) {
        const results = await measureAll(host, library, suite === 'programs' ? tasks : withWarmStart(tasks));
        results.forEach(({ wrong, samples }, i) => {
          if (wrong) recordOf(batch[i]).wrong = `${name} gave ${wrong}`;
          else addSamples(batch[i], name, samples);
        });
      }
    }
  }
  // The cost of garbage comes in bursts, which would hide from a median of single calls.
  const typical = (name) => (suite === 'sweep' && undisposed && name !== 'NumPy' ? mean : median);
  for (const record of records.filter(({ wrong }) => !wrong)) {
    const times = Object.entries(record.samples).map(([name, samples]) => [name, typical(name)(samples)]);
    record.milliseconds = Object.fromEntries(times);
  }
  writeFileSync(join(folder, `${suite}.json`), JSON.stringify(records));
  return records;
}
