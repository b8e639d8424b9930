// What the page says when something cannot be shown.
const { copyFileSync, truncateSync, utimesSync } = require('node:fs');
const { join } = require('node:path');
const { serve } = require('../../support/server');
const { becomes, PHONE } = require('./page');

function main(scenario, { bytesOf, link, offerStalling }) {
  scenario('a failed or cancelled load leaves what was on show', async (viewer) => {
    const { choose, fill, press, sees, settles, texts } = viewer;
    await choose('cut.npy');
    await sees('[role=alert]', 'cut.npy: truncated');
    await fill('url', new URL('/absent.npy', link('')).href);
    await sees('[role=alert]', 'absent.npy: HTTP 404');
    const foreign = await serve({ '/elsewhere.npy': bytesOf('scalar.npy') });
    await fill('url', `${foreign.url}/elsewhere.npy`);
    await sees('[role=alert]', 'elsewhere.npy: the server cannot be reached').finally(foreign.close);
    const { url, hungUp } = offerStalling('spike.npy');
    await fill('url', url);
    await sees('.loading', 'of 6 MB');
    await press('.loading button', 'Enter');
    await hungUp;
    await settles();
    expect(await texts('h2, [role=alert], .grid tbody td')).toEqual(['scalar.npy', '2.5']);
  });

  scenario('an error is in view on a scrolled phone, and says whose values stay', async (viewer) => {
    const { choose, isInView, open, page, sees } = viewer;
    await page.setViewport(PHONE);
    await open('volume.npy');
    await page.evaluate(() => scrollTo(0, 600));
    await choose('cut.npy');
    await sees('[role=alert]', 'Still on show: volume.npy');
    expect([await isInView('[role=alert]'), await isInView('header')]).toEqual([true, false]);
  });

  scenario('raw bytes can be read as the dtypes of their size', async ({ choose, pressNamed, sees, texts }) => {
    await choose('raw.npy');
    await sees('[role=alert]', 'raw.npy: the file does not say what its items of 1 byte are');
    expect(await texts('.remedies button')).toEqual(['float8_e4m3fn', 'float8_e5m2', 'bool', 'int8', 'uint8', 'S1']);
    await choose('raw4.npy');
    await becomes(() => texts('.remedies button'), ['float32', 'complex32', 'int32', 'uint32', 'S4']);
    await pressNamed('float32');
    await becomes(() => texts('.grid tbody td'), ['1.5', '-2']);
  });
}

function details(scenario, { folder }) {
  scenario('a path that is typed as a URL says how to open the file', async ({ fill, sees }) => {
    const paths = {
      'a.npy': '/data/a.npy',
      'b.npy': 'C:\\data\\b.npy',
      'c.npy': '~/c.npy',
      'd.npy': 'file:///data/d.npy',
    };
    for (const [name, path] of Object.entries(paths)) {
      await fill('url', path);
      await sees('[role=alert]', `${name}: `);
      await sees('[role=alert]', 'use “Open a file”');
    }
  });

  scenario('a plot that cannot be drawn says so, and the next file shows', async (viewer) => {
    const { drawnSize, open, page, sees } = viewer;
    await page.evaluate(() => {
      const { prototype } = CanvasRenderingContext2D;
      const { putImageData } = prototype;
      prototype.putImageData = () => {
        prototype.putImageData = putImageData;
        throw new Error('out of memory');
      };
    });
    await open('decades.npy');
    await sees('[role=alert]', 'This cannot be drawn: out of memory');
    await sees('.grid tbody td', '0.01');
    await open('faces.npy');
    await becomes(drawnSize, [25, 25]);
  });

  scenario('a dropped folder, and several dropped files, say what to drop', async ({ page, sees }) => {
    const session = await page.createCDPSession();
    async function drop(...names) {
      const data = { items: [], files: names.map((name) => join(folder, name)), dragOperationsMask: 1 };
      for (const type of ['dragEnter', 'dragOver', 'drop']) {
        await session.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data });
      }
    }
    await drop('results');
    await sees('[role=alert]', 'results: this is a folder. Drop one of the files in it.');
    await drop('ramp.npy', 'photo.npy');
    await sees('[role=alert]', 'ramp.npy, photo.npy: the viewer shows one file at a time');
    await drop('ramp.npy');
    await sees('h2', 'ramp.npy');
    await session.detach();
  });

  scenario('a file that has changed on the disk says to open it again', async ({ fill, open, sees }) => {
    const path = join(folder, 'rewritten.npy');
    copyFileSync(join(folder, 'faces.npy'), path);
    await open('rewritten.npy');
    truncateSync(path, 5000);
    utimesSync(path, 1e9, 1e9);
    await fill('index', '100');
    await sees('[role=alert]', 'rewritten.npy: the file has changed');
    await sees('[role=alert]', 'Open it again');
  });
}

module.exports = { main, details };
