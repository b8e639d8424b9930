// The part of Puppeteer's Page that the tests use, on a WebDriver session.
const { EventEmitter } = require('node:events');
const { setTimeout } = require('node:timers/promises');

// These codes are from the WebDriver specification.
const ELEMENT = 'element-6066-11e4-a52e-4f735466cecf';
const KEYS = {
  Backspace: '\uE003',
  Escape: '\uE00C',
  Enter: '\uE006',
  PageDown: '\uE00F',
  End: '\uE010',
  ArrowRight: '\uE014',
  ArrowDown: '\uE015',
};

/** Runs in the page. WebDriver has no event for an uncaught error, so each script brings back those so far. */
function collectErrors() {
  const errors = (globalThis.uncaughtErrors = []);
  addEventListener('error', ({ message }) => errors.push(message));
  addEventListener('unhandledrejection', ({ reason }) => errors.push(String(reason)));
}

/** Runs in the page. The outcome travels as text, which keeps every digit of a number. */
async function outcomeOf(job) {
  const outcome = await job().then(
    (value) => ({ value }),
    (error) => ({ failure: `${error}\n${error?.stack}` }),
  );
  return JSON.stringify({ ...outcome, uncaught: globalThis.uncaughtErrors.splice(0) });
}

const callText = (job, args, first = '') => `(${job})(${first}...${JSON.stringify(args)})`;

/** Emits 'pageerror' for the uncaught errors that come after the page has loaded. */
class WebDriverPage extends EventEmitter {
  #send;

  /** `send(method, path, body)` gives the value of a command in the session. */
  constructor(send, close) {
    super();
    this.#send = send;
    this.close = close;
  }

  async #run(expression) {
    const script = `return (${outcomeOf})(async () => ${expression})`;
    const { value, failure, uncaught } = JSON.parse(await this.#send('POST', '/execute/sync', { script, args: [] }));
    for (const message of uncaught) this.emit('pageerror', new Error(message));
    if (failure) throw new Error(failure);
    return value;
  }

  goto(url) {
    return this.#navigate('/url', { url });
  }

  reload() {
    return this.#navigate('/refresh', {});
  }

  async #navigate(command, body) {
    await this.#send('POST', command, body);
    await this.evaluate(collectErrors);
    // WebKit's driver can answer before the page's modules have run.
    await this.waitForFunction(() => document.readyState === 'complete');
  }

  evaluate(job, ...args) {
    return this.#run(callText(job, args));
  }

  $eval(selector, job, ...args) {
    return this.#run(callText(job, args, `document.querySelector(${JSON.stringify(selector)}), `));
  }

  $$eval(selector, job, ...args) {
    return this.#run(callText(job, args, `[...document.querySelectorAll(${JSON.stringify(selector)})], `));
  }

  async $(selector) {
    const [found] = await this.#send('POST', '/elements', { using: 'css selector', value: selector });
    if (!found) return null;
    const path = `/element/${found[ELEMENT]}`;
    return {
      boundingBox: () => this.$eval(selector, (element) => element.getBoundingClientRect()),
      uploadFile: (file) => this.#send('POST', `${path}/value`, { text: file }),
    };
  }

  async waitForFunction(job, { timeout = 30000, polling = 50 } = {}, ...args) {
    const deadline = Date.now() + timeout;
    while (!(await this.evaluate(job, ...args))) {
      if (Date.now() > deadline) throw new Error(`Still false after ${timeout} ms: ${job}`);
      await setTimeout(polling);
    }
  }

  focus(selector) {
    return this.$eval(selector, (element) => element.focus());
  }

  select(selector, value) {
    const choose = (menu, value) => {
      menu.value = value;
      for (const type of ['input', 'change']) menu.dispatchEvent(new Event(type, { bubbles: true }));
    };
    return this.$eval(selector, choose, value);
  }

  /** Nothing to do, since each page has a display of its own. */
  bringToFront() {}

  async setViewport({ width, height }) {
    const frame = await this.evaluate(() => ({ x: outerWidth - innerWidth, y: outerHeight - innerHeight }));
    await this.#send('POST', '/window/rect', { width: width + frame.x, height: height + frame.y });
    await this.waitForFunction((width, height) => innerWidth === width && innerHeight === height, {}, width, height);
  }

  #act(type, actions) {
    return this.#send('POST', '/actions', { actions: [{ id: type, type, actions }] });
  }

  #strike(keys) {
    const strokes = keys.flatMap((value) => ['keyDown', 'keyUp'].map((type) => ({ type, value })));
    return this.#act('key', strokes);
  }

  keyboard = {
    type: (text) => this.#strike([...text]),
    press: (name) => this.#strike([KEYS[name] ?? name]),
  };

  mouse = {
    move: (x, y) => this.#act('pointer', [{ type: 'pointerMove', x, y, duration: 0 }]),
    down: () => this.#act('pointer', [{ type: 'pointerDown', button: 0 }]),
    up: () => this.#act('pointer', [{ type: 'pointerUp', button: 0 }]),
  };
}

module.exports = { WebDriverPage };
