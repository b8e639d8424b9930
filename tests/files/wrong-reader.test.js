// Every kind of file, given to every reader that is not its own.
const fs = require('node:fs');
const { join } = require('node:path');
const nd = require('ndwasm');
const { openZarr } = require('ndwasm/zarr');
const { callPython, fromFile } = require('../oracle');
const { serve } = require('../support/server');
const { routesOfFolder } = require('./routes');
const { python, npyOf, expectRefusal, temporaryFolder } = require('./support');

const place = temporaryFolder();
const READERS = { openZarr };
for (const name of [
  'load',
  'open',
  'loadNpz',
  'openNpz',
  'loadSafetensors',
  'openSafetensors',
  'loadObject',
  'loadTable',
  'loadtxt',
  'genfromtxt',
])
  READERS[name] = nd[name];

const safetensors = (metadata = 'None') =>
  python(`__import__("safetensors.numpy").numpy.save({"a": np.ones(2)}, ${metadata})`);

/** For each name of a file: how to make it, the readers that take it, and what the others must say. */
const FILES = {
  'a.npy': [() => npyOf('[1]'), /^(load|open|loadObject)$/, /use load or open/],
  'a.npz': [() => python('files.npz({"a": 1})'), /Npz|Object/, /use loadNpz or openNpz/],
  'a.safetensors': [safetensors, /Safetensors/, /use loadSafetensors or openSafetensors/],
  // The length of its header is 0x0280, which is also how a pickle starts.
  'like-a-pickle.safetensors': [() => safetensors('{"k": "x" * 560}'), /Safetensors/, /use loadSafetensors/],
  'a.pkl': [() => python('np.arange(3).dumps()'), /Object/, /use loadObject/],
  'a.csv': [() => Buffer.from('1,2\n3,4\n'), /txt|Table/, /use loadTable or loadtxt/],
  'a.zarr': [null, /Zarr/, /use openZarr, from ndwasm\/zarr/],
  'a.zarr/zarr.json': [null, /^$/, /give its folder to openZarr/],
};

let server;
beforeAll(async () => {
  for (const [name, [make]] of Object.entries(FILES)) if (make) place(name, make());
  callPython(fromFile(join(__dirname, 'stores.py'), 'write_plain'), place('a.zarr'), 3, [2], [2], null);
  server = await serve(routesOfFolder(place('')));
});
afterAll(() => server.close());

test.each(Object.entries(FILES))('%s', async (file, [, ownReaders, advice]) => {
  for (const [name, read] of Object.entries(READERS)) {
    for (const source of [place(file), `${server.url}/${file}`]) {
      if (ownReaders.test(name)) await (await read(source)).close?.();
      else
        await expectRefusal(
          () => read(source),
          nd.FormatError,
          new RegExp(`^FormatError: ${name}: .*${advice.source}`),
        );
    }
  }
});

test('the file that looks like a pickle does', () => {
  expect([...fs.readFileSync(place('like-a-pickle.safetensors')).subarray(0, 2)]).toEqual([0x80, 2]);
});

test('a pickled .npy is sent to loadObject, and bytes are known as well as paths', async () => {
  for (const read of [nd.load, nd.open, openZarr])
    await expectRefusal(() => read(npyOf('{}')), nd.FormatError, /loadObject/);
});
