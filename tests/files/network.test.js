// Servers that fail for a moment, cut connections, redirect, and change their files.
const { gzipSync } = require('node:zlib');
const nd = require('ndwasm');
const { serve } = require('../support/server');
const { cutAfter, hangUp, inTurn, ranged, status } = require('./routes');
const { python, npyOf, expectRefusal } = require('./support');

const ARRAY = 'np.arange(200000.0).reshape(100, 2000)';
const LONG_AGO = new Date(1e12).toUTCString();
const STRONG = { ETag: '"1"' };
const routes = {};
let npy, npz, digest, server, otherOrigin;
let paths = 0;

beforeAll(async () => {
  npy = npyOf(ARRAY);
  npz = python(`files.npz({"a": ${ARRAY}})`);
  digest = python('files.xxh128(args[0])', npy);
  [server, otherOrigin] = await Promise.all([serve(routes), serve(routes)]);
});
afterAll(() => Promise.all([server.close(), otherOrigin.close()]));

/** A new URL that answers with the routes in turn, and its requests so far. */
function host(...turns) {
  const path = `/${paths++}`;
  routes[path] = inTurn(...turns);
  return { path, url: server.url + path, requests: routes[path].requests };
}

const rangesOf = ({ requests }) => requests.map(({ range }) => range);
const RESUMED = expect.stringMatching(/^bytes=[1-9]\d*-$/);

describe.each([
  ['load', () => npy, (...args) => nd.load(...args)],
  ['open', () => npy, async (...args) => (await nd.open(...args)).get()],
  ['loadNpz', () => npz, async (...args) => (await nd.loadNpz(...args)).a],
  ['openNpz', () => npz, async (...args) => (await nd.openNpz(...args)).load('a')],
])('%s', (name, bytes, read) => {
  const file = (traits) => ranged({ bytes: bytes(), headers: STRONG, ...traits });
  const expectRead = async ({ url }, options) => expect(nd.digest(await read(url, options))).toBe(digest);

  test.each([
    ...[408, 429, 500, 502, 503, 504].map((code) => [code, () => status(code)]),
    ['no answer', () => hangUp],
    ['a cut before the body', () => cutAfter(0, file())],
    ['a cut in the header', () => cutAfter(20, file())],
    ['a cut in the data', () => cutAfter(9000, file())],
  ])('gets over %s in any of its requests', async (_, fault) => {
    const healthy = host(file());
    await expectRead(healthy);
    const faulty = healthy.requests.map((_, turn) => host(...Array(turn).fill(file()), fault(), file()));
    await Promise.all(faulty.map((place) => expectRead(place)));
    for (const { requests } of faulty) expect(requests.length).toBe(healthy.requests.length + 1);
  });

  test.each([STRONG, {}])('gets over a cut where Range is ignored, with the headers %j', async (headers) => {
    const whole = file({ headers, ignoresRange: true });
    const place = host(cutAfter(9e5, whole), whole);
    await expectRead(place);
    expect(place.requests.length).toBe(2);
  });

  test.each([
    [undefined, 4],
    [0, 1],
    [1, 2],
  ])('with retries: %s, gives up after %i requests', async (retries, count) => {
    const places = [host(status(503)), host(hangUp), host(cutAfter(20, file()))];
    const errors = await Promise.all(places.map(({ url }) => read(url, { retries }).catch((error) => error)));
    expect(errors.map(String)).toEqual(
      [/^Error.*HTTP 503/, /^Error.*fetch failed/, /^FormatError.*truncated/].map((text) =>
        expect.stringMatching(text),
      ),
    );
    expect([errors[0].status, ...places.map(({ requests }) => requests.length)]).toEqual([503, count, count, count]);
  });

  test.each([400, 401, 403, 404, 410, 501])('does not repeat a request after %i', async (code) => {
    const { url, requests } = host(status(code), file());
    await expectRefusal(() => read(url), Error, `HTTP ${code}`);
    expect(requests.length).toBe(1);
  });

  test("does not repeat a POST, the caller's own fetch, or a request for something else", async () => {
    const places = [host(status(503), file()), host(cutAfter(9000, file()), file())];
    for (const { url } of places) await expect(read(url, { method: 'POST', body: 'x' })).rejects.toThrow(/503|cut/);
    const own = [host(status(503), file()), host(cutAfter(9000, file()), file())];
    for (const { url } of own) await expect(read(fetch(url))).rejects.toThrow(/503|cut/);
    const page = host(file({ bytes: Buffer.from('<html>') }));
    await expect(read(page.url)).rejects.toThrow(/HTML/);
    expect([...places, ...own, page].map(({ requests }) => requests.length)).toEqual([1, 1, 1, 1, 1]);
  });

  test('an abort ends the wait', async () => {
    const controller = new AbortController();
    const { url, requests } = host((request, response) => {
      status(429, { 'Retry-After': 60 })(request, response);
      setTimeout(() => controller.abort(new RangeError('enough')), 100);
    });
    await expectRefusal(() => read(url, { signal: controller.signal, retries: 9 }), RangeError, /enough/);
    expect(requests.length).toBe(1);
  });

  test.each([STRONG, {}])('progress never goes back or past the end, with the headers %j', async (headers) => {
    const healthy = file({ headers });
    // Only the request for the data is large enough to be cut.
    let cuts = 2;
    const place = host((request, response) => {
      const [start, end] = request.headers.range?.match(/\d+/g) ?? [];
      const isCut = !(end - start < 5e5) && cuts-- > 0;
      (isCut ? cutAfter(4e5 + cuts * 2e5, healthy) : healthy)(request, response);
    });
    const reports = [];
    await expectRead(place, { onProgress: (progress) => reports.push(progress) });
    const counts = reports.map(({ loaded }) => loaded);
    expect(cuts).toBeLessThan(1);
    expect(counts).toEqual(counts.toSorted((a, b) => a - b));
    expect(new Set(reports.map(({ total }) => total))).toEqual(new Set([counts.at(-1)]));
    if (name.startsWith('load')) expect(counts.at(-1)).toBe(bytes().length);
  });
});

