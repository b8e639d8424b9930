// The packed tarball in Jest.
const { readFileSync } = require('node:fs');
const { dependency, job, OUTCOME, projectWithPackage } = require('./project');

const project = projectWithPackage();
const jestCli = dependency('jest/bin/jest.js');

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
])('the library runs in the %s environment', async (name, environment) => {
  project.write({ [`${name}/job.test.js`]: testFile });
  const { stderr } = await project.node(jestCli, `--env=${environment}`, `${name}/job`);
  expect(stderr).toMatch(/Tests: +1 passed, 1 total/);
});

test('without injected globals, the exports can be registered by hand', async () => {
  project.write({
    'by-hand/job.test.js': `
      const { expect, test } = require('@jest/globals');
      const nd = require('ndwasm');
      const { equalityTester, matchers } = require('ndwasm/jest');
      expect.extend(matchers);
      expect.addEqualityTesters([equalityTester]);
      test('compares', () => {
        expect(nd.arange(2)).toEqualTensor([0, 1]);
        expect(nd.ones([2])).toEqual(nd.ones([2]));
        expect(nd.ones([2])).not.toEqual(nd.zeros([2]));
      });`,
  });
  expect((await project.node(jestCli, '--injectGlobals=false', 'by-hand/')).stderr).toMatch(
    /Tests: +1 passed, 1 total/,
  );
});

describe('memory', () => {
  const heavyFile = `
    const nd = require('ndwasm');
    test('fills 56 MB of the heap', async () => {
      nd.configure({ threads: 2 });
      await nd.ready();
      const tensors = Array.from({ length: 7 }, () => nd.arange(1e6).cumsum());
      expect(tensors.map((tensor) => tensor.item(3))).toEqual(Array(7).fill(6));
    });`;

  /** Runs copies of a test file, and gives the peak of the process that held most: Jest's own, or a worker. */
  async function peakOf(folder, text, copies, nodeOptions, jestOptions) {
    for (let i = 0; i < copies; i++) project.write({ [`${folder}/${i}.test.js`]: text });
    project.write({
      [`${folder}/peak.js`]: `
        const peakBytes = require(${JSON.stringify(require.resolve('../../support/peak'))});
        afterAll(() => require('node:fs').appendFileSync(__dirname + '/peaks.txt', peakBytes() + ' '));`,
    });
    const setUp = `--setupFilesAfterEnv=./${folder}/peak.js`;
    const { stderr } = await project.node(...nodeOptions, jestCli, `${folder}/`, ...jestOptions, setUp);
    expect(stderr).toContain(`${copies} passed, ${copies} total`);
    expect(stderr).not.toMatch(/did not exit|failed to exit/);
    const peaks = readFileSync(project.path(folder, 'peaks.txt'), 'utf8').trim().split(' ');
    expect(peaks).toHaveLength(copies);
    const peak = Math.max(...peaks.map(Number));
    process.stderr.write(`Jest peaked at ${Math.round(peak / 1e6)} MB (${folder}).\n`);
    return peak;
  }

  test('thirty light files run in one process in under 600 MB, and it ends by itself', async () => {
    expect(await peakOf('light', testFile, 30, [], ['--runInBand'])).toBeLessThan(600e6);
  });

  // These are the settings in docs/hosts.md. The first also fails if anything keeps an old copy of the library alive.
  test('fifty heavy files stay under 1 GB in one process that collects after each', async () => {
    expect(await peakOf('collected', heavyFile, 50, ['--expose-gc'], ['--runInBand', '--logHeapUsage'])).toBeLessThan(
      1e9,
    );
  });

  test('fifty heavy files stay under 1 GB in a worker that Jest replaces', async () => {
    const options = ['--maxWorkers=1', '--workerIdleMemoryLimit=50MB'];
    expect(await peakOf('replaced', heavyFile, 50, [], options)).toBeLessThan(1e9);
  });
});
