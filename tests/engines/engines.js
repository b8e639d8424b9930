// Every place other than Node where the library runs.
const { findBrowsers, withPage } = require('../support/browsers');
const { LIBRARY } = require('../support/library');
const { findRuntimes } = require('../support/runtimes');
const { serve } = require('../support/server');

function pageIn({ name, launch }, isolated) {
  async function run(job, ...args) {
    const routes = {
      '/': '<!doctype html>',
      '/ndwasm.mjs': LIBRARY,
      '/job.mjs': `import * as nd from './ndwasm.mjs'; export default () => (${job})(nd, ...${JSON.stringify(args)});`,
    };
    const [server, browser] = await Promise.all([serve(routes, { isolated }), launch()]);
    const inPage = async () => JSON.stringify(await (await import('./job.mjs')).default());
    try {
      return JSON.parse(await withPage(browser, server.url, (page) => page.evaluate(inPage)));
    } finally {
      await Promise.all([browser.close(), server.close()]);
    }
  }
  return { name: `${name} ${isolated ? 'with' : 'without'} isolation`, hasThreads: isolated, run };
}

/**
 * Those that are installed, each as `{ name, hasThreads, run(job, ...args) }`. That runs `job(nd, ...args)` in a new
 * process, where no code has been optimised yet, and gives its result through JSON. The job is sent as text.
 */
function findEngines() {
  return [
    ...findRuntimes().map((runtime) => ({ ...runtime, hasThreads: true })),
    ...findBrowsers().flatMap((browser) => [pageIn(browser, true), pageIn(browser, false)]),
  ];
}

module.exports = { findEngines };
