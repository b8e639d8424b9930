// Files that NumPy writes, and the built command line.
const { execFile, spawn } = require('node:child_process');
const { once } = require('node:events');
const { mkdtempSync, rmSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { createInterface } = require('node:readline');
const { bin } = require('../../package.json');
const { callPython, fromFile } = require('../oracle');

const root = join(__dirname, '..', '..');
const cli = join(root, bin.ndwasm);

/** A folder, for the length of the test file, with the files of fixtures.py. */
function useFixtures() {
  const folder = mkdtempSync(join(tmpdir(), 'ndwasm-tools-'));
  beforeAll(() => callPython(fromFile(join(__dirname, 'fixtures.py'), 'write'), folder));
  afterAll(() => rmSync(folder, { recursive: true }));
  /** The value of a Python expression of `a`, the array in a file. */
  const numpy = (name, expression) =>
    callPython(`lambda path: (lambda a: ${expression})(np.load(path, mmap_mode="r"))`, join(folder, name));
  return { folder, numpy };
}

/** Runs a program to its end. */
const run = (program, args, options) =>
  new Promise((resolve) => {
    execFile(program, args, options, (error, out, err) =>
      resolve({ code: error ? (error.code ?? error.signal) : 0, out, err }),
    );
  });

/** Runs a script that serves the viewer, and gives the address that it prints. */
async function startServing(args, options) {
  const child = spawn(process.execPath, [...args, '--port=0'], { ...options, stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), exited]);
  return { url: new URL(/http\S+/.exec(line)[0]), stop: () => child.kill() && exited };
}

const startViewer = (cwd, file) => startServing([cli, 'view', file], { cwd });

module.exports = { cli, root, run, startServing, startViewer, useFixtures };
