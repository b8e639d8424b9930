// Links, reloads and Back.
const { becomes } = require('./page');

function main(scenario, { offer, readoutOf }) {
  scenario('a reload keeps the member, the index and the view, and Back steps through them', async (viewer) => {
    const { drawnSize, fill, loads, page, press, pressNamed, sees, show, valueOf } = viewer;
    await loads(() => fill('url', offer('run.npz')));
    await pressNamed('faces');
    await show('50:60, :20, :20');
    await fill('Go to', '57, 9, 10');
    await page.select('[name=Colours]', 'magma');
    await press('[aria-label="Zoom in"]', 'Enter');
    await becomes(() => page.evaluate(() => location.search), expect.stringMatching(/mark=57,9,10.*zoom=2,/));
    await page.reload();
    await sees('h2', 'run.npz › faces');
    await sees('.readout', readoutOf('faces.npy', '57, 9, 10'));
    await becomes(drawnSize, [11, 11]);
    expect([await valueOf('[name=index]'), await valueOf('[name=Colours]')]).toEqual(['50:60, :20, :20', 'magma']);
    await loads(() => page.evaluate(() => history.back()));
    await sees('aside', '[200, 25, 25]');
    expect(await valueOf('[name=index]')).toBe('');
    await page.evaluate(() => history.back());
    await sees('h2', 'run.npz › config.seed');
  });

  scenario('a reload after picking a file asks for it, and then shows the same view', async (viewer) => {
    const { choose, open, page, sees, show, texts } = viewer;
    await open('faces.npy');
    await show('7, :3');
    await page.reload();
    await sees('[role=alert]', 'faces.npy: a page cannot open');
    expect(await texts('h2')).toEqual([]);
    await choose('faces.npy');
    await sees('aside', '[3, 25]');
  });
}

function details(scenario, { link }) {
  scenario('Back returns to a picked file', async ({ open, page, sees }) => {
    await open('ramp.npy');
    await page.evaluate(() => history.back());
    await sees('h2', 'scalar.npy');
    await sees('.grid tbody td', '2.5');
  });

  scenario('an address that is wrong says so, or falls back to what fits', async (viewer) => {
    const { page, pressNamed, sees, settles, texts, valueOf } = viewer;
    await page.goto(link('sample=<b>wives</b>'));
    await sees('[role=alert]', '<b>wives</b>: there is no such sample');
    expect(await texts('h2')).toEqual([]);
    await page.goto(link('sample=archive&member=absent'));
    await sees('[role=alert]', "archive.npz: there is no member 'absent'");
    await pressNamed('Open the whole file');
    await sees('h2', 'archive.npz › weights');
    await page.goto(link('sample=waves&mode=image&axes=1,1&at=99,0.5&zoom=1e99,-5&range=3,x&palette=toString&part=-4'));
    await sees('.area canvas');
    await settles();
    expect([await valueOf('[name=Rows]'), await valueOf('[name=Colours]'), await texts('[role=alert]')]).toEqual([
      '1',
      'viridis',
      [],
    ]);
  });
}

module.exports = { main, details };
