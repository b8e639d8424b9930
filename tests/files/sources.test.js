const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const { Readable } = require('node:stream');
const { pathToFileURL } = require('node:url');
const nd = require('ndwasm');
const { serve } = require('../support/server');
const { ranged, gzipped, chunked, cut, halfOf } = require('./routes');
const { python, npyOf, expectRefusal, temporaryFolder, inChunks } = require('./support');

const ARRAY = 'np.asfortranarray((np.arange(1200000) % 1009).reshape(1200, 1000).astype(">f4"))';
const place = temporaryFolder();
let npy, npz, digest, server, hangUp;

beforeAll(async () => {
  npy = npyOf(ARRAY);
  npz = python(`files.npz({"a": ${ARRAY}, "b": 1})`);
  digest = python('files.xxh128(files.normal_file(args[0]))', npy);
  const routes = { '/empty': '', '/silent': () => {}, '/teapot': (_, response) => response.writeHead(418).end(npy) };
  for (const [kind, bytes] of Object.entries({ npy, npz })) {
    Object.assign(routes, {
      [`/plain.${kind}`]: ranged({ bytes }),
      [`/gzipped.${kind}`]: gzipped(bytes),
      [`/chunked.${kind}`]: chunked(bytes),
      [`/cut.${kind}`]: cut(bytes),
      [`/stalled.${kind}`]: halfOf(bytes, (response) => response.on('close', () => hangUp?.())),
      [`/moved.${kind}`]: (_, response) => response.writeHead(302, { Location: `/plain.${kind}` }).end(),
      [`/private.${kind}`]: (request, response) =>
        request.headers['x-key'] === 'open sesame'
          ? ranged({ bytes })(request, response)
          : response.writeHead(401).end(),
    });
  }
  server = await serve(routes);
});
afterAll(() => server.close());

/** Reads a part through something that must then be closed. */
const through = (open, read) => async (source, options) => {
  const file = await open(source, options);
  return read(file).finally(file.close);
};

