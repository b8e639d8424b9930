// Runs clang-tidy on C++ files as the wasm build sees them, without needing that build.
import { execFile, execFileSync } from 'node:child_process';
import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { buildFolder, root, run, unlessDone } from './shell.mjs';
import { environment, tool, toolchain, toolchainEnv } from './toolchain.mjs';

const linter = environment('linter', 'linter.yml', '1 GB');

/** Parsed once instead of once for each file, which takes two thirds off the time. */
const COMMON_HEADERS = 'algorithm array atomic bitset cmath complex optional string variant vector hwy/highway.h';

function compilerFlags() {
  const features = ['-pthread', '-msimd128', '-fwasm-exceptions'];
  const command = execFileSync(tool('em++'), ['--cflags', ...features], { env: toolchainEnv, encoding: 'utf8' });
  return [
    ...command.slice(command.indexOf('-target ')).trim().split(' '),
    ...['include', join('include', 'eigen3')].flatMap((folder) => ['-idirafter', join(toolchain, folder)]),
    ...['-std=gnu++20', '-Icpp', '-DHWY_HEADER_ONLY', '-DHWY_COMPILE_ONLY_STATIC', '-DNDEBUG'],
  ];
}

async function precompile(flags) {
  const folder = join(buildFolder, 'tidy');
  const [header, precompiled] = ['common.h', 'common.pch'].map((name) => join(folder, name));
  await unlessDone(join(folder, 'settings'), [linter.folder, COMMON_HEADERS, ...flags].join('\n'), () => {
    mkdirSync(folder, { recursive: true });
    writeFileSync(header, COMMON_HEADERS.replace(/(\S+) ?/g, '#include <$1>\n'));
    const output = ['-fpch-instantiate-templates', '-x', 'c++-header', header, '-o', precompiled];
    run(join(linter.folder, 'bin', 'clang++-22'), [...flags, ...output]);
  });
  return precompiled;
}

/** Prints each finding once, though a header's come up in every file that includes it. Gives whether there was none. */
export async function tidy(files) {
  await linter.install();
  const flags = compilerFlags();
  flags.push('-include-pch', await precompile(flags));

  const seen = new Set();
  const check = (file) =>
    new Promise((resolve) => {
      const args = ['--quiet', file, '--', '-x', file.endsWith('.h') ? 'c++-header' : 'c++', ...flags];
      const options = { cwd: root, maxBuffer: Infinity };
      execFile(join(linter.folder, 'bin', 'clang-tidy'), args, options, (error, stdout) => {
        const findings = error ? (stdout || error.message).split(/^(?=.*: error: )/m) : [];
        for (const finding of findings) {
          const headline = finding.split('\n', 1)[0];
          if (!seen.has(headline)) console.log(finding.trimEnd());
          seen.add(headline);
        }
        resolve();
      });
    });

  const queue = files.toSorted((a, b) => statSync(join(root, a)).size - statSync(join(root, b)).size);
  const work = async () => {
    while (queue.length > 0) await check(queue.pop());
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return seen.size === 0;
}
