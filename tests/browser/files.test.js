/* global nd */
// Files in real browsers. The functions that are handed to `inPage` run there.
const { readFileSync } = require('node:fs');
const { gzipSync } = require('node:zlib');
const { ranged, gzipped, chunked, cut, cutAfter, halfOf, inTurn, status } = require('../files/routes');
const { python, npyOf, hex, temporaryFolder } = require('../files/support');
const { findBrowsers, pageDuringTests, runDuringTests } = require('../support/browsers');
const { LIBRARY } = require('../support/library');
const { serve } = require('../support/server');

const ARRAY = '(np.arange(1500000) % 1009).reshape(1500, 1000).astype(">f4")';
const PAGE = `<!doctype html><input type="file">
  <script type="module">import * as nd from './ndwasm.mjs'; globalThis.nd = nd;</script>`;
const SHARED = { 'Access-Control-Allow-Origin': '*' };

const place = temporaryFolder();
let npy, npz, digest, remote, route, server, otherOrigin;

beforeAll(async () => {
  npy = npyOf(ARRAY);
  digest = python('files.xxh128(files.normal_file(args[0]))', npy);
  npz = python(`files.npz({"a": ${ARRAY}, "b": 1}, True)`);
  const routes = {
    '/': PAGE,
    '/ndwasm.mjs': LIBRARY,
    '/a.npy': (request, response) => ranged(remote)(request, response),
    '/routed': (request, response) => route(request, response),
    '/gzipped.npy': gzipped(npy),
    '/chunked.npy': chunked(npy),
    '/cut.npy': cut(npy),
    '/stalled.npy': halfOf(npy, () => {}),
    '/deflated.npz': ranged({ bytes: npz }),
    '/stored.npz': python(`files.npz({"a": ${ARRAY}})`),
    '/damaged.npz': npz.with(2000, ~npz[2000]),
  };
  [server, otherOrigin] = await Promise.all([serve(routes, { isolated: true }), serve(routes, { headers: SHARED })]);
});
beforeEach(() => {
  remote = { bytes: npy, headers: { ETag: '"1"' } };
});
afterAll(() => Promise.all([server.close(), otherOrigin.close()]));

