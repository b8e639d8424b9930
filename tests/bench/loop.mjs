// Runs one program or one case of the sweep again and again in this process, for a profiler:
// `node --cpu-prof tests/bench/loop.mjs [--seconds N] [--threads N] [--undisposed] PART_OF_ITS_NAME`
import { parseArgs } from 'node:util';
import * as nd from '../../dist/index.mjs';
import { duration } from './figures.mjs';
import { prepare } from './jobs/measure.mjs';
import { selected, SUITES } from './jobs/suites.mjs';

const { values, positionals } = parseArgs({
  options: { seconds: { type: 'string', default: '3' }, threads: { type: 'string' }, undisposed: { type: 'boolean' } },
  allowPositionals: true,
});
const jobs = selected(Object.values(SUITES).flat(), positionals);
if (jobs.length !== 1) {
  console.error([`Name one program or case. These ${jobs.length} match:`, ...jobs.map(({ name }) => name)].join('\n'));
  process.exit(1);
}
if (values.threads) nd.configure({ threads: Number(values.threads) });
await nd.ready();

const { run } = prepare({ ...jobs[0], undisposed: values.undisposed });
const start = performance.now();
let runs = 0;
while (performance.now() - start < 1000 * values.seconds) {
  // The batches grow, so that reading the clock stays out of the profile of a short call.
  for (const end = runs * 1.02 + 1; runs < end; runs++) run();
}
console.log(`${jobs[0].name}: ${runs} runs of ${duration((performance.now() - start) / runs)}`);
