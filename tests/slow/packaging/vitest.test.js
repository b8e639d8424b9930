// The packed tarball in Vitest.
const { symlinkSync } = require('node:fs');
const { stripVTControlCharacters } = require('node:util');
const { dependency, job, OUTCOME, projectWithPackage } = require('./project');

const project = projectWithPackage();

const PASSING = `
  import { expect, test, vi } from 'vitest';
  import * as nd from 'ndwasm';

  test('the job', async () => expect(await (${job})(nd)).toEqual(${JSON.stringify(OUTCOME)}));

  test('the matchers', () => {
    expect(nd.arange(2)).toEqualTensor([0, 1]);
    expect(nd.arange(2)).not.toEqualTensor([0, 2]);
    expect(nd.arange(2)).toBeAllClose([0, 1.01], { atol: 0.1 });
    expect(nd.arange(2)).not.toBeAllClose([0, 1.01]);
  });

  test.each(['toEqual', 'toStrictEqual', 'toMatchObject'])('%s', (name) => {
    for (const shape of [[], [3], [2, 2]]) {
      expect({ a: nd.ones(shape) })[name]({ a: nd.ones(shape) });
      expect({ a: nd.ones(shape) }).not[name]({ a: nd.zeros(shape) });
      expect({ a: nd.ones(shape) }).not[name]({ a: nd.ones(shape, 'int8') });
    }
  });

  test('arguments of a mock', () => {
    const mock = vi.fn();
    mock(nd.arange(2));
    expect(mock).toHaveBeenCalledWith(nd.array([0, 1]));
    expect(mock).not.toHaveBeenCalledWith(nd.array([0, 2]));
  });

  test('a snapshot', () => expect(nd.arange(2).astype('int8')).toMatchInlineSnapshot(\`
    Tensor int8 [2] {
      [0 1]
    }
  \`));`;

const FAILING = `
  import { expect, test } from 'vitest';
  import * as nd from 'ndwasm';
  import 'ndwasm/jest';

  const [a, b] = [nd.array([1, 41]), nd.array([1, 42])];
  test('toEqual', () => expect(a).toEqual(b));
  test('toEqualTensor', () => expect(a).toEqualTensor(b));
  test('the tensors are still whole', () => expect([a.tolist(), b.tolist()].flat()).toEqual([1, 41, 1, 42]));`;

beforeAll(() => {
  symlinkSync(dependency('vitest'), project.path('node_modules/vitest'));
  project.write({
    'imported.test.mjs': `import 'ndwasm/jest'; ${PASSING}`,
    'configured.test.mjs': PASSING,
    'failing.test.mjs': FAILING,
  });
});

async function vitest(file, settings) {
  project.write({ 'vitest.config.mjs': `export default ${JSON.stringify({ test: settings })};` });
  return stripVTControlCharacters((await project.node(dependency('vitest/vitest.mjs'), 'run', file)).stdout);
}

test.each([
  ['imported', {}],
  ['imported', { globals: true }],
  ['imported', { pool: 'threads' }],
  ['imported', { pool: 'vmThreads' }],
  ['imported', { environment: 'jsdom' }],
  ['imported', { server: { deps: { inline: ['ndwasm'] } } }],
  ['configured', { setupFiles: ['ndwasm/jest'] }],
  ['configured', { setupFiles: ['ndwasm/jest'], isolate: false }],
])('with ndwasm/jest %s, the tests pass under %j', async (file, settings) => {
  expect(await vitest(file, settings)).toMatch(/Tests +7 passed \(7\)/);
});

test('a failure shows the values', async () => {
  const report = await vitest('failing', {}).catch(({ message }) => stripVTControlCharacters(message));
  expect(report).toMatch(/Tests +2 failed \| 1 passed/);
  expect(report).toMatch(/- +42,\s+\+ +41,/);
  expect(report).toContain('Largest error: 1 at [1]');
});

test("the matchers are typed on Vitest's expect", async () => {
  project.write({
    'typed.mts': `
      import { expect } from 'vitest';
      import 'ndwasm/jest';
      expect([1]).not.toEqualTensor([2]);
      expect([1]).toBeAllClose(1, { atol: 0 });
      // @ts-expect-error There is no such option.
      expect([1]).toBeAllClose(1, { tol: 0 });`,
  });
  const options = ['--strict', '--noEmit', '--module', 'nodenext'];
  expect((await project.node(dependency('typescript/bin/tsc'), ...options, 'typed.mts')).stdout).toBe('');
});
