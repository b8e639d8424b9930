// The grid of values.
const { becomes } = require('./page');

function main(scenario, { numpy }) {
  scenario('a long grid scrolls by rows, and to its end', async ({ open, page, press, sees }) => {
    await open('spike.npy');
    await press('.grid', 'PageDown', 'ArrowDown');
    await sees('.grid tbody th', '45');
    await page.$eval('.grid', (grid) => grid.scrollTo(0, grid.scrollHeight));
    await sees('.grid tbody tr:last-child th', '3000000');
  });

  scenario('records have columns that fit, their dtypes, and cells that can be read whole', async (viewer) => {
    const { open, page, sees, spotIn, texts } = viewer;
    await open('survey.npy');
    await becomes(
      async () => (await texts('.grid thead tr:first-child th')).slice(0, 7),
      ['id', 'ok', 'x', 'y', 'day', 'n', 'v'],
    );
    const dtypes = ['uint8', 'bool', 'float32', 'float32', 'datetime64[D]', 'int16', 'int16[40]'];
    expect((await texts('.grid thead tr:last-child th')).slice(0, 7)).toEqual(dtypes);
    const cutOff = (cells) => cells.slice(0, 6).filter((cell) => cell.scrollWidth > cell.clientWidth).length;
    expect(await page.$$eval('.grid tbody tr:last-child td', cutOff)).toBe(0);
    const { x, y } = await spotIn('.grid tbody tr:nth-child(4) td');
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.up();
    await sees('.whole h3', '[3]');
    const [list, note] = (await texts('.whole dd')).slice(-2);
    expect(JSON.parse(list)).toEqual(numpy('survey.npy', 'a["v"][3].astype(float).tolist()'));
    expect(note).toBe(numpy('survey.npy', 'str(a["note"][3])'));
  });
}

function details(scenario) {
  scenario('the wheel skips no rows of a long grid', async ({ open, page, spotIn, texts }) => {
    const labelsFrom = (row) => [...Array(8).keys()].map((i) => String(5 * (row + i)));
    await open('spike.npy');
    const { x, y } = await spotIn('.grid');
    await page.mouse.move(x, y);
    // A row is 26 pixels high, and a turn moves by the 8 rows in sight at the most.
    for (const [deltaY, row] of [
      [78, 3],
      [900, 11],
      [-26, 10],
    ]) {
      await page.mouse.wheel({ deltaY });
      await becomes(() => texts('.grid tbody th'), labelsFrom(row));
    }
  });
}

module.exports = { main, details };
