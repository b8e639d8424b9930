// Type-checks programs against the package, under `strict`, as a user's project would.
const { spawnSync } = require('node:child_process');
const { mkdirSync, mkdtempSync, rmSync, writeFileSync } = require('node:fs');
const { dirname, join } = require('node:path');

const root = join(__dirname, '..', '..');
const tscOf = (name) => join(root, 'node_modules', name, 'bin', 'tsc');
const COMPILERS = { 'TypeScript 5': tscOf('typescript'), 'the newest TypeScript': tscOf('typescript-newest') };

const OPTIONS = {
  strict: true,
  target: 'ES2022',
  module: 'preserve',
  moduleDetection: 'force',
  lib: ['ES2023', 'ESNext.Disposable', 'DOM', 'DOM.Iterable', 'WebWorker'],
  types: ['node'],
  skipLibCheck: true,
  noEmit: true,
};

// A quick build writes no declarations, so the sources stand in for them.
const source = (path) => join(root, 'js', path);
const FROM_SOURCES = process.env.NDWASM_QUICK_LINK && {
  paths: { ndwasm: [source('index.ts')], 'ndwasm/*': [source('entries/*/index.ts'), source('*/index.ts')] },
  files: [source('runtime/compiled.d.ts')],
};

/** The errors in programs given as `{ [file name]: text }`. Each is `{ file, code, line, message }`, with the line's text. */
function typeErrors(programs, compiler = COMPILERS['the newest TypeScript']) {
  // Inside the project, where `ndwasm` and its dev dependencies resolve.
  mkdirSync(join(root, '.build'), { recursive: true });
  const folder = mkdtempSync(join(root, '.build', 'types-'));
  try {
    for (const [file, text] of Object.entries(programs)) {
      mkdirSync(dirname(join(folder, file)), { recursive: true });
      writeFileSync(join(folder, file), text);
    }
    const { paths, files = [] } = FROM_SOURCES || {};
    const config = { compilerOptions: { ...OPTIONS, paths }, files: [...files, ...Object.keys(programs)] };
    writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config));
    const options = { cwd: folder, encoding: 'utf8', maxBuffer: Infinity, timeout: 100_000 };
    const { status, stdout, stderr } = spawnSync(process.execPath, [compiler, '--pretty', 'false'], options);
    const found = Array.from(stdout.matchAll(/^(.+)\((\d+),\d+\): error TS(\d+): (.*(?:\n .*)*)/gm));
    if (status !== 0 && found.length === 0) throw new Error(`tsc failed: ${stdout}${stderr}`);
    const lines = Object.fromEntries(Object.entries(programs).map(([file, text]) => [file, text.split('\n')]));
    return found.map(([, file, row, code, message]) => ({
      file,
      code: Number(code),
      line: lines[file]?.[row - 1].trim(),
      message,
    }));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

module.exports = { COMPILERS, typeErrors };
