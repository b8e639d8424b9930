// The packed tarball in Node, and in servers that are bundled for it.
const { dirname, join } = require('node:path');
const { pathToFileURL } = require('node:url');
const { buildSync } = require('esbuild');
const { dependency, OUTCOME, PRINT_JOB, projectWithPackage } = require('./project');

const project = projectWithPackage();

// The toolchain that holds NumPy also holds the newest Node.
const NODES = [
  [process.version, process.execPath],
  ["the toolchain's Node", join(dirname(process.env.NDWASM_PYTHON), 'node')],
];

const PROGRAMS = {
  'require.cjs': `const nd = require('ndwasm'); ${PRINT_JOB}`,
  'import.mjs': `import * as nd from 'ndwasm'; ${PRINT_JOB}`,
  'in-worker.mjs': `import { Worker } from 'node:worker_threads'; new Worker('./import.mjs');`,
};

beforeAll(() => project.write(PROGRAMS));

describe.each(NODES)('on %s', (_, node) => {
  test.each(Object.keys(PROGRAMS))('%s runs, warns of nothing and ends by itself', async (program) => {
    const { stdout, stderr } = await project.run(node, [program]);
    expect(JSON.parse(stdout)).toEqual(OUTCOME);
    expect(stderr).toBe('');
  });

  test('import and require give the same exports', async () => {
    const script = `
      const required = require('ndwasm');
      import('ndwasm').then((imported) => {
        const names = Object.keys({ ...required, ...imported });
        console.log(JSON.stringify(names.filter((name) => !Object.is(required[name], imported[name]))));
      });`;
    expect(JSON.parse((await project.run(node, ['-e', script])).stdout)).toEqual([]);
  });
});

test.each(['cjs', 'esm'])('a server bundled as %s runs', async (format) => {
  const outfile = project.path(format === 'cjs' ? 'server.cjs' : 'server.mjs');
  buildSync({ entryPoints: [project.path('import.mjs')], bundle: true, platform: 'node', format, outfile });
  expect(JSON.parse((await project.node(outfile)).stdout)).toEqual(OUTCOME);
});

test.each(['node', 'browser'])('a bundle for %s that uses import and require holds one copy', async (platform) => {
  const contents = "import { Tensor } from 'ndwasm'; console.log(require('ndwasm').ones([1]) instanceof Tensor);";
  const outfile = project.path(`both-${platform}.cjs`);
  buildSync({ stdin: { contents, resolveDir: project.folder }, bundle: true, platform, outfile });
  expect((await project.node(outfile)).stdout).toMatch(/true/);
});

describe.each([[undefined], [true], [['ndwasm']]])('Vite, with ssr.noExternal set to %j,', (noExternal) => {
  const config = { ssr: { noExternal }, server: { middlewareMode: true, ws: false }, logLevel: 'warn' };
  const withVite = (script) =>
    project.node(
      '--input-type=module',
      '-e',
      `import * as vite from '${pathToFileURL(dependency('vite/dist/node/index.js'))}';
      const config = ${JSON.stringify(config)};
      ${script}`,
    );

  test.each(['ssrLoadModule', 'environments.ssr.runner.import'])('runs a server in development by %s', async (load) => {
    const { stdout, stderr } = await withVite(`
      const server = await vite.createServer(config);
      await server.${load}('/import.mjs');
      await server.close();`);
    expect([JSON.parse(stdout), stderr]).toEqual([OUTCOME, '']);
  });

  test('builds a server', async () => {
    const { stderr } = await withVite("await vite.build({ ...config, build: { ssr: 'import.mjs' } });");
    expect([JSON.parse((await project.node('dist/import.mjs')).stdout), stderr]).toEqual([OUTCOME, '']);
  });
});

test('the command line runs through npx', async () => {
  await project.node('-e', "const nd = require('ndwasm'); nd.save('a.npy', nd.zeros([2, 3], 'int16'));");
  expect((await project.run('npx', ['--offline', '--no-install', 'ndwasm', 'info', 'a.npy'])).stdout).toMatch(/int16/);
});
