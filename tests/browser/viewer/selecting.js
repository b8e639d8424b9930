// The box, Cast and Save.
const nd = require('ndwasm');
const { becomes } = require('./page');

const SPECTRUM = 'log1p(abs(fft.fftshift(fft.fft2(a[0]))))';
const LONG_COMPUTATION = 'linalg.matrix_power(eye(2500) + a[0, 0, 0] * 0, 2**30 - 1)';

function main(scenario, { numpy, savedFrom }) {
  scenario(
    'Save writes what is on show, or refuses',
    async ({ cast, fill, open, press, saved, sees, type, valueOf }) => {
      await open('volume.npy');
      await type('index', '1:5, ::2, 5');
      expect(await saved()).toMatch(/^volume.npy: nothing was saved.*not applied/);
      await cast('float16');
      const file = { name: 'volume-part-float16.npy', bytes: savedFrom('volume.npy', 'a[1:5, ::2, 5].astype("f2")') };
      expect(await saved()).toEqual(file);
      await fill('index', '9');
      await sees('[role=alert]', 'out of bounds');
      expect(await saved()).toMatch('not applied');
      await press('[name=index]', 'Escape');
      await becomes(() => valueOf('[name=index]'), '1:5, ::2, 5');
      expect(await saved()).toEqual(file);
    },
  );

  scenario('the box computes an expression', async ({ fill, open, saved, sees, show }) => {
    await open('faces.npy');
    await show(SPECTRUM);
    const { name, bytes } = await saved();
    const expected = numpy('faces.npy', 'np.log1p(abs(np.fft.fftshift(np.fft.fft2(a[0])))).ravel().tolist()');
    const result = nd.parseNpy(Uint8Array.from(bytes));
    expect([name, result.shape]).toEqual(['faces-computed.npy', [25, 25]]);
    expect(result.ravel().tolist()).toEqual(expected.map((value) => expect.closeTo(value, 10)));
    await fill('index', 'a + nothing');
    await sees('[role=alert] pre', 'a + nothing\n    ^');
  });
}

function details(scenario, { numpy, offerHeld, savedFrom }) {
  scenario('Save refuses while values load, and a cast then keeps the index', async (viewer) => {
    const { fill, loads, page, saved, sees } = viewer;
    // The whole array is read from its start, and face 150 lies at 750,000 bytes.
    const { url, letThrough } = offerHeld('faces.npy', (start) => start > 700_000);
    await loads(() => fill('url', url));
    await fill('index', '150:152, 3');
    await sees('.loading');
    await page.select('[name=Cast]', 'float16');
    expect(await saved()).toMatch('still loading');
    await loads(letThrough);
    expect((await saved()).bytes).toEqual(savedFrom('faces.npy', 'a[150:152, 3].astype("f2")'));
  });

  scenario('a long expression can be cancelled, and none changes the file’s values', async (viewer) => {
    const { facts, fill, open, page, press, sees, settles, show } = viewer;
    await open('faces.npy');
    await fill('index', LONG_COMPUTATION);
    await sees('.loading', 'Computing');
    await becomes(() => page.workers().length, 2);
    await press('.loading button', 'Enter');
    await settles();
    await becomes(() => page.workers().length, 1);
    expect(await facts('Selection')).toMatchObject({ shape: '[200, 25, 25]' });
    await show('a[...] = 0');
    expect(await facts('Statistics')).toMatchObject({ max: '0.0' });
    await show('a * 1');
    expect(await facts('Statistics')).toMatchObject({ max: numpy('faces.npy', 'str(a.max())') });
    await fill('index', 'linalg.qr(a[0])');
    await sees('[role=alert]', 'gives 2 arrays');
  });

  scenario('an expression reads only what it indexes in a file of 5 GB', async ({ facts, fill, open, sees, show }) => {
    await open('giant.npy');
    await show('a[-1] * 2 - a[:1]');
    expect(await facts('Selection')).toMatchObject({ shape: '[1, 512, 512]' });
    expect(await facts('Statistics')).toMatchObject({ max: '14.0' });
    await fill('index', 'a[0] @ a[0, :3]');
    await sees('[role=alert] pre', 'a[0] @ a[0, :3]\n     ^');
    await fill('index', 'a.sum()');
    await sees('[role=alert]', 'Give each a an index');
  });

  scenario('a cast keeps the slice, the zoom and the colours', async (viewer) => {
    const { cast, drawnSize, fill, limits, open, page, pointAt, press, sees, valueOf } = viewer;
    await open('volume.npy');
    await fill('Axis 0: number', '4');
    await page.select('[name=Colours]', 'grey');
    await fill('Lower limit', '-1');
    await becomes(limits, [-1, expect.any(Number)]);
    await fill('Upper limit', '1');
    await press('[aria-label="Zoom in"]', 'Enter');
    await cast('float16');
    await pointAt(0.01, 0.01);
    await sees('.readout', `[4, 5, 7] = ${numpy('volume.npy', 'str(a[4, 5, 7].astype("f2"))')}`);
    expect([await drawnSize(), await limits(), await valueOf('[name=Colours]')]).toEqual([[16, 10], [-1, 1], 'grey']);
  });
}

module.exports = { main, details };
