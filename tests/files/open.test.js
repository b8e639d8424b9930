const fs = require('node:fs');
const fc = require('fast-check');
const nd = require('ndwasm');
const { inChildProcess } = require('../support/child');
const { serve } = require('../support/server');
const { indexPart: part } = require('./index-parts');
const { ranged } = require('./routes');
const { python, npyOf, expectLikeFile, expectRefusal, temporaryFolder } = require('./support');

const place = temporaryFolder();

/** What NumPy gives for an index, as a file, or the name of its error. */
const numpysPart = (file, index) => python('files.indexed(*args)', file, index);

describe('get gives what NumPy does', () => {
  async function expectPart(opened, file, index) {
    const expected = numpysPart(file, index);
    if (typeof expected === 'string') await expectRefusal(() => opened.get(...index), nd[expected], /get: /);
    else expectLikeFile(await opened.get(...index), expected);
  }

  test('for random files and indices', () =>
    fc.assert(
      fc.asyncProperty(fc.nat(), fc.array(part, { maxLength: 3 }), async (seed, index) => {
        const file = python('files.npy(files.random_array(args[0]))', seed);
        await expectPart(await nd.open(file), file, index);
      }),
      { seed: 1, numRuns: 600, includeErrorInReport: true },
    ));

  test('for masks with an axis of length 0', async () => {
    const file = npyOf('np.arange(6).reshape(2, 3)');
    const opened = await nd.open(file);
    for (const shape of [[0], [0, 3], [2, 0], [0, 0]]) await expectPart(opened, file, [nd.zeros(shape, 'bool')]);
  });

  test.each(['C', 'F'])('for four axes in %s order', async (order) => {
    const file = npyOf(`np.arange(180, dtype=">i2").reshape(3, 3, 4, 5).copy("${order}")`);
    const opened = await nd.open(file);
    for (const index of fc.sample(fc.array(part, { minLength: 2, maxLength: 5 }), { seed: 1, numRuns: 300 })) {
      await expectPart(opened, file, index);
    }
  });

  test.each(['C', 'F'])('across many pieces and requests in %s order', async (order) => {
    const path = place(order, npyOf(`np.arange(3 * 140 * 12000, dtype="i4").reshape(3, 140, 12000).copy("${order}")`));
    const opened = await nd.open(path);
    const indices = [
      [],
      ['::-1', '::-1', '::-7'],
      ['...', 5],
      [':', [139, 0, 0], '1:'],
      ['...', [7, 11999]],
      [[2, 0], '::9', [3, 4]],
    ];
    const digests = python(
      '[files.xxh128(files.indexed(open(args[0], "rb").read(), index)) for index in args[1]]',
      path,
      indices,
    );
    for (const [i, index] of indices.entries()) expect(nd.digest(await opened.get(...index))).toBe(digests[i]);
    await opened.close();
  });
});

test('a file of 6 GB is read in parts, and refused whole', async () => {
  const path = place('sparse.npy');
  python('files.write_sparse(args[0], 6 * 10**9, {5_999_999_998: 7, 2**32 + 1: 9})', path);
  const opened = await nd.open(path);
  expect([opened.dtype, opened.shape]).toEqual(['uint8', [6e9]]);
  expect((await opened.get('-3:')).tolist()).toEqual([0, 7, 0]);
  expect((await opened.get([2 ** 32 + 1, 1, -2])).tolist()).toEqual([9, 0, 7]);
  expect((await opened.get(`1::${2 ** 32}`)).tolist()).toEqual([0, 9]);
  await expectRefusal(() => opened.get(':'), nd.MemoryError, /2 GiB/);
  await expectRefusal(() => opened.get(6e9), nd.IndexError, /out of bounds/);
  await expectRefusal(() => nd.load(path), nd.MemoryError, /sparse.npy.*2 GiB.*open/);
  await opened.close();
});

test('a closed file is refused, and closing twice is harmless', async () => {
  const opened = await nd.open(place('small.npy', npyOf('[1, 2]')));
  await Promise.all([opened.close(), opened.close()]);
  await expectRefusal(() => opened.get(0), nd.ValueError, /get: .*small.npy: the file has been closed/);
});

test('a file that is forgotten is closed, without a warning from Node', () => {
  const outcome = inChildProcess(
    async (nd, path) => {
      require('node:v8').setFlagsFromString('--expose-gc');
      const collect = require('node:vm').runInNewContext('gc');
      const countOpen = () => require('node:fs').readdirSync('/dev/fd').length;
      const warnings = [];
      process.on('warning', ({ message }) => warnings.push(message));
      await nd.load(path);
      const before = countOpen();
      await nd.open(path).then(() => undefined);
      const whileOpen = countOpen() - before;
      for (let tries = 0; tries < 200 && countOpen() > before; tries++) {
        await new Promise((resolve) => setTimeout(resolve, 10)).then(() => collect());
      }
      return [whileOpen, countOpen() - before, warnings];
    },
    place('forgotten.npy', npyOf('[1]')),
  );
  expect(outcome).toEqual([1, 0, []]);
});

