const fs = require('node:fs');
const { join } = require('node:path');
const { pathToFileURL } = require('node:url');
const fc = require('fast-check');
const nd = require('ndwasm');
const { openZarr } = require('ndwasm/zarr');
const { callPython, fromFile } = require('../oracle');
const { serve } = require('../support/server');
const { indexPart } = require('./index-parts');
const { cutAfter, inTurn, ranged, routesOfFolder, status } = require('./routes');
const { python, withFiles, expectLikeFile, expectRefusal, temporaryFolder } = require('./support');

const place = temporaryFolder();
const inStores = (name) => fromFile(join(__dirname, 'stores.py'), name);
const asked = [];
let routes, server;
let stores = 0;

beforeAll(async () => {
  routes = routesOfFolder(place(''), asked);
  server = await serve(routes);
});
afterAll(() => server.close());

function newStore() {
  const name = `${stores++}.zarr`;
  return { name, path: place(name), url: `${server.url}/${name}` };
}

/** A store that Python has written, with Python's reading of it as a .npy file. */
function written(version, options = '') {
  const store = newStore();
  const write = withFiles(`lambda *args: files.npy(${inStores('write')}(*args))`);
  return { ...store, file: callPython(write, store.path, version, options) };
}

function keysOf(folder) {
  const names = fs.readdirSync(folder, { recursive: true }).filter((name) => fs.statSync(join(folder, name)).isFile());
  return new Map(names.map((name) => [`/${name}`, fs.readFileSync(join(folder, name))]));
}

const SHARDS = 'shards=(6, 4, 4)';
const BIG = 'serializer=codecs.BytesCodec(endian="big")';
const inBoth = (options) => [2, 3].map((version) => [version, options]);

describe("reads what Python's zarr reads, on disk and over HTTP", () => {
  test.each([
    ...'? i1 u1 i2 u2 u4 i8 u8 f2 f4 f8 c8 c16 U3 S3 M8[ms] m8[5s] i2,f8'
      .split(' ')
      .flatMap((dtype) => inBoth(`dtype="${dtype}"`)),
    ...[
      'dtype="?", fill_value=True',
      'dtype="i8", fill_value=-(2**63) + 1',
      'dtype="u8", fill_value=2**64 - 1',
      'dtype="f2", fill_value=np.nan',
      'dtype="f4", fill_value=-np.inf',
      'dtype="f8", fill_value=-0.0',
      'dtype="c16", fill_value=complex(np.nan, 2)',
      'dtype="U3", fill_value="é🙂"',
      'dtype="S3", fill_value=b"\\xff"',
      'dtype="M8[ns]", fill_value=np.datetime64(2**60 + 1, "ns")',
      'dtype="i2,f8", fill_value=np.array((1, 2.5), "i2,f8")[()]',
      'compressors=None',
    ].flatMap(inBoth),
    ...['>i2', '>u8', '>f2', '>f8', '>c8', '>U3', '>M8[D]', '>i2,<f4'].map((dtype) => [2, `dtype="${dtype}"`]),
    ...['i2', 'f2', 'c16'].map((dtype) => [3, `dtype="${dtype}", fill_value=3, ${BIG}`]),
    ...['Blosc()', 'Blosc("zstd", shuffle=2)', 'Zlib()', 'GZip()', 'LZ4()'].map((codec) => [
      2,
      `compressors=numcodecs.${codec}`,
    ]),
    ...['BloscCodec()', 'GzipCodec()', 'Crc32cCodec()'].map((codec) => [3, `compressors=codecs.${codec}`]),
    [2, 'filters=[numcodecs.Delta("i4"), numcodecs.Shuffle(4)]'],
    [2, 'dtype="f8", filters=[numcodecs.FixedScaleOffset(0, 2, "f8", "u1")]'],
    [2, 'order="F"'],
    [2, 'order="F", dtype=">c8", fill_value=1j'],
    [2, 'chunk_key_encoding={"name": "v2", "separator": "/"}'],
    [3, 'chunk_key_encoding={"name": "v2", "separator": "."}'],
    [3, 'filters=[codecs.TransposeCodec(order=(2, 0, 1))]'],
    [3, `${SHARDS}, fill_value=5`],
    [3, `${SHARDS}, dtype="c8", fill_value=5, ${BIG}, filters=[codecs.TransposeCodec(order=(1, 2, 0))]`],
    [3, 'shards={"shape": (6, 4, 4), "index_location": "start"}'],
  ])('version %i with %s', async (version, options) => {
    const { path, url, file } = written(version, options);
    expectLikeFile(await (await openZarr(path)).get(), file);
    expectLikeFile(await (await openZarr(url)).get(), file);
  });

  test('from a file: URL and from a Map, whose bytes stay as they are', async () => {
    const { path, file } = written(2, 'dtype=">i4", compressors=None');
    const map = keysOf(path);
    for (const source of [pathToFileURL(path), map, map]) expectLikeFile(await (await openZarr(source)).get(), file);
  });
});

