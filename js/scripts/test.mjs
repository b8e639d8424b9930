// npm test                  the Jest tests and the native ones
// npm test -- --slow        those in tests/slow as well
// npm test -- --native      the native tests alone
// npm test -- ARGUMENT...   Jest alone, with these arguments: a file, or -t and a test's name
import { availableParallelism } from 'node:os';
import { delimiter, join } from 'node:path';
import { build } from './build.mjs';
import { buildNative } from './cmake.mjs';
import { run, runPackage } from './shell.mjs';
import { environment, installEverything, tool, toolchainEnv } from './toolchain.mjs';

const SANITIZERS = { asan: 'address,undefined', tsan: 'thread' };
const runtimes = environment('runtimes', 'runtimes.yml', '300 MB');

async function testNatively() {
  await installEverything();
  for (const [name, sanitizers] of Object.entries(SANITIZERS)) {
    const folder = await buildNative(name, sanitizers);
    const options = ['--output-on-failure', '--no-tests=error', '--parallel', String(availableParallelism())];
    run(tool('ctest'), ['--test-dir', join(folder, 'tests', 'native'), ...options], { env: toolchainEnv });
  }
}

async function testWithJest(args) {
  await build();
  if (process.env.NDWASM_REQUIRE_BROWSERS === '1') await runtimes.install();
  const PATH = [process.env.PATH, join(runtimes.folder, 'bin')].join(delimiter);
  runPackage('jest/bin/jest.js', args, { env: { NDWASM_PYTHON: tool('python'), ...process.env, PATH } });
}

async function testAll(...args) {
  // Jest's default leaves a core free, which is half of a small machine. Each file loads a heap of its own.
  const workers = Math.min(availableParallelism(), 8);
  await testWithJest([`--maxWorkers=${workers}`, '--workerIdleMemoryLimit=1GB', ...args]);
  await testNatively();
}

const args = process.argv.slice(2);
const MODES = new Map([
  ['', () => testAll('--testPathIgnorePatterns=<rootDir>/tests/slow/')],
  ['--slow', testAll],
  ['--native', testNatively],
]);
await (MODES.get(args.join(' ')) ?? (() => testWithJest(args)))();
