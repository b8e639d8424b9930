// Runs the js and ts blocks of each page of the manual, in order; see snippets.js. Two HTML comments steer this:
//
//     <!-- setup: await nd.save('faces.npy', nd.ones([2, 3])); -->     code that readers need not see
//     <!-- not run: it needs a page -->                                before a block that is only parsed
const { readdirSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const nd = require('ndwasm');
const { compile, runSnippets } = require('./snippets');

const root = join(__dirname, '..', '..');
const BLOCKS =
  /<!-- setup:(?<setup>[^]*?)-->|(?<excuse><!-- not run: [^>]+-->\s*)?^ *```(?:js|ts|javascript|typescript)\n(?<code>[^]*?)^ *```/gm;

const pages = ['README.md', ...readdirSync(join(root, 'docs')).map((name) => `docs/${name}`)]
  .filter((page) => page.endsWith('.md'))
  .map((page) => [page, Array.from(readFileSync(join(root, page), 'utf8').matchAll(BLOCKS), ({ groups }) => groups)])
  .filter(([, blocks]) => blocks.length > 0);

// A snippet may import this, and matchers cannot be added from inside a test.
require('ndwasm/jest');
afterAll(() => nd.shutdown());

test('the README has code that runs', () => {
  expect(new Map(pages).get('README.md').some(({ code, excuse }) => code && !excuse)).toBe(true);
});

test.each(pages)('the code in %s does what it says', async (_, blocks) => {
  for (const { code } of blocks.filter(({ excuse }) => excuse)) compile(code);
  await runSnippets(blocks.filter(({ excuse }) => !excuse).map(({ setup, code }) => setup ?? code));
});
