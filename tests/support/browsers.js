// Finds and starts the installed browsers.
const { setTimeout } = require('node:timers/promises');
const puppeteer = require('puppeteer-core');
const { findPrograms } = require('./programs');
const { launchWebKit } = require('./webkit');

const CHROMIUM_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  // Chromium does not start as root with its sandbox.
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

const withPuppeteer = (options) => (executablePath) => puppeteer.launch({ ...options, executablePath });

const BROWSERS = [
  {
    name: 'Chromium',
    setting: 'NDWASM_CHROMIUM',
    programs: ['chromium', 'chromium-browser', 'google-chrome'],
    launch: withPuppeteer({ browser: 'chrome', args: CHROMIUM_FLAGS }),
  },
  {
    name: 'Firefox',
    setting: 'NDWASM_FIREFOX',
    programs: ['firefox-esr', 'firefox'],
    // DNS is off: pages come from a loopback address, so only Firefox's own services would use it.
    launch: withPuppeteer({ browser: 'firefox', extraPrefsFirefox: { 'network.dns.disabled': true } }),
  },
  { name: 'WebKit', setting: 'NDWASM_WEBKIT', programs: ['WebKitWebDriver'], launch: launchWebKit },
];

/** The browsers that are installed, each as `{ name, launch() }`. */
const findBrowsers = () =>
  findPrograms(BROWSERS).map(({ name, launch, path }) => ({ name, launch: () => launch(path) }));

/** Runs a browser for the tests of the enclosing `describe`, and gives a function that returns it. */
function runDuringTests(launch) {
  let browser;
  beforeAll(async () => {
    browser = await launch();
  });
  afterAll(() => browser?.close());
  return () => browser;
}

/** The same for one page of that browser, at the address that `urlOf` gives once the server runs. */
function pageDuringTests(browser, urlOf) {
  let page;
  beforeAll(async () => {
    page = await browser().newPage();
    await page.goto(urlOf());
  });
  return () => page;
}

/** Opens `url` in a new page, and gives the result of `use(page)`. An uncaught error in the page fails the call. */
async function withPage(browser, url, use) {
  const page = await browser.newPage();
  try {
    // Firefox reports what a policy has blocked in the same way, although nothing is thrown.
    const isUncaught = (error) => !/^Content-Security-Policy: .*\(worker-src\)/.test(error.message);
    const crashed = new Promise((_, reject) => page.on('pageerror', (error) => isUncaught(error) && reject(error)));
    return await Promise.race([crashed, page.goto(url).then(() => use(page))]);
  } finally {
    await page.close();
  }
}

const STUCK_AFTER_MS = 25000;

/**
 * The same for a page whose Worker starts workers of its own. Firefox now and then never returns from such a
 * `new Worker`, also in a page with no library in it, so there a page that gives no answer is opened anew. A wrong
 * answer or an error is never tried again.
 */
async function withNestedWorkers(browser, url, use) {
  const STUCK = Symbol('stuck');
  for (let spare = /firefox/i.test(await browser.version()) ? 2 : 0; spare > 0; spare--) {
    const deadline = setTimeout(STUCK_AFTER_MS, STUCK, { ref: false });
    const result = await Promise.race([withPage(browser, url, use), deadline]);
    if (result !== STUCK) return result;
    process.stderr.write(`Firefox is stuck on ${url}, which is opened anew.\n`);
  }
  return withPage(browser, url, use);
}

module.exports = { findBrowsers, pageDuringTests, runDuringTests, withNestedWorkers, withPage };
