// The colours of heatmaps and images.
const { becomes } = require('./page');

/** Python for the opaque pixels of `values`, on a scale from `low` to `high`. */
const opaque = (values, low, high) =>
  `np.dstack([np.rint(np.clip((${values} - ${low}) / (${high} - ${low}), 0, 1) * 255), np.full(${values}.shape[:2], 255.)]).ravel().tolist()`;
const grey = (plane, low, high) => opaque(`np.dstack([${plane}] * 3)`, low, high);

function main(scenario, { numpy }) {
  scenario('colours follow the values, and an image keeps its own', async ({ facts, open, page, pixels }) => {
    await open('ramp.npy');
    // The ends of viridis.
    expect((await pixels()).toSpliced(4, 254 * 4)).toEqual([0x44, 0x01, 0x54, 255, 0xfd, 0xe7, 0x25, 255]);
    expect(await page.$eval('.colour-bar', (bar) => bar.ariaLabel)).toBe('Colours from 0 to 255');
    expect(await facts('iinfo')).toEqual({ bits: '8', min: '0', max: '255' });
    await open('photo.npy');
    expect(await pixels()).toEqual(numpy('photo.npy', 'np.dstack([a, np.full(a.shape[:2], 255.)]).ravel().tolist()'));
  });

  scenario('channels may come first, and their axis can be chosen', async ({ open, page, pixels, press }) => {
    await open('planes.npy');
    expect(await pixels()).toEqual(numpy('planes.npy', opaque('a.transpose(1, 2, 0)', 0, 255)));
    await open('batch.npy');
    await press('[name="Axis 0"]', 'End');
    await becomes(pixels, numpy('batch.npy', opaque('a[3].transpose(1, 2, 0)', 0, 255)));
    await page.select('[name=Channels]', '0');
    await becomes(pixels, numpy('batch.npy', opaque('a[:3, 0].transpose(1, 2, 0)', 0, 255)));
  });
}