for (const { name, launch } of findBrowsers()) {
  describe(name, () => {
    const browser = runDuringTests(launch);
    const page = pageDuringTests(browser, () => server.url);

    const inPage = (job, ...args) => page().evaluate(job, ...args);

    test('loads relative URLs and those of another origin, with true progress', async () => {
      const urls = ['', `${otherOrigin.url}/`].flatMap((base) =>
        ['a', 'gzipped', 'chunked'].map((file) => `${base}${file}.npy`),
      );
      const outcomes = await inPage(async (urls) => {
        const outcomes = [];
        for (const url of urls) {
          const reports = [];
          const tensor = await nd.load(url, { onProgress: (progress) => reports.push(progress) });
          outcomes.push([
            nd.digest(tensor),
            reports.at(-1).loaded,
            ...new Set(reports.map(({ total }) => total ?? null)),
          ]);
        }
        return outcomes;
      }, urls);
      expect(outcomes).toEqual(urls.map((url) => [digest, npy.length, url.endsWith('a.npy') ? npy.length : null]));
    });

    test('reads archives', async () => {
      const digests = await inPage(async () => {
        const whole = await Promise.all(['deflated.npz', 'stored.npz'].map((url) => nd.loadNpz(url)));
        return [...whole.map(({ a }) => a), await (await nd.openNpz('deflated.npz')).load('a')].map((a) =>
          nd.digest(a),
        );
      });
      expect(digests).toEqual([digest, digest, digest]);
    });

    test.each([
      ['its own origin', () => 'a.npy'],
      ['another origin, which hides Content-Range', () => `${otherOrigin.url}/a.npy`],
    ])('reads two rows by Range from %s', async (_, url) => {
      const column = await inPage(async (url) => (await (await nd.open(url)).get([1400, 70], 0)).tolist(), url());
      expect(column).toEqual([1400000 % 1009, 70000 % 1009]);
      expect(remote.sent).toBeLessThan(100e3);
    });

    const ORIGINS = [
      ['its own origin', () => '/routed'],
      ['another origin', () => `${otherOrigin.url}/routed`],
    ];
    const UNCACHED = { 'Cache-Control': 'no-store' };
    const OLD = { ...UNCACHED, 'Last-Modified': new Date(0).toUTCString() };
    const loaded = (url) => inPage(async (url) => nd.digest(await nd.load(url)), url);
    const opened = (url) => inPage(async (url) => nd.digest(await (await nd.open(url)).get()), url);
    const member = (url) => inPage(async (url) => nd.digest(await (await nd.openNpz(url)).load('a')), url);

    describe.each(ORIGINS)('from %s', (_, url) => {
      const storedGzipped = (bytes, level) =>
        ranged({ bytes: gzipSync(bytes, { level }), headers: { ...OLD, 'Content-Encoding': 'gzip' } });

      test.each([0, 6])('opens files that are stored with Content-Encoding, at level %i', async (level) => {
        route = storedGzipped(npy, level);
        expect(await opened(url())).toBe(digest);
        route = storedGzipped(npz, level);
        expect(await member(url())).toBe(digest);
        route = storedGzipped(npyOf('[1.5]'), level);
        expect(await opened(url())).toBe(python('files.xxh128(files.npy([1.5]))'));
      });

      test('never resumes such a file after a cut', async () => {
        route = inTurn(cutAfter(1e6, storedGzipped(npy, 0)), storedGzipped(npy, 0));
        // Firefox ends an encoded body that is cut as if it were complete, so the file seems truncated.
        if (name === 'Firefox') await expect(loaded(url())).rejects.toThrow(/truncated/);
        else expect(await loaded(url())).toBe(digest);
      });

      test('retries and resumes a download', async () => {
        const file = ranged({ bytes: npy, headers: OLD });
        route = inTurn(status(503), cutAfter(4e6, file), file);
        expect(await loaded(url())).toBe(digest);
        const ranges = route.requests.map(({ range }) => range);
        expect(ranges.filter((range) => range === undefined).length).toBe(2);
        expect(ranges.at(-1)).toMatch(/^bytes=[1-9]\d*-$/);
      });

      test('goes on by ranges after a cut in the first, and in a later one', async () => {
        const file = ranged({ bytes: npy, headers: OLD });
        route = inTurn(cutAfter(100, file), file);
        await inPage(async (url) => void (globalThis.file = await nd.open(url)), url());
        route = inTurn(cutAfter(1e6, file), file);
        expect(await inPage(async () => nd.digest(await globalThis.file.get()))).toBe(digest);
        expect(route.requests.map(({ range }) => range)).toEqual(Array(2).fill(expect.stringMatching(/^bytes=/)));
      });
    });

    describe('a presigned URL, which hides Content-Range and refuses HEAD', () => {
      const presigned = (bytes) => {
        remote = { bytes };
        route = inTurn((request, response) =>
          (request.method === 'HEAD' ? status(403) : ranged(remote))(request, response),
        );
        return `${otherOrigin.url}/routed`;
      };

      test.each([0, 99])('is read by ranges, with %i bytes after the array', async (count) => {
        const url = presigned(Buffer.concat([npy, Buffer.alloc(count)]));
        const item = await inPage(async (url) => (await (await nd.open(url)).get(-1, -1)).item(), url);
        expect([item, remote.sent < 20e3]).toEqual([1499999 % 1009, true]);
      });

      test('is read by ranges if it is an archive', async () => {
        expect(await member(presigned(python(`files.npz({"a": ${ARRAY}})`)))).toBe(digest);
        expect(route.requests.filter(({ range }) => range === undefined)).toEqual([]);
      });

      test('is refused at once if it is truncated', async () => {
        const message = await inPage((url) => nd.open(url).catch(String), presigned(npy.subarray(0, -1)));
        expect(message).toMatch(/^FormatError.*truncated/);
      });
    });

    test('asks the target of a redirect for later ranges', async () => {
      route = inTurn(status(302, { Location: `${otherOrigin.url}/a.npy` }));
      expect([await opened('/routed'), route.requests.length]).toEqual([digest, 1]);
    });

    test('notices a change on the server', async () => {
      await inPage(async () => void (await (globalThis.file = await nd.open('a.npy')).get(900)));
      remote.headers = { ETag: '"2"' };
      expect(await inPage(() => globalThis.file.get(900).catch(String))).toMatch(/^FormatError.*has changed/);
    });

    test('names what went wrong', async () => {
      const messages = await inPage(() => {
        const controller = new AbortController();
        const onProgress = ({ loaded }) => loaded > 1e6 && controller.abort('enough');
        const attempts = [
          nd.load('missing.npy'),
          nd.load(location.href),
          nd.load('cut.npy'),
          nd.loadNpz('damaged.npz'),
          nd.load('stalled.npy', { signal: controller.signal, onProgress }),
        ];
        return Promise.all(attempts.map((attempt) => attempt.catch(String)));
      });
      const patterns = [
        /load: missing.npy: HTTP 404/,
        /^FormatError.*HTML/,
        /^FormatError.*truncated/,
        /^FormatError.*CRC/,
        /^enough$/,
      ];
      expect(messages).toEqual(patterns.map((pattern) => expect.stringMatching(pattern)));
    });

    test('reads a File that the user chose, whole and in parts', async () => {
      await (await page().$('input')).uploadFile(place('chosen.npy', npy));
      const outcome = await inPage(async () => {
        const [file] = document.querySelector('input').files;
        return [nd.digest(await nd.load(file)), (await (await nd.open(file)).get(-1, -1)).item()];
      });
      expect(outcome).toEqual([digest, 1499999 % 1009]);
    });

    // WebKit's Linux build has no navigator.storage, from which the file handle comes.
    if (name === 'WebKit') return;

    test('saves to a file handle what NumPy reads', async () => {
      const [bytes, again] = await inPage(async () => {
        const handle = await (await navigator.storage.getDirectory()).getFileHandle('a.npz', { create: true });
        await nd.savezCompressed(handle, { a: await nd.load('a.npy') });
        const file = new Uint8Array(await (await handle.getFile()).arrayBuffer());
        return [Array.from(file), nd.digest((await nd.loadNpz(handle)).a)];
      });
      expect([python('files.xxh128(files.members(args[0])[0][1])', Uint8Array.from(bytes)), again]).toEqual([
        digest,
        digest,
      ]);
    });

    // Puppeteer can catch a download in Chromium only.
    if (name !== 'Chromium') return;

    test('a name starts a download', async () => {
      const session = await browser().target().createCDPSession();
      await session.send('Browser.setDownloadBehavior', {
        behavior: 'allow',
        downloadPath: place(''),
        eventsEnabled: true,
      });
      const done = new Promise((resolve) =>
        session.on('Browser.downloadProgress', ({ state }) => state !== 'inProgress' && resolve()),
      );
      await Promise.all([inPage(() => nd.save('saved.npy', [1.5, 2])), done]);
      expect(hex(readFileSync(place('saved.npy')))).toBe(hex(npyOf('[1.5, 2]')));
    });
  });
}
