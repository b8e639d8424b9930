// SciPy's entries in real browsers, loaded without a bundler. The tests in Node compare their answers with SciPy's.
const { readFileSync } = require('node:fs');
const { dirname, join } = require('node:path');
const nd = require('ndwasm');
const { findBrowsers, runDuringTests, withPage } = require('../support/browsers');
const { ENTRIES } = require('../support/entries');
const { LIBRARY } = require('../support/library');
const { serve } = require('../support/server');

const NAMES = ['ndimage', 'optimize', 'signal', 'spatial', 'special'];

/** Runs in Node and in the page. The inputs are large enough for threads. */
function digests(nd, { ndimage, optimize, signal, spatial, special }) {
  const x = nd.random.defaultRng(0).standardNormal(120_000);
  const image = x.reshape([300, 400]);
  const hours = nd.linspace(0, 8, 50);
  const decay = (t, start, rate) => nd.exp(t.multiply(-rate)).multiply(start);
  const results = {
    resize: ndimage.resize(image, [224, 224], { method: 'lanczos' }),
    gaussianFilter: ndimage.gaussianFilter(image, 2),
    medianFilter: ndimage.medianFilter(image, 3),
    rotate: ndimage.rotate(image, 20),
    label: ndimage.label(image.greater(0))[0],
    curveFit: optimize.curveFit(decay, hours, decay(hours, 10, 0.5).add(x.get(':50').divide(10)), { p0: [1, 1] })[0],
    butter: signal.sosfiltfilt(signal.butter(4, [0.1, 0.3], 'bandpass', { output: 'sos' }), x),
    cheby1: signal.cheby1(5, 1, 0.3)[1],
    iirnotch: signal.iirnotch(0.2, 30)[1],
    firwin: signal.firwin(31, 0.3, { window: ['kaiser', 5] }),
    welch: signal.welch(x)[1],
    melFilters: signal.melFilters(16000, 400, { nMels: 40 }),
    cdist: spatial.cdist(image, image),
    erf: special.erf(x),
    gammainc: special.gammainc(2.5, x.abs()),
  };
  return Object.fromEntries(Object.entries(results).map(([name, result]) => [name, nd.digest(result)]));
}

let server;
beforeAll(async () => {
  const moduleOf = (name) => readFileSync(join(dirname(require.resolve(`ndwasm/${name}`)), 'index.mjs'));
  const routes = {
    '/': '<!doctype html>',
    '/index.mjs': LIBRARY,
    ...Object.fromEntries(NAMES.map((name) => [`/entries/${name}/index.mjs`, moduleOf(name)])),
    '/job.mjs': `import * as nd from './index.mjs';
      ${NAMES.map((name) => `import * as ${name} from './entries/${name}/index.mjs';`).join('\n')}
      export default (${digests})(nd, { ${NAMES} });`,
  };
  server = await serve(routes, { isolated: true });
});
afterAll(() => server.close());

for (const { name, launch } of findBrowsers()) {
  describe(name, () => {
    const browser = runDuringTests(launch);

    test('gives the same bits as Node', async () => {
      const inPage = async () => (await import('./job.mjs')).default;
      expect(await withPage(browser(), server.url, (page) => page.evaluate(inPage))).toEqual(digests(nd, ENTRIES));
    });
  });
}
