// Loops that never dispose, in browsers. Only weak references from an earlier job can be cleared during one.
const { findBrowsers, runDuringTests, withPage } = require('../support/browsers');
const { LIBRARY } = require('../support/library');
const { serve } = require('../support/server');

const TURNS = 200;

/** Pages get this function as text. */
function abandonMost(nd, turns) {
  const values = new Float64Array(2 ** 20);
  let copiedOut = 0;
  Uint8Array.prototype.set = function (bytes, offset) {
    if (bytes.length === values.byteLength && this.buffer.byteLength === bytes.length) copiedOut++;
    Object.getPrototypeOf(Uint8Array).prototype.set.call(this, bytes, offset);
  };
  const kept = [];
  for (let i = 0; i < turns; i++) {
    const tensor = nd.array(values.fill(i)).get('::-1');
    if (i % 20 === 0) kept.push([tensor, i]);
  }
  const left = turns - Math.round(nd.runtime().liveBytes / values.byteLength);
  const spared = left - copiedOut;
  return { left, spared, wrong: kept.filter(([tensor, i]) => !tensor.equal(i).all().item()).map(([, i]) => i) };
}

for (const { name, launch } of findBrowsers()) {
  describe(name, () => {
    const browser = runDuringTests(launch);

    async function loopAfter(prelude, isolated) {
      const job = `import * as nd from './ndwasm.mjs';
        globalThis.outcome = (async () => { ${prelude}; return (${abandonMost})(nd, ${TURNS}); })();`;
      const page = '<!doctype html><script type="module" src="job.mjs"></script>';
      const server = await serve({ '/': page, '/job.mjs': job, '/ndwasm.mjs': LIBRARY }, { isolated });
      return withPage(browser(), server.url, (page) => page.evaluate(() => globalThis.outcome)).finally(server.close);
    }

    test('in the job that loaded the library, tensors are copied out of the heap and keep their values', async () => {
      const { left, spared, wrong } = await loopAfter('', true);
      expect(left).toBeGreaterThan(TURNS / 2);
      expect({ spared, wrong }).toEqual({ spared: 0, wrong: [] });
    });

    test.each([true, false])(
      'after ready, abandoned ones leave without a copy, with isolation %s',
      async (isolated) => {
        const { spared, wrong } = await loopAfter('await nd.ready()', isolated);
        expect(spared).toBeGreaterThan(0);
        expect(wrong).toEqual([]);
      },
    );
  });
}