test('has the interface of open', async () => {
  for (const [version, options] of [
    [2, 'dtype=">i2", order="F"'],
    [3, `dtype="i2", ${BIG}, ${SHARDS}, filters=[codecs.TransposeCodec(order=(2, 1, 0))]`],
  ]) {
    const { path, file } = written(version, options);
    const { get, close, ...header } = await openZarr(path, { dtype: 'float32' });
    const expected = { dtype: 'int16', shape: [7, 5, 6], nbytes: 420, byteOrder: 'big', fortranOrder: true };
    expect(header).toEqual({ ...expected, chunks: [3, 2, 4] });
    expectLikeFile(await get(), python('files.npy(files.read(args[0]).astype("f4"))', file));
    await close();
    await expectRefusal(() => get(0), nd.ValueError, /closed/);
  }
});

describe('get', () => {
  test('gives what NumPy does for random indices', async () => {
    const { path, file } = written(2, 'order="F", fill_value=-1, compressors=None');
    const array = await openZarr(keysOf(path));
    const fitting = [
      [[true, false, true, true, false, false, true]],
      [false, 0],
      [':', [true, true, false, true, false], -1],
    ];
    for (const index of [...fitting, ...fc.sample(fc.array(indexPart, { maxLength: 5 }), { seed: 1, numRuns: 700 })]) {
      const expected = python('files.indexed(*args)', file, index);
      if (typeof expected === 'string') await expectRefusal(() => array.get(...index), nd[expected], /get: /);
      else expectLikeFile(await array.get(...index), expected);
    }
  });

  test('takes a mask of two axes, which may be disposed at once, and leaves only its result', async () => {
    const { path, file } = written(3);
    const array = await openZarr(path);
    const mask = nd.arange(30).reshape([5, 6]).mod(4).equal(0);
    const expected = python('files.npy(files.read(args[0])[::-3, args[1]])', file, mask);
    const before = nd.runtime().liveBytes;
    const reading = array.get('::-3', mask);
    mask.dispose();
    const part = await reading;
    expectLikeFile(part, expected);
    part.dispose();
    expect(nd.runtime().liveBytes).toBeLessThanOrEqual(before);
  });

  test.each([2, 3])(
    'reads arrays without axes, without elements and of 2^50 elements, in version %i',
    async (version) => {
      const open = (...layout) => {
        const { path } = newStore();
        callPython(inStores('write_plain'), path, version, ...layout);
        return openZarr(path);
      };
      expect((await (await open([], [], [])).get()).tolist()).toBe(7);
      expect((await (await open([0, 2], [1, 2], null)).get()).shape).toEqual([0, 2]);
      const huge = await open([2 ** 40, 1024], [16, 16], [2 ** 40 - 2, 3]);
      expect((await huge.get('-3:', 3)).tolist()).toEqual([1, 7, 1]);
      expect((await huge.get([0, 2 ** 40 - 2], 3)).tolist()).toEqual([1, 7]);
      await expectRefusal(() => huge.get(), nd.MemoryError, /get: /);
    },
  );

  test.each([
    [
      [4, '1:3', 0],
      ['1/0/0', '1/1/0'],
    ],
    [
      ['::6', 0, '4:'],
      ['0/0/1', '2/0/1'],
    ],
    [
      [[0, 6, 1], [0, 4, 1], 5],
      ['0/0/1', '2/2/1'],
    ],
    [['2:2'], []],
  ])('for %j fetches only %j, and reports their progress', async (index, keys) => {
    const { name, url } = written(3);
    const reports = [];
    const array = await openZarr(url, { onProgress: (progress) => reports.push(progress) });
    asked.length = 0;
    await array.get(...index);
    expect(asked.sort()).toEqual(keys.map((key) => `/${name}/c/${key}`));
    expect(reports).toEqual(keys.map((_, i) => ({ loaded: 96 * (i + 1), total: 96 * keys.length })));
  });

  test('fetches one chunk of a shard, and its index once', async () => {
    const { name, path, url } = written(3, `${SHARDS}, compressors=None`);
    const shard = { bytes: fs.readFileSync(`${path}/c/0/0/0`) };
    routes[`/${name}/c/0/0/0`] = ranged(shard);
    const array = await openZarr(url);
    await array.get(0, 2, 0);
    await array.get(3, 2, 0);
    expect(shard.sent).toBe(4 * 16 + 4 + 2 * 96);
  });

  test('is aborted with the reason, while a request waits', async () => {
    const { name, url } = written(3);
    const controller = new AbortController();
    const hungUp = new Promise((resolve) => {
      routes[`/${name}/c/0/1/0`] = (_, response) => {
        response.on('close', resolve);
        controller.abort(new RangeError('enough'));
      };
    });
    const array = await openZarr(url, { signal: controller.signal });
    await expectRefusal(() => array.get(), RangeError, /^RangeError: enough$/);
    await hungUp;
    await expectRefusal(() => openZarr(url, { signal: controller.signal }), RangeError, /^RangeError: enough$/);
  });
});

