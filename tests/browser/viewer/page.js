// What a user does with the viewer's page, and sees in it.
const { join } = require('node:path');
const { setTimeout } = require('node:timers/promises');

const PATIENCE = { timeout: 60000, polling: 50 };
const PHONE = { width: 360, height: 740 };

/** Waits until `read` gives what is expected, which may hold Jest's asymmetric matchers. */
async function becomes(read, expected) {
  for (const deadline = Date.now() + PATIENCE.timeout; ; await setTimeout(PATIENCE.polling)) {
    try {
      return expect(await read()).toEqual(expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

function viewerIn(page, folder) {
  const texts = (selector) => page.$$eval(selector, (found) => found.map((element) => element.textContent));
  const valueOf = (selector) => page.$eval(selector, (input) => input.value);
  const settles = () => page.waitForFunction(() => !document.querySelector('[aria-busy=true]'), PATIENCE);

  /** Waits until the first element that matches has `text` in it. */
  async function sees(selector, text = '') {
    const has = (selector, text) => document.querySelector(selector)?.textContent.includes(text);
    await page.waitForFunction(has, PATIENCE, selector, text).catch(async (cause) => {
      throw new Error(`No ${selector} with "${text}" in: ${await texts('body')}`, { cause });
    });
  }

  /** Replaces the text of the box with this name or label. */
  async function type(name, text) {
    const selector = `input:is([name="${name}"], [aria-label="${name}"])`;
    await sees(selector);
    // A value that arrives later would end the selection.
    await settles();
    await page.$eval(selector, (input) => (input.focus(), input.select()));
    await (text ? page.keyboard.type(text) : page.keyboard.press('Backspace'));
    await becomes(() => valueOf(selector), text);
  }

  async function fill(name, text) {
    await type(name, text);
    await page.keyboard.press('Enter');
  }

  /** Does something that loads other values, and waits until all of the page shows them. */
  async function loads(act) {
    const entry = () =>
      page.evaluate(() => `${history.state} ${location.search.match(/(index|part|cast|member)=[^&]*/g)}`);
    const before = await entry();
    await act();
    await becomes(async () => (await entry()) !== before || texts('[role=alert]'), true);
    await settles();
  }

  const choose = async (name) => (await page.$('input[type=file]')).uploadFile(join(folder, name));

  /** The point of the screen at a place in an element, given from 0 to 1. */
  async function spotIn(selector, across = 0.5, down = 0.5) {
    await sees(selector);
    const { x, y, width, height } = await (await page.$(selector)).boundingBox();
    return { x: Math.round(x + across * width), y: Math.round(y + down * height) };
  }

  return {
    ...{ page, texts, valueOf, settles, sees, type, fill, loads, choose, spotIn },
    open: (name) => loads(() => choose(name)),
    show: (text) => loads(() => fill('index', text)),
    cast: (dtype) => loads(() => page.select('[name=Cast]', dtype)),
    async press(selector, ...keys) {
      await sees(selector);
      await page.focus(selector);
      for (const key of keys) await page.keyboard.press(key);
    },
    /** Presses the button of a member or a remedy that starts with `text`. */
    async pressNamed(text) {
      const focus = (text) => {
        const buttons = [...document.querySelectorAll('.members button, .remedies button')];
        const found = buttons.find((button) => button.textContent.startsWith(text));
        found?.focus();
        return found !== undefined;
      };
      await page.waitForFunction(focus, PATIENCE, text);
      await loads(() => page.keyboard.press('Enter'));
    },
    /** The side panel's names and values, under one of its headings. */
    async facts(title) {
      await sees('aside[aria-busy=false]');
      const [names, values] = await Promise.all(['dt', 'dd'].map((tag) => texts(`[aria-label="${title}"] ${tag}`)));
      return Object.fromEntries(names.map((name, i) => [name, values[i]]));
    },
    /** Moves the mouse to a place in the plot, given from 0 to 1. */
    async pointAt(across, down) {
      await settles();
      const { x, y } = await spotIn('.area', across, down);
      await page.mouse.move(x, y);
    },
    async pixels() {
      await sees('.area canvas');
      await settles();
      return page.$eval('.area canvas', (canvas) => [
        ...canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data,
      ]);
    },
    /** The columns and the rows that a heatmap has drawn, where each has a pixel of its own. */
    drawnSize: () => page.$eval('.area canvas', ({ width, height }) => [width, height]),
    limits: () => page.$$eval('.limits input', (inputs) => inputs.map(({ value }) => Number(value))),
    /** Whether all of an element is on the screen, with nothing over its middle. */
    isInView: (selector) =>
      page.$eval(selector, (element) => {
        const { left, top, width, height, bottom } = element.getBoundingClientRect();
        const uppermost = document.elementFromPoint(left + width / 2, top + height / 2);
        return top >= 0 && bottom <= innerHeight + 1 && element.contains(uppermost);
      }),
    /** Presses the button for saving, and gives the file that it offers or the words that it refuses with. */
    saved() {
      return page.evaluate(async () => {
        let link;
        HTMLAnchorElement.prototype.click = function () {
          link = this;
        };
        document.querySelector('[name=save]').click();
        for (;;) {
          await new Promise((resolve) => globalThis.setTimeout(resolve, 20));
          const refusal = document.querySelector('[role=alert] p')?.textContent;
          if (link) break;
          if (refusal?.includes('nothing was saved')) return refusal;
        }
        return { name: link.download, bytes: [...new Uint8Array(await (await fetch(link.href)).arrayBuffer())] };
      });
    },
  };
}

module.exports = { becomes, PHONE, viewerIn };
