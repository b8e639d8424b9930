// Prints as JSON what bench.test.js asserts. It is a script because Jest cannot import these modules.
import { measure } from './jobs/measure.mjs';
import { askNumpy } from './jobs/numpy.mjs';
import { programJobs } from './programs/list.mjs';
import { scipyJobs } from './scipy/list.mjs';
import { functionsWithoutCase } from './sweep/coverage.mjs';
import { sweepJobs } from './sweep/list.mjs';

const jobs = [...programJobs('tiny'), ...scipyJobs('tiny'), ...sweepJobs('small')];
const answers = askNumpy(jobs, { program: process.env.NDWASM_PYTHON });
const differenceOf = (job, expected) => measure(undefined, { ...job, expected }).wrong ?? null;
const differences = Object.fromEntries(jobs.map((job, i) => [job.name, differenceOf(job, answers[i].summary)]));

const sorting = jobs.findIndex(({ js }) => js === 'nd.sort(x)');
const ofWrongOrder = differenceOf({ ...jobs[sorting], js: 'nd.flip(nd.sort(x))' }, answers[sorting].summary);
console.log(JSON.stringify({ withoutCase: functionsWithoutCase(), differences, ofWrongOrder }));
