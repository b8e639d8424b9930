// Principal components of a stack of images. NDWASM_MAIN_JOB_FILE names a .npy file to find them in.
const { readFileSync } = require('node:fs');
const nd = require('ndwasm');
const { callPython, sample } = require('../oracle');
const { findBrowsers, withPage } = require('../support/browsers');
const { LIBRARY } = require('../support/library');
const { findRuntimes } = require('../support/runtimes');
const { serve } = require('../support/server');

const TOLERANCE = 1e-10;

/** Pages and other runtimes get this function as text. */
async function pca(nd, url) {
  await nd.ready();
  const images = await nd.load(url);
  const flat = images.reshape([images.shape[0], -1]).astype('float64');
  const centred = flat.subtract(flat.mean({ axis: 0 }));
  const { U, S, Vh } = nd.linalg.svd(centred, { fullMatrices: false });
  const error = nd.abs(nd.matmul(U.multiply(S), Vh).subtract(centred)).max();
  return { values: S.tolist(), error: error.item(), hashes: [U, Vh].map((tensor) => String(nd.hashCode(tensor))) };
}

const IN_PYTHON = `lambda file: (lambda a: np.linalg.svdvals(a - a.mean(axis=0)))(
  (lambda images: images.reshape(len(images), -1).astype(float))(npy_array(file)))`;

let file;
let server;
let inNode;

beforeAll(async () => {
  const path = process.env.NDWASM_MAIN_JOB_FILE;
  file = path ? readFileSync(path) : callPython('npy_bytes', sample('float64', [200, 25, 25], { values: [0, 1] }));
  const routes = {
    '/': '<!doctype html><script type="module" src="job.mjs"></script>',
    '/job.mjs': `import * as nd from './ndwasm.mjs'; globalThis.outcome = (${pca})(nd, 'images.npy');`,
    '/ndwasm.mjs': LIBRARY,
    '/images.npy': file,
  };
  server = await serve(routes, { isolated: true });
  inNode = await pca(nd, `${server.url}/images.npy`);
});
afterAll(() => server?.close());

test("Node gives NumPy's singular values, and factors that give the images back", () => {
  const expected = callPython(IN_PYTHON, file).tolist();
  expect(inNode.values).toHaveLength(expected.length);
  expect(Math.max(...expected.map((value, i) => Math.abs(inNode.values[i] - value)))).toBeLessThan(TOLERANCE);
  expect(inNode.error).toBeLessThan(TOLERANCE);
});

for (const { name, run } of findRuntimes()) {
  test(`${name} gives the same bits as Node`, async () => {
    expect(await run(pca, `${server.url}/images.npy`)).toEqual(inNode);
  });
}

for (const { name, launch } of findBrowsers()) {
  test(`${name} gives the same bits as Node`, async () => {
    const browser = await launch();
    try {
      expect(await withPage(browser, server.url, (page) => page.evaluate(() => globalThis.outcome))).toEqual(inNode);
    } finally {
      await browser.close();
    }
  });
}