test('retries must be a count', async () => {
  await expectRefusal(() => nd.load(npy, { retries: -1 }), nd.ValueError, /load: retries cannot be -1/);
  for (const retries of [1.5, '2', Infinity, NaN]) {
    await expectRefusal(() => nd.load(npy, { retries }), TypeError, /retries must be an integer/);
  }
});

test('a request that fetch refuses, or that is redirected for ever, is not repeated', async () => {
  const circle = host((request, response) => status(302, { Location: request.url })(request, response));
  const spy = jest.spyOn(globalThis, 'fetch');
  await expect(nd.load(circle.url)).rejects.toThrow(/redirect count/);
  await expect(nd.load(circle.url, { headers: { 'not a name': '' } })).rejects.toThrow(/invalid header name/);
  expect(spy).toHaveBeenCalledTimes(2);
  spy.mockRestore();
});

describe('Retry-After', () => {
  const SECOND_LATER = new Date(1e12 + 1000).toUTCString();

  test.each([
    ['seconds', { 'Retry-After': 1 }],
    ["a date, by the server's clock", { 'Retry-After': SECOND_LATER, Date: LONG_AGO }],
    ['a date without a zone', { 'Retry-After': 'Sun Sep  9 01:46:41 2001', Date: LONG_AGO }],
  ])('is waited for as %s', async (_, headers) => {
    const { url, requests } = host(status(429, headers), ranged({ bytes: npy }));
    await nd.load(url);
    // A lower bound, which a busy machine cannot break.
    expect(requests[1].at - requests[0].at).toBeGreaterThan(950);
  });

  test.each(['soon', '-5', '', LONG_AGO])('%j leaves the usual wait', async (value) => {
    const { url } = host(status(503, { 'Retry-After': value }), ranged({ bytes: npy }));
    expect(nd.digest(await nd.load(url))).toBe(digest);
  });

  test.each(['61', '9'.repeat(400), 'Fri, 31 Dec 9999 23:59:59 GMT'])(
    '%# that is too long fails at once',
    async (value) => {
      const { url, requests } = host(status(429, { 'Retry-After': value }), ranged({ bytes: npy }));
      await expectRefusal(() => nd.load(url), Error, /HTTP 429/);
      expect(requests.length).toBe(1);
    },
  );
});

