const fs = require('node:fs');
const nd = require('ndwasm');
const { serve } = require('../support/server');
const { cutAfter, inTurn, ranged } = require('./routes');
const { python, hex, expectLikeFile, expectRefusal, inChunks, temporaryFolder, written } = require('./support');

const place = temporaryFolder();

const DTYPES = `bool int8 uint8 int16 uint16 int32 uint32 int64 uint64 float8_e4m3fn float8_e5m2 float16 bfloat16
  float32 float64 complex64`.split(/\s+/);
const LIBRARY = '__import__("safetensors.numpy")';

/** The file that Python writes for a dict of arrays. */
const savedByPython = (source, ...args) => python(`${LIBRARY}.numpy.save(${source})`, ...args);
/** For each tensor, Python's reading of its dtype, shape and bytes. */
const readByPython = (file) =>
  python(`{k: [v["dtype"], v["shape"], v["data"].hex()] for k, v in ${LIBRARY}.deserialize(args[0])}`, file);
const isReadByPython = (file) => {
  try {
    return Boolean(readByPython(file));
  } catch (error) {
    expect(error.message).toMatch(/SafetensorError/);
    return false;
  }
};

/** A file with any header, as text or as a value. */
function fileOf(header, dataBytes = 0) {
  const text = Buffer.from(header.constructor === Object ? JSON.stringify(header) : header);
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(text.length)).buffer), text, Buffer.alloc(dataBytes, 1)]);
}
const entry = (dtype, shape, start, end) => ({ dtype, shape, data_offsets: [start, end] });
const contents = (tensors) =>
  Object.fromEntries(Object.entries(tensors).map(([name, t]) => [name, [t.dtype, t.shape, hex(t.tobytes())]]));

/** Every dtype in every kind of shape, with any bits. */
function everyDType() {
  const shapes = [[], [0], [3, 0], [5], [2, 3, 4]];
  const rng = nd.random.defaultRng(1);
  const bitsFor = (dtype, size) => rng.integers(0, dtype === 'bool' ? 2 : 256, { size: [8 * size], dtype: 'uint8' });
  const make = (dtype, shape, count = shape.reduce((a, b) => a * b, 1)) =>
    nd.frombuffer(bitsFor(dtype, count).tobytes(), dtype, { count }).reshape(shape);
  return Object.fromEntries(
    DTYPES.flatMap((dtype) => shapes.map((shape) => [`${dtype} ${shape}`, make(dtype, shape)])),
  );
}

describe('what Python writes', () => {
  let tensors, file;
  beforeAll(() => {
    tensors = everyDType();
    file = savedByPython('args[0], {"format": "np"}', tensors);
  });

  test('is read from bytes, a path, a Blob and a stream', async () => {
    for (const source of [
      file,
      place('all.safetensors', file),
      new Blob([file]),
      inChunks(file, 5),
      inChunks(file, 700),
    ]) {
      const loaded = await nd.loadSafetensors(source);
      expect(Object.getPrototypeOf(loaded)).toBeNull();
      expect(contents(loaded)).toEqual(contents(tensors));
    }
  });

  test('is read tensor by tensor', async () => {
    const opened = await nd.openSafetensors(place('all.safetensors', file));
    expect([...opened.names].sort()).toEqual(Object.keys(tensors).sort());
    expect(opened.metadata).toEqual({ format: 'np' });
    for (const [name, tensor] of Object.entries(tensors)) {
      const { dtype, shape, nbytes } = tensor;
      expect(await opened.header(name)).toEqual({ dtype, shape, nbytes, byteOrder: 'little', fortranOrder: false });
      expect(contents([await opened.load(name), await opened.get(name)])).toEqual(contents([tensor, tensor]));
    }
    await expectRefusal(() => opened.load('none'), nd.ValueError, /there is no tensor 'none' among \[.*\.\.\.\]/);
    await opened.close();
    await expectRefusal(() => opened.get('bool 5', 0), nd.ValueError, /closed/);
  });

  test('is what we write, byte for byte', async () => {
    expect(hex(await written((to) => nd.saveSafetensors(to, tensors, { metadata: { format: 'np' } })))).toBe(hex(file));
  });

  test('is cast by the option dtype', async () => {
    const small = savedByPython('{"w": np.array([1.5, -3], ml_dtypes.bfloat16)}');
    const opened = await nd.openSafetensors(small, { dtype: 'float32' });
    const { w } = await nd.loadSafetensors(small, { dtype: 'float32' });
    const read = [w, await opened.load('w'), await opened.get('w', ':'), await opened.load('w', { dtype: 'float64' })];
    expect(read.map((t) => [t.dtype, t.tolist()])).toEqual([32, 32, 32, 64].map((bits) => [`float${bits}`, [1.5, -3]]));
  });
});

test('get gives what NumPy does', async () => {
  const array = 'np.arange(60, dtype="i2").reshape(3, 4, 5)';
  const opened = await nd.openSafetensors(
    savedByPython(`{"before": np.ones(3), "a": ${array}, "b": np.ones(3, "u1")}`),
  );
  for (const index of [[1], [-1, '::-2'], ['...', [4, 0]], [[true, false, true], null, 2], [[0, 2], ':', [1, 3]]]) {
    expectLikeFile(await opened.get('a', ...index), python(`files.indexed(files.npy(${array}), args[0])`, index));
  }
  await expectRefusal(() => opened.get('a', 3), nd.IndexError, /tensor 'a': index 3/);
});