describe('over HTTP', () => {
  test('headers are sent, and a failed or cut request is repeated', async () => {
    const { name, path, url, file } = written(2);
    const whole = ranged({ bytes: fs.readFileSync(`${path}/0.1.0`) });
    const route = (routes[`/${name}/0.1.0`] = inTurn(status(503), cutAfter(5, whole), whole));
    expectLikeFile(await (await openZarr(url, { headers: new Headers({ 'X-Key': 'k' }) })).get(), file);
    expect(route.requests.map((request) => request['x-key'])).toEqual(['k', 'k', 'k']);
  });

  test.each([403, 500])('a chunk with status %i is an error, and not a missing one', async (code) => {
    const { name, url } = written(2);
    routes[`/${name}/0.1.0`] = status(code);
    const array = await openZarr(url, { retries: 0 });
    const error = await array.get().catch((thrown) => thrown);
    expect([error.name, error.status, error.message]).toEqual([
      'Error',
      code,
      expect.stringContaining(`get: ${url}: 0.1.0: HTTP ${code}`),
    ]);
  });
});

describe.each([2, 3])('a group of version %i', (version) => {
  const NAMES = /this is a group.*option path, among \["(images\/0", "labels|labels", "images\/0)"\]/;
  function group(consolidate) {
    const store = newStore();
    callPython(inStores('write_group'), store.path, version, consolidate);
    return store;
  }

  test('lists its arrays where the store can, and path chooses one', async () => {
    const [plain, consolidated] = [group(false), group(true)];
    for (const source of [plain.path, keysOf(plain.path), consolidated.url]) {
      await expectRefusal(() => openZarr(source), nd.FormatError, NAMES);
      expect((await (await openZarr(source, { path: 'images/0' })).get()).tolist()).toEqual([0, 1, 2]);
    }
    await expectRefusal(() => openZarr(plain.path, { path: 'images' }), nd.FormatError, /among \["images\/0"\]/);
    await expectRefusal(() => openZarr(plain.url), nd.FormatError, /with the option path$/);
    await expectRefusal(() => openZarr(plain.url, { path: 'none' }), nd.FormatError, /no Zarr array at "none"/);
  });
});

