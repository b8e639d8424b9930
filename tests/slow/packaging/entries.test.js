// The entries in js/entries, from the packed tarball. Each must use the library that the program itself imports.
const { readFileSync, symlinkSync } = require('node:fs');
const { buildSync } = require('esbuild');
const { ENTRY_NAMES } = require('../../support/entries');
const { dependency, projectWithPackage } = require('./project');

const project = projectWithPackage();

const ZARR_METADATA = { zarr_format: 2, shape: [3], chunks: [1], dtype: '<f2', order: 'C', fill_value: 0.5 };
const ZARR_STORE = `new Map([['/.zarray', new TextEncoder().encode('${JSON.stringify(ZARR_METADATA)}')], ['/1', Uint8Array.of(0, 60)]])`;

/** For each entry, an expression that gives a tensor of [0.5, 1, 0.5]. It may use `await`. */
const CALLS = {
  ndimage: 'ndimage.correlate1d([0, 1, 0], [0.5, 1, 0.5])',
  optimize: 'optimize.leastSquares((x) => x.subtract([0.5, 1, 0.5]), [1, 1, 1]).x',
  signal: "signal.getWindow('triang', 3, false)",
  spatial: 'spatial.pdist([[0], [0.5], [1]])',
  special: 'special.expit([0, Infinity, 0])',
  zarr: `await (await zarr.openZarr(${ZARR_STORE})).get()`,
};

const importing = (name, source) => `import * as ${name} from '${source}';`;
const requiring = (name, source) => `const ${name} = require('${source}');`;
const header = (load, loadEntry = load) =>
  [load('nd', 'ndwasm'), ...ENTRY_NAMES.map((name) => loadEntry(name, `ndwasm/${name}`))].join('\n');

const OUTCOME = ENTRY_NAMES.map(() => [true, [1, 2, 1]]);
const JOB = `(async () => [${Object.values(CALLS)}].map((t) => [t instanceof nd.Tensor, nd.rint(nd.add(t, t)).tolist()]))()`;
const PRINT = `${JOB}.then((outcome) => console.log(JSON.stringify(outcome)));`;
const outcomeOf = async (file) => JSON.parse((await project.node(file)).stdout);

const PROGRAMS = {
  'require.cjs': header(requiring) + PRINT,
  'import.mjs': header(importing) + PRINT,
  'mixed.mjs': `import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);
    ${header(requiring, importing)}${PRINT}`,
};
let withoutZarrita;
beforeAll(async () => {
  project.write(PROGRAMS);
  withoutZarrita = await project.node('require.cjs').catch(String);
  symlinkSync(dependency('zarrita'), project.path('node_modules/zarrita'));
});

test('zarrita is not installed with the package, and openZarr says how to get it', () => {
  expect(withoutZarrita).toMatch(/openZarr: .*npm install zarrita/);
});

test('every entry has a call here', () => {
  expect(Object.keys(CALLS).sort()).toEqual(ENTRY_NAMES);
});

test.each(Object.keys(PROGRAMS))('%s runs in Node', async (file) => {
  expect(await outcomeOf(file)).toEqual(OUTCOME);
});

test('they run in Jest', async () => {
  const body = `test('the job', async () => expect(await ${JOB}).toEqual(${JSON.stringify(OUTCOME)}));`;
  project.write({ 'job.test.js': header(requiring) + body });
  expect((await project.node(dependency('jest/bin/jest.js'), 'job')).stderr).toMatch(/Tests: +1 passed, 1 total/);
});

// A bundle for pages runs in Node as well.
test.each(['node', 'browser'])('esbuild bundles them for %s, with import and require mixed', async (platform) => {
  const outfile = project.path(`esbuild-${platform}.cjs`);
  const stdin = { contents: header(importing, requiring) + PRINT, resolveDir: project.folder };
  expect(buildSync({ stdin, bundle: true, minify: true, platform, outfile }).warnings).toEqual([]);
  expect(await outcomeOf(outfile)).toEqual(OUTCOME);
});

test('webpack bundles them', async () => {
  // Only a page could load the chunk that zarrita would otherwise get.
  const module = { parser: { javascript: { dynamicImportMode: 'eager' } } };
  const config = { mode: 'production', entry: './import.mjs', module, optimization: { minimize: false } };
  const script = `require(${JSON.stringify(dependency('webpack'))})(${JSON.stringify(config)}, (error, stats) => {
    if (error || stats.hasErrors()) throw error ?? new Error(stats.toString());
  });`;
  await project.node('-e', script);
  expect(await outcomeOf('dist/main.js')).toEqual(OUTCOME);
});

test('Vite bundles them', async () => {
  const build = { outDir: 'vite', lib: { entry: 'import.mjs', formats: ['es'], fileName: 'main' } };
  project.write({ 'vite.config.mjs': `export default ${JSON.stringify({ build })};` });
  expect((await project.node(dependency('vite/bin/vite.js'), 'build')).stderr).not.toMatch(/externalized|resolve/i);
  expect(await outcomeOf('vite/main.mjs')).toEqual(OUTCOME);
});

test.each(ENTRY_NAMES)('%s takes the library from a relative URL, so that a page needs no bundler', (name) => {
  const text = readFileSync(project.path(`node_modules/ndwasm/dist/entries/${name}/index.mjs`), 'utf8');
  expect(text).toContain('"../../index.mjs"');
  expect(text).not.toContain('createModule');
});

test.each([
  ['app.mts', '--module nodenext'],
  ['app.cts', '--module nodenext'],
  ['app.ts', '--module esnext --moduleResolution bundler --target es2022'],
  ['app.ts', '--module commonjs --moduleResolution node10 --target es2020'],
])('tsc --strict finds their types for %s with %s', async (file, options) => {
  project.write({
    [file]: `${header(importing)} export const job = async (): Promise<nd.Tensor[]> => [${Object.values(CALLS)}];`,
  });
  const args = ['--strict', '--noEmit', ...options.split(' '), file];
  expect((await project.node(dependency('typescript/bin/tsc'), ...args)).stdout).toBe('');
});
