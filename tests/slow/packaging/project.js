// A user's project outside the checkout, and a job that shows whether the library works in it.
const { execFile } = require('node:child_process');
const { mkdirSync, realpathSync, rmSync, writeFileSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { dirname, join } = require('node:path');

const root = join(__dirname, '..', '..', '..');

/** The path of a file in one of this project's own dependencies. */
const dependency = (path) => join(root, 'node_modules', path);

/** What npm and Jest have set for this project is not the user's. Their npm settings come from their own files. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(JEST_|NODE_ENV$|NODE_PATH$|npm_(package|lifecycle)_|npm_config_local_prefix$)/.test(name),
  ),
);

/** An empty folder that lasts as long as the test file. */
function emptyProject() {
  const folder = join(realpathSync(tmpdir()), `ndwasm-user-${crypto.randomUUID()}`);
  const project = {
    folder,
    path: (...parts) => join(folder, ...parts),
    write(files) {
      for (const [name, contents] of Object.entries(files)) {
        mkdirSync(dirname(project.path(name)), { recursive: true });
        writeFileSync(project.path(name), contents);
      }
    },
    /** Runs a program, which must end by itself and with success, and gives `{ stdout, stderr }`. */
    run: (program, args, options) =>
      new Promise((resolve, reject) => {
        execFile(program, args, { cwd: folder, env, timeout: 110_000, ...options }, (error, stdout, stderr) =>
          error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve({ stdout, stderr }),
        );
      }),
    node: (...args) => project.run(process.execPath, args),
    install: (source, options) =>
      project.run('npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', source], options),
  };
  beforeAll(() => project.write({ 'package.json': '{ "name": "app", "private": true }' }));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return project;
}

/** A project that has installed the packed tarball, which is at `tarball`. */
function projectWithPackage() {
  const project = emptyProject();
  beforeAll(async () => {
    const pack = ['pack', '--ignore-scripts', '--json', '--pack-destination', project.folder];
    const [{ filename }] = JSON.parse((await project.run('npm', pack, { cwd: root })).stdout);
    project.tarball = project.path(filename);
    await project.install(project.tarball);
  });
  return project;
}

/** Programs get this function as text. It reaches what bundlers tend to break: wasm, workers, methods and names. */
async function job(nd) {
  const atOnce = nd.array([1, 2]).add(1).tolist();
  nd.configure({ threads: 2 });
  await nd.ready();
  const ones = nd.ones([300, 300], 'float32');
  const loaded = await nd.load(nd.serializeNpy(ones.matmul(ones)));
  let error;
  try {
    ones.reshape([7]);
  } catch (thrown) {
    error = thrown instanceof nd.ValueError && thrown.name;
  }
  return { atOnce, total: loaded.sum({ dtype: 'float64' }).item(), error, threads: nd.runtime().threads };
}

const OUTCOME = { atOnce: [2, 3], total: 300 ** 3, error: 'ValueError', threads: 2 };

/** The text of a program that prints the job's outcome as JSON, given `nd`. */
const PRINT_JOB = `(${job})(nd).then((outcome) => console.log(JSON.stringify(outcome)));`;

module.exports = { root, dependency, emptyProject, projectWithPackage, job, OUTCOME, PRINT_JOB };
