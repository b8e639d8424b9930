// Runs the js and ts blocks of each page of the manual, in order; see sources.js and snippets.js.
const nd = require('ndwasm');
const { compile, runSnippets } = require('./snippets');
const { PAGES } = require('./sources');

// A snippet may import this, and matchers cannot be added from inside a test.
require('ndwasm/jest');
afterAll(() => nd.shutdown());

test('the README has code that runs', () => {
  expect(new Map(PAGES).get('README.md').some(({ code, excuse }) => code && !excuse)).toBe(true);
});

test.each(PAGES)('the code in %s does what it says', async (_, blocks) => {
  for (const { code } of blocks.filter(({ excuse }) => excuse)) compile(code);
  await runSnippets(blocks.filter(({ excuse }) => !excuse).map(({ setup, code }) => setup ?? code));
});
