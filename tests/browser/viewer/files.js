// The kinds of file, and the ways to open one.
const { join } = require('node:path');
const nd = require('ndwasm');
const { becomes, PHONE } = require('./page');

const MARKUP = '<img src=x onerror="throw 1">';

function main(scenario, { built, bytesOf, offer }) {
  scenario(
    'archives list their members, and what a file says stays text',
    async ({ fill, open, page, press, sees, texts }) => {
      await fill('url', offer('model.npz'));
      await sees('h2', 'model.npz › weights');
      await becomes(() => texts('.members button'), ['weightsfloat32 [6, 20, 30]', `${MARKUP}\\u001b[2Jint64 [3]`]);
      await press('.members button:last-child', 'Enter');
      await sees('h2', MARKUP);
      await open('damaged.npz');
      await sees('[role=alert]', 'CRC');
      await press('.members button:last-child', 'Enter');
      await sees('h2', 'bias');
      await open('mixed.npz');
      await sees('h2', 'ramp');
      await press('.members button', 'Enter');
      await sees('[role=alert]', 'float8_e4m3fn');
      await open('text.npy');
      await sees('.grid td[title]', MARKUP);
      await open('records.npy');
      await becomes(
        () => texts('.grid th, .grid tbody td'),
        ['name', 'legs', MARKUP, 'U5', 'int32', 'float32[2]', '0', 'ant', '6', '1, 2', '1', 'cat', '4', '3, 4'],
      );
      expect(await page.$('main img')).toBeNull();
    },
  );

  scenario('a text table opens whole and by its columns, which are plotted', async (viewer) => {
    const { open, pointAt, pressNamed, sees, texts } = viewer;
    await open('rain.csv');
    await becomes(() => texts('.grid tbody td'), ['Oslo', '1.5', 'Rome', '4.25', 'Lima', '0']);
    await pressNamed('mm');
    await pointAt(0.5, 0.5);
    await sees('.readout', '[1] = 4.25');
  });

  scenario('takes a dropped file, and odd arrays', async ({ facts, open, page, sees, texts }) => {
    await page.evaluate(
      (bytes) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(bytes)], 'dropped.npy'));
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
      },
      [...bytesOf('complex.npy')],
    );
    await sees('.grid tbody', '-5+12j');
    expect(await facts('Statistics')).toMatchObject({ 'max |z|': '13.0' });
    await open('huge-values.npy');
    expect(await facts('Statistics')).toMatchObject({ mean: '4.25e+307' });
    await open('empty.npy');
    await sees('.stage', 'no elements');
    expect(await texts('[role=alert]')).toEqual([]);
  });

  scenario('every sample opens, and fits a phone', async ({ facts, loads, page, press, sees, texts }) => {
    await page.setViewport(PHONE);
    const samples = await texts('header nav button');
    expect(samples).toContain('waves');
    for (const sample of samples) {
      await loads(() => press(`[name=${sample}]`, 'Enter'));
      await sees('h2', sample);
      const shown = await facts('Selection');
      expect(shown.threads).toBe('1');
      if (sample !== 'archive') {
        expect(shown.hash).toBe(String(nd.hashCode(await nd.load(join(built, 'samples', `${sample}.npy`)))));
      }
      await sees('.grid tbody td');
      expect(await texts('[role=alert]')).toEqual([]);
      expect(await page.$eval('html', (html) => html.scrollWidth - html.clientWidth)).toBe(0);
    }
  });
}

function details(scenario, { offerHeld }) {
  scenario('safetensors and pickles open as members', async ({ facts, open, page, pressNamed, sees, texts }) => {
    const members = () => texts('.members button');
    await open('model.safetensors');
    await becomes(members, ['wfloat64 [2, 3]']);
    expect(await facts('Statistics')).toMatchObject({ max: '1000.0' });
    expect(await texts('.title pre')).toEqual(['format: <b>np</b>']);
    await open('pickled.npy');
    await becomes(members, ['ratefloat64 []', 'lossfloat64 [3]']);
    await open('run.npz');
    await becomes(() => texts('.members b'), ['config.seed', 'faces']);
    await sees('.grid tbody td', '7');
    await open('run.pkl');
    await sees('h2', 'run.pkl › layers.0.w');
    await pressNamed('name');
    await sees('.grid tbody td', '<b>first</b>');
    expect(await page.$('.grid b')).toBeNull();
  });

  scenario('a table that leaves a doubt asks about it', async ({ choose, pressNamed, sees }) => {
    await choose('days.csv');
    await sees('[role=alert]', 'could start with the day or with the month. Choose how to read it');
    await pressNamed('day first');
    await sees('.grid tbody td', '2024-02-01');
    await choose('years.csv');
    await sees('[role=alert]', 'could end with the year or start with it');
    await pressNamed('year first');
    await sees('.grid tbody td', '2024-01-15');
    await choose('unnamed.csv');
    await sees('[role=alert]', 'could be a header or a row of data');
    await pressNamed('no header');
    await sees('.grid tbody td', 'ND');
  });

  scenario('an archive’s headers still arrive after a cancelled load', async (viewer) => {
    const { facts, fill, page, press, pressNamed, sees, texts, type } = viewer;
    let [isHolding, isAsked] = [false, false];
    const file = offerHeld('crowd.npz', () => (isAsked = isHolding));
    await fill('url', file.url);
    await sees('h2', 'layer0');
    await type('member', 'r100');
    await becomes(() => texts('.members button'), ['layer100int16 [20, 20]']);
    isHolding = true;
    // Typing letter by letter would queue further questions, which would hide the loss of this one.
    await page.$eval('[name=member]', (input) => input.select());
    await page.keyboard.sendCharacter('r500');
    await becomes(() => texts('.members button'), ['layer500']);
    await becomes(() => isAsked, true);
    await press('.members button', 'Enter');
    await press('.loading button', 'Enter');
    await becomes(() => texts('.loading'), []);
    file.letThrough();
    await becomes(() => texts('.members button'), ['layer500int16 [20, 20]']);
    await pressNamed('layer500');
    expect(await facts('Statistics')).toMatchObject({ max: '500' });
  });

  scenario('an archive’s names need no request of their own, and only headers in sight are read', async (viewer) => {
    const { facts, fill, pressNamed, sees, texts, type } = viewer;
    // Until the names are there, only three requests are answered: for the start, the end and the directory.
    const file = offerHeld('crowd.npz', () => file.requests >= 3);
    await fill('url', file.url);
    await becomes(
      () => texts('.members b'),
      [...Array(1000).keys()].map((i) => `layer${i}`),
    );
    file.letThrough();
    await sees('h2', 'layer0');
    await type('member', 'r987');
    await becomes(() => texts('.members button'), ['layer987int16 [20, 20]']);
    await pressNamed('layer987');
    expect(await facts('Statistics')).toMatchObject({ max: '987' });
    expect(file.requests).toBeLessThan(50);
  });
}

module.exports = { main, details };