describe('saving', () => {
  test('takes any names, layouts and values', async () => {
    const names = ['__proto__', '10', '9', '', 'a "b"\\\n', 'é温🙂', 'a:b'];
    const view = nd.arange(6).reshape([2, 3]).T;
    const file = await written((to) => nd.saveSafetensors(to, new Map(names.map((name) => [name, view]))));
    const expected = savedByPython('dict.fromkeys(args[0], np.arange(6.0).reshape(2, 3).T.copy())', names);
    expect(hex(file)).toBe(hex(expected));
    expect(Object.keys(await nd.loadSafetensors(file)).sort()).toEqual(names.sort());
    expect(readByPython(await written((to) => nd.saveSafetensors(to, [[true]])))).toEqual({
      arr_0: ['BOOL', [1], '01'],
    });
    expect(hex(await written((to) => nd.saveSafetensors(to, {})))).toBe(hex(savedByPython('{}')));
  });

  test('writes a large tensor in pieces, which may be disposed at once', async () => {
    const tensor = nd.arange(1_200_000);
    const saving = nd.saveSafetensors(place('large.safetensors'), { a: tensor.get('::-1') });
    tensor.dispose();
    await saving;
    const expected = savedByPython('{"a": np.arange(1200000.0)[::-1].copy()}');
    expect(fs.readFileSync(place('large.safetensors')).equals(expected)).toBe(true);
  });

  test.each([
    [{ a: ['text'] }, {}, TypeError, /'a' is U4.*savez/],
    [{ a: [{ re: 1, im: 2 }] }, {}, TypeError, /complex128/],
    [{ __metadata__: [1] }, {}, nd.ValueError, /__metadata__/],
    [{ '\ud800': [1] }, {}, nd.ValueError, /surrogate/],
    [{}, { metadata: { a: '\udc00' } }, nd.ValueError, /surrogate/],
    [{}, { metadata: { epoch: 1 } }, TypeError, /object of strings/],
    [{}, { compress: true }, TypeError, /unknown option/],
    [1, {}, TypeError, /object, Map or array/],
  ])('refuses %j with %j, and leaves the target alone', async (tensors, options, Class, pattern) => {
    const path = place('kept', Buffer.from('old'));
    await expectRefusal(() => nd.saveSafetensors(path, tensors, options), Class, pattern);
    expect(fs.readFileSync(path, 'utf8')).toBe('old');
  });
});

