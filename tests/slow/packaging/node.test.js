// The packed tarball in Node and in Jest.
const { dirname, join } = require('node:path');
const { buildSync } = require('esbuild');
const { dependency, job, OUTCOME, PRINT_JOB, projectWithPackage } = require('./project');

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
        console.log(JSON.stringify(names.filter((name) => required[name] !== imported[name])));
      });`;
    expect(JSON.parse((await project.run(node, ['-e', script])).stdout)).toEqual([]);
  });
});

test.each(['cjs', 'esm'])('a server bundled as %s runs', async (format) => {
  const outfile = project.path(format === 'cjs' ? 'server.cjs' : 'server.mjs');
  buildSync({ entryPoints: [project.path('import.mjs')], bundle: true, platform: 'node', format, outfile });
  expect(JSON.parse((await project.node(outfile)).stdout)).toEqual(OUTCOME);
});

test('the command line runs through npx', async () => {
  await project.node('-e', "const nd = require('ndwasm'); nd.save('a.npy', nd.zeros([2, 3], 'int16'));");
  expect((await project.run('npx', ['--offline', '--no-install', 'ndwasm', 'info', 'a.npy'])).stdout).toMatch(/int16/);
});

describe('Jest', () => {
  const jest = dependency('jest/bin/jest.js');
  const testFile = `
    const nd = require('ndwasm');
    require('ndwasm/jest');
    test('the job', async () => {
      expect(await (${job})(nd)).toEqual(${JSON.stringify(OUTCOME)});
      expect(nd.arange(2)).toEqualTensor([0, 1]);
    });`;

  test.each([
    ['node', 'node'],
    ['jsdom', dependency('jest-environment-jsdom')],
  ])('runs the library in its %s environment', async (name, environment) => {
    project.write({ [`${name}/job.test.js`]: testFile });
    const { stderr } = await project.node(jest, `--env=${environment}`, `${name}/job`);
    expect(stderr).toMatch(/Tests: +1 passed, 1 total/);
  });

  test('runs thirty files in one process in under 600 MB, and ends by itself', async () => {
    for (let i = 0; i < 30; i++) project.write({ [`many/${i}.test.js`]: testFile });
    project.write({
      'peak.js': `const peakBytes = require(${JSON.stringify(require.resolve('../../support/peak'))});
      process.on('exit', () => console.log(peakBytes()));`,
    });
    const { stdout, stderr } = await project.node('--require=./peak.js', jest, '--runInBand', 'many/');
    expect(stderr).toMatch(/Tests: +30 passed, 30 total/);
    expect(stderr).not.toMatch(/did not exit/);
    expect(Number(stdout)).toBeGreaterThan(0);
    expect(Number(stdout)).toBeLessThan(600e6);
  });
});
