// Configures and builds the C++ code, as wasm or natively.
import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { buildFolder, root, run, unlessDone } from './shell.mjs';
import { tool, toolchain, toolchainEnv } from './toolchain.mjs';

/** Emscripten needs a newer Binaryen than conda's. This links npm's, plus the one tool that it lacks, in one folder. */
function assembleBinaryen() {
  const folder = join(buildFolder, 'binaryen');
  const packaged = join(root, 'node_modules', 'binaryen', 'bin');
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(join(folder, 'bin'), { recursive: true });
  for (const name of readdirSync(packaged)) symlinkSync(join(packaged, name), join(folder, 'bin', name));
  symlinkSync(tool('wasm-emscripten-finalize'), join(folder, 'bin', 'wasm-emscripten-finalize'));
  return folder;
}

/** Builds in a folder of its own for each name, and returns that folder. Output goes to stderr, for `npm pack`. */
async function build(name, { wrapper = [], settings, env }) {
  const folder = join(buildFolder, name);
  const options = { env: { ...toolchainEnv, ...env }, stdio: ['ignore', 2, 2] };
  const definitions = Object.entries({ TOOLCHAIN: toolchain, ...settings }).map(([key, value]) => `-D${key}=${value}`);
  await unlessDone(join(folder, 'settings'), [root, ...definitions].join('\n'), () => {
    if (existsSync(folder)) rmSync(folder, { recursive: true });
    const [program, ...args] = [...wrapper, tool('cmake'), '-S', root, '-B', folder, '-G', 'Ninja', ...definitions];
    run(program, args, options);
  });
  run(tool('ninja'), ['-C', folder, '-j', String(availableParallelism()), '-k', '0', '--quiet'], options);
  return folder;
}

export function buildWasm() {
  return build('wasm', {
    wrapper: [tool('emcmake')],
    settings: process.env.NDWASM_QUICK_LINK ? { LINK_OPTIMIZATION: '-O1' } : {},
    env: { EM_BINARYEN_ROOT: assembleBinaryen() },
  });
}

export function buildNative(name, sanitizers) {
  return build(name, { settings: { CMAKE_CXX_COMPILER: tool('clang++'), SANITIZERS: sanitizers } });
}
