// An install from a git URL, which builds the package. The wasm comes from the cache that this checkout's build filled.
const { cpSync, existsSync } = require('node:fs');
const { join } = require('node:path');
const { emptyProject, OUTCOME, PRINT_JOB, root } = require('./project');

/** Long enough to compile everything, should the cache not have it. */
const timeout = 20 * 60_000;

const repository = emptyProject();
const project = emptyProject();

async function commitWorkingTree() {
  const list = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  const files = (await repository.run('git', list, { cwd: root })).stdout.split('\0');
  for (const file of files.filter((name) => name && existsSync(join(root, name)))) {
    cpSync(join(root, file), repository.path(file));
  }
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgsign=false'];
  for (const command of [['init'], ['add', '.'], [...author, 'commit', '-m', 'Snapshot']]) {
    await repository.run('git', command);
  }
}

test(
  'an install from a git URL gives a working package, with its types and its command line',
  async () => {
    await commitWorkingTree();
    await project.install(`git+file://${repository.folder}`, { timeout });
    project.write({ 'app.mjs': `import * as nd from 'ndwasm'; ${PRINT_JOB}` });
    expect(JSON.parse((await project.node('app.mjs')).stdout)).toEqual(OUTCOME);
    expect(existsSync(project.path('node_modules/ndwasm/dist/types/index.d.ts'))).toBe(true);
    expect((await project.run('npx', ['--offline', '--no-install', 'ndwasm', '--help'])).stdout).toMatch(/info/);
  },
  timeout,
);
