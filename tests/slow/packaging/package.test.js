// The packed tarball itself: its manifest, its types and its size.
const { readdirSync, readFileSync } = require('node:fs');
const { gzipSync } = require('node:zlib');
const { buildSync } = require('esbuild');
const { ENTRY_NAMES } = require('../../support/entries');
const { dependency, projectWithPackage } = require('./project');

const project = projectWithPackage();

test('it holds the build and its papers, and brings no other package', () => {
  const names = (folder) => readdirSync(project.path(folder)).filter((name) => !name.startsWith('.'));
  expect(names('node_modules/ndwasm').sort()).toEqual(['LICENSE', 'README.md', 'dist', 'package.json']);
  expect(names('node_modules')).toEqual(['ndwasm']);
});

test('publint has nothing to say', async () => {
  const { stdout } = await project.node(dependency('publint/src/cli.js'), 'run', '--strict', project.tarball);
  expect(stdout).toMatch(/All good/);
});

test('arethetypeswrong finds no problem', async () => {
  const args = [project.tarball, '--entrypoints', '.', 'jest', ...ENTRY_NAMES];
  const { stdout } = await project.node(dependency('@arethetypeswrong/cli/dist/index.js'), ...args);
  expect(stdout).toMatch(/No problems found/);
});

test('the classic script is ASCII, so it means the same in a page of any encoding', () => {
  const script = readFileSync(project.path('node_modules/ndwasm/dist/global.js'), 'utf8');
  expect(script.match(/\P{ASCII}/gu)).toBeNull();
});

test('the whole library, bundled, minified and gzipped, is at most 620 kB', () => {
  const stdin = { contents: "export * from 'ndwasm';", resolveDir: project.folder };
  const [{ contents }] = buildSync({ stdin, bundle: true, minify: true, format: 'esm', write: false }).outputFiles;
  const { length } = gzipSync(contents);
  process.stderr.write(`The library is ${length} bytes gzipped.\n`);
  expect(length).toBeLessThanOrEqual(620_000);
});

describe('tsc --strict accepts a program that has no other types installed', () => {
  const program = readFileSync(`${__dirname}/consumer.ts`);

  test.each([
    ['as an ES module', 'app.mts', '--module nodenext'],
    ['as CommonJS', 'app.cts', '--module nodenext'],
    ['for a bundler', 'app.ts', '--module esnext --moduleResolution bundler --target es2022'],
    ['with the old resolution', 'app.ts', '--module commonjs --moduleResolution node10 --target es2020'],
  ])('%s', async (_, file, options) => {
    project.write({ [file]: program });
    const args = ['--strict', '--noEmit', ...options.split(' '), file];
    expect((await project.node(dependency('typescript/bin/tsc'), ...args)).stdout).toBe('');
  });
});
