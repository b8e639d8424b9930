// `npm run bench -- [--browser] [--only library]… [--rounds N] [part of a row's name]…`, or `npm run bench -- --accuracy`
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { inNode } from '../../tests/bench/in-node.mjs';
import { dropDisagreements, report } from '../../tests/bench/report.mjs';
import { ROWS } from '../../tests/bench/rows.mjs';
import { build } from './build.mjs';
import { fail, fingerprint, root, run, unlessDone } from './shell.mjs';
import { tool } from './toolchain.mjs';

const folder = join(root, 'tests', 'bench');
const threads = availableParallelism();
// numpy-ts needs Node 22.
const node = parseInt(process.versions.node) >= 22 ? process.execPath : tool('node');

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

const median = (items, key = (item) => item) => items.toSorted((a, b) => key(a) - key(b))[items.length >> 1];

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
  // These would hold OpenBLAS to older instructions.
  const env = { ...process.env, OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined };
  return JSON.parse(outputOf(tool('python'), [join(folder, 'reference.py')], JSON.stringify(rows), env));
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

async function benchmark({ browser, ...choices }, names, scratch) {
  await installPeers();
  const isWanted = (row) =>
    (names.length === 0 || names.some((name) => row.name.includes(name))) && !(browser && row.nodeOnly);
  const withFile = (input) => (input.file ? { ...input, file: join(scratch, `${input.shape}.npy`) } : input);
  const rows = ROWS.filter(isWanted).map((row) => ({ ...row, inputs: row.inputs.map(withFile) }));
  const NumPy = measureNumpy(rows);
  const host = browser ? await (await import('../../tests/bench/in-browser.mjs')).inBrowser(rows) : inNode(node);
  const results = { NumPy, ...(await measureLibraries(host, rows, choices).finally(host.close)) };

  const disagreements = dropDisagreements(results);
  console.log(
    `${browser ? 'Chromium' : `Node ${outputOf(node, ['--version'])}`}, ${threads} cores of ${cpus()[0].model}\n`,
  );
  console.log(report(rows, results, Object.keys(PEERS)));
  if (!browser) console.log(`\nImport to first result: ${importToFirstResult()} ms.`);
  for (const line of disagreements) console.log(`\nLeft out, since its result is not NumPy's: ${line}`);
  return !disagreements.some((line) => line.startsWith('ndwasm'));
}

const { values, positionals } = parseArgs({
  options: {
    accuracy: { type: 'boolean' },
    browser: { type: 'boolean' },
    only: { type: 'string', multiple: true },
    rounds: { type: 'string', default: '1' },
  },
  allowPositionals: true,
});
if (!/^[1-9]\d*$/.test(values.rounds)) fail('--rounds takes a positive integer');
await build();
const scratch = mkdtempSync(join(tmpdir(), 'ndwasm-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));
if (values.accuracy) run(tool('python'), [join(folder, 'accuracy.py'), node, scratch]);
else if (!(await benchmark(values, positionals, scratch))) fail('ndwasm gave a wrong result');