test('a local file that changes is an error', async () => {
  const path = place('changing.npy', npyOf('[1, 2]'));
  const opened = await nd.open(path);
  fs.writeFileSync(path, npyOf('[3, 4]'));
  fs.utimesSync(path, 1, 1);
  await expectRefusal(() => opened.get(0), nd.FormatError, /has changed/);
  await opened.close();
});

test('a get that starts in a scope outlives it', async () => {
  const opened = await nd.open(npyOf('[1.0, 2.0]'));
  const [pending] = nd.scope(() => [opened.get(nd.array([1]))]);
  expect((await pending).tolist()).toEqual([2]);
});

describe('on a server', () => {
  let bytes, server, remote;
  const firstColumn = (rows) => rows.get(':', 0).tolist();

  beforeAll(async () => {
    bytes = npyOf('np.arange(5e6, dtype="f4").reshape(1000, 5000)');
    server = await serve({ '/a.npy': (request, response) => ranged(remote)(request, response) });
  });
  afterAll(() => server.close());

  const openRemote = (traits, options) => {
    remote = { bytes, ...traits };
    return nd.open(`${server.url}/a.npy`, options);
  };

  test('two rows of 20 MB cost under 300 kB', async () => {
    const onProgress = jest.fn();
    const opened = await openRemote({}, { onProgress });
    expect(firstColumn(await opened.get([900, 7]))).toEqual([4500000, 35000]);
    expect(remote.sent).toBeLessThan(300e3);
    expect(onProgress).toHaveBeenLastCalledWith({ loaded: 40000, total: 40000 });
  });

  test('nearby ranges share a request', async () => {
    const opened = await openRemote();
    expect(firstColumn(await opened.get([504, 500, 502, 501]))).toEqual([2520000, 2500000, 2510000, 2505000]);
    expect(remote.requests).toBe(2);
  });

  test('one that ignores Range costs one download', async () => {
    const opened = await openRemote({ ignoresRange: true });
    for (const row of [999, 3, 500]) expect((await opened.get(row, 0)).item()).toBe(row * 5000);
    expect([remote.requests, remote.sent]).toEqual([1, bytes.length]);
  });

  test('one that stops serving ranges costs one download', async () => {
    const opened = await openRemote();
    remote.ignoresRange = true;
    for (const row of [999, 3, 500]) expect((await opened.get(row, 0)).item()).toBe(row * 5000);
    expect(remote.requests).toBe(2);
  });

  test('one that sends less than was asked for is asked for the rest', async () => {
    const opened = await openRemote({ most: 9001 });
    expect(nd.arrayEqual(await opened.get(2), nd.arange(10000, 15000))).toBe(true);
  });

  test.each([
    ['its ETag', { ETag: '"1"' }, () => ({ headers: { ETag: '"2"' } })],
    [
      'its date',
      { 'Last-Modified': new Date(0).toUTCString() },
      () => ({ headers: { 'Last-Modified': new Date(1e12).toUTCString() } }),
    ],
    ['its size', {}, () => ({ bytes: Buffer.concat([bytes, Buffer.alloc(1)]) })],
    ['a range that is gone', {}, () => ({ bytes: bytes.subarray(0, 1000) })],
    ['the size of a whole download', {}, () => ({ bytes: bytes.subarray(1), ignoresRange: true })],
  ])('a change shows by %s', async (_, headers, change) => {
    const opened = await openRemote({ headers });
    expect((await opened.get(500, 0)).item()).toBe(2500000);
    Object.assign(remote, change());
    await expectRefusal(() => opened.get([500, 900]), nd.FormatError, /a\.npy: the file has changed/);
  });

  test('the wrong range is an error', async () => {
    const opened = await openRemote();
    remote.headers = { 'Content-Range': `bytes 0-19999/${bytes.length}` };
    await expectRefusal(() => opened.get(500), nd.FormatError, /other bytes/);
  });

  test('an empty or truncated file is an error at once', async () => {
    await expectRefusal(() => openRemote({ bytes: bytes.subarray(0, 0) }), nd.FormatError, /the file is empty/);
    await expectRefusal(() => openRemote({ bytes: bytes.subarray(0, -1) }), nd.FormatError, /truncated/);
  });
});
