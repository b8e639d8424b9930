import * as nd from '../../../dist/index.mjs';
import { WITHOUT_CASE } from './cases.mjs';
import { sweepJobs } from './list.mjs';

/** The exported functions and methods of a generator that have neither a case nor a reason to have none. */
export function functionsWithoutCase() {
  const spaces = { nd, 'nd.linalg': nd.linalg, 'nd.fft': nd.fft, 'nd.random': nd.random, rng: nd.random.defaultRng(0) };
  const functions = Object.entries(spaces).flatMap(([space, members]) =>
    Object.entries(members)
      .filter(([name, value]) => typeof value === 'function' && /^[a-z]/.test(name))
      .map(([name, value]) => ({ path: `${space}.${name}`, value })),
  );
  const cases = sweepJobs('small');
  const excused = WITHOUT_CASE.map((name) => `nd.${name}`);
  const isCovered = ({ path }) => excused.includes(path) || cases.some(({ js }) => js.startsWith(`${path}(`));
  // An alias is the same function object, and so shares the case.
  const covered = new Set(functions.filter(isCovered).map(({ value }) => value));
  return functions.filter(({ value }) => !covered.has(value)).map(({ path }) => path);
}
