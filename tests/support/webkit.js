// Starts WebKitGTK, which has Safari's engine. Puppeteer cannot drive it, so this goes through WebDriver.
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const { createInterface } = require('node:readline');
const { setTimeout } = require('node:timers/promises');
const { serve } = require('./server');
const { WebDriverPage } = require('./webdriver-page');

const XVFB_FLAGS = ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1600x1400x24'];
const SETTINGS = {
  // Safari gives SharedArrayBuffer to an isolated page by itself, and this port does not.
  JSC_useSharedArrayBuffer: '1',
  // There is no GPU, and emulating one takes most of the processor's time.
  WEBKIT_DISABLE_COMPOSITING_MODE: '1',
  // From the locale C.UTF-8 it makes a `navigator.language` that Intl refuses.
  LC_ALL: 'C',
  // With this built-in theme, the toolbar is narrow enough for the window to have a phone's width.
  GTK_THEME: 'win32',
};
// Scripts have no timeout here, since Jest already limits the time of a test.
const CAPABILITIES = { alwaysMatch: { timeouts: { script: null } } };

async function freePort() {
  const server = await serve({});
  await server.close();
  return new URL(server.url).port;
}

async function request(method, url, body) {
  const response = await fetch(url, { method, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message} (${method} ${url})`);
  return value;
}

/** WebDriver commands go to one window at a time. With a browser and a display for each page, none waits for another. */
function launchWebKit(driverPath) {
  const programs = [];

  /** Gives the process, and a promise that rejects when it ends. */
  function start(program, args, env) {
    const child = spawn(program, args, { env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'ignore'] });
    const exited = once(child, 'exit');
    const started = {
      output: createInterface(child.stdout),
      failure: exited.then(() => Promise.reject(new Error(`${program} has ended`))),
      stop: () => child.kill() && exited,
    };
    programs.push(started);
    return started;
  }

  async function newPage() {
    const display = start('Xvfb', XVFB_FLAGS);
    const [number] = await Promise.race([once(display.output, 'line'), display.failure]);
    const port = await freePort();
    const driver = start(driverPath, ['--host=127.0.0.1', `--port=${port}`], { ...SETTINGS, DISPLAY: `:${number}` });
    const base = `http://127.0.0.1:${port}`;
    const isListening = () => request('GET', `${base}/status`).catch(() => setTimeout(20, false));
    while (!(await Promise.race([isListening(), driver.failure])));

    const { sessionId } = await request('POST', `${base}/session`, { capabilities: CAPABILITIES });
    const send = (method, path, body) => request(method, `${base}/session/${sessionId}${path}`, body);
    // The browser ends with its display, even if the page is stuck.
    return new WebDriverPage(send, () => Promise.all([driver.stop(), display.stop()]));
  }

  return { newPage, version: () => 'WebKit', close: () => Promise.all(programs.map(({ stop }) => stop())) };
}

module.exports = { launchWebKit };