describe('a cut download', () => {
  const dated = (date) => ({ 'Last-Modified': date, Date: new Date(2e12).toUTCString() });
  const JUST_NOW = dated(new Date(2e12).toUTCString());
  const expectLoaded = async ({ url }, options) => expect(nd.digest(await nd.load(url, options))).toBe(digest);

  test.each([
    ['a strong ETag', STRONG, RESUMED],
    ['an old date', dated(LONG_AGO), RESUMED],
    ['a date of this very second', JUST_NOW, undefined],
    ['a weak ETag', { ETag: 'W/"1"', ...dated(LONG_AGO) }, undefined],
    ['no validator', {}, undefined],
  ])('with %s is resumed only if that is safe', async (_, headers, range) => {
    const file = ranged({ bytes: npy, headers });
    const place = host(cutAfter(9e5, file), file);
    await expectLoaded(place);
    expect(rangesOf(place)).toEqual([undefined, range]);
  });

  test.each([
    ['another ETag', STRONG, { ETag: '"2"' }],
    ['an ETag that is gone', STRONG, {}],
    ['an ETag that has become weak', STRONG, { ETag: 'W/"1"' }],
    ['the same weak ETag', { ETag: 'W/"1"' }, { ETag: 'W/"1"' }],
    ['another date', dated(LONG_AGO), JUST_NOW],
    ['the same recent date', JUST_NOW, JUST_NOW],
    ['no validator', {}, {}],
    ['the same date and another size', dated(LONG_AGO), dated(LONG_AGO), 99],
    ['a file that now ends before the cut', STRONG, STRONG, 300],
  ])('is never mixed with a new version that has %s', async (_, before, after, oldRows = 100) => {
    const old = npyOf(`np.full((${oldRows}, 2000), -1.0)`);
    const place = host(
      cutAfter(old.length / 2, ranged({ bytes: old, headers: before })),
      ranged({ bytes: npy, headers: after }),
    );
    await expectLoaded(place);
  });

  test('starts again if it is encoded, or if the server sends another range', async () => {
    const encoded = ranged({ bytes: gzipSync(npy), headers: { ...STRONG, 'Content-Encoding': 'gzip' } });
    const place = host(cutAfter(1e5, encoded), encoded);
    await expectLoaded(place);
    expect(rangesOf(place)).toEqual([undefined, undefined]);
    const file = ranged({ bytes: npy, headers: STRONG });
    const wrong = (request, response) => file({ headers: { range: 'bytes=8-' } }, response);
    await expectLoaded(host(cutAfter(9e5, file), wrong, file));
  });

  test('goes on through short ranges, and through more cuts than retries while it makes headway', async () => {
    const file = ranged({ bytes: npy, headers: STRONG });
    await expectLoaded(host(cutAfter(5e5, file), ranged({ bytes: npy, headers: STRONG, most: 2e5 })));
    await expectLoaded(host(...Array(3).fill(cutAfter(4e5, file)), file), { retries: 1 });
  });

  test('gives up if it only ever starts again', async () => {
    const { url, requests } = host(cutAfter(2e4, ranged({ bytes: npy })));
    await expectRefusal(() => nd.load(url, { retries: 2 }), nd.FormatError, /truncated/);
    expect(requests.length).toBe(3);
  });
});

