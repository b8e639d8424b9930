// `npm run lint -- [--fix] [PATH...]`: checks the files and folders given, or the whole project.
// With --fix, the formatters and ESLint rewrite what they can.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { fail, root } from './shell.mjs';
import { tidy } from './tidy.mjs';
import { installEverything, tool } from './toolchain.mjs';

const { values, positionals: paths } = parseArgs({ options: { fix: { type: 'boolean' } }, allowPositionals: true });

/** The files under these paths that git does not ignore. */
function listFiles(...under) {
  const args = ['ls-files', '-z', '--cached', '--others', '--exclude-standard', '--', ...under];
  const files = execFileSync('git', args, { cwd: root, encoding: 'utf8' }).split('\0');
  return files.filter((file) => file && existsSync(join(root, file)));
}

const passes = (program, ...args) => spawnSync(program, args, { cwd: root, stdio: 'inherit' }).status === 0;
const packagePasses = (script, ...args) => passes(process.execPath, join('node_modules', script), ...args);

/** Checks each project that is the nearest above one of the files. */
function typesPass(files) {
  const folders = listFiles('*tsconfig.json').map(dirname);
  const nearest = (file) => (file === '.' || folders.includes(file) ? file : nearest(dirname(file)));
  const check = (folder) => packagePasses('typescript/bin/tsc', '--project', folder, '--strict', '--noEmit');
  return [...new Set(files.map(nearest))].map(check).every(Boolean);
}

/** Each folder of cpp may include those before it. */
const CPP_LAYERS = ['runtime', 'core', 'iter', 'kernels', 'ops', 'io', 'bindings'];

function includesPointDown(files) {
  const upward = files.flatMap((file) => {
    const allowed = CPP_LAYERS.slice(0, CPP_LAYERS.indexOf(file.split('/')[1]) + 1);
    const includes = [...readFileSync(join(root, file), 'utf8').matchAll(/^#include "(\w+)\/.*"/gm)];
    return includes
      .filter(([, layer]) => !allowed.includes(layer))
      .map(([line]) => `${file}: ${line} is from a higher layer`);
  });
  for (const finding of upward) console.log(finding);
  return upward.length === 0;
}

const CHECKS = {
  'clang-format': {
    pattern: /\.(cpp|h)$/,
    check: (files) => passes(tool('clang-format'), ...(values.fix ? ['-i'] : ['--dry-run', '--Werror']), ...files),
  },
  'C++ layers': { pattern: /^cpp\/.*\.(cpp|h)$/, check: includesPointDown },
  Prettier: {
    pattern: /\.([cm]?[jt]sx?|css|html|yml)$/,
    check: (files) =>
      packagePasses('prettier/bin/prettier.cjs', values.fix ? '--write' : '--check', '--log-level=warn', ...files),
  },
  ESLint: {
    pattern: /\.[cm]?[jt]sx?$/,
    check: (files) => {
      const options = ['--config=js/scripts/eslint.config.mjs', '--max-warnings=0', ...(values.fix ? ['--fix'] : [])];
      return packagePasses('eslint/bin/eslint.js', ...options, ...files);
    },
  },
  tsc: { pattern: /^(js|demo)\/.*\.[cm]?tsx?$/, check: typesPass },
  // When all sources are checked, the headers are checked through them.
  'clang-tidy': { pattern: paths.length > 0 ? /\.(cpp|h)$/ : /\.cpp$/, check: tidy },
};

const unknown = paths.filter((path) => listFiles(path).length === 0);
if (unknown.length > 0) fail(`There is nothing to check at ${unknown.join(', ')}`);
await installEverything();

const files = listFiles(...paths);
const failed = [];
for (const [name, { pattern, check }] of Object.entries(CHECKS)) {
  const matching = files.filter((file) => pattern.test(file));
  if (matching.length === 0) continue;
  console.log(`${name}: ${matching.length} files`);
  if (!(await check(matching))) failed.push(name);
}
if (failed.length > 0) fail(`Failed: ${failed.join(', ')}`);
