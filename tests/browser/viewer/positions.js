// Wherever the page gives a position, it is that in the file.
const { becomes } = require('./page');

function main(scenario, { readoutOf }) {
  scenario('a slider and the readout give the file’s positions after an index', async (viewer) => {
    const { fill, open, pointAt, press, sees, show, valueOf } = viewer;
    const face = () => valueOf('[aria-label="Axis 0: number"]');
    await open('faces.npy');
    await show('50:60');
    expect(await face()).toBe('50');
    await fill('Axis 0: number', '57');
    await pointAt(3.5 / 25, 4.5 / 25);
    await sees('.readout', readoutOf('faces.npy', '57, 4, 3'));
    await press('[aria-label=Next]', 'Enter', 'Enter');
    await sees('.readout', readoutOf('faces.npy', '59, 4, 3'));
    await press('[aria-label=Previous]', 'Enter');
    await becomes(face, '58');
    await fill('Axis 0: number', '7');
    await sees('[role=alert]', 'faces.npy: position [7, 0, 0] is not among');
  });

  scenario('a file of 5 GB opens a part at a time', async ({ facts, loads, open, press, sees, show, valueOf }) => {
    await open('giant.npy');
    expect(await facts('Selection')).toMatchObject({ shape: '[32, 512, 512]' });
    await loads(() => press('[name=Part]', 'End'));
    expect(await facts('Selection')).toMatchObject({ shape: '[8, 512, 512]' });
    expect(await facts('Statistics')).toMatchObject({ max: '7.0' });
    expect(await valueOf('[aria-label="Axis 0: number"]')).toBe('4992');
    await show('-1, -1, -2:');
    await sees('.grid tbody', '51007');
  });
}

function details(scenario, { numpy, offerHeld, readoutOf }) {
  scenario('the last part of a tall file has its rows on the axis and in the grid', async (viewer) => {
    const { loads, open, page, press, sees, settles } = viewer;
    await open('tall.npy');
    await page.evaluate(() => {
      const { prototype } = CanvasRenderingContext2D;
      const { fillText } = prototype;
      globalThis.written = [];
      prototype.fillText = function (...args) {
        globalThis.written.push(args[0]);
        fillText.apply(this, args);
      };
    });
    await loads(() => press('[name=Part]', 'End'));
    await becomes(() => page.evaluate(() => globalThis.written), expect.arrayContaining(['244000', '249000']));
    await press('.grid', 'End');
    await sees('.grid tbody tr:last-child th', '249999');
    await press('[name=max]', 'Enter');
    await sees('.readout', '[249999, 999] = 7.0');
    await settles();
    await sees('.grid .marked', '7');
  });

  scenario('the grid goes to a position in another part', async ({ fill, loads, open, sees, valueOf }) => {
    await open('long.npy');
    await loads(() => fill('Go to', '50000123'));
    await sees('.readout', '[50000123] = 7.0');
    await sees('.grid .marked', '7');
    expect(await valueOf('[name=Part]')).toBe(String(Math.floor(50000123 / 2 ** 23)));
    await open('large.npy');
    await loads(() => fill('Go to', '-1, -1, -1'));
    await sees('.readout', '[69, 999, 999] = 7.0');
  });

  scenario('the least and the greatest value lead to their positions, whatever the index', async (viewer) => {
    const { open, press, sees, show } = viewer;
    const indices = [
      '::-3, 5, 20:2:-4',
      '[7, 190, -1], :, 3:',
      '9:, [4, 2, 8], [1, 1, 0]',
      '7, 2:9, [3, 1]',
      'None, -5:, ..., 4',
    ];
    await open('faces.npy');
    for (const index of indices) {
      await show(index);
      for (const extreme of ['min', 'max']) {
        const position = numpy('faces.npy', `str(np.argwhere(a == a[${index}].${extreme}())[0].tolist())[1:-1]`);
        await press(`[name=${extreme}]`, 'Enter');
        await sees('.readout', readoutOf('faces.npy', position));
      }
    }
  });

  scenario('the Part slider names only a part that is on show', async (viewer) => {
    const { fill, loads, page, press, sees, settles, show, valueOf } = viewer;
    await loads(() => fill('url', offerHeld('long.npy', (start) => start > 2 ** 26).url));
    await press('[name=Part]', 'End');
    await press('.loading button', 'Enter');
    await becomes(() => valueOf('[name=Part]'), '0');
    await settles();
    await sees('.parts', `[0:${2 ** 23}]`);
    await show('5:9');
    expect(await page.$('[name=Part]')).toBeNull();
    await show('');
    expect(await valueOf('[name=Part]')).toBe('0');
  });
}

module.exports = { main, details };