describe.each([
  ['load', 'npy', (...args) => nd.load(...args)],
  [
    'open',
    'npy',
    through(
      (...args) => nd.open(...args),
      (file) => file.get(),
    ),
  ],
  ['loadNpz', 'npz', async (...args) => (await nd.loadNpz(...args)).a],
  [
    'openNpz',
    'npz',
    through(
      (...args) => nd.openNpz(...args),
      (file) => file.load('a'),
    ),
  ],
])('%s', (name, kind, read) => {
  const bytes = () => (kind === 'npy' ? npy : npz);
  const path = () => place(`data 1:2.${kind}`, bytes());
  const url = (route) => `${server.url}/${route}.${kind}`;
  const namedPipe = () => {
    execFileSync('mkfifo', [place(name)]);
    fs.createWriteStream(place(name)).end(bytes());
    return place(name);
  };
  async function* reusingOneBuffer() {
    const buffer = new Uint8Array(50001);
    for await (const chunk of inChunks(bytes(), buffer.length)) {
      buffer.set(chunk);
      yield buffer.subarray(0, chunk.length);
    }
  }
  async function* tinyChunksFirst() {
    yield new Uint8Array(0);
    yield* inChunks(bytes().subarray(0, 300), 1);
    yield bytes().subarray(300);
  }

  test.each([
    ['a path', path],
    ['a file URL', () => pathToFileURL(path())],
    ['a named pipe', namedPipe],
    ['an ArrayBuffer', () => bytes().slice().buffer],
    ['a File', () => new File([bytes()], 'a')],
    ['a web stream', () => new Blob([bytes()]).stream()],
    ['a Node stream', () => fs.createReadStream(path())],
    ['a header in chunks of one byte', tinyChunksFirst],
    ['chunks in one buffer', reusingOneBuffer],
    ['a Response', () => new Response(bytes())],
    ['the promise of a Response', () => fetch(url('plain'))],
    ['a URL object', () => new URL(url('plain'))],
    ['a redirect', () => url('moved')],
    ['a server that gzips', () => url('gzipped')],
    ['a server that gives no length', () => url('chunked')],
  ])('reads %s', async (_, source) => {
    expect(nd.digest(await read(source()))).toBe(digest);
  });

  test('leaves a FileHandle open', async () => {
    const handle = await fs.promises.open(path());
    expect(nd.digest(await read(handle))).toBe(digest);
    expect((await handle.stat()).size).toBe(bytes().length);
    await handle.close();
  });

  test('passes options on to fetch', async () => {
    expect(nd.digest(await read(url('private'), { headers: new Headers({ 'X-Key': 'open sesame' }) }))).toBe(digest);
  });

  test('names the source and the cause of a failure', async () => {
    const refused = await expectRefusal(() => read(url('private')), Error, `${name}: ${url('private')}: HTTP 401`);
    expect(refused.status).toBe(401);
    await expectRefusal(() => read(fetch(`${server.url}/teapot`)), Error, /teapot: HTTP 418/);
    await expectRefusal(() => read(url('cut')), nd.FormatError, `${url('cut')}: truncated`);
    await expectRefusal(() => read(`${server.url}/empty`), nd.FormatError, /the file is empty/);
    await expectRefusal(() => read(new File(['<html>'], 'a\x1b.npy')), nd.FormatError, /'a\\x1b\.npy'.*HTML/);
    const missing = await expectRefusal(() => read(place('missing')), Error, `${name}: ${place('missing')}: ENOENT`);
    expect(missing.code).toBe('ENOENT');
    await expectRefusal(() => read(place('')), Error, /EISDIR/);
    await expectRefusal(() => read(Readable.from(['text'])), TypeError, /must give bytes, got a string/);
    const used = new Response(bytes());
    await used.arrayBuffer();
    await expectRefusal(() => read(used), TypeError, /read already/);
  });

  test('refuses an endless stream of something else, and cancels it', async () => {
    const cancel = jest.fn();
    const endless = new ReadableStream({ pull: (controller) => controller.enqueue(Buffer.from('<p>')), cancel });
    await expectRefusal(() => read(endless), nd.FormatError, /HTML/);
    expect(cancel).toHaveBeenCalled();
  });

  describe('an abort rejects with its reason', () => {
    const reason = new RangeError('enough');

    test('before the start', () =>
      expectRefusal(() => read(path(), { signal: AbortSignal.abort(reason) }), RangeError, /enough/));

    test('while waiting for the server', async () => {
      const signal = AbortSignal.timeout(20);
      expect(await read(`${server.url}/silent`, { signal }).catch((error) => error)).toBe(signal.reason);
    });

    test("from the signal of the caller's own fetch", async () => {
      const signal = AbortSignal.timeout(50);
      const attempts = [`${server.url}/silent`, url('stalled')].map((address) => read(fetch(address, { signal })));
      for (const outcome of await Promise.allSettled(attempts)) expect(outcome.reason).toBe(signal.reason);
    });

    test('from onProgress', async () => {
      const controller = new AbortController();
      const options = {
        signal: controller.signal,
        onProgress: ({ loaded }) => loaded > 1e5 && controller.abort(reason),
      };
      await expectRefusal(() => read(path(), options), RangeError, /enough/);
    });

    test('in a stalled download, which it hangs up', async () => {
      const controller = new AbortController();
      const hungUp = new Promise((resolve) => (hangUp = resolve));
      const onProgress = ({ loaded }) => loaded === bytes().length >> 1 && setImmediate(() => controller.abort(reason));
      await expectRefusal(() => read(url('stalled'), { signal: controller.signal, onProgress }), RangeError, /enough/);
      await hungUp;
    });
  });

  if (name.startsWith('open')) return;

  test.each([
    ['a path', path, true],
    ['a server', () => url('plain'), true],
    ['a server that gzips', () => url('gzipped'), false],
    ['a server that gives no length', () => url('chunked'), false],
  ])('reports the progress from %s', async (_, source, knowsTotal) => {
    const reports = [];
    await read(source(), { onProgress: (progress) => reports.push(progress) });
    const counts = reports.map(({ loaded }) => loaded);
    expect(counts.length).toBeGreaterThan(1);
    expect(counts).toEqual(counts.toSorted((a, b) => a - b));
    expect(counts.at(-1)).toBe(bytes().length);
    expect(new Set(reports.map(({ total }) => total))).toEqual(new Set([knowsTotal ? bytes().length : undefined]));
  });
});

test('a data URL is fetched', async () => {
  const url = `data:;base64,${Buffer.from(npyOf('[1.5]')).toString('base64')}`;
  expect((await nd.load(url)).tolist()).toEqual([1.5]);
});

test('a tensor stays in place while others come and go during its load', async () => {
  const onProgress = () => nd.full([1e6], 7);
  expect(nd.digest(await nd.load(inChunks(npy, 100000), { onProgress }))).toBe(digest);
});