describe('a bad file', () => {
  const byte = entry('U8', [1], 0, 1);
  const readers = [nd.loadSafetensors, (file) => nd.loadSafetensors(inChunks(file, 9)), nd.openSafetensors];
  async function expectAllRefuse(file, pattern) {
    for (const read of readers) await expectRefusal(() => read(file), nd.FormatError, pattern);
  }

  test.each([
    ['a header of over 100 MB', Buffer.from('\x01\xe1\xf5\x05\0\0\0\0{}', 'latin1'), /limit is 100 MB/],
    ['bad JSON', fileOf('{"a":\x1b}'), /not JSON[^\x1b]*$/], // eslint-disable-line no-control-regex
    ['bad UTF-8', fileOf(Buffer.from('{"\xff":1}', 'latin1')), /UTF-8/],
    ['endless brackets', fileOf(`{"a":${'['.repeat(1e5)}${']'.repeat(1e5)}}`), /bad header/],
    ['metadata that is no text', fileOf({ __metadata__: { a: 1 } }), /__metadata__/],
    ['no shape', fileOf({ a: { ...byte, shape: undefined } }, 1), /needs a dtype, a shape/],
    ['a null entry', fileOf({ a: null }), /needs a dtype/],
    ['a negative length', fileOf({ a: entry('U8', [-1, -1], 0, 1) }, 1), /needs/],
    ['a fraction', fileOf({ a: entry('U8', [0.5, 2], 0, 1) }, 1), /needs/],
    ['three offsets', fileOf({ a: { ...byte, data_offsets: [0, 1, 1] } }, 1), /needs/],
    ['an offset of 2^64', fileOf({ a: entry('U8', [1], 0, 2 ** 64) }, 1), /needs/],
    ['reversed offsets', fileOf({ a: byte, b: entry('F4', [0], 1, 0) }, 1), /ends before it starts/],
    ['a wrong size', fileOf({ a: entry('F32', [2], 0, 4) }, 4), /takes 8 bytes, but its offsets span 4/],
    ['a shape that wraps to 0', fileOf({ a: entry('U8', [2 ** 32, 2 ** 32], 0, 0) }), /takes/],
    ['an overlap', fileOf({ a: entry('U8', [2], 0, 2), b: entry('U8', [2], 1, 3) }, 3), /'b' overlaps/],
    ['the same bytes twice', fileOf({ a: byte, b: byte }, 1), /overlaps/],
    ['a gap', fileOf({ a: byte, b: entry('U8', [1], 2, 3) }, 3), /'b' comes after a gap/],
    ['a gap in front', fileOf({ a: entry('U8', [1], 1, 2) }, 2), /gap/],
    ['bytes at the end', fileOf({ a: byte }, 2), /after its last tensor/],
    ['a tensor beyond the file', fileOf({ a: byte, b: entry('U8', [999], 1, 1000) }, 5), /truncated/],
  ])('with %s is refused, as in Python', async (_, file, pattern) => {
    expect(isReadByPython(file)).toBe(false);
    await expectAllRefuse(file, pattern);
  });

  test('with a repeated key is refused, as the specification asks', async () => {
    const twice = (dtypes) => `{${dtypes.map((dtype) => `"a":${JSON.stringify({ ...byte, dtype })}`)}}`;
    await expectAllRefuse(fileOf(twice(['U8', 'I8']), 1), /repeated/);
    await expectAllRefuse(fileOf('{"__metadata__":{"k":"1","\\u006b":"2"}}'), /repeated/);
  });

  test('that is cut anywhere is refused', async () => {
    const file = savedByPython('{"a": np.ones(2), "b": np.ones(2, "u1")}');
    for (let length = 2; length < file.length; length++) await expectAllRefuse(file.subarray(0, length), /truncated/);
    await expectAllRefuse(file.subarray(0, 0), /empty/);
  });

  test.each(['F8_E8M0', 'F4', 'constructor'])('with the dtype %s fails only that tensor', async (dtype) => {
    const file = fileOf({ odd: entry(dtype, [2], 0, 2), flags: entry('BOOL', [1], 2, 3) }, 3);
    const opened = await nd.openSafetensors(file);
    expect([opened.names, (await opened.load('flags')).tolist()]).toEqual([['odd', 'flags'], [true]]);
    for (const read of [opened.load, opened.get, opened.header, () => nd.loadSafetensors(file)]) {
      await expectRefusal(() => read('odd'), nd.FormatError, `tensor 'odd': there is no dtype for '${dtype}'`);
    }
  });

  test('that changes after it is opened is refused', async () => {
    const path = place('changing', fileOf({ a: byte }, 1));
    const opened = await nd.openSafetensors(path);
    fs.appendFileSync(path, 'more');
    for (const read of [opened.load, opened.get]) await expectRefusal(() => read('a'), nd.FormatError, /changed/);
    await opened.close();
  });
});

describe('over HTTP', () => {
  const routes = {};
  let server;
  beforeAll(async () => (server = await serve(routes)));
  afterAll(() => server.close());

  test('a row of a model of 12 GB costs kilobytes', async () => {
    const [rows, rowBytes] = [1_500_000, 4096];
    const size = rows * rowBytes;
    const head = fileOf({
      a: entry('U8', [rows, rowBytes], 0, size),
      b: entry('U8', [rows, rowBytes], size, 2 * size),
    });
    // Each byte of the data is its position modulo a prime.
    const byteAt = (at) => (at < head.length ? head[at] : (at - head.length) % 251);
    const subarray = (start, end) => Uint8Array.from({ length: end - start }, (_, i) => byteAt(start + i));
    const remote = { bytes: { length: head.length + 2 * size, subarray } };
    routes['/huge'] = ranged(remote);
    const opened = await nd.openSafetensors(`${server.url}/huge`);
    const row = await opened.get('b', -2);
    expect(row.tolist()).toEqual(Array.from({ length: rowBytes }, (_, i) => (2 * size - 2 * rowBytes + i) % 251));
    expect([remote.requests, remote.sent]).toEqual([2, 2 ** 14 + rowBytes]);
    await expectRefusal(() => opened.load('a'), nd.MemoryError, /2 GiB.*in parts/);
  });

  test('a long header costs one more request, and a cut download starts again', async () => {
    const bytes = savedByPython('{f"layer {i}": np.full(100, i) for i in range(600)}');
    const remote = { bytes };
    routes['/long'] = ranged(remote);
    expect((await nd.openSafetensors(`${server.url}/long`)).names).toHaveLength(600);
    expect([remote.requests, remote.sent]).toEqual([2, bytes.length - 600 * 800]);

    routes['/cut'] = inTurn(cutAfter(200_000, ranged({ bytes })), ranged({ bytes }));
    const reports = [];
    const tensors = await nd.loadSafetensors(`${server.url}/cut`, { onProgress: (progress) => reports.push(progress) });
    expect(tensors['layer 599'].tolist()).toEqual(Array(100).fill(599n));
    expect(reports.at(-1)).toEqual({ loaded: bytes.length, total: bytes.length });
  });

  test('an abort frees what has been read', async () => {
    routes['/abort'] = savedByPython('{f"{i}": np.ones(1000) for i in range(9)}');
    const controller = new AbortController();
    const onProgress = ({ loaded }) => loaded > 30_000 && controller.abort(new RangeError('enough'));
    const load = () => nd.loadSafetensors(`${server.url}/abort`, { signal: controller.signal, onProgress });
    await expectRefusal(load, RangeError, /enough/);
  });
});
