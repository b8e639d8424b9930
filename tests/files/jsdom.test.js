/** @jest-environment jsdom */
// jsdom has no fetch, streams or TextDecoder, and its Blob can be read only through a FileReader.
const nd = require('ndwasm');
const { openZarr } = require('ndwasm/zarr');
const { serve } = require('../support/server');
const { ranged } = require('./routes');
const { python, npyOf, temporaryFolder } = require('./support');

const place = temporaryFolder();

test('a string is a path', async () => {
  await nd.save(place('a.npy'), ['é', '🙂']);
  await nd.savezCompressed(place('a.npz'), { a: [1, 2] });
  expect((await nd.load(place('a.npy'))).tolist()).toEqual(['é', '🙂']);
  expect((await nd.loadNpz(place('a.npz'))).a.tolist()).toEqual([1, 2]);
});

test("jsdom's File and Blob are read", async () => {
  expect((await nd.load(new File([npyOf('[1.5]')], 'a.npy'))).tolist()).toEqual([1.5]);
  expect((await nd.loadNpz(new Blob([python('files.npz({"a": [2.5]}, True)')]))).a.tolist()).toEqual([2.5]);
});

test("a URL is fetched, with jsdom's signal and headers", async () => {
  const server = await serve({ '/a.npy': ranged({ bytes: npyOf('np.arange(9000.0)') }) });
  try {
    const options = { signal: new AbortController().signal, headers: new Headers({ 'X-Key': '1' }) };
    expect((await nd.load(`${server.url}/a.npy`, options)).size).toBe(9000);
    expect((await (await nd.open(new URL('/a.npy', server.url), options)).get(-1)).item()).toBe(8999);
  } finally {
    await server.close();
  }
});

test('safetensors, pickles and Zarr need no TextDecoder of the page', async () => {
  await nd.saveSafetensors(place('a.safetensors'), { é: [1.5] });
  expect((await nd.loadSafetensors(place('a.safetensors'))).é.tolist()).toEqual([1.5]);
  expect(await nd.loadObject(npyOf('{"é": 1}'))).toEqual({ é: 1 });

  const metadata = { zarr_format: 2, shape: [2], chunks: [1], dtype: '<f2', order: 'C', fill_value: 0.5 };
  const server = await serve({ '/.zarray': JSON.stringify(metadata), '/1': Buffer.of(0, 60) });
  try {
    const array = await openZarr(server.url, { signal: new AbortController().signal });
    expect((await array.get()).tolist()).toEqual([0.5, 1]);
  } finally {
    await server.close();
  }
});

test('a mock of fetch is used', async () => {
  globalThis.fetch = jest.fn(async () => ({ ok: true, arrayBuffer: async () => npyOf('[3.5]').buffer }));
  try {
    expect((await nd.load('mock://a.npy')).tolist()).toEqual([3.5]);
  } finally {
    delete globalThis.fetch;
  }
});
