// The manual's SVD in a Worker, under a strict Content Security Policy.
const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { transformSync } = require('esbuild');
const nd = require('ndwasm');
const { findBrowsers, withPage } = require('../support/browsers');
const { LIBRARY } = require('../support/library');
const { serve } = require('../support/server');

const manual = readFileSync(join(__dirname, '..', '..', 'docs', 'interop.md'), 'utf8');
const blockOf = (file) => new RegExp(`^// ${file}.*\\n([^]*?)^\`\`\``, 'm').exec(manual)[1];
const [inWorker, inPage] = [blockOf('worker.js'), blockOf('page.ts')];
const imports = inWorker.match(/^import .*/gm).join('\n');
const resolved = (code) => code.replace(/from ['"](\w+)['"]/g, "from './$1.mjs'");

/** The manual's SVD is made small, since it waits for the Worker to start too. The page counts its turns during another. */
const PAGE = `${imports}
  globalThis.outcome = (async () => {
    ${inPage.replace('[1000, 1000]', '[50, 50]')}
    const matrix = nd.expr\`np.sin(np.arange(400 * 400) ** 2).reshape(400, -1)\`;
    let turns = 0;
    const timer = setInterval(() => turns++, 1);
    const { U } = await linalg.svd(matrix);
    clearInterval(timer);
    return { values: nd.digest(S), shape: U.shape, turns };
  })();`;

let server;
beforeAll(async () => {
  const routes = {
    '/': '<!doctype html><script type="module" src="page.js"></script>',
    '/page.js': resolved(transformSync(PAGE, { loader: 'ts' }).code),
    '/worker.js': resolved(inWorker),
    '/ndwasm.mjs': LIBRARY,
    '/comlink.mjs': readFileSync(require.resolve('comlink/dist/esm/comlink.mjs')),
  };
  const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
  server = await serve(routes, { headers: { 'Content-Security-Policy': policy } });
});
afterAll(() => Promise.all([server?.close(), nd.shutdown()]));

test('the manual needs fewer than ten lines', () => {
  expect(`${inWorker}${imports}\n${inPage}`.trim().split('\n').length).toBeLessThan(10);
});

for (const { name, launch } of findBrowsers()) {
  test(`${name} goes on running the page during the SVD, which gives Node's bits`, async () => {
    const browser = await launch();
    try {
      const { turns, ...result } = await withPage(browser, server.url, (page) =>
        page.evaluate(() => globalThis.outcome),
      );
      const { S } = nd.linalg.svd(nd.random.defaultRng(0).random([50, 50]));
      expect(result).toEqual({ values: nd.digest(S), shape: [400, 400] });
      // On the page's own thread there would be no turn at all.
      expect(turns).toBeGreaterThan(5);
    } finally {
      await browser.close();
    }
  });
}