describe('bad input', () => {
  const documents = {};
  /** A store of only metadata, which Python wrote, with some changes. */
  function changed(version, changes) {
    const key = version === 2 ? '/.zarray' : '/zarr.json';
    documents[key] ??= JSON.parse(keysOf(written(version).path).get(key));
    return new Map([[key, Buffer.from(JSON.stringify({ ...documents[key], ...changes }))]]);
  }
  const transpose = { name: 'transpose', configuration: { order: [1, 2, 0] } };
  const sharding = { name: 'sharding_indexed', configuration: { chunk_shape: [2, 2, 2], codecs: [] } };

  test.each([
    [2, { shape: [-1, 1, 1] }, /shape cannot be/],
    [2, { chunks: [0, 1, 1] }, /chunk shape/],
    [2, { chunks: [1] }, /chunk shape/],
    [2, { order: 'K' }, /order/],
    [2, { zarr_format: 1 }, /zarr_format/],
    [2, { dtype: '<f16' }, /no dtype for "<f16"/],
    [2, { dtype: '|V1' }, /voidAs/],
    [2, { dtype: '|O' }, /objects/],
    [2, { dtype: '\x1b[2J\x9b' }, /no dtype for "\\u001b\[2J\\u\{9b\}"/],
    [2, { fill_value: 'none' }, /fill value "none"/],
    [2, { fill_value: 2 ** 40 }, /fill value/],
    [2, { dimension_separator: '%2f..%2f' }, /separator/],
    [2, { filters: [{ id: 'shuffle', elementsize: 2 }] }, /filter .*shuffle/],
    [2, { filters: [{ id: 'delta', dtype: '<f4' }] }, /filter .*delta/],
    [3, { data_type: 'string' }, /strings of any length/],
    [3, { data_type: 'int4' }, /no dtype/],
    [3, { codecs: null }, /codecs/],
    [3, { chunk_grid: { name: 'rectilinear' } }, /not regular/],
    [3, { chunk_key_encoding: { name: 'other' } }, /key encoding/],
    [3, { storage_transformers: [{}] }, /transformer/],
    [3, { codecs: [transpose, transpose] }, /more than one transpose/],
    [3, { codecs: [transpose, sharding] }, /whole shards/],
    [3, { codecs: [sharding] }, /do not divide/],
  ])('metadata of version %i with %j is refused', async (version, changes, pattern) => {
    const error = await openZarr(changed(version, changes)).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(nd.FormatError);
    expect(error.message).toMatch(pattern);
  });

  test('a fill value in hex is its bits, and one for bfloat16 is rounded', async () => {
    const first = async (changes) => (await (await openZarr(changed(3, changes))).get(0, 0, 0)).item();
    expect(await first({ data_type: 'float32', fill_value: '0x3fc00000' })).toBe(1.5);
    expect(await first({ data_type: 'bfloat16', fill_value: 1.001 })).toBe(1);
  });

  test('a huge chunk, and text that is not JSON, are refused', async () => {
    await expectRefusal(() => openZarr(changed(2, { chunks: [1024, 1024, 1024] })), nd.MemoryError, /2 GiB/);
    await expectRefusal(
      () => openZarr(new Map([['/zarr.json', Buffer.from('<html>')]])),
      nd.FormatError,
      /not JSON.*<html>/,
    );
  });

  test.each([
    [2, 'compressors=None', '0.1.0', /chunk \[0, 1, 0\] is corrupt/],
    [2, 'compressors=None, dtype="c8"', '0.1.0', /chunk \[0, 1, 0\] is corrupt/],
    [2, 'compressors=numcodecs.Zlib()', '0.1.0', /chunk \[0, 1, 0\]: .*zlib/],
    [3, '', 'c/0/1/0', /chunk \[0, 1, 0\]/],
    [3, SHARDS, 'c/0/0/0', /truncated/],
  ])('a truncated chunk of version %i with %s fails only its own reads', async (version, options, key, pattern) => {
    const { path, file } = written(version, options);
    fs.truncateSync(join(path, key), 16);
    const array = await openZarr(path);
    await expectRefusal(() => array.get(0, 2, 0), nd.FormatError, pattern);
    expectLikeFile(await array.get('...', 5), python('files.indexed(*args)', file, ['...', 5]));
  });

  test('an unknown codec is named', async () => {
    const array = await openZarr(written(2, 'compressors=numcodecs.BZ2()').path);
    await expectRefusal(() => array.get(0, 2, 0), nd.FormatError, /Unknown codec: numcodecs.bz2/);
  });

  test.each([
    [5, {}, TypeError, /a URL, a path or a zarrita store/],
    ['a.zarr', null, TypeError, /options must be an object/],
    ['a.zarr', { range: 1 }, TypeError, /^TypeError: openZarr: unknown option "range"/],
    ['a.zarr', { dtype: 'real' }, TypeError, /real/],
    ['a.zarr', { path: '../b' }, nd.ValueError, /path cannot be/],
    ['missing.zarr', {}, nd.FormatError, /^FormatError: openZarr: missing.zarr: there is no Zarr array/],
  ])('the source %j with %j is refused', (source, options, Class, pattern) =>
    expectRefusal(() => openZarr(source, options), Class, pattern),
  );
});
