// Takes the jobs of a suite through NumPy and then through ndwasm.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { median } from '../figures.mjs';
import { askNumpyAndSave } from './numpy.mjs';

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
  console.error(`Timing the ${suite} in NumPy`);
  const answers = askNumpyAndSave(jobs, python, join(folder, 'numpy.json'), reuseNumpy);
  const tasks = jobs.map((job, i) => ({ ...job, undisposed, expected: answers[i].summary }));
  const records = jobs.map(({ name, isProduct }, i) => ({ name, isProduct, samples: { NumPy: answers[i].samples } }));

  // A program starts with a new heap, so that its time does not depend on which others ran before it.
  const batches = suite === 'programs' ? tasks.map((task) => [task]) : [withWarmStart(tasks)];
  for (let round = 0; round < rounds; round++) {
    for (const [name, library] of Object.entries(libraries)) {
      console.error(`Timing the ${suite} in ${name}`);
      const results = [];
      for (const batch of batches) results.push(...(await measureAll(host, library, batch)));
      results.forEach(({ wrong, samples }, i) => {
        if (wrong) records[i].wrong = `${name} gave ${wrong}`;
        else (records[i].samples[name] ??= []).push(...samples);
      });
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
