// Installs the npm packages and the pinned conda-forge toolchain, each only when it is missing or out of date.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fail, fingerprint, root, run, unlessDone } from './shell.mjs';

export const cacheFolder = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'ndwasm');

/** A conda environment, with a folder of its own for each version of its file. */
export function environment(name, fileName, size) {
  const file = join(root, 'js', 'scripts', fileName);
  const version = fingerprint([file]);
  const folder = join(cacheFolder, `${name}-${version}`);
  const create = () => {
    const installer = findInstaller();
    console.error(`Installing the ${name} (about ${size}) in ${folder}`);
    rmSync(folder, { recursive: true, force: true });
    run(installer, ['env', 'create', '--yes', '--quiet', '--prefix', folder, '--file', file]);
  };
  return { folder, install: () => unlessDone(join(folder, '.installed'), version, create) };
}

const compilers = environment('toolchain', 'environment.yml', '2 GB');
export const toolchain = compilers.folder;
export const tool = (name) => join(toolchain, 'bin', name);

/** The environment for compilers. It holds the toolchain's own Node, so tests do not run in it. */
export const toolchainEnv = {
  ...process.env,
  PATH: `${join(toolchain, 'bin')}${delimiter}${process.env.PATH}`,
  CONDA_PREFIX: toolchain,
};

function findInstaller() {
  const candidates = [process.env.MAMBA_EXE, 'micromamba', 'mamba', process.env.CONDA_EXE, 'conda'];
  const found = candidates.find((program) => program && spawnSync(program, ['--version']).status === 0);
  return (
    found ??
    fail(
      'Building ndwasm needs micromamba, mamba or conda to install its toolchain, and none is on the PATH.\n' +
        'Install one (for example with `brew install micromamba`, or see https://mamba.readthedocs.io) and try again.',
    )
  );
}

function packagesAreCurrent() {
  const read = (...path) => JSON.parse(readFileSync(join(root, ...path), 'utf8'));
  const locked = read('package-lock.json').packages;
  return Object.keys(locked[''].devDependencies).every((name) => {
    const manifest = ['node_modules', name, 'package.json'];
    return existsSync(join(root, ...manifest)) && read(...manifest).version === locked[`node_modules/${name}`].version;
  });
}

export async function installEverything() {
  await compilers.install();
  // Without --ignore-scripts, npm would run `prepare` and so start a second build.
  if (!packagesAreCurrent()) run('npm', ['ci', '--ignore-scripts', '--include=dev', '--no-dry-run']);
}
