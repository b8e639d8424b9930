// Tensors to and from a canvas and a Worker.
const { once } = require('node:events');
const { Worker } = require('node:worker_threads');
const nd = require('ndwasm');
const { callPython, NUMERIC } = require('../oracle');
const { findBrowsers, runDuringTests, withPage } = require('../support/browsers');
const { LIBRARY } = require('../support/library');
const { serve } = require('../support/server');

const ROUTES = {
  '/': '<!doctype html>',
  '/ndwasm.js': LIBRARY,
  '/worker.js': `
    import * as nd from './ndwasm.js';
    onmessage = ({ data }) => {
      const bytes = nd.serializeNpy(nd.parseNpy(data).get('::-1'));
      postMessage(bytes, [bytes.buffer]);
    };`,
};

async function throughCanvas() {
  const nd = await import('./ndwasm.js');
  const context = new OffscreenCanvas(2, 1).getContext('2d');
  context.fillStyle = 'rgb(10, 20, 30)';
  context.fillRect(0, 0, 1, 1);
  const read = () => nd.fromImageData(context.getImageData(0, 0, 2, 1));
  const drawn = read();
  context.putImageData(nd.toImageData(nd.subtract(255, drawn.get('...', ':3'))), 0, 0);
  return [drawn.tolist(), read().tolist()];
}

async function throughWorker(dtypes) {
  const nd = await import('./ndwasm.js');
  const worker = new Worker('worker.js', { type: 'module' });
  const outcomes = [];
  for (const dtype of dtypes) {
    const sent = nd.arange(6).reshape([2, 3]).astype(dtype).T;
    const bytes = nd.serializeNpy(sent);
    worker.postMessage(bytes, [bytes.buffer]);
    const { data } = await new Promise((resolve, reject) =>
      Object.assign(worker, { onmessage: resolve, onerror: reject }),
    );
    const back = nd.parseNpy(data);
    outcomes.push({ dtype: back.dtype, isReversed: nd.arrayEqual(back, sent.get('::-1')), bytesLeft: bytes.length });
  }
  return outcomes;
}

test('a tensor of records goes to a Node worker and back', async () => {
  const script = `
    const nd = require(${JSON.stringify(require.resolve('ndwasm'))});
    const { parentPort } = require('node:worker_threads');
    parentPort.once('message', (data) => {
      const bytes = nd.serializeNpy(nd.parseNpy(data).get('::-1'));
      parentPort.postMessage(bytes, [bytes.buffer]);
    });`;
  const worker = new Worker(script, { eval: true });
  const file = callPython('lambda: npy_bytes(np.array([("ant", 6), ("cat", 4)], [("name", "U3"), ("legs", "i4")]))');
  const bytes = nd.serializeNpy(nd.parseNpy(file));
  worker.postMessage(bytes, [bytes.buffer]);
  const [[reply]] = await Promise.all([once(worker, 'message'), once(worker, 'exit')]);
  expect(nd.parseNpy(reply).tolist()).toEqual([
    { name: 'cat', legs: 4 },
    { name: 'ant', legs: 6 },
  ]);
});

for (const { name, launch } of findBrowsers()) {
  describe(name, () => {
    const browser = runDuringTests(launch);

    async function inPage(isolated, ...job) {
      const server = await serve(ROUTES, { isolated });
      return withPage(browser(), server.url, (page) => page.evaluate(...job)).finally(server.close);
    }

    test('pixels go from a canvas to a tensor and back', async () => {
      const pixels = (await inPage(true, throughCanvas)).map((image) => image.flat(2));
      expect(pixels[0]).toEqual([10, 20, 30, 255, 0, 0, 0, 0]);
      expect(pixels[1]).toEqual([245, 235, 225, 255, 255, 255, 255, 255]);
    });

    test.each([true, false])('every dtype is transferred to a Worker and back, with isolation %s', async (isolated) => {
      const expected = NUMERIC.map((dtype) => ({ dtype, isReversed: true, bytesLeft: 0 }));
      expect(await inPage(isolated, throughWorker, NUMERIC)).toEqual(expected);
    });
  });
}
