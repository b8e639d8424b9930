const fc = require('fast-check');
const nd = require('ndwasm');
const { serve } = require('../support/server');
const { ranged } = require('./routes');
const { python, hex, expectLikeFile, expectRefusal, written } = require('./support');

const DEFLATED = 8;
const PAIR = '{"w": np.arange(12.0).reshape(3, 4).T, "b": np.array(["é", "🙂"])}';

/** Checks the names and the members against NumPy's reading, through both readers. */
async function expectLikeArchive(file) {
  const expected = python('files.members(args[0])', file);
  const [all, archive] = await Promise.all([nd.loadNpz(file), nd.openNpz(file)]);
  expect(archive.names).toEqual(expected.map(([name]) => name));
  expect(Object.getPrototypeOf(all)).toBe(null);
  expect(Object.keys(all).sort()).toEqual(archive.names.toSorted());
  for (const [name, member] of expected) {
    expectLikeFile(all[name], member);
    expectLikeFile(await archive.load(name), member);
  }
}

/** A copy with a 32-bit field of the first directory entry changed. */
function withEntryField(file, offset, value) {
  const copy = Buffer.from(file);
  copy.writeUInt32LE(value, copy.indexOf('PK\x01\x02') + offset);
  return copy;
}
const [FLAGS_AT, PACKED_SIZE_AT, SIZE_AT, START_AT] = [8, 20, 24, 42];

const NAMES = ['layer/w', '温度', '🙂', '__proto__', 'constructor', 'then', '', ' ', 'a.npy', '../up', '7', 'x\n'];

