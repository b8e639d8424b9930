// Loops that never dispose, in browsers.
const { findBrowsers, runDuringTests, withPage } = require('../support/browsers');
const { LIBRARY } = require('../support/library');
const { serve } = require('../support/server');

const TURNS = 200;

/** Pages get this function as text. */
function abandonMost(nd, turns) {
  const values = new Float64Array(2 ** 20);
  const kept = [];
  for (let i = 0; i < turns; i++) {
    const tensor = nd.array(values.fill(i)).get('::-1');
    if (i % 20 === 0) kept.push([tensor, i]);
  }
  const inHeap = Math.round(nd.runtime().liveBytes / values.byteLength);
  return { inHeap, wrong: kept.filter(([tensor, i]) => !tensor.equal(i).all().item()).map(([, i]) => i) };
}

for (const { name, launch } of findBrowsers()) {
  describe(name, () => {
    const browser = runDuringTests(launch);

    test.each([true, false])('tensors leave the heap and keep their values, with isolation %s', async (isolated) => {
      const job = `import * as nd from './ndwasm.mjs';
        globalThis.outcome = (${abandonMost})(nd, ${TURNS});`;
      const page = '<!doctype html><script type="module" src="job.mjs"></script>';
      const server = await serve({ '/': page, '/job.mjs': job, '/ndwasm.mjs': LIBRARY }, { isolated });
      const read = (page) => page.evaluate(() => globalThis.outcome);
      const { inHeap, wrong } = await withPage(browser(), server.url, read).finally(server.close);
      expect(inHeap).toBeLessThan(TURNS / 4);
      expect(wrong).toEqual([]);
    });
  });
}
