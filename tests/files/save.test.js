const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const { dirname } = require('node:path');
const { Writable } = require('node:stream');
const { pathToFileURL } = require('node:url');
const { inspect } = require('node:util');
const nd = require('ndwasm');
const { npyOf, hex, expectRefusal, temporaryFolder, written } = require('./support');

const place = temporaryFolder();
const tensor = () => nd.arange(6).reshape([2, 3]).T;
const expectSaved = (bytes) => expect(hex(bytes)).toBe(hex(npyOf('np.arange(6.0).reshape(2, 3).T.copy()')));
const temporaries = () => fs.readdirSync(dirname(place('a'))).filter((name) => name.endsWith('.tmp'));

test.each([
  ['a path', (path) => path],
  ['a file URL', pathToFileURL],
  ['a Node stream', (path) => fs.createWriteStream(path)],
  ['a web stream', (path) => Writable.toWeb(fs.createWriteStream(path))],
])('saves to %s', async (name, targetFor) => {
  await nd.save(targetFor(place(name)), tensor());
  expectSaved(fs.readFileSync(place(name)));
  expect(temporaries()).toEqual([]);
});

test('saves to a FileHandle, which stays open', async () => {
  const handle = await fs.promises.open(place('handle'), 'w');
  await nd.save(handle, tensor());
  await handle.write('!');
  await handle.close();
  expectSaved(fs.readFileSync(place('handle')).subarray(0, -1));
});

test('writes into a named pipe instead of replacing it', async () => {
  execFileSync('mkfifo', [place('pipe')]);
  const [bytes] = await Promise.all([fs.promises.readFile(place('pipe')), nd.save(place('pipe'), tensor())]);
  expectSaved(bytes);
});

test('replaces the file behind a link, keeps its permissions, and leaves its readers the old one', async () => {
  const path = place('old.npy', npyOf('[1.5]'));
  fs.chmodSync(path, 0o640);
  fs.symlinkSync(path, place('link.npy'));
  const opened = await nd.open(path);
  await nd.save(place('link.npy'), tensor());
  expectSaved(fs.readFileSync(path));
  expect([fs.lstatSync(place('link.npy')).isSymbolicLink(), fs.statSync(path).mode & 0o777]).toEqual([true, 0o640]);
  expect((await opened.get(0)).item()).toBe(1.5);
  await opened.close();
});

test('follows links to a file that does not exist yet', async () => {
  fs.mkdirSync(place('deep/inner'), { recursive: true });
  fs.symlinkSync('deep/inner', place('shortcut'));
  // The parent of the folder that the link is really in, not of the shortcut.
  fs.symlinkSync('../new.npy', place('deep/inner/second'));
  fs.symlinkSync(place('shortcut/second'), place('first'));
  await nd.save(place('first'), tensor());
  expectSaved(fs.readFileSync(place('deep/new.npy')));
  expect(['first', 'deep/inner/second'].map((name) => fs.lstatSync(place(name)).isSymbolicLink())).toEqual([
    true,
    true,
  ]);
});

test.each([
  ['a folder that is missing', 'ENOENT', 'nowhere/a.npy'],
  ['a link into such a folder', 'ENOENT', 'lost', 'nowhere/a.npy'],
  ['a link to itself', 'ELOOP', 'circle', 'circle'],
  ['the name of a folder to be', 'ENOTDIR', 'folder/'],
])("a failure for %s names the caller's path alone", async (_, code, name, link = '') => {
  const path = place(name);
  if (link) fs.symlinkSync(link, path);
  for (const save of [() => nd.save(path, [1]), () => nd.savez(path, [[1]])]) {
    const error = await expectRefusal(save, Error, `'${path}'`);
    expect([error.code, error.cause.path, temporaries()]).toEqual([code, path, []]);
    expect(inspect(error)).not.toMatch(/\.tmp/);
  }
});

test('a save that fails midway leaves the old file whole', () => {
  const path = place('kept.npy', Buffer.from('old'));
  const script = `
    process.on('SIGXFSZ', () => {});
    const nd = require(${JSON.stringify(require.resolve('ndwasm'))});
    nd.save(process.argv[1], nd.zeros([1e6])).catch((error) => console.log(error.code));`;
  const limited = ['-c', 'ulimit -f 100; exec "$@"', 'sh', process.execPath, '-e', script, path];
  expect(execFileSync('sh', limited, { encoding: 'utf8' })).toBe('EFBIG\n');
  expect([fs.readFileSync(path, 'utf8'), temporaries()]).toEqual(['old', []]);
});

test('the tensor may be disposed without waiting', async () => {
  expectSaved(await written((stream) => nd.scope(() => [nd.save(stream, tensor())])[0]));
});

test('a stream that fails is named as the cause, and is not closed', async () => {
  const close = jest.fn();
  const failing = () => new WritableStream({ write: () => Promise.reject(new Error('no room')), close });
  await expectRefusal(() => nd.save(failing(), [1]), Error, /save: no room/);
  await expectRefusal(() => nd.savezCompressed(failing(), [[1]]), Error, /savezCompressed: no room/);
  expect(close).not.toHaveBeenCalled();
});

describe('bad arguments leave the target alone', () => {
  const disposed = () => {
    const gone = nd.zeros([1]);
    gone.dispose();
    return gone;
  };

  test.each([
    [(path) => nd.save(path, disposed()), 'DisposedError', /save: .*untouched: .*disposed/],
    [(path) => nd.save(path, [[1], [2, 3]]), 'ValueError', /ragged/],
    [(path) => nd.save(path, { a: [1] }), 'TypeError', /got an object; savez/],
    [(path) => nd.save(path), 'TypeError', /missing/],
    [(path) => nd.savez(path, { a: [1], b: disposed() }), 'DisposedError', /savez: /],
    [(path) => nd.savez(path, { a: [1], 'b\0': [2] }), 'ValueError', /'b\\x00.npy' cannot name a member/],
    [(path) => nd.savez(path, { ['b'.repeat(65532)]: [2] }), 'ValueError', /cannot name a member/],
    [(path) => nd.savez(path, 5), 'TypeError', /object, Map or array, got 5/],
    [(path) => nd.savez(path, {}, { compressed: true }), 'TypeError', /unknown option "compressed"/],
    [(path) => nd.savez(path, {}, { compress: 9 }), 'TypeError', /true or false/],
    [(path) => nd.save([1], path), 'TypeError', /the target must be/],
    [() => nd.save('data:,', [1]), 'TypeError', /cannot write to a URL/],
    [(path) => nd.save(`${path}/a.npy`, [1]), 'Error', /save: .*untouched\/a.npy: ENOTDIR/],
  ])('%s', async (attempt, name, pattern) => {
    const path = place('untouched', Buffer.from('old'));
    await expectRefusal(() => attempt(path), nd[name] ?? globalThis[name], pattern);
    expect([fs.readFileSync(path, 'utf8'), temporaries()]).toEqual(['old', []]);
  });
});
