// What a user does with the viewer's page, and sees in it.
const { join } = require('node:path');

const PATIENCE = { timeout: 30000, polling: 50 };

function viewerIn(page, folder) {
  const texts = (selector) => page.$$eval(selector, (found) => found.map((element) => element.textContent));

  /** Waits until the first element that matches has `text` in it. */
  async function sees(selector, text = '') {
    const has = (selector, text) => document.querySelector(selector)?.textContent.includes(text);
    await page.waitForFunction(has, PATIENCE, selector, text).catch(async (cause) => {
      throw new Error(`No ${selector} with "${text}" in: ${await texts('body')}`, { cause });
    });
  }

  async function fill(name, text) {
    await page.$eval(`input[name=${name}]`, (input) => (input.focus(), input.select()));
    await page.keyboard.type(text);
    await page.keyboard.press('Enter');
  }

  const choose = async (name) => (await page.$('input[type=file]')).uploadFile(join(folder, name));

  return {
    page,
    texts,
    sees,
    fill,
    choose,
    async open(name) {
      await choose(name);
      await sees('h2', name);
    },
    async press(selector, ...keys) {
      await sees(selector);
      await page.focus(selector);
      for (const key of keys) await page.keyboard.press(key);
    },
    /** The side panel's names and values, under one of its headings. */
    async facts(title) {
      await sees('aside[aria-busy=false]');
      const [names, values] = await Promise.all(['dt', 'dd'].map((tag) => texts(`[aria-label=${title}] ${tag}`)));
      return Object.fromEntries(names.map((name, i) => [name, values[i]]));
    },
    /** Moves the mouse to a place in the plot, given from 0 to 1. */
    async pointAt(across, down) {
      await sees('.area');
      const { x, y, width, height } = await (await page.$('.area')).boundingBox();
      await page.mouse.move(Math.round(x + across * width), Math.round(y + down * height));
    },
    async pixels() {
      await sees('.area canvas');
      return page.$eval('.area canvas', (canvas) => [
        ...canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data,
      ]);
    },
    /** The bytes of the file that the button for saving offers. */
    saved() {
      return page.evaluate(async () => {
        const link = await new Promise((resolve) => {
          HTMLAnchorElement.prototype.click = function () {
            resolve(this);
          };
          document.querySelector('[name=save]').click();
        });
        return { name: link.download, bytes: [...new Uint8Array(await (await fetch(link.href)).arrayBuffer())] };
      });
    },
  };
}

module.exports = { viewerIn };