describe('between ranges', () => {
  const MIRROR = { 'Last-Modified': new Date(0).toUTCString() };
  const fileWith = (headers) => ranged({ bytes: npy, headers: { 'Last-Modified': LONG_AGO, ...headers } });
  const readRow = async (...turns) => (await (await nd.open(host(...turns).url)).get(50, 0)).item();

  test('a strong ETag outweighs the date', async () => {
    expect(await readRow(fileWith(STRONG), fileWith({ ...STRONG, ...MIRROR }))).toBe(100000);
  });

  test.each([
    ['strong ETags and one date', STRONG, { ETag: '"2"' }],
    ['weak ETags', { ETag: 'W/"1"' }, { ETag: 'W/"2"' }],
    ['dates and one weak ETag', { ETag: 'W/"1"' }, { ETag: 'W/"1"', ...MIRROR }],
  ])('two %s are a change', (_, before, after) =>
    expectRefusal(() => readRow(fileWith(before), fileWith(after)), nd.FormatError, /has changed/),
  );

  test.each([false, true])('a change after a cut is an error, if Range is ignored by then: %s', (ignoresRange) => {
    const cut = cutAfter(4, ranged({ bytes: npy, headers: STRONG, ignoresRange }));
    return expectRefusal(
      () => readRow(fileWith(STRONG), cut, fileWith({ ETag: '"2"' })),
      nd.FormatError,
      /has changed/,
    );
  });
});

describe('a redirect', () => {
  const SECRETS = { Authorization: 'Bearer secret', Cookie: 'session=secret', 'X-Key': 'secret' };
  const file = () => ranged({ bytes: npy, headers: STRONG });
  const to = ({ path }, { url } = server) => status(302, { Location: url + path });
  const counts = (...places) => places.map(({ requests }) => requests.length);
  const hasSecret = (request) => /secret/.test(JSON.stringify(request));

  async function readRows({ url }, options) {
    const opened = await nd.open(url, options);
    for (const row of [20, 40, 60, 80]) expect((await opened.get(row, 0)).item()).toBe(row * 2000);
  }

  test('is followed once, and its own origin keeps the headers', async () => {
    const target = host(file());
    const start = host(to(target));
    await readRows(start, { headers: SECRETS });
    expect(counts(start, target)).toEqual([1, 5]);
    expect(target.requests.at(-1)).toMatchObject({ authorization: SECRETS.Authorization, 'x-key': 'secret' });
  });

  test('to another origin takes no header there that fetch would not', async () => {
    const target = host(file());
    await readRows(host(to(target, otherOrigin)), { headers: SECRETS });
    const resumed = host(cutAfter(9e5, file()), file());
    await nd.load(host(to(resumed, otherOrigin)).url, { headers: SECRETS });
    expect(rangesOf(resumed).at(-1)).toEqual(RESUMED);
    for (const { requests } of [target, resumed]) {
      // Only the first is fetch's own doing, and it passes on the headers that it does not know as secrets.
      expect(requests.filter(hasSecret)).toEqual([requests[0]]);
      expect(requests.filter(({ authorization, cookie }) => authorization ?? cookie)).toEqual([]);
    }
  });

  test.each([
    ...[400, 403, 404].map((code) => [code, () => status(code)]),
    ['a page', () => (request, response) => response.end('<html>')],
    ['no answer', () => hangUp],
  ])('is followed anew when its target has expired with %s', async (_, expired) => {
    const [old, fresh] = [host(file(), file(), expired()), host(file())];
    const start = host(to(old), to(fresh));
    await readRows(start, { retries: 0 });
    expect(counts(start, old, fresh)).toEqual([2, 3, 3]);
  });

  test('is followed anew if its target stays unavailable, but not if that passes', async () => {
    const passing = host(to(host(file(), status(503), file())));
    const lasting = host(to(host(file(), status(503))), to(host(file())));
    await Promise.all([readRows(passing), readRows(lasting)]);
    expect(counts(passing, lasting)).toEqual([1, 2]);
  });

  test('is always followed if its target needs the headers', async () => {
    const target = host((request, response) => (request.headers['x-key'] ? file() : status(401))(request, response));
    const start = host(to(target, otherOrigin));
    await readRows(start, { headers: SECRETS });
    expect(counts(start, target)).toEqual([5, 7]);
  });
});
