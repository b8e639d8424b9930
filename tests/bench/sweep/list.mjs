// Turns the table of cases into jobs that hold all that either language needs.
import { inPython } from '../jobs/python-spelling.mjs';
import { CASES, INPUTS } from './cases.mjs';
import { SIZES } from './inputs.mjs';

function inBothLanguages(entry) {
  const { js, py, ...rest } = typeof entry === 'string' ? { js: entry } : entry;
  return { js, py: py ?? inPython(js), ...rest };
}

/** The keys of `table` that the code uses as variables. */
const namesIn = (code, table) =>
  (code.replace(/'[^']*'/g, '').match(/(?<![\w)\]]\.)\b\w+\b(?!:)/g) ?? []).filter((name) =>
    Object.hasOwn(table, name),
  );

/** The inputs of some code, each after those that it is made from. */
function inputsOf(code) {
  const withOwnInputs = (name) => [...inputsOf(inBothLanguages(INPUTS[name]).js), name];
  return [...new Set(namesIn(code, INPUTS).flatMap(withOwnInputs))];
}

const definitionOf = (name) => ({ name, seed: Object.keys(INPUTS).indexOf(name), ...inBothLanguages(INPUTS[name]) });

function jobOf(group, entry, size) {
  const { js, py, compared, isProduct } = inBothLanguages(entry);
  return {
    name: `${group}/${size}: ${py}`,
    size,
    js,
    py,
    sizes: SIZES[size],
    inputs: inputsOf(js).map(definitionOf),
    compared: compared && inBothLanguages(compared),
    isProduct: isProduct && size === 'large',
  };
}

const dependsOnSize = (job) => job.inputs.length > 0 || namesIn(job.js, job.sizes).length > 0;

/** A job for each case, at the size `'small'` or `'large'`. */
export const sweepJobs = (size) =>
  Object.entries(CASES)
    .flatMap(([group, entries]) => entries.map((entry) => jobOf(group, entry, size)))
    .filter((job) => size === 'small' || dependsOnSize(job));
