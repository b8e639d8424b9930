const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { scripts } = require('../../package.json');
const { root, run, startServing, useFixtures } = require('../tools/support');

const { folder } = useFixtures();

test('the matchers and the image functions are typed', async () => {
  const options = ['--strict', '--noEmit', '--skipLibCheck', '--module', 'node16', '--target', 'es2022'];
  const args = [require.resolve('typescript/bin/tsc'), ...options, 'tests/tools/typed-usage.ts'];
  expect(await run(process.execPath, args, { cwd: root, timeout: 100000 })).toEqual({ code: 0, out: '', err: '' });
});

test('npm start serves an isolated page, and a file from where the user stands', async () => {
  const [, script] = scripts.start.split(' ');
  const { url, stop } = await startServing([script, 'ramp.npy'], {
    cwd: root,
    env: { ...process.env, INIT_CWD: folder },
  });
  try {
    url.hostname = '127.0.0.1';
    expect((await fetch(url)).headers.get('cross-origin-opener-policy')).toBe('same-origin');
    const file = await fetch(new URL(url.searchParams.get('url'), url));
    expect(Buffer.from(await file.arrayBuffer())).toEqual(readFileSync(join(folder, 'ramp.npy')));
  } finally {
    await stop();
  }
});
