/* global nd, zarr */
// safetensors, pickles and Zarr in real browsers. The functions that are handed to `inPage` run there.
const { readFileSync } = require('node:fs');
const { dirname, join } = require('node:path');
const { buildSync } = require('esbuild');
const { ranged, routesOfFolder } = require('../files/routes');
const { python, withFiles, hex, temporaryFolder } = require('../files/support');
const { callPython, fromFile } = require('../oracle');
const { findBrowsers, pageDuringTests, runDuringTests } = require('../support/browsers');
const { LIBRARY } = require('../support/library');
const { serve } = require('../support/server');

const PAGE = `<!doctype html><script type="importmap">{ "imports": { "zarrita": "/zarrita.mjs" } }</script>
  <script type="module">
    import * as nd from '/index.mjs';
    import * as zarr from '/entries/zarr/index.mjs';
    Object.assign(globalThis, { nd, zarr });
  </script>`;
const WEIGHTS = '(np.arange(500000) % 251).reshape(1000, 500).astype(ml_dtypes.bfloat16)';
const STORES = {
  'blosc.zarr': [2, 'dtype=">f4", order="F", fill_value=np.nan, compressors=numcodecs.Blosc()'],
  'sharded.zarr': [3, 'dtype="c8", fill_value=1j, shards=(6, 4, 4)'],
};

const place = temporaryFolder();
const digests = {};
let model, server, otherOrigin;

beforeAll(async () => {
  model = { bytes: python(`__import__("safetensors.numpy").numpy.save({"w": ${WEIGHTS}}, {"note": "é"})`) };
  const pickle = python('files.npy({"w": np.ones(2, ">f4"), "é": [1, None, b"a"], "__proto__": 2})');
  place('dict.npy', pickle);
  place('cut.npy', pickle.subarray(0, -5));
  place('meta.npz', python('files.npz({"meta": {"epoch": 3}}, True)'));
  const write = fromFile(join(__dirname, '..', 'files', 'stores.py'), 'write');
  const digestOfPart = withFiles(`lambda *args: files.xxh128(files.npy(files.normal(${write}(*args)[::-2, [4, 0]])))`);
  for (const [name, options] of Object.entries(STORES))
    digests[name] = callPython(digestOfPart, place(name), ...options);

  const stdin = { contents: "export * from 'zarrita';", resolveDir: __dirname };
  const routes = Object.assign(routesOfFolder(place('')), {
    '/': PAGE,
    '/index.mjs': LIBRARY,
    '/entries/zarr/index.mjs': readFileSync(join(dirname(require.resolve('ndwasm/zarr')), 'index.mjs')),
    '/zarrita.mjs': buildSync({ stdin, bundle: true, format: 'esm', write: false }).outputFiles[0].text,
    '/model.safetensors': ranged(model),
  });
  const shared = { headers: { 'Access-Control-Allow-Origin': '*' } };
  [server, otherOrigin] = await Promise.all([serve(routes, { isolated: true }), serve(routes, shared)]);
});
afterAll(() => Promise.all([server.close(), otherOrigin.close()]));

for (const { name, launch } of findBrowsers()) {
  describe(name, () => {
    const browser = runDuringTests(launch);
    const page = pageDuringTests(browser, () => server.url);

    const inPage = (job, ...args) => page().evaluate(job, ...args);

    test('reads a row of a safetensors file by ranges, also from another origin', async () => {
      const readRow = async (url) => {
        const opened = await nd.openSafetensors(url);
        return [opened.metadata.note, (await opened.get('w', 900, ':3')).tolist()];
      };
      const expected = ['é', python(`${WEIGHTS}[900, :3].astype(float).tolist()`)];
      model.sent = 0;
      expect(await inPage(readRow, 'model.safetensors')).toEqual(expected);
      expect(model.sent).toBeLessThan(20_000);
      expect(await inPage(readRow, `${otherOrigin.url}/model.safetensors`)).toEqual(expected);
    });

    test('writes the safetensors file that it has read', async () => {
      const saved = await inPage(async () => {
        const { readable, writable } = new TransformStream();
        const saving = nd.saveSafetensors(writable, await nd.loadSafetensors('model.safetensors'), {
          metadata: { note: 'é' },
        });
        const [bytes] = await Promise.all([new Response(readable).arrayBuffer(), saving]);
        return [...new Uint8Array(await crypto.subtle.digest('SHA-256', bytes))];
      });
      expect(hex(saved)).toBe(python('__import__("hashlib").sha256(args[0]).hexdigest()', model.bytes));
    });

    test('reads pickles', async () => {
      const read = await inPage(async () => {
        const dict = await nd.loadObject('dict.npy');
        const { meta } = await nd.loadNpz('meta.npz', { allowPickle: true });
        return [Object.keys(dict), dict.w.tolist(), dict.é.map(String), meta.epoch];
      });
      expect(read).toEqual([['w', 'é', '__proto__'], [1, 1], ['1', 'null', '97'], 3]);
    });

    test.each(Object.keys(STORES))('reads %s, also from another origin', async (store) => {
      for (const url of [store, `${otherOrigin.url}/${store}`]) {
        const digest = await inPage(
          async (url) => nd.digest(await (await zarr.openZarr(url)).get('::-2', [4, 0])),
          url,
        );
        expect(digest).toBe(digests[store]);
      }
    });

    test('refuses bad files, and names the right reader', async () => {
      const messages = await inPage(() => {
        const attempts = [
          nd.loadObject('cut.npy'),
          nd.loadSafetensors('meta.npz'),
          zarr.openZarr('model.safetensors'),
          nd.load('blosc.zarr'),
        ];
        return Promise.all(attempts.map((attempt) => attempt.catch(String)));
      });
      const causes = ['truncated', 'loadNpz', 'use loadSafetensors', 'use openZarr'];
      expect(messages).toEqual(causes.map((cause) => expect.stringMatching(`^FormatError: .*${cause}`)));
    });
  });
}