describe('reading', () => {
  test('random archives, stored or deflated, ZIP64, written to a pipe and with comments', () =>
    fc.assert(
      fc.asyncProperty(
        fc.uniqueArray(fc.constantFrom(...NAMES), { maxLength: 4 }),
        fc.nat(),
        fc.array(fc.boolean(), { minLength: 3, maxLength: 3 }),
        fc.constantFrom(0, 9, 65535),
        (names, seed, switches, commentLength) => {
          const source =
            'files.npz({name: files.random_array(args[1] + i) for i, name in enumerate(args[0])}, *args[2], b"c" * args[3])';
          return expectLikeArchive(python(source, names, seed, switches, commentLength));
        },
      ),
      { seed: 1, numRuns: 80, includeErrorInReport: true },
    ));

  test('a comment that looks like the end of an archive, and stray bytes after the end', async () => {
    const commented = python(`files.npz(${PAIR}, comment=files.npz({}))`);
    expect((await nd.openNpz(commented)).names).toEqual(['w', 'b']);
    await expectLikeArchive(Buffer.concat([python(`files.npz(${PAIR})`), Buffer.alloc(100)]));
  });

  const OLD = '{"old": np.arange(3), "w": 0}';
  const LARGE = '{"large": np.arange(20000)}';

  test.each([
    ['extensible data', `files.with_extensible_data(files.npz(${PAIR}, zip64=True), 2)`],
    ['much extensible data', `files.with_extensible_data(files.npz(${PAIR}, zip64=True), 100000)`],
    [
      'extensible data and the longest comment',
      `files.with_extensible_data(files.npz(${PAIR}, zip64=True, comment=b"c" * 65535), 2)`,
    ],
    ['disk numbers', `files.with_disk_numbers(files.npz(${PAIR}), 1)`],
    ['disk numbers left to ZIP64', `files.with_disk_numbers(files.npz(${PAIR}, zip64=True), 65535)`],
    ['offsets that count a lost stub', `files.without_stub(${PAIR})`],
    ['another archive before it', `files.npz(${OLD}) + files.npz(${PAIR})`],
    ['the same archive before it', `files.npz(${PAIR}) * 3`],
    ['an empty archive before it', `files.npz({}) + files.npz(${PAIR})`],
    ['no members, after another', `files.npz(${PAIR}) + files.npz({})`],
    ['a large member, after another', `files.npz(${OLD}) + files.npz(${LARGE})`],
    ['ZIP64, after another', `files.npz(${LARGE}, zip64=True) + files.npz(${PAIR}, True, zip64=True)`],
    [
      'a comment, after another and padding',
      `files.npz(${OLD}, comment=b"one") + bytes(500) + files.npz(${PAIR}, pipe=True, comment=b"two")`,
    ],
  ])('an archive with %s', (_, source) => expectLikeArchive(python(source)));

  test('names without the UTF-8 flag are in code page 437, and the later of two names counts', async () => {
    const placeholder = 'x'.repeat(128);
    const file = Buffer.from(python('files.zip_of([(args[0] + ".npy", files.npy(1))])', placeholder));
    for (const at of [file.indexOf(placeholder), file.lastIndexOf(placeholder)]) {
      file.set(
        Array.from(placeholder, (_, i) => 128 + i),
        at,
      );
    }
    await expectLikeArchive(file);
    const twice = python('files.zip_of([("a.npy", files.npy(1.0)), ("a.npy", files.npy(2.0))])');
    expect((await nd.loadNpz(twice)).a.item()).toBe(2);
  });

  test('other files are bytes, and folders are passed over', async () => {
    const file = python(
      'files.zip_of([("d/", ""), ("d/a", files.npy([1.5])), ("note.txt", "hi"), ("__MACOSX/._a.npy", "x")], 8)',
    );
    const entries = Object.entries(await nd.loadNpz(file)).map(([name, tensor]) => [name, tensor.tolist()]);
    expect(entries).toEqual([
      ['d/a', [1.5]],
      ['note.txt', [104, 105]],
    ]);
  });

  test('a member of many chunks, with bytes after its array', async () => {
    const member = python('files.npy(np.random.default_rng(1).integers(0, 99, 700000).astype(">i8"))');
    const file = python('files.zip_of([("a.npy", args[0] + bytes(100000))], 8)', member);
    expect(nd.digest((await nd.loadNpz(file)).a)).toBe(python('files.xxh128(files.normal_file(args[0]))', member));
  });

  test('one member of a remote archive costs little more than its size', async () => {
    const remote = { bytes: python('files.npz({f"m{i}": np.full(25000, i, "f8") for i in range(50)})') };
    const server = await serve({ '/a.npz': ranged(remote) });
    try {
      const onProgress = jest.fn();
      const archive = await nd.openNpz(`${server.url}/a.npz`);
      expect((await archive.load('m31.npy', { onProgress })).mean().item()).toBe(31);
      expect([remote.requests, remote.sent < 300e3]).toEqual([3, true]);
      const [{ loaded, total }] = onProgress.mock.lastCall;
      expect([loaded, Math.floor(total / 1000)]).toEqual([total, 200]);
    } finally {
      await server.close();
    }
  });

  test('voidAs reaches the members', async () => {
    const file = python('files.npz({"a": np.array([1.5], ml_dtypes.float8_e4m3fn)})');
    expect((await nd.loadNpz(file, { voidAs: 'float8_e4m3fn' })).a.tolist()).toEqual([1.5]);
  });

  test('an unknown name and a closed archive are errors', async () => {
    const archive = await nd.openNpz(python(`files.npz(${PAIR})`));
    await expectRefusal(() => archive.load('v'), nd.ValueError, /no member 'v' among \['w', 'b'\]/);
    await expectRefusal(() => archive.load(0), TypeError, /must be a string/);
    await archive.close();
    await expectRefusal(() => archive.load('w'), nd.ValueError, /closed/);
  });
});