function details(scenario, { numpy, readoutOf }) {
  scenario('an image is not black or invisible for want of the usual scale', async (viewer) => {
    const { limits, open, pixels, press } = viewer;
    for (const [name, top] of Object.entries({
      'overshoot.npy': 1,
      'bright.npy': 3,
      'mask.npy': 1,
      'night.npy': 255,
      'faint.npy': 255,
    })) {
      await open(name);
      expect([name, await pixels(), await limits()]).toEqual([
        name,
        numpy(name, opaque('a[..., :3]', 0, top)),
        [0, top],
      ]);
    }
    await press('.colours [type=checkbox]', 'Space');
    await becomes(async () => new Set((await pixels()).filter((_, i) => i % 4 === 3)), new Set([0]));
  });

  scenario('one outlier does not take an image’s colours', async ({ limits, open, page, pixels, sees }) => {
    for (const name of ['outlier1000000.npy', 'outlier-50.npy', 'outlier200.npy']) {
      await open(name);
      expect([name, await pixels()]).toEqual([name, numpy(name, opaque('a', 0, 1))]);
      await sees('.colours', 'are clipped');
    }
    await page.select('[name=Range]', 'full');
    await becomes(limits, [expect.any(Number), 200]);
  });

  scenario('a fill value is left clear, and the range can be set', async (viewer) => {
    const { fill, limits, open, page, pixels, sees } = viewer;
    const ofScene = (expression) => numpy('scene.npy', expression);
    await open('scene.npy');
    await page.select('[name=Colours]', 'grey');
    await sees('.colours', '-9999 is taken for missing data');
    const clear = Array(10 * 50 * 4).fill(0);
    await becomes(pixels, [...clear, ...ofScene(grey('a[10:]', 'a[10:].min()', 'a.max()'))]);
    await page.select('[name=Range]', 'p5');
    const percentiles = ofScene('np.percentile(a[10:], [5, 95], method="nearest").tolist()');
    await becomes(
      limits,
      percentiles.map((value) => expect.closeTo(value, 2)),
    );
    await fill('Lower limit', '15');
    await becomes(limits, [15, expect.any(Number)]);
    await fill('Upper limit', '20');
    await becomes(pixels, [...clear, ...ofScene(grey('a[10:]', 15, 20))]);
    await page.select('[name=Range]', 'full');
    await becomes(pixels, ofScene(grey('a', -9999, 'a.max()')));
  });

  scenario('statistics are given with and without a fill value', async ({ facts, open, page, press, sees }) => {
    const ofScene = (expression) => numpy('scene.npy', expression);
    await open('scene.npy');
    expect(await facts('Statistics')).toMatchObject({ min: '-9999.0' });
    const present = await facts('Without -9999');
    expect(present).toMatchObject({ 'left out': '500', min: ofScene('str(a[10:].min())') });
    expect(Number(present.mean)).toBeCloseTo(ofScene('float(a[10:].mean())'), 3);
    const counts = await page.$$eval('.histogram > div', (bins) =>
      bins.map(({ title }) => Number(title.split(': ')[1])),
    );
    expect(counts).toEqual(ofScene('np.histogram(a[10:], 48)[0].astype(float).tolist()'));
    await press('[aria-label="Without -9999"] [name=min]', 'Enter');
    await sees('.readout', readoutOf('scene.npy', ofScene('"%d, %d" % divmod(500 + a[10:].argmin(), 50)')));
  });

  scenario('a scale can be logarithmic, or symmetric about zero', async ({ limits, open, page, pixels, texts }) => {
    await open('decades.npy');
    await page.select('[name=Colours]', 'grey');
    await page.select('[name=Scale]', 'log');
    await becomes(pixels, numpy('decades.npy', grey('np.log10(a)', -2, 3)));
    expect(await texts('.colour-bar span')).toEqual(['0.01', '0.1', '1', '10', '100', '1000']);
    await page.select('[name=Scale]', 'symmetric');
    await becomes(pixels, numpy('decades.npy', grey('a', -1000, 1000)));
    expect(await limits()).toEqual([-1000, 1000]);
  });

  scenario('a picture says when a spot stands for several values', async ({ drawnSize, open, sees, show, texts }) => {
    await open('sparse.npy');
    await sees('.tiles');
    const [columns, rows] = await drawnSize();
    await sees('.tiles', `most extreme of ${(1500 / columns) * (1500 / rows)} values`);
    await show(':50, :50');
    await becomes(drawnSize, [50, 50]);
    expect(await texts('.tiles')).toEqual([]);
    await show('stack([a, a, a], -1)');
    await sees('.tiles', 'the first of');
  });

  scenario('a lone value shows at the far edge, and among NaNs', async ({ drawnSize, open, pixels }) => {
    const pixelAt = async (offset) => (await pixels()).slice(4 * offset, 4 * offset + 4);
    const brightest = [0xfd, 0xe7, 0x25, 255];
    // Tiles are 10 wide, so only a tenth of tile 159 is in sight.
    await open('corner.npy');
    expect([await pixelAt(158 * 160 + 158), await drawnSize()]).toEqual([brightest, [160, 160]]);
    await open('islands.npy');
    expect([await pixelAt(30 * 150 + 120), await drawnSize()]).toEqual([brightest, [150, 150]]);
  });

  scenario('subnormal numbers get a scale', async ({ open, pixels, texts }) => {
    await open('subnormal.npy');
    await pixels();
    expect(await texts('.colour-bar span')).toEqual(['-3e-310', '2e-310']);
  });

  scenario('follows the light or dark setting', async ({ page }) => {
    const brightness = async (value) => {
      await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value }]);
      return page.$eval('body', (body) => Number(/\d+/.exec(getComputedStyle(body).backgroundColor)));
    };
    expect(await brightness('dark')).toBeLessThan(50);
    expect(await brightness('light')).toBeGreaterThan(200);
  });
}

module.exports = { main, details };
