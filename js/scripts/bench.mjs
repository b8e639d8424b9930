// `npm run bench -- [OPTION]… [WORD]…` times every job, or those that a WORD names.
//   --programs, --rows, --sweep  only these: whole programs, calls against the JavaScript peers, every function
//   --scipy         only the jobs that stand beside SciPy and Pillow
//   --browser       in Chromium
//   --only LIBRARY  such as "ndwasm" or "ndwasm, 1 thread"; it can be repeated
//   --rounds N      measure the JavaScript libraries N times
//   --longer N      time each program and each case of the sweep N times as long, for steadier figures
//   --no-build      use `dist` as it is
//   --reuse-numpy   take NumPy's last times for the programs and the sweep from .build/bench, where the raw results go
//   --undisposed    leave the results of the sweep to the collector
//   --all           list the whole sweep, and not only the worst
// `npm run bench -- --accuracy` measures errors instead, and tests/bench/loop.mjs runs one job for a profiler.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { median } from '../../tests/bench/figures.mjs';
import { inNode } from '../../tests/bench/in-node.mjs';
import { REPORTS } from '../../tests/bench/jobs/report.mjs';
import { runSuite } from '../../tests/bench/jobs/run.mjs';
import { lengthened, selected, SUITES } from '../../tests/bench/jobs/suites.mjs';
import { dropDisagreements, report } from '../../tests/bench/report.mjs';
import { ROWS } from '../../tests/bench/rows.mjs';
import { build } from './build.mjs';
import { buildFolder, fail, fingerprint, root, run, unlessDone } from './shell.mjs';
import { tool } from './toolchain.mjs';

const folder = join(root, 'tests', 'bench');
const threads = availableParallelism();
// numpy-ts needs Node 22.
const node = parseInt(process.versions.node) >= 22 ? process.execPath : tool('node');
const python = {
  program: tool('python'),
  // These variables are unset, since they would restrict OpenBLAS to older instructions.
  env: { ...process.env, OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined },
};

const OURS = {
  ndwasm: { file: 'ndwasm', settings: { threads } },
  'ndwasm, 1 thread': { file: 'ndwasm', settings: { threads: 1 } },
};
const PEERS = {
  'numpy-ts': { file: 'numpy-ts' },
  'TensorFlow.js': { file: 'tensorflow' },
  'jax-js': { file: 'jax-js' },
  'onnxruntime-web': { file: 'onnxruntime' },
  npyjs: { file: 'npyjs' },
};

