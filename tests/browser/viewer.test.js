// The scenarios are in the folder `viewer`. The main ones run in every browser, and the details in Chromium.
const nd = require('ndwasm');
const { findBrowsers, runDuringTests, withNestedWorkers } = require('../support/browsers');
const { startViewer } = require('../tools/support');
const { viewerIn } = require('./viewer/page');
const { useSite } = require('./viewer/site');

const TOPICS = ['positions', 'selecting', 'address', 'pictures', 'plots', 'tables', 'files', 'messages'];
const site = useSite();
const { bytesOf, folder, numpy } = site;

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
      await shared.page.goto(site.link('url=scalar.npy'));
      await shared.sees('h2', 'scalar.npy');
    });

    // They share a page, as one user's files would, and each starts with the same file on show.
    const scenario = (title, use) =>
      test(title, async () => {
        await shared.page.bringToFront();
        await shared.page.setViewport({ width: 1200, height: 1100 });
        // Over a plot, the mouse would steer the readout and the zoom.
        await shared.page.mouse.move(1, 1);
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

    for (const topic of TOPICS) {
      const { main, details } = require(`./viewer/${topic}`);
      describe(topic, () => {
        main(scenario, site);
        if (name === 'Chromium') details(scenario, site);
      });
    }
  });
}
