// The packed tarball in an AudioWorklet, which has little beyond the language: no atob, timers, TextDecoder or crypto.
const { readFileSync } = require('node:fs');
const { findBrowsers, runDuringTests, withPage } = require('../../support/browsers');
const { serve } = require('../../support/server');
const { job, OUTCOME, projectWithPackage } = require('./project');

const project = projectWithPackage();

/** Large enough for the paths that would use threads and timers, with text and a file header on the way. */
function beyondAudio(nd) {
  const ones = nd.ones([600, 600]);
  return {
    total: nd
      .parseNpy(nd.serializeNpy(ones.matmul(ones)))
      .sum()
      .item(),
    text: nd.array(['né']).tolist(),
    printed: String(nd.arange(2)),
    draw: nd.random.defaultRng(0).random([1]).item(),
  };
}

const PROCESSOR = `
  import * as nd from './ndwasm.mjs';
  registerProcessor('halve', class extends AudioWorkletProcessor {
    constructor() {
      super();
      this.port.onmessage = () =>
        (${job})(nd)
          .then((outcome) => ({ ...outcome, more: (${beyondAudio})(nd) }))
          .catch((error) => String(error) + error.stack)
          .then((answer) => this.port.postMessage(answer));
    }
    process([[input]], [[output]]) {
      output.set(nd.fft.irfft(nd.fft.rfft(input).divide(2)).toTypedArray());
      return true;
    }
  });`;

async function render() {
  const context = new OfflineAudioContext(1, 12800, 48000);
  await context.audioWorklet.addModule('processor.js');
  const node = new AudioWorkletNode(context, 'halve');
  node.port.postMessage(null);
  const { data } = await new Promise((resolve) => (node.port.onmessage = resolve));
  const source = new ConstantSourceNode(context, { offset: 0.5 });
  source.connect(node).connect(context.destination);
  source.start();
  return { answer: data, levels: [...new Set((await context.startRendering()).getChannelData(0))] };
}

for (const { name, launch } of findBrowsers()) {
  describe(name, () => {
    const browser = runDuringTests(launch);

    test.each([true, false])('a processor computes on one thread, with isolation %s', async (isolated) => {
      const library = readFileSync(project.path('node_modules/ndwasm/dist/index.mjs'));
      const routes = { '/': '<!doctype html>', '/processor.js': PROCESSOR, '/ndwasm.mjs': library };
      const server = await serve(routes, { isolated });
      const outcome = await withPage(browser(), server.url, (page) => page.evaluate(render)).finally(server.close);
      // The draw is np.random.default_rng(0).random().
      const more = { total: 600 ** 3, text: ['né'], printed: '[0. 1.]', draw: 0.6369616873214543 };
      expect(outcome).toEqual({ answer: { ...OUTCOME, threads: 1, more }, levels: [0.25] });
    });
  });
}