function outputOf(program, args, input, env = process.env) {
  const { status, stdout } = spawnSync(program, args, {
    input,
    env,
    encoding: 'utf8',
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  if (status !== 0) throw new Error(`${args[0]} failed`);
  return stdout.trim().split('\n').at(-1);
}

function measureNumpy(rows) {
  return JSON.parse(outputOf(python.program, [join(folder, 'reference.py')], JSON.stringify(rows), python.env));
}

/** The libraries take each row one straight after the other, since the speed of a shared machine drifts. */
async function measureLibraries(host, rows, { only, rounds }) {
  const results = {};
  const loaded = [];
  for (const [name, library] of Object.entries({ ...OURS, ...PEERS })) {
    if (only && !only.includes(name)) continue;
    results[name] = {};
    loaded.push([name, await host.load({ settings: { threads }, ...library })]);
  }
  for (const row of rows) {
    console.error(`Timing ${row.name}`);
    const entrants = loaded.filter(([name]) => name in OURS || !row.oursOnly);
    const taken = entrants.map(() => []);
    for (let round = 0; round < Number(rounds); round++) {
      for (const [i, [, measure]] of entrants.entries()) taken[i].push(await measure(row));
    }
    entrants.forEach(([name], i) => {
      if (taken[i][0]) results[name][row.name] = median(taken[i], (result) => result.milliseconds);
    });
  }
  return results;
}

function importToFirstResult() {
  const script = `const start = performance.now();
    require(${JSON.stringify(root)}).add([1], 2).item();
    console.log(String(performance.now() - start));`;
  const times = Array.from({ length: 9 }, () => Number(outputOf(node, ['-e', script])));
  return Math.round(median(times));
}

function installPeers() {
  return unlessDone(join(folder, 'node_modules', '.installed'), fingerprint([join(folder, 'package.json')]), () =>
    run('npm', ['install', '--ignore-scripts', '--no-package-lock', '--loglevel=error'], {
      cwd: folder,
      stdio: ['ignore', 2, 2],
    }),
  );
}

const openHost = async (browser, rows = []) =>
  browser ? (await import('../../tests/bench/in-browser.mjs')).inBrowser(rows) : inNode(node);

async function benchmarkRows(wanted, { browser, ...choices }, scratch) {
  await installPeers();
  const withFile = (input) =>
    input.file ? { ...input, file: join(scratch, `${input.shape}.${input.fmt ? 'csv' : 'npy'}`) } : input;
  const rows = wanted.map((row) => ({ ...row, inputs: row.inputs.map(withFile) }));
  const NumPy = measureNumpy(rows);
  const host = await openHost(browser, rows);
  const results = { NumPy, ...(await measureLibraries(host, rows, choices).finally(host.close)) };

  const disagreements = dropDisagreements(results);
  console.log(`\n${report(rows, results, Object.keys(PEERS))}`);
  if (!browser) console.log(`\nImport to first result: ${importToFirstResult()} ms.`);
  for (const line of disagreements) console.log(`\nLeft out, since its result is not NumPy's: ${line}`);
  return !disagreements.some((line) => line.startsWith('ndwasm'));
}

async function requireCompleteSweep() {
  // A dynamic import, since coverage.mjs needs the library, which may only just have been built.
  const missing = (await import('../../tests/bench/sweep/coverage.mjs')).functionsWithoutCase();
  if (missing.length > 0) fail(`tests/bench/sweep/cases has no case and no reason for ${missing.join(', ')}`);
}

async function benchmarkSuite(suite, jobs, choices) {
  if (suite === 'sweep') await requireCompleteSweep();
  const byDefault = suite === 'sweep' ? ['ndwasm'] : Object.keys(OURS);
  const names = (choices.only ?? byDefault).filter((name) => name in OURS);
  if (names.length === 0) return true;
  const host = await openHost(choices.browser);
  const timed = jobs.map((job) => lengthened(job, Number(choices.longer)));
  const records = await runSuite(suite, timed, {
    host,
    libraries: Object.fromEntries(names.map((name) => [name, OURS[name]])),
    python,
    folder: join(buildFolder, 'bench'),
    reuseNumpy: choices['reuse-numpy'],
    undisposed: choices.undisposed,
    rounds: Number(choices.rounds),
  }).finally(host.close);

  const right = records.filter(({ wrong }) => !wrong);
  if (right.length > 0) console.log(`\n${REPORTS[suite](right, names, choices).join('\n\n')}`);
  for (const { name, wrong } of records) if (wrong) console.log(`\nWRONG, and not timed: ${name}: ${wrong}`);
  return right.length === records.length;
}

async function benchmark(choices, words, scratch) {
  const rows = ROWS.filter((row) => !(choices.browser && row.nodeOnly));
  const everything = Object.entries({ programs: SUITES.programs, rows, scipy: SUITES.scipy, sweep: SUITES.sweep });
  const named = everything.filter(([part]) => choices[part]);
  const parts = (named.length > 0 ? named : everything)
    .map(([part, jobs]) => [part, selected(jobs, words)])
    .filter(([, jobs]) => jobs.length > 0);
  if (parts.length === 0) fail(`Nothing has ${words.join(' or ')} in its name`);

  const engine = choices.browser ? 'Chromium' : `Node ${outputOf(node, ['--version'])}`;
  console.log(`${engine}, ${threads} cores of ${cpus()[0].model}`);
  const verdicts = [];
  for (const [part, jobs] of parts) {
    verdicts.push(
      await (part === 'rows' ? benchmarkRows(jobs, choices, scratch) : benchmarkSuite(part, jobs, choices)),
    );
  }
  return verdicts.every(Boolean);
}

const FLAGS = 'accuracy all browser no-build programs reuse-numpy rows scipy sweep undisposed'.split(' ');
const { values, positionals } = parseArgs({
  options: {
    ...Object.fromEntries(FLAGS.map((flag) => [flag, { type: 'boolean' }])),
    longer: { type: 'string', default: '1' },
    only: { type: 'string', multiple: true },
    rounds: { type: 'string', default: '1' },
  },
  allowPositionals: true,
});
for (const name of ['longer', 'rounds']) {
  if (!/^[1-9]\d*$/.test(values[name])) fail(`--${name} takes a positive integer`);
}
const libraries = Object.keys({ ...OURS, ...PEERS });
if (values.only?.some((name) => !libraries.includes(name))) fail(`--only takes one of: ${libraries.join('; ')}`);
if (!values['no-build']) await build();
const scratch = mkdtempSync(join(tmpdir(), 'ndwasm-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));
if (values.accuracy) run(tool('python'), [join(folder, 'accuracy.py'), node, scratch]);
else if (!(await benchmark(values, positionals, scratch))) fail('ndwasm gave a wrong result');
