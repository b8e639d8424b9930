import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const SCRIPT = fileURLToPath(new URL('measure.py', import.meta.url));

/** NumPy's `{ summary, samples }` for each job. */
export function askNumpy(jobs, { program, env }) {
  const options = { input: JSON.stringify(jobs), env, maxBuffer: Infinity, stdio: ['pipe', 'pipe', 'inherit'] };
  return JSON.parse(execFileSync(program, [SCRIPT], options));
}

/** It changes with the job or its Python, so that an outdated answer is never reused. */
function keyOf(job) {
  const sources = [SCRIPT, ...(job.program ? [new URL(`../programs/${job.field}.py`, import.meta.url)] : [])];
  const hash = createHash('sha256').update(JSON.stringify(job));
  for (const source of sources) hash.update(readFileSync(source));
  return hash.digest('hex');
}

/** Like `askNumpy`, but saves the answers in `file`. With `reuse`, it asks only for those that are not there yet. */
export function askNumpyAndSave(jobs, python, file, reuse) {
  const saved = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
  const missing = jobs.filter((job) => !reuse || saved[job.name]?.key !== keyOf(job));
  askNumpy(missing, python).forEach((answer, i) => (saved[missing[i].name] = { key: keyOf(missing[i]), ...answer }));
  writeFileSync(file, JSON.stringify(saved));
  return jobs.map((job) => saved[job.name]);
}
