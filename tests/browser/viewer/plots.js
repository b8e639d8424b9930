// Pointing, zooming, and values that must not be lost on the way to the screen.
const { becomes, PHONE } = require('./page');

const SPIKE = { share: 1234567 / 3000001, readout: '[1234567] = 900' };

/** The shares across a line plot at which it has ink, at a share of its height. */
const inkAcross = (page, down) =>
  page.evaluate((down) => {
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = document.querySelector('.area');
    const context = document.querySelector('.uplot canvas').getContext('2d');
    const { data } = context.getImageData(offsetLeft, Math.round(offsetTop + down * offsetHeight), offsetWidth, 1);
    const isInk = (x) => data[4 * x] < 60 && data[4 * x + 2] > 120 && data[4 * x + 3] > 100;
    return [...Array(offsetWidth).keys()].filter(isInk).map((x) => x / offsetWidth);
  }, down);

function main(scenario, { readoutOf }) {
  scenario('a heatmap has a slider, zooms, and gives the value under the pointer', async (viewer) => {
    const { open, page, pointAt, press, sees } = viewer;
    const reads = (index) => sees('.readout', readoutOf('volume.npy', index));
    await open('volume.npy');
    await pointAt(10.5 / 30, 4.5 / 20);
    await reads('0, 4, 10');
    await press('[name="Axis 0"]', 'End');
    await reads('5, 4, 10');
    await press('[aria-label="Zoom in"]', 'Enter');
    await pointAt(0.01, 0.01);
    // The element under the pointer stays where it is, so the corner is now half as far from it.
    await reads('5, 2, 5');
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

  scenario('a spike in a long line is drawn, read and zoomed to', async (viewer) => {
    const { open, page, pointAt, press, sees, settles } = viewer;
    await open('spike.npy');
    await becomes(async () => (await inkAcross(page, 0.25))[0], expect.closeTo(SPIKE.share, 2));
    await pointAt(SPIKE.share + 0.002, 0.5);
    await sees('.readout', SPIKE.readout);
    await press('.area', ...'+'.repeat(16));
    await becomes(() => page.evaluate(() => location.search), expect.stringContaining(`zoom=${2 ** 16},`));
    await settles();
    await becomes(async () => (await inkAcross(page, 0.25))[0], expect.closeTo(SPIKE.share, 1));
  });
}

function details(scenario, { readoutOf }) {
  scenario('values between NaNs are drawn', async ({ open, page, show }) => {
    const tenthsWithInk = async () => new Set((await inkAcross(page, 0.5)).map((share) => Math.floor(10 * share))).size;
    await open('gappy.npy');
    await becomes(tenthsWithInk, 10);
    await show('where(arange(100000) % 10000 == 5000, 1.0, nan)');
    await becomes(tenthsWithInk, 10);
  });

  scenario('a large sparse heatmap shows its values, and the wheel zooms to one', async (viewer) => {
    const { drawnSize, open, page, pixels, pointAt, sees } = viewer;
    const greys = async () => new Set((await pixels()).filter((_, i) => i % 4 === 0));
    await open('sparse.npy');
    await page.select('[name=Colours]', 'grey');
    await becomes(greys, new Set([0, 128, 255]));
    // With more pixels than the screen has, the browser would drop some.
    expect((await drawnSize())[0]).toBeLessThanOrEqual(await page.$eval('.area', (area) => area.offsetWidth));
    await pointAt(1205 / 1500, 298 / 1500);
    await sees('.readout', '[301, 1202] = 100');
    await page.focus('.area');
    for (let turn = 0; turn < 20 && (await drawnSize())[0] > 4; turn++) await page.mouse.wheel({ deltaY: -200 });
    await becomes(async () => (await drawnSize())[0] <= 4, true);
    await becomes(greys, new Set([128, 255]));
  });

  scenario('a long, thin heatmap zooms along its length alone', async ({ drawnSize, open, press }) => {
    await open('ribbon.npy');
    await press('[aria-label="Zoom in"]', ...Array(6).fill('Enter'));
    // 20,000 / 2^6 is 312.5 rows, which end inside a row on both sides.
    await becomes(drawnSize, [6, 314]);
  });

  scenario('on a phone, a tap gives a readout that is in view, and a pinch zooms the plot', async (viewer) => {
    const { drawnSize, isInView, open, page, sees, spotIn } = viewer;
    const session = await page.createCDPSession();
    const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
    await page.setViewport({ ...PHONE, height: 600 });
    await session.send('Emulation.setTouchEmulationEnabled', { enabled: true, maxTouchPoints: 2 });
    await open('faces.npy');
    await page.$eval('.area', (area) => scrollBy(0, area.getBoundingClientRect().bottom - innerHeight));
    await touch('touchStart', await spotIn('.area', 3.5 / 25, 4.5 / 25));
    await touch('touchEnd');
    await sees('.grid .marked');
    await sees('.readout', readoutOf('faces.npy', '0, 4, 3'));
    expect(await isInView('.readout')).toBe(true);

    const { x, y } = await spotIn('.area');
    const fingers = (gap) => [-1, 1].map((side, id) => ({ id, x: x + side * gap, y }));
    await touch('touchStart', ...fingers(20));
    for (const gap of [40, 60, 80]) await touch('touchMove', ...fingers(gap));
    await touch('touchEnd');
    // A quarter of 25 elements, about the middle, covers 7.
    await becomes(drawnSize, [7, 7]);
    expect(await page.evaluate(() => visualViewport.scale)).toBe(1);
    await session.send('Emulation.setTouchEmulationEnabled', { enabled: false });
    await session.detach();
  });
}

module.exports = { main, details };
