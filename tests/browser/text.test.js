/* global nd */
// Text files in real browsers. The functions that are handed to `evaluate` run there.
const { gzipped } = require('../files/routes');
const { python } = require('../files/support');
const { inPython } = require('../files/text/support');
const { findBrowsers, pageDuringTests, runDuringTests } = require('../support/browsers');
const { LIBRARY } = require('../support/library');
const { serve } = require('../support/server');

const ARRAY = 'np.random.default_rng(0).normal(size=(12000, 4))';
const PAGE = `<!doctype html><script type="module">import * as nd from './ndwasm.mjs'; globalThis.nd = nd;</script>`;

let text, server;
beforeAll(async () => {
  text = inPython('saved', ARRAY, '{"delimiter": ","}');
  const routes = {
    '/': PAGE,
    '/ndwasm.mjs': LIBRARY,
    '/numbers.csv': gzipped(Buffer.from(text)),
    '/export.csv': Buffer.from('Caf\xe9s\r\nname;price\r\n"Zo\xeb; Bo";1,5\r\nAl;\r\n', 'latin1'),
  };
  server = await serve(routes, { isolated: true });
});
afterAll(() => server.close());

for (const { name, launch } of findBrowsers()) {
  describe(name, () => {
    const browser = runDuringTests(launch);
    const page = pageDuringTests(browser, () => server.url);

    test('reads NumPy’s numbers, and writes its bytes', async () => {
      const [digests, isSame] = await page().evaluate(async () => {
        const read = [await nd.loadtxt('numbers.csv'), await nd.genfromtxt(fetch('numbers.csv'))];
        const chunks = [];
        await nd.savetxt(new WritableStream({ write: (chunk) => void chunks.push(chunk) }), read[0], {
          delimiter: ',',
        });
        return [
          read.map((a) => nd.digest(a)),
          (await new Blob(chunks).text()) === (await (await fetch('numbers.csv')).text()),
        ];
      });
      const digest = python(`files.xxh128(files.normal_file(files.npy(${ARRAY})))`);
      expect([digests, isSame]).toEqual([[digest, digest], true]);
    });

    test('reads a table in the encoding that it is told, and names bad input', async () => {
      const [table, ...errors] = await page().evaluate(async () => [
        String(await nd.loadTable('export.csv', { encoding: 'windows-1252' })),
        await nd.loadTable('export.csv').catch(String),
        await nd.loadtxt(new File(['1 2\n3 x'], 'a.txt')).catch(String),
      ]);
      expect(table).toBe("[('Zoë; Bo', 1.5) ('Al', nan)]");
      expect(errors).toEqual([
        expect.stringMatching(/^FormatError: .*not valid utf-8: set encoding/),
        "ValueError: loadtxt: a.txt: line 2, column 2: cannot read 'x' as float64",
      ]);
    });
  });
}
