// The library's main job, from a URL to a reduced result. NDWASM_MAIN_JOB_FILE names a .npy file to run it on.
const { readFileSync } = require('node:fs');
const nd = require('ndwasm');
const { callPython, expectMatch, sample } = require('../oracle');
const { findBrowsers, runDuringTests, withPage } = require('../support/browsers');
const { LIBRARY } = require('../support/library');
const { findRuntimes } = require('../support/runtimes');
const { serve } = require('../support/server');

const THREADS = 3;

/** Pages and other runtimes get this function as text. */
async function mainJob(nd, url, threads) {
  await nd.shutdown();
  nd.configure({ threads });
  await nd.ready();
  const images = await nd.load(url);
  const flat = images.reshape([images.shape[0], -1]).astype('float64');
  const centred = flat.subtract(flat.mean({ axis: 0 }));
  const similarity = nd.tanh(nd.matmul(centred, centred.T));
  const scores = similarity.mean({ axis: 1 });
  return {
    scores: scores.tolist(),
    hashes: [images, similarity, scores].map((tensor) => String(nd.hashCode(tensor))),
    threads: nd.runtime().threads,
  };
}

const centredInPython = 'lambda a: (lambda flat: flat - flat.mean(axis=0))(a.reshape(len(a), -1).astype(float))';
const inPython = (body) => `lambda file: (lambda c: ${body})((${centredInPython})(npy_array(file)))`;

let file;
let inNode;

async function withServer(options, use) {
  const routes = {
    '/': '<!doctype html><script type="module" src="job.mjs"></script>',
    '/job.mjs': `import * as nd from './ndwasm.mjs'; globalThis.outcome = (${mainJob})(nd, 'images.npy', ${THREADS});`,
    '/ndwasm.mjs': LIBRARY,
    '/images.npy': file,
  };
  const server = await serve(routes, options);
  return use(server.url).finally(server.close);
}

const runInNode = (threads) => withServer({}, (url) => mainJob(nd, `${url}/images.npy`, threads));

beforeAll(async () => {
  const path = process.env.NDWASM_MAIN_JOB_FILE;
  file = path ? readFileSync(path) : callPython('npy_bytes', sample('float64', [200, 25, 25], { values: [0, 1] }));
  inNode = await runInNode(THREADS);
});

describe('Node', () => {
  test("gives NumPy's answer, on several threads", () => {
    // tanh magnifies no error, and the largest sum of squares bounds the magnitudes in every sum of the product.
    const tolerance = { ulps: 16, scale: inPython('(c * c).sum(axis=1).max()') };
    expectMatch(() => nd.array(inNode.scores), inPython('np.tanh(c @ c.T).mean(axis=1)'), [file], tolerance);
    expect(inNode.threads).toBe(THREADS);
  });

  test('gives the same bits on one thread', async () => {
    expect(await runInNode(1)).toEqual({ ...inNode, threads: 1 });
  });
});

for (const { name, run } of findRuntimes()) {
  test.each([THREADS, 1])(`${name} gives the same bits as Node on %i threads`, async (threads) => {
    const outcome = await withServer({}, (url) => run(mainJob, `${url}/images.npy`, threads));
    expect(outcome).toEqual({ ...inNode, threads });
  });
}

const policy = (workers) => ({
  'Content-Security-Policy': `default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src ${workers}`,
});

for (const { name, launch } of findBrowsers()) {
  describe(`${name} gives the same bits as Node`, () => {
    const browser = runDuringTests(launch);

    test.each([
      ['on several threads with isolation', { isolated: true }, THREADS],
      ['on one thread without isolation', { isolated: false }, 1],
      ['on several threads under a CSP that allows workers', { isolated: true, headers: policy('blob:') }, THREADS],
      ['on one thread under a CSP that forbids workers', { isolated: true, headers: policy("'none'") }, 1],
    ])('%s', async (_, options, threads) => {
      const read = async () => ({ ...(await globalThis.outcome), isolated: globalThis.crossOriginIsolated });
      const outcome = await withServer(options, (url) => withPage(browser(), url, (page) => page.evaluate(read)));
      expect(outcome).toEqual({ ...inNode, threads, isolated: options.isolated });
    });
  });
}