describe('bad archives', () => {
  const pair = (method = 0) =>
    python('files.zip_of([("bad.npy", files.npy(np.zeros(999))), ("good.npy", files.npy(1.5))], args[0])', method);
  const beside = (member) => python(`files.zip_of([("good.npy", files.npy(1.5)), ("bad.npy", ${member})])`);

  test.each([
    ['a pickle', () => beside('files.npy(np.array([{}]))'), /pickled/],
    ['an HTML page', () => beside('"<html>"'), /HTML/],
    ['an empty member', () => beside('""'), /empty/],
    ['a shape beyond the member', () => beside('files.npy(np.zeros(9))[:-1]'), /truncated/],
    ['encryption', () => withEntryField(pair(), FLAGS_AT, 1), /encrypted/],
    ['another compression', () => withEntryField(pair(), FLAGS_AT, 12 << 16), /method 12/],
    ['too small a declared size', () => withEntryField(pair(DEFLATED), SIZE_AT, 200), /inflates past/],
    ['too large a declared size', () => withEntryField(pair(DEFLATED), SIZE_AT, 9000), /truncated/],
    ['an impossible size', () => withEntryField(pair(DEFLATED), SIZE_AT, 2e9), /cannot hold/],
    ['compressed data that stops', () => withEntryField(pair(DEFLATED), PACKED_SIZE_AT, 50), /truncated/],
    ['overlapping members', () => withEntryField(pair(DEFLATED), PACKED_SIZE_AT, 200), /overlaps/],
    ['an offset beyond the file', () => withEntryField(pair(), START_AT, 4e9), /corrupt/],
    ['an offset into the data', () => withEntryField(pair(DEFLATED), START_AT, 1), /header is missing/],
    ['another name in the local header', () => Buffer.from(pair()).fill('m', 30, 31), /another name/],
  ])('%s stops that member only', async (_, make, pattern) => {
    const file = make();
    const archive = await nd.openNpz(file);
    const error = await expectRefusal(() => archive.load('bad'), nd.FormatError, pattern);
    expect(error.message).toMatch(/^openNpz: member 'bad': /);
    expect((await archive.load('good')).item()).toBe(1.5);
    await expectRefusal(() => nd.loadNpz(file), nd.FormatError, pattern);
  });

  test('a bomb behind an honest header is stopped', async () => {
    const file = python('files.zip_of([("a.npy", files.npy(1.5) + bytes(50_000_000))], 8)');
    await expectRefusal(() => nd.loadNpz(withEntryField(file, SIZE_AT, 136)), nd.FormatError, /inflates past/);
  });

  test.each([0, DEFLATED])('with method %i, no flipped bit gives other data', async (method) => {
    const file = Buffer.from(python('files.zip_of([("a.npy", files.npy(np.arange(5.0)))], args[0])', method));
    const [dataStart, dataEnd] = [35, file.indexOf('PK\x01\x02')];
    for (let at = 0; at < file.length; at++) {
      const damaged = Buffer.from(file).fill(file[at] ^ (1 << (at % 8)), at, at + 1);
      const outcome = await nd.loadNpz(damaged).then(
        ({ a }) => a.tolist(),
        (error) => error,
      );
      if (Array.isArray(outcome)) expect(outcome).toEqual([0, 1, 2, 3, 4]);
      else expect(String(outcome)).toMatch(at >= dataStart && at < dataEnd ? /^FormatError.*CRC/ : /^FormatError/);
    }
  });

  test('one that is cut anywhere is truncated, even after an archive inside it', async () => {
    const file = python('files.npz({"inner": np.frombuffer(files.npz({"a": 1}), "u1")})');
    for (let length = 1; length < file.length; length++) {
      await expectRefusal(() => nd.openNpz(file.subarray(0, length)), nd.FormatError, /truncated/);
    }
  });

  test('a single array is not an archive', () =>
    expectRefusal(
      () => nd.loadNpz(python('files.npy(1)')),
      nd.FormatError,
      /not an \.npz file but a single \.npy array/,
    ));
});

describe.each([false, true])('writing with compress: %s', (compress) => {
  const archiveOf = (members) => written((stream) => nd.savez(stream, members, { compress }));

  test('NumPy reads any name and any array', async () => {
    const files = NAMES.map((_, seed) => python('files.npy(files.normal(files.random_array(args[0])))', seed));
    const file = await archiveOf(new Map(NAMES.map((name, i) => [name, nd.parseNpy(files[i])])));
    const members = python('files.members(args[0])', file);
    expect(members.map(([name, member]) => [name, hex(member)])).toEqual(NAMES.map((name, i) => [name, hex(files[i])]));
    await expectLikeArchive(file);
  });

  test('NumPy reads a view of many pieces', async () => {
    const tensor = nd.arange(1.2e6).remainder(977).reshape([2, -1]).T;
    const file = await archiveOf({ tensor });
    expect(python('files.xxh128(files.members(args[0])[0][1])', file)).toBe(nd.digest(tensor));
    expect(file.length < tensor.nbytes).toBe(compress);
  });

  test('an array gives numbered names, and nothing an empty archive', async () => {
    expect(python('files.read(args[0]).files', await archiveOf([[1], 2]))).toEqual(['arr_0', 'arr_1']);
    expect(hex(await archiveOf({}))).toBe(hex(python('files.npz({})')));
  });
});

test('savezCompressed is savez with compress', async () => {
  const members = { a: nd.zeros([99]) };
  expect(hex(await written((stream) => nd.savezCompressed(stream, members)))).toBe(
    hex(await written((stream) => nd.savez(stream, members, { compress: true }))),
  );
});

test('thousands of members are written and read', async () => {
  const file = await written((stream) =>
    nd.savez(
      stream,
      Array.from({ length: 2000 }, (_, i) => i),
    ),
  );
  expect(python('files.read(args[0])["arr_1999"].item()', file)).toBe(1999);
  expect(Object.values(await nd.loadNpz(file)).map(Number)).toEqual(nd.arange(2000).tolist());
});
