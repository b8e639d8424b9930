const { once } = require('node:events');
const { readdirSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const nd = require('ndwasm');
const { findBrowsers, runDuringTests, withNestedWorkers } = require('../support/browsers');
const { serve } = require('../support/server');
const { root, startViewer, useFixtures } = require('../tools/support');
const { viewerIn } = require('./viewer-page');

const MARKUP = '<img src=x onerror="throw 1">';
const site = join(root, '.build', 'site');
const { folder, numpy } = useFixtures();
const bytesOf = (name) => readFileSync(join(folder, name));

// The static build, in a subfolder of a host that sends no special headers and no ranges.
let host;
let foreign;
let stalled;
beforeAll(async () => {
  const files = readdirSync(site, { recursive: true }).filter((path) => path.includes('.'));
  const routes = files.map((file) => {
    const type = { css: 'text/css', svg: 'image/svg+xml' }[file.split('.')[1]];
    const body = readFileSync(join(site, file));
    return [`/viewer/${file}`, type ? (_, response) => response.setHeader('Content-Type', type).end(body) : body];
  });
  foreign = await serve({ '/scalar.npy': bytesOf('scalar.npy') });
  host = await serve({
    ...Object.fromEntries(routes),
    '/viewer/scalar.npy': bytesOf('scalar.npy'),
    '/model.npz': bytesOf('model.npz'),
    '/stalls.npy'(_, response) {
      const bytes = bytesOf('spike.npy');
      response.writeHead(200, { 'Content-Length': bytes.length }).write(bytes.subarray(0, 3e6));
      stalled = once(response, 'close');
    },
  });
});
afterAll(() => Promise.all([host?.close(), foreign?.close()]));

for (const { name, launch } of findBrowsers()) {
  describe(`the viewer in ${name}`, () => {
    const errors = [];
    const browser = runDuringTests(launch);
    let shared;
    beforeAll(async () => {
      shared = viewerIn(
        (await browser().newPage()).on('pageerror', (error) => errors.push(error)),
        folder,
      );
      await shared.page.goto(`${host.url}/viewer/index.html?url=scalar.npy`);
      await shared.sees('h2', 'scalar.npy');
    });

    // They share a page, as one user's files would, and each starts with the same file on show.
    const scenario = (title, use) =>
      test(title, async () => {
        await shared.page.bringToFront();
        await shared.page.setViewport({ width: 1200, height: 1000 });
        await shared.open('scalar.npy');
        await use(shared);
        expect(errors.splice(0)).toEqual([]);
      });

    test('`ndwasm view` shows NumPy’s statistics of its file, on threads', async () => {
      const { url, stop } = await startViewer(folder, 'volume.npy');
      await withNestedWorkers(browser(), url.href, async (page) => {
        const { facts } = viewerIn(page, folder);
        const [selection, statistics] = [await facts('Selection'), await facts('Statistics')];
        const hash = String(nd.hashCode(nd.parseNpy(bytesOf('volume.npy'))));
        expect(selection).toMatchObject({ dtype: 'float32', shape: '[6, 20, 30]', hash });
        expect(selection.threads > 1).toBe(await page.evaluate(() => navigator.hardwareConcurrency > 1));
        expect(statistics).toMatchObject({
          NaN: '2',
          infinite: '1',
          max: numpy('volume.npy', 'str(a[np.isfinite(a)].max())'),
        });
        expect(Number(statistics.std)).toBeCloseTo(numpy('volume.npy', 'float(a[np.isfinite(a)].std(dtype=float))'), 5);
        expect(await facts('finfo')).toMatchObject({ bits: '32', eps: '1.19209e-7' });
        const counts = await page.$$eval('.histogram > div', (bins) =>
          bins.map(({ title }) => Number(title.split(': ')[1])),
        );
        expect(counts).toEqual(
          numpy('volume.npy', 'np.histogram(a[np.isfinite(a)].astype(float), 48)[0].astype(float).tolist()'),
        );
      }).finally(stop);
    });

    scenario('a heatmap has a slider, zooms, and gives the value under the pointer', async (viewer) => {
      const { open, page, pointAt, press, sees } = viewer;
      const reads = (index) => sees('.readout', `[${index}] = ${numpy('volume.npy', `str(a[${index}])`)}`);
      await open('volume.npy');
      await pointAt(10.5 / 30, 4.5 / 20);
      await reads('0, 4, 10');
      await press('[name="Axis 0"]', 'End');
      await reads('5, 4, 10');
      await press('[aria-label="Zoom in"]', 'Enter');
      await pointAt(0.01, 0.01);
      await reads('5, 5, 7');
      await page.mouse.down();
      await pointAt(0.9, 0.9);
      await page.mouse.up();
      await pointAt(0.01, 0.01);
      await reads('5, 0, 0');
      await press('.area', 'ArrowDown', 'ArrowRight', 'ArrowRight');
      await reads('5, 1, 2');
      await page.select('[name=Rows]', '2');
      await pointAt(3.5 / 20, 25.5 / 30);
      await reads('5, 3, 25');
    });

    scenario('colours follow the values, and an image keeps its own', async ({ facts, open, page, pixels }) => {
      await open('ramp.npy');
      // The ends of viridis.
      expect((await pixels()).toSpliced(4, 254 * 4)).toEqual([0x44, 0x01, 0x54, 255, 0xfd, 0xe7, 0x25, 255]);
      expect(await page.$eval('.colour-bar', (bar) => bar.ariaLabel)).toBe('Colours from 0 to 255');
      expect(await facts('iinfo')).toEqual({ bits: '8', min: '0', max: '255' });
      await open('photo.npy');
      expect(await pixels()).toEqual(numpy('photo.npy', 'np.dstack([a, np.full(a.shape[:2], 255.)]).ravel().tolist()'));
    });

    scenario(
      'a long line keeps its one spike, and its grid scrolls to the end',
      async ({ open, page, press, sees }) => {
        await open('spike.npy');
        await page.waitForFunction(() => {
          const canvas = document.querySelector('.uplot canvas');
          const row = canvas?.getContext('2d').getImageData(0, canvas.height >> 2, canvas.width, 1).data ?? [];
          const inked = row.findIndex((red, i) => i % 4 === 0 && red < 60 && row[i + 2] > 120 && row[i + 3] > 100) / 4;
          const { offsetLeft, offsetWidth } = document.querySelector('.area');
          return Math.abs((inked - offsetLeft) / offsetWidth - 1234567 / 3000001) < 0.01;
        });
        await press('.grid', 'PageDown', 'ArrowDown');
        await sees('.grid tbody th', '45');
        await page.$eval('.grid', (grid) => grid.scrollTo(0, grid.scrollHeight));
        await sees('.grid tbody tr:last-child th', '3000000');
      },
    );

    scenario('an index and a cast give the file that NumPy would save', async ({ fill, open, page, saved, sees }) => {
      await open('volume.npy');
      await fill('index', '::2, 10:15, 0');
      await sees('aside', '[3, 5]');
      await page.select('[name=Cast]', 'float16');
      await sees('aside', 'float16');
      await fill('index', '9');
      await sees('[role=alert]', 'out of bounds');
      const bytes = [...numpy('volume.npy', 'npy_bytes(a[::2, 10:15, 0].astype("f2"))')];
      expect(await saved()).toEqual({ name: 'volume-part-float16.npy', bytes });
    });

    scenario('a file of 5 GB opens a part at a time', async ({ facts, fill, open, press, sees }) => {
      await open('giant.npy');
      expect(await facts('Selection')).toMatchObject({ shape: '[32, 512, 512]' });
      await press('[name=Part]', 'End');
      await sees('aside', '[8, 512, 512]');
      expect(await facts('Statistics')).toMatchObject({ max: '7.0' });
      await fill('index', '-1, -1, -2:');
      await sees('.grid tbody', '007');
    });

    scenario(
      'archives list their members, and what a file says stays text',
      async ({ fill, open, page, press, sees, texts }) => {
        await fill('url', `${host.url}/model.npz`);
        await sees('h2', 'model.npz › weights');
        expect(await texts('.members button')).toEqual(['weightsfloat32 [6, 20, 30]', `${MARKUP}\\u001b[2Jint64 [3]`]);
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
        await sees('.grid tbody', 'cat');
        expect(await texts('.grid th, .grid tbody td')).toEqual([
          'name',
          'legs',
          MARKUP,
          '0',
          'ant',
          '6',
          '1, 2',
          '1',
          'cat',
          '4',
          '3, 4',
        ]);
        expect(await page.$('main img')).toBeNull();
      },
    );

    scenario('a failed or cancelled load leaves what was on show', async ({ choose, fill, press, sees, texts }) => {
      await choose('cut.npy');
      await sees('[role=alert]', 'truncated');
      await fill('url', `${host.url}/absent.npy`);
      await sees('[role=alert]', '404');
      await fill('url', `${foreign.url}/scalar.npy`);
      await sees('[role=alert]', 'CORS');
      await fill('url', `${host.url}/stalls.npy`);
      await sees('.loading', 'of 6 MB');
      await press('.loading button', 'Enter');
      await stalled;
      await sees('main[aria-busy=false]');
      expect(await texts('h2, [role=alert], .grid tbody td')).toEqual(['scalar.npy', '2.5']);
      await choose('raw.npy');
      await press('[role=alert] button', 'Enter');
      await sees('.title', 'float8_e4m3fn');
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

    scenario('every sample opens, and fits a phone', async ({ facts, page, press, sees, texts }) => {
      await page.setViewport({ width: 360, height: 740 });
      const samples = await texts('header nav button');
      expect(samples).toContain('waves');
      for (const sample of samples) {
        await press(`[name=${sample}]`, 'Enter');
        await sees('h2', sample);
        const shown = await facts('Selection');
        expect(shown.threads).toBe('1');
        if (sample !== 'archive') {
          expect(shown.hash).toBe(String(nd.hashCode(await nd.load(join(site, 'samples', `${sample}.npy`)))));
        }
        await sees('.grid tbody td');
        expect(await texts('[role=alert]')).toEqual([]);
        expect(await page.$eval('html', (html) => html.scrollWidth - html.clientWidth)).toBe(0);
      }
    });

    // Only Chromium can be told to change the setting.
    if (name === 'Chromium') {
      scenario('follows the light or dark setting', async ({ page }) => {
        const brightness = async (value) => {
          await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value }]);
          return page.$eval('body', (body) => Number(/\d+/.exec(getComputedStyle(body).backgroundColor)));
        };
        expect(await brightness('dark')).toBeLessThan(50);
        expect(await brightness('light')).toBeGreaterThan(200);
      });
    }
  });
}
